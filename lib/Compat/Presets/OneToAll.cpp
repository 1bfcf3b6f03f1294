//===- OneToAll.cpp - A row for each set of peers -------------------------===//

#include "Compat/Presets/Common.h"
#include "Compat/Presets/Numbers.h"
#include "Compat/Rates.h"
#include "llvm/ADT/Sequence.h"

using namespace tb;
using namespace tb::compat;

namespace {
class OneToAllPrinter : public Printer {
public:
  explicit OneToAllPrinter(const Session &Run)
      : Run(Run), Own(Run.Params.number("EXE_INDEX")),
        Gpus(Run.Params.number("NUM_GPU_DEVICES")),
        PeersAreSources(Run.Params.number("SWEEP_DIR") != 0) {}

  void add(const Test &, const TestResult &Result) override;

private:
  void printHeadingIfNew(const DeviceRoute &Route);

  const Session &Run;
  unsigned Own, Gpus;
  bool PeersAreSources;
  std::string Heading;
};
} // namespace

/// The name tells them. The transfers may not: that end can be null.
static std::vector<uint64_t> peersOf(const Test &T) {
  return numbersIn(StringRef(T.Name).split("with").second);
}

static std::string spell(ArrayRef<Memory> End) {
  return End.empty() ? "N" : End.front().str();
}

void OneToAllPrinter::printHeadingIfNew(const DeviceRoute &Route) {
  auto Spell = [](ArrayRef<Memory> End, bool IsPeer) {
    return IsPeer && !End.empty() ? spell(End).substr(0, 1) + "*" : spell(End);
  };
  const std::string Wanted = formatv(
      "Executing ({0} -> {1} -> {2})\n", Spell(Route.Sources, PeersAreSources),
      Route.On.str(), Spell(Route.Destinations, !PeersAreSources));
  if (std::exchange(Heading, Wanted) == Wanted)
    return;
  Run.OS << Heading;
  for (const unsigned Peer : llvm::seq(Gpus))
    if (Peer != Own)
      Run.OS << formatv("   GPU {0,-3}  {1}", Peer, Run.Style.separator());
  Run.OS << '\n';
  if (!Run.Style.IsCsv)
    Run.OS << std::string(size_t(13) * (Gpus - 1), '-') << '\n';
}

void OneToAllPrinter::add(const Test &Source, const TestResult &Result) {
  printHeadingIfNew(Result.Transfers.front().Devices);
  std::map<uint64_t, std::string> Cells;
  for (const auto &[Peer, Transfer] :
       llvm::zip_equal(peersOf(Source), Result.Transfers))
    Cells[Peer] = fixed(rateOf(Transfer), 8, 3);
  for (const unsigned Peer : llvm::seq(Gpus))
    if (Peer != Own)
      Run.OS << formatv("  {0,8}  {1}", Cells[Peer], Run.Style.separator());

  Run.OS << formatv(" {0} {1}", Result.Transfers.size(),
                    Run.Params.number("NUM_GPU_SE"));
  for (const TransferResult &Transfer : Result.Transfers)
    Run.OS << formatv(" ({0} {1} {2})", spell(Transfer.Devices.Sources),
                      Transfer.Devices.On.str(),
                      spell(Transfer.Devices.Destinations));
  Run.OS << '\n';
}

static void needs(Fit &Needs) {
  Needs.gpus();
  Needs.eachTest("name the peer of each transfer after 'with'",
                 [](const Test &T, Fit::Rows All) {
                   return peersOf(T).size() == All.size();
                 });
}

Preset compat::one2allPreset() {
  using Form = PresetVariable::Form;
  return {
      .Name = "one2all",
      .Summary = "One GPU with each subset of the others at once",
      .Variables = {GpuCountVariable,
                    {"NUM_GPU_SE", "Thread blocks of each transfer"},
                    {"EXE_INDEX", "The GPU that does the work"},
                    {"SWEEP_DIR", "Peers are 0 destinations; 1 sources"},
                    {"SWEEP_DST", "Letters of the destinations", Form::Text},
                    {"SWEEP_EXE", "Letters of the executors", Form::Text},
                    {"SWEEP_MAX", "The most peers"},
                    {"SWEEP_MIN", "The fewest peers"},
                    {"SWEEP_SRC", "Letters of the sources", Form::Text}},
      .MakePrinter = makePrinter<OneToAllPrinter>,
      .Needs = needs};
}

//===- A2aSweep.cpp - The table of a2asweep -------------------------------===//

#include "Compat/Presets/Common.h"
#include "Compat/Presets/Numbers.h"
#include "Compat/Rates.h"
#include "Compat/ResultTable.h"

using namespace tb;
using namespace tb::compat;

namespace {
struct Setting {
  uint64_t Block = 0, Unroll = 0, Subexecs = 0;
};

/// A row for each block size and unroll factor.
class SweepPrinter final : public Printer {
public:
  explicit SweepPrinter(const Session &Run);
  void add(const Test &Source, const TestResult &Result) override;
  int finish() override;

private:
  Tally ratesOfGpus(const TestResult &Result, const Setting &Tried) const;
  std::string labels(const Twine &Block, const Twine &Unroll) const {
    return formatv("{0,5}{1}{2,5} ", Block.str(), Run.Style.separator(),
                   Unroll.str());
  }
  std::string cell(const Twine &Text) const {
    return Run.Style.separator() + alignedRight(Text, 8);
  }

  const Session &Run;
  std::vector<int64_t> Counts = Run.Params.list("NUM_SUB_EXECS");
  bool ShowsFastest = !Run.Params.number("SHOW_MIN_ONLY");
  size_t Done = 0, Width = 0;
  std::string Row;
  std::optional<double> BestRate;
  Setting Best;
  /// For VERBOSE, which must not break into the table.
  std::vector<std::pair<const Test *, TestResult>> Details;
};
} // namespace

SweepPrinter::SweepPrinter(const Session &Run) : Run(Run) {
  std::string Heading = labels("BlkS", "UnR");
  for (const int64_t Count : Counts) {
    Heading += cell(formatv("SE {0,0+3}", Count));
    if (ShowsFastest)
      Heading += cell("(max)");
  }
  Width = Heading.size();
  Run.OS << formatv("GPU-GFX All-To-All Sweep benchmark:\n"
                    "===================================\n"
                    "[{0} bytes per Transfer] [GB/s of the slowest GPU]\n{1}\n",
                    Run.Bytes, Heading);
}

Tally SweepPrinter::ratesOfGpus(const TestResult &Result,
                                const Setting &Tried) const {
  Tally Rates;
  for (const ExecutorRow &Gpu : executorsOf(Result)) {
    // A spray's bytes count once, though each of its peers gets them.
    const uint64_t Peers =
        Result.Transfers[Gpu.Transfers.front()].Subexecs / Tried.Subexecs;
    if (Gpu.Rate)
      Rates.add(*Gpu.Rate * double(Peers));
  }
  return Rates;
}

void SweepPrinter::add(const Test &Source, const TestResult &Result) {
  const std::vector<uint64_t> Named = numbersIn(Source.Name);
  const Setting Tried{Named[0], Named[1], Named[2]};
  const Tally Rates = ratesOfGpus(Result, Tried);
  if (Rates.min() > BestRate) {
    BestRate = Rates.min();
    Best = Tried;
  }
  Row += cell(fixed(Rates.min(), 0, 2));
  if (ShowsFastest)
    Row += cell(fixed(Rates.max(), 0, 2));
  if (++Done % Counts.size() == 0)
    Run.OS << labels(Twine(Tried.Block), Twine(Tried.Unroll))
           << std::exchange(Row, "") << '\n';
  if (Run.Params.number("VERBOSE"))
    Details.emplace_back(&Source, Result);
}

int SweepPrinter::finish() {
  for (const auto &[Index, Detail] : llvm::enumerate(Details)) {
    Run.OS << Detail.first->Name << '\n';
    printResultTable(Run, Index + 1, *Detail.first, Detail.second);
  }
  if (!BestRate)
    return 0;
  const bool HasEvents = Run.Running.Source.Defaults.get(Option::GpuEvents);
  Run.OS << std::string(Width, '=')
         << formatv("\nHighest {0}-timed (min) bandwidth found: {1} GB/s\n"
                    "          BlockSize  : {2,7}\n"
                    "          Unroll     : {3,7}\n"
                    "          NumSubExec : {4,7}\n",
                    HasEvents ? "GPU-event" : "CPU", fixed(BestRate, 7, 2),
                    Best.Block, Best.Unroll, Best.Subexecs);
  return 0;
}

static void needs(Fit &Needs) {
  Needs.list("NUM_SUB_EXECS");
  Needs.eachTest("have its block size, unroll factor and blocks in its name",
                 [](const Test &T, Fit::Rows) {
                   const std::vector<uint64_t> Named = numbersIn(T.Name);
                   return Named.size() == 3 && Named.back() > 0;
                 });
}

Preset compat::a2aSweepPreset() {
  constexpr auto List = PresetVariable::Form::List;
  return {.Name = "a2asweep",
          .Summary =
              "a2a for each block size, unroll factor and count of blocks",
          .Variables = {DirectVariable,
                        LocalVariable,
                        ModeVariable,
                        {"BLOCKSIZES", "Lanes of a thread block", List,
                         Option::Block},
                        MemoryVariable,
                        GpuCountVariable,
                        {"NUM_SUB_EXECS", "Thread blocks for each peer", List},
                        {"SHOW_MIN_ONLY", "0: shows the fastest GPU too"},
                        {"UNROLLS", "Accesses that a lane keeps in flight",
                         List, Option::Unroll},
                        RemoteReadVariable,
                        {"USE_SPRAY", "1: each block serves all peers"},
                        {"VERBOSE", "1: shows every transfer too"}},
          .MakePrinter = makePrinter<SweepPrinter>,
          .Needs = needs};
}

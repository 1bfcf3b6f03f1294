//===- Latency.cpp - The matrix of the latency presets --------------------===//

#include "Compat/Messages.h"
#include "Compat/Presets/Common.h"
#include "Compat/Presets/Phrases.h"
#include "Compat/Rates.h"
#include "llvm/ADT/Sequence.h"

using namespace tb;
using namespace tb::compat;

namespace {
/// Which pairs run together.
enum class Company { None, Row, All, Rings };

/// GPUs are numbered rank by rank.
class LatencyPrinter : public Printer {
public:
  LatencyPrinter(const Session &Run, Company Together);

  void add(const Test &, const TestResult &Result) override;
  int finish() override;

private:
  size_t numberOf(const Executor &On) const {
    return On.Rank * PerRank + On.Index;
  }
  std::string labelOf(size_t Gpu) const;
  void listRings(ArrayRef<Statement> Halves) const;
  void printMatrix() const;
  void printSummary() const;

  const Session &Run;
  size_t PerRank, Gpus;
  /// Microseconds, by ping and pong.
  std::map<std::pair<size_t, size_t>, std::optional<double>> Laps;
};
} // namespace

LatencyPrinter::LatencyPrinter(const Session &Run, Company Together)
    : Run(Run), PerRank(Run.Params.number("NUM_GPU_DEVICES")),
      Gpus(PerRank * Run.Running.Target.Ranks) {
  static constexpr StringRef Manners[] = {
      "one pair at a time", "one row at a time", "all pairs at once",
      "all rings at once"};
  if (Gpus > PerRank && Together != Company::Rings)
    printWarning(Run.OS, "pairs on two ranks are N/A, because a GPU reaches "
                         "only the memory of its own rank");
  Run.OS << formatv("Pingpong round-trip latency per lap (us), {0}\n",
                    Manners[size_t(Together)]);
  const Test &First = Run.Running.Source.Tests.front();
  if (Together == Company::Rings)
    listRings(First.Statements);
  Run.OS << formatv(
      "[{0} laps] [{1} memory flags] [{2}]\n", Run.Params.number("NUM_LAPS"),
      memoryTypeName(First.Buffers.front().Where.value_or(Memory()).Kind),
      Run.Params.number("USE_REMOTE_READ") != 0 ? "local write / remote poll"
                                                : "remote write / local poll");
}

std::string LatencyPrinter::labelOf(size_t Gpu) const {
  return (Gpus > PerRank ? formatv("R{0} ", Gpu / PerRank).str() : "") +
         deviceLabel("GPU", Gpu % PerRank);
}

/// \p Halves are the ping and the pong of each edge, ring by ring.
void LatencyPrinter::listRings(ArrayRef<Statement> Halves) const {
  const size_t PerRing = 2 * Run.Params.number("RING_SIZE");
  for (size_t First = 0; First < Halves.size(); First += PerRing) {
    Run.OS << formatv("{0}: {1}", deviceLabel("Ring", First / PerRing),
                      labelOf(numberOf(Halves[First].On)));
    for (size_t Pong = First + 1; Pong < First + PerRing; Pong += 2)
      Run.OS << " -> " << labelOf(numberOf(Halves[Pong].On));
    Run.OS << '\n';
  }
}

void LatencyPrinter::add(const Test &, const TestResult &Result) {
  for (const TransferResult &Pair : Result.Transfers)
    if (Pair.PongDevices)
      Laps[{numberOf(Pair.Devices.On), numberOf(Pair.PongDevices->On)}] =
          microsecondsPerLap(Pair);
}

void LatencyPrinter::printMatrix() const {
  const unsigned Width = Gpus > PerRank ? 12 : 10;
  Run.OS << alignedRight("PING\\PONG", Width);
  for (const size_t Pong : llvm::seq(Gpus))
    Run.OS << Run.Style.separator() << alignedRight(labelOf(Pong), Width);
  Run.OS << '\n';
  for (const size_t Ping : llvm::seq(Gpus)) {
    Run.OS << alignedRight(labelOf(Ping), Width);
    for (const size_t Pong : llvm::seq(Gpus)) {
      const auto Found = Laps.find({Ping, Pong});
      Run.OS << Run.Style.separator()
             << fixed(Found == Laps.end() ? std::nullopt : Found->second, Width,
                      3);
    }
    Run.OS << '\n';
  }
}

/// Of the pairs of two different GPUs.
void LatencyPrinter::printSummary() const {
  auto Between = llvm::make_filter_range(Laps, [](const auto &Entry) {
    return Entry.first.first != Entry.first.second;
  });
  Tally All;
  for (const auto &[Pair, Lap] : Between)
    All.add(Lap);
  if (All.count() == 0)
    return;
  Run.OS << formatv("\nAverage latency: {0} us over {1} pairs\n",
                    fixed(All.mean(), 8, 3), All.count());
  for (const auto &Extreme :
       {std::pair("Minimum", All.min()), std::pair("Maximum", All.max())}) {
    const auto [Ping, Pong] = llvm::find_if(Between, [&](const auto &Entry) {
                                return Entry.second == Extreme.second;
                              })->first;
    Run.OS << formatv("{0} latency: {1} us (PING {2}, PONG {3})\n",
                      Extreme.first, fixed(Extreme.second, 8, 3), labelOf(Ping),
                      labelOf(Pong));
  }
}

int LatencyPrinter::finish() {
  printMatrix();
  printSummary();
  return 0;
}

template <Company Together> static void needs(Fit &Needs) {
  Needs.gpus();
  Needs.eachTest("consist of pingpongs", [](const Test &T, Fit::Rows) {
    return llvm::all_of(T.Statements, std::mem_fn(&Statement::isPingPong));
  });
  if (Together != Company::Rings)
    return;
  const uint64_t Size = Needs.number("RING_SIZE", 1);
  Needs.eachTest(
      "have whole rings of RING_SIZE",
      [&](const Test &, Fit::Rows All) { return All.size() % Size == 0; });
}

template <Company Together>
static Preset makeLatency(StringRef Name, StringRef Summary,
                          std::vector<PresetVariable> Variables = {}) {
  Variables.insert(
      Variables.end(),
      {GpuMemoryVariable,
       GpuCountVariable,
       {"NUM_LAPS", "Round trips in one timed run"},
       {"USE_REMOTE_READ", "Whether a flag is on the GPU that writes it"}});
  return {.Name = Name,
          .Summary = Summary,
          .Variables = std::move(Variables),
          .MakePrinter = [](const Session &Run) -> std::unique_ptr<Printer> {
            return std::make_unique<LatencyPrinter>(Run, Together);
          },
          .Needs = needs<Together>};
}

Preset compat::p2pLatencyPreset() {
  return makeLatency<Company::None>(
      "p2p_latency", "Round trips between GPUs, one pair at a time");
}

Preset compat::one2allLatencyPreset() {
  return makeLatency<Company::Row>(
      "one2all_latency", "Round trips from one GPU to all others at once");
}

Preset compat::a2aLatencyPreset() {
  return makeLatency<Company::All>(
      "a2a_latency", "Round trips between all GPUs at once",
      {{"A2A_LOCAL", "Whether each GPU pings itself too"}});
}

Preset compat::ringLatencyPreset() {
  return makeLatency<Company::Rings>(
      "ring_latency", "Round trips between neighbours in rings, at once",
      {{"RING_SIZE", "GPUs in a ring"},
       {"STRIDE", "The step by which GPUs are reordered"}});
}

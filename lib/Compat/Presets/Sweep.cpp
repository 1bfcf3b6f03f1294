//===- Sweep.cpp - Runs sweep and rsweep in batches -----------------------===//

#include "Basic/Journal.h"
#include "Compat/Environment.h"
#include "Compat/Messages.h"
#include "Compat/Presets/Common.h"
#include "Compat/ResultTable.h"
#include "llvm/Support/Path.h"

#include <chrono>

using namespace tb;
using namespace tb::compat;
using Clock = std::chrono::steady_clock;

/// Tests run from one plan. It holds one more, which shows that the sweep goes
/// on: a script with no test left would be an error.
static constexpr size_t BatchSize = 256;

namespace {
class SweepPrinter : public Printer {
public:
  explicit SweepPrinter(const Session &Run);

  void announce(const Test &Source) override;
  void add(const Test &Source, const TestResult &Result) override;
  bool takesFailures() const override {
    return Run.Params.number("CONTINUE_ON_ERROR") != 0;
  }
  bool takesInterjections() const override { return true; }
  bool hasSeenEnough() const override {
    return IsOutOfTime || Done % BatchSize == 0;
  }
  std::vector<std::string> nextRound() override;
  std::optional<size_t> testsOfAllRounds() const override { return Done; }
  int finish() override;

private:
  void warnIfLogIsLost() const;

  const Session &Run;
  Journal Log;
  Clock::time_point Start = Clock::now();
  size_t Done = 0;
  bool IsOutOfTime = false, HasFailures = false;
};
} // namespace

SweepPrinter::SweepPrinter(const Session &Run)
    : Run(Run), Log(Run.Params.text("SWEEP_FILE")) {
  if (Run.Style.IsCsv)
    Run.OS << "\nTest#,Transfer#,NumBytes,Src,Exe,Dst,CUs,BW(GB/s),Time(ms),"
              "ExeToSrcLinkType,ExeToDstLinkType,SrcAddr,DstAddr\n";
  if (!Log.fault())
    Run.OS << formatv("Sweep configuration saved to: {0}\n",
                      Run.Params.text("SWEEP_FILE"));
  warnIfLogIsLost();
}

/// No error: the default file may well be left from a run by another user.
void SweepPrinter::warnIfLogIsLost() const {
  if (Log.fault())
    printWarning(Run.OS,
                 formatv("cannot write SWEEP_FILE '{0}': {1}; the sweep goes "
                         "on without it",
                         Run.Params.text("SWEEP_FILE"), Log.fault().message())
                     .str());
}

/// Before the test runs, so that the file ends with one that hangs the machine.
void SweepPrinter::announce(const Test &Source) {
  if (Log.fault())
    return;
  Log.add(formatv("# Test {0}\n{1}\n", Done + 1,
                  advancedLine(Source, /*WithRanks=*/false))
              .str());
  warnIfLogIsLost();
}

void SweepPrinter::add(const Test &Source, const TestResult &Result) {
  ++Done;
  if (Result.Outcome == Status::Failed) {
    HasFailures = true;
    printError(Run.OS, formatv("Test {0}: {1}", Done, Result.Reason).str());
  } else {
    printResultTable(Run, Done, Source, Result);
  }
  const int64_t Limit = Run.Params.number("SWEEP_TIME_LIMIT");
  IsOutOfTime =
      Limit > 0 && std::chrono::duration<double>(Clock::now() - Start).count() >
                       double(Limit);
}

std::vector<std::string> SweepPrinter::nextRound() {
  if (IsOutOfTime || Run.Running.Source.Tests.size() <= BatchSize)
    return {};
  return {formatv("SKIP={0}", Done)};
}

int SweepPrinter::finish() {
  if (int64_t(Done) == Run.Params.number("SWEEP_TEST_LIMIT"))
    Run.OS << "Sweep Test limit reached\n";
  else if (IsOutOfTime)
    Run.OS << "Sweep Time limit exceeded\n";
  else
    Run.OS << "Sweep complete\n";
  return HasFailures;
}

static Error prepareSweep(Job &Next) {
  std::vector<std::string> &Definitions = Next.Compile.Front.Definitions;
  Definitions.push_back(formatv("BATCH={0}", BatchSize + 1));
  if (!readText("SWEEP_SEED"))
    Definitions.push_back(formatv("SWEEP_SEED={0}", std::time(nullptr)));
  if (!readText("SWEEP_FILE")) {
    llvm::SmallString<128> Path;
    llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, Path);
    llvm::sys::path::append(Path, "lastSweep.cfg");
    Definitions.push_back(("SWEEP_FILE=" + Path).str());
  }
  return Error::success();
}

static Preset makeSweep(StringRef Name, StringRef Summary) {
  using Form = PresetVariable::Form;
  return {
      .Name = Name,
      .Summary = Summary,
      .Variables = {{"CONTINUE_ON_ERROR",
                     "Whether the sweep goes on after wrong data"},
                    CpuCountVariable,
                    {"NUM_CPU_SE", "Threads of a transfer by CPUs"},
                    GpuCountVariable,
                    {"NUM_GPU_SE", "Thread blocks of a transfer by a GPU"},
                    {"SWEEP_DST", "Letters of the destinations", Form::Text},
                    {"SWEEP_EXE", "Letters of the executors", Form::Text},
                    {"SWEEP_FILE", "Gets each test before it runs", Form::Text},
                    {"SWEEP_MAX", "The most transfers of a test; 0 for all"},
                    {"SWEEP_MIN", "The fewest transfers of a test"},
                    {"SWEEP_RAND_BYTES", "Whether sizes are random up to SIZE"},
                    {"SWEEP_SEED", "Repeats the random choices"},
                    {"SWEEP_SRC", "Letters of the sources", Form::Text},
                    {"SWEEP_TEST_LIMIT", "Tests to run; 0 for no limit"},
                    {"SWEEP_TIME_LIMIT", "Seconds to run; 0 for no limit"},
                    {"SWEEP_XGMI_MAX",
                     "The most hops of a transfer; -1 for any"},
                    {"SWEEP_XGMI_MIN", "The fewest hops of a transfer"}},
      .MakePrinter = makePrinter<SweepPrinter>,
      .Prepare = prepareSweep,
      .LogVariable = "SWEEP_FILE"};
}

Preset compat::sweepPreset() {
  return makeSweep("sweep", "Every set of transfers, the smallest first");
}

Preset compat::rsweepPreset() {
  return makeSweep("rsweep", "Random sets of transfers, until a limit");
}

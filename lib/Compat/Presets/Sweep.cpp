//===- Sweep.cpp - Runs sweep and rsweep in batches -----------------------===//

#include "Compat/Environment.h"
#include "Compat/Presets/Common.h"
#include "Compat/ResultTable.h"
#include "llvm/Support/FileSystem.h"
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
  explicit SweepPrinter(const Session &Run)
      : Run(Run), Log(Run.Params.text("SWEEP_FILE"), LogFault) {
    if (Run.Style.IsCsv)
      Run.OS << "\nTest#,Transfer#,NumBytes,Src,Exe,Dst,CUs,BW(GB/s),Time(ms),"
                "ExeToSrcLinkType,ExeToDstLinkType,SrcAddr,DstAddr\n";
  }

  void announce(const Test &Source) override;
  void add(const Test &Source, const TestResult &Result) override;
  bool takesFailures() const override {
    return Run.Params.number("CONTINUE_ON_ERROR") != 0;
  }
  bool takesInterjections() const override { return true; }
  bool hasSeenEnough() const override {
    return mustStop() || Done % BatchSize == 0;
  }
  std::vector<std::string> nextRound() override;
  int finish() override;

private:
  bool mustStop() const { return IsOutOfTime || LogFault; }

  const Session &Run;
  std::error_code LogFault;
  llvm::raw_fd_ostream Log;
  Clock::time_point Start = Clock::now();
  size_t Done = 0;
  bool IsOutOfTime = false, HasFailures = false;
};
} // namespace

/// Before the test runs, so that the file ends with one that hangs the machine.
void SweepPrinter::announce(const Test &Source) {
  if (LogFault)
    return;
  Log << formatv("# Test {0}\n{1}\n", Done + 1,
                 advancedLine(Source, /*WithRanks=*/false));
  Log.flush();
  LogFault = Log.error();
  Log.clear_error();
}

void SweepPrinter::add(const Test &Source, const TestResult &Result) {
  ++Done;
  if (Result.Outcome == Status::Failed) {
    HasFailures = true;
    for (const StringRef Finding : llvm::split(Result.Reason, '\n'))
      Run.OS << formatv("[ERROR] Test {0}: {1}\n", Done, Finding);
  } else {
    printResultTable(Run, Done, Source, Result);
  }
  const int64_t Limit = Run.Params.number("SWEEP_TIME_LIMIT");
  IsOutOfTime =
      Limit > 0 && std::chrono::duration<double>(Clock::now() - Start).count() >
                       double(Limit);
}

std::vector<std::string> SweepPrinter::nextRound() {
  if (mustStop() || Run.Running.Source.Tests.size() <= BatchSize)
    return {};
  return {formatv("SKIP={0}", Done)};
}

int SweepPrinter::finish() {
  if (LogFault)
    Run.OS << formatv("[ERROR] cannot write SWEEP_FILE '{0}': {1}\n",
                      Run.Params.text("SWEEP_FILE"), LogFault.message());
  else if (int64_t(Done) == Run.Params.number("SWEEP_TEST_LIMIT"))
    Run.OS << "Test limit reached\n";
  else
    Run.OS << (IsOutOfTime ? "Time limit exceeded\n" : "Sweep complete\n");
  return LogFault || HasFailures;
}

static Error prepareSweep(Job &Next) {
  std::vector<std::string> &Definitions = Next.Compile.Front.Definitions;
  Definitions.push_back(formatv("BATCH={0}", BatchSize + 1));
  if (!readText("SWEEP_SEED"))
    Definitions.push_back(formatv("SWEEP_SEED={0}", std::time(nullptr)));

  llvm::SmallString<128> Path(readText("SWEEP_FILE").value_or(""));
  if (Path.empty()) {
    llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, Path);
    llvm::sys::path::append(Path, "lastSweep.cfg");
    Definitions.push_back(("SWEEP_FILE=" + Path).str());
  }
  // Appending keeps the last log, should the script refuse this sweep.
  std::error_code Fault;
  const llvm::raw_fd_ostream Trial(Path, Fault, llvm::sys::fs::OF_Append);
  if (Fault)
    return failure("cannot write SWEEP_FILE '{0}': {1}", Path, Fault.message());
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
      .Prepare = prepareSweep};
}

Preset compat::sweepPreset() {
  return makeSweep("sweep", "Every set of transfers, the smallest first");
}

Preset compat::rsweepPreset() {
  return makeSweep("rsweep", "Random sets of transfers, until a limit");
}

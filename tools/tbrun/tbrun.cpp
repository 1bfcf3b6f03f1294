//===- tbrun.cpp - Runs a plan and reports its results --------------------===//

#include "Basic/CommandLine.h"
#include "Compile.h"
#include "Describe.h"
#include "Flags.h"
#include "Launch/LastResort.h"
#include "Launch/Launch.h"
#include "Launch/Signals.h"
#include "Machine/MachineFile.h"
#include "Machine/Wiring.h"
#include "Report/Baseline.h"
#include "Report/Figures.h"
#include "Report/ProgressBar.h"
#include "Report/Reporter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

using namespace tb;

enum ExitStatus {
  ExitPassed = 0,
  ExitCouldNotRun = 1,
  ExitWrongData = 3,
  ExitUnmetExpectation = 4
};

static void printError(StringRef Message) {
  llvm::WithColor::error(llvm::errs(), "tbrun")
      << printableLines(Message, "\n  ") << '\n';
}

static std::unique_ptr<Reporter> makeReporter(const RunOptions &How,
                                              const Wiring *Wired = nullptr) {
  RunOutline Run{.IsSimulated = How.Simulate,
                 .HasRanks = How.Ranks != nullptr,
                 .HasFigures = Wired && !Wired->Figures.empty()};
  if (How.Sizes.size() > 1)
    Run.SweepEnd = How.Sizes.back();
  switch (chosenFormat()) {
  case Format::Table:
    return makeTableReporter(llvm::outs(), Run);
  case Format::Json:
    return makeJsonReporter(llvm::outs());
  case Format::Csv:
    return makeCsvReporter(llvm::outs(), Run);
  }
  llvm_unreachable("unknown format");
}

namespace {

/// Shows a run: results on standard output, and all else on standard error.
class Console : public Listener {
public:
  Console(const RunOptions &How, const Machine &Target,
          const std::optional<Baseline> &Earlier, std::atomic<bool> &Stop)
      : Output(makeReporter(How, Target.Wired.get())),
        Bar(/*IsWanted=*/!How.Events), Earlier(Earlier), Stop(Stop) {}

  void progressed(const Progress &Now) override { Bar.show(Now); }

  void pauses(StringRef Prompt) override {
    Bar.clear();
    Listener::pauses(Prompt);
  }

  void review(TestResult &Test) override {
    if (Earlier)
      Earlier->judge(Test);
  }

  void finished(const TestResult &Test) override {
    Bar.clear();
    Output->add(Test);
    const bool IsOnScreen = chosenFormat() == Format::Table &&
                            llvm::outs().is_displayed() &&
                            llvm::errs().is_displayed();
    if (Test.Outcome == Status::Failed && !IsOnScreen)
      printError(
          formatv("test '{0}' failed: {1}", Test.Name, Test.Reason).str());
    // Nobody would see further results.
    if (llvm::outs().has_error())
      Stop = true;
  }

  void finish(const Results &All) {
    Bar.clear();
    const bool WasStoppedByOutput = llvm::outs().has_error();
    Output->finish(All);
    if (!All.Failure.empty() && !WasStoppedByOutput)
      printError(All.Failure);
  }

private:
  std::unique_ptr<Reporter> Output;
  ProgressBar Bar;
  const std::optional<Baseline> &Earlier;
  std::atomic<bool> &Stop;
};

} // namespace

static int exitStatusOf(const Results &All) {
  Fault Worst = All.Failure.empty() ? Fault::None : Fault::CouldNotRun;
  for (const TestResult &Test : All.Tests)
    Worst = std::max(Worst, Test.Cause);
  switch (Worst) {
  case Fault::None:
    return ExitPassed;
  case Fault::UnmetExpectation:
    return ExitUnmetExpectation;
  case Fault::WrongData:
    return ExitWrongData;
  case Fault::CouldNotRun:
    return ExitCouldNotRun;
  }
  llvm_unreachable("unknown fault");
}

/// Returns \p Status, unless a file cannot be written.
static int writeFiles(const Request &Asked, const Results &All, const Plan *Ran,
                      int Status) {
  Error Failed = Asked.Files.write(All, Ran);
  if (!Failed)
    return Status;
  printError(toString(std::move(Failed)));
  return ExitCouldNotRun;
}

/// Ends a run that never began, with output that is valid in its format.
static int refuse(const Request &Asked, const std::string &Why, int Status) {
  const Results None{.IsSimulated = Asked.How.Simulate,
                     .Failure = Why,
                     .Around = findCircumstances()};
  makeReporter(Asked.How)->finish(None);
  // The mistake may be that a report would replace an input.
  return Status == ExitUsage ? Status
                             : writeFiles(Asked, None, nullptr, Status);
}

static int refuse(const Request &Asked, Error Failure, int Status) {
  std::string Why;
  handleAllErrors(
      std::move(Failure),
      [&](const CompilerRefusal &Refusal) {
        Why = Refusal.message();
        if (Refusal.OfFlags)
          Status = ExitUsage;
      },
      [&](const llvm::ErrorInfoBase &Other) {
        Why += (Why.empty() ? "" : "\n") + Other.message();
        printError(Other.message());
      });
  return refuse(Asked, Why, Status);
}

/// Ranks mostly share their mistakes, so rank 0 reports them once.
static int refuseCommandLine(Error Mistake, bool IsReported, Launch &Job) {
  Request Asked;
  if (Error Lonely = Job.join(Asked.How))
    consumeError(std::move(Lonely));
  else
    Mistake = Asked.How.cluster().settle("its plan", std::move(Mistake));
  if (Asked.How.rank() != 0) {
    consumeError(std::move(Mistake));
    return ExitUsage;
  }
  return IsReported ? refuse(Asked, toString(std::move(Mistake)), ExitUsage)
                    : refuse(Asked, std::move(Mistake), ExitUsage);
}

static int describe(Request &Asked) {
  // Ranks on one host would also disturb each other's measuring.
  if (launchedRank() != 0)
    return ExitPassed;
  Expected<Machine> Host = describeAsAsked(Asked);
  if (!Host)
    return reportFailure("tbrun", Host.takeError(), ExitCouldNotRun);
  llvm::outs() << machineToJson(*Host);
  return ExitPassed;
}

/// Rank 0 reports for all, and gives them its exit status.
static int follow(Expected<Plan> Loaded, const RunOptions &How) {
  if (Listener Nobody; Loaded)
    runPlan(*Loaded, How, Nobody);
  consumeError(Loaded.takeError());
  return ExitCouldNotRun;
}

/// Finds out before a long run what would spoil its reports.
static Error prepareReports(Request &Asked, const Plan &P,
                            std::optional<Baseline> &Earlier) {
  if (Asked.How.rank() != 0)
    return Error::success();
  if (Error Failed = Asked.Files.check(); Failed || Asked.BaselinePath.empty())
    return Failed;
  if (Error Failed =
          Baseline::read(Asked.BaselinePath, Asked.Tolerance).moveInto(Earlier))
    return Failed;
  return Earlier->checkCovers(P.Source, Asked.How);
}

static int run(Request &Asked, Launch &Job) {
  std::atomic<bool> &Stop = catchSignals();
  Asked.How.Interrupt = &Stop;
  if (Error Failed = Job.join(Asked.How))
    return refuse(Asked, std::move(Failed), ExitCouldNotRun);
  std::optional<Baseline> Earlier;
  Expected<Plan> Loaded = obtainPlan(
      Asked, [&](const Plan &P) { return prepareReports(Asked, P, Earlier); });
  if (Asked.How.rank() != 0)
    return follow(std::move(Loaded), Asked.How);
  if (!Loaded)
    return refuse(Asked, Loaded.takeError(), ExitCouldNotRun);
  Console Audience(Asked.How, Loaded->Target, Earlier, Stop);
  const Results All = runPlan(*Loaded, Asked.How, Audience);
  Audience.finish(All);
  return writeFiles(Asked, All, &*Loaded, exitStatusOf(All));
}

static int obey(int Argc, char **Argv, Launch &Job) {
  if (!parseFlags(Argc, Argv))
    return refuseCommandLine(failure("the command line is wrong"),
                             /*IsReported=*/true, Job);
  Expected<Request> Asked = readRequest();
  if (!Asked)
    return refuseCommandLine(Asked.takeError(), /*IsReported=*/false, Job);
  return Asked->Describes ? describe(*Asked) : run(*Asked, Job);
}

int main(int Argc, char **Argv) {
  installLastResort("tbrun", ExitCouldNotRun);
  surviveFailedWrites();
  Launch Job(ExitCouldNotRun, printError);
  return Job.end(obey(Argc, Argv, Job));
}

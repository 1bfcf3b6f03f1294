//===- Run.cpp - Runs plans -----------------------------------------------===//

#include "Api/Boundary.h"
#include "Report/Figures.h"
#include "Report/Rates.h"
#include "Report/Reporter.h"
#include "Runtime/Gpu/GpuBackend.h"
#include "Runtime/Runner.h"

#include <cmath>

using namespace tb;

static Error checkLimits(const tbc::RunOptions &With) {
  constexpr int MaxSeconds = 1'000'000;
  if (std::isnan(With.TimeoutSeconds) || With.TimeoutSeconds <= 0 ||
      With.TimeoutSeconds > MaxSeconds)
    return failure("TimeoutSeconds must be above 0 and at most {0}, not {1}",
                   MaxSeconds, With.TimeoutSeconds);
  const OptionInfo &Row = info(Option::Size);
  for (const uint64_t Size : With.Sizes)
    if (Size > INT64_MAX || !Row.accepts(int64_t(Size)))
      return failure("each of Sizes must be {0}, not {1}", Row.describeValues(),
                     Size);
  return Error::success();
}

static Expected<RunOptions> readRunOptions(const Plan &P,
                                           const tbc::RunOptions &With) {
  RunOptions How{.Sizes = With.Sizes,
                 .TestPattern = With.Tests,
                 .Timeout = std::chrono::duration<double>(With.TimeoutSeconds),
                 .Simulate = With.Simulate,
                 .Provider = With.Provider,
                 .KeepsSamples = With.KeepSamples,
                 .Interrupt = With.Stop};
  if (Error E = checkLimits(With))
    return E;
  if (Error E = readOptions(With.Options, How.Settings))
    return E;
  for (const Options::Setting &Given : How.Settings.settings())
    if (!llvm::is_contained(runTimeOptions(), Given.Which))
      return failure("option '{0}' shapes the plan, so give it to compile()",
                     info(Given.Which).Name);
  for (const Test &T : P.Source.Tests)
    if (How.settingsOf(P.Source, T).get(Option::Pause))
      return failure("test '{0}' would pause, which needs tbrun's terminal",
                     T.Name);
  return How;
}

static Results runAsAsked(const Plan &P, const tbc::RunOptions &With) {
  Expected<RunOptions> How = readRunOptions(P, With);
  if (!How)
    return {.IsSimulated = With.Simulate,
            .Failure = toString(How.takeError()),
            .Around = findCircumstances()};
  Listener Nobody;
  return runPlan(P, *How, Nobody);
}

static tbc::Measurement measurement(uint64_t Bytes,
                                    const std::optional<Timing> &Seconds,
                                    const Samples &Each) {
  if (!Seconds)
    return {.Bytes = Bytes};
  return {Bytes,
          tbc::Timing{Seconds->Mean, Seconds->Min, Seconds->Median,
                      Seconds->Max, Each},
          gigabytesPerSecond(Bytes, Seconds)};
}

static tbc::Outcome outcomeOf(const TestResult &Test) {
  switch (Test.Cause) {
  case Fault::None:
    return Test.Outcome == Status::Skipped ? tbc::Outcome::Skipped
                                           : tbc::Outcome::Passed;
  case Fault::UnmetExpectation:
    return tbc::Outcome::UnmetExpectation;
  case Fault::WrongData:
    return tbc::Outcome::WrongData;
  case Fault::CouldNotRun:
    return tbc::Outcome::CouldNotRun;
  }
  llvm_unreachable("unknown fault");
}

static tbc::ExpectStatus publish(Status Own) {
  switch (Own) {
  case Status::Passed:
    return tbc::ExpectStatus::Passed;
  case Status::Proved:
    return tbc::ExpectStatus::Proved;
  case Status::Skipped:
    return tbc::ExpectStatus::Skipped;
  case Status::Failed:
    return tbc::ExpectStatus::Failed;
  }
  llvm_unreachable("unknown status");
}

static tbc::TestResult publish(const TestResult &Own) {
  tbc::TestResult Public{
      .Name = Own.Name,
      .Status = outcomeOf(Own),
      .Reason = Own.Reason,
      .Iterations = Own.Iterations,
      .Size = Own.Size,
      .Measured =
          measurement(totalOf(Own).Bytes, Own.Seconds, Own.IterationSeconds),
      .Warnings = Own.Warnings};
  for (const TransferResult &Row : Own.Transfers)
    Public.Transfers.push_back(
        {Row.Route, Row.Subexecs, Row.Laps,
         measurement(Row.Bytes, Row.Seconds, Row.Iterations)});
  for (const ExecutorResult &Row : Own.Executors)
    Public.Executors.push_back(
        {Row.On.str(), Row.Transfers,
         measurement(Row.Bytes, Row.Seconds, Row.Iterations)});
  for (const Rate &Defined : Own.Rates)
    Public.Rates.push_back({Defined.Label, gigabytesPerSecond(Defined, Own)});
  for (const ExpectResult &Row : Own.Expects)
    Public.Expectations.push_back(
        {Row.Text, Row.Location, publish(Row.Outcome), Row.Reason});
  return Public;
}

static tbc::Results publish(const Results &Own) {
  tbc::Results Public{Own.Failure.empty(), Own.Failure, Own.IsSimulated};
  llvm::raw_string_ostream OS(Public.Json);
  const std::unique_ptr<Reporter> Json = makeJsonReporter(OS);
  for (const TestResult &Test : Own.Tests) {
    Public.Passed &= Test.Cause == Fault::None;
    Public.Tests.push_back(publish(Test));
    Json->add(Test);
  }
  Json->finish(Own);
  Public.HasStuckGpu = hasAbandonedGpuWork();
  return Public;
}

tbc::Results tbc::run(const Plan &Ran, const RunOptions &With) {
  Results Public;
  if (Error Failed = callApart([&] {
        Public = publish(runAsAsked(Plan::Contents::of(Ran), With));
        return Error::success();
      }))
    Public.Error = toString(std::move(Failed));
  return Public;
}

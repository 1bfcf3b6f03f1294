//===- Synthetic.cpp - tbbench with made-up times -------------------------===//
//
// Feeds fixed figures through the real printers, with no clang and no memory.
// $SYNTHETIC holds rules such as "G0 -> G0 -> G1=48.5;D1=wrong". The first
// whose regular expression is found in "TEST NAME | ROUTE | SUB-EXECUTORS"
// gives that transfer's GB/s, or a pingpong's microseconds a lap; `wrong` fails
// the test. Without a rule it is 100 + 10 * the first source's index + the
// first destination's. Runs take 2 % more and less than that mean, by turns.
//
//===----------------------------------------------------------------------===//

#include "Compat/Bench.h"
#include "Driver/Emit.h"
#include "Runtime/Measure/Executors.h"
#include "Runtime/Measure/Expectations.h"
#include "Runtime/Rows.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace tb;

static constexpr double ExecutorOverhead = 10e-6, TestOverhead = 100e-6;
static constexpr double Spread = 0.02;

/// Nothing for wrong data.
static std::optional<double> figureOf(StringRef TestName,
                                      const TransferResult &Row) {
  const std::string Subject =
      formatv("{0} | {1} | {2}", TestName, Row.Route, Row.Subexecs);
  for (const StringRef Rule : llvm::split(std::getenv("SYNTHETIC"), ';')) {
    const auto [Pattern, Text] = Rule.rsplit('=');
    if (Rule.empty() || !llvm::Regex(Pattern).match(Subject))
      continue;
    double Figure = 0;
    if (Text != "wrong" && !llvm::to_float(Text, Figure))
      llvm::reportFatalUsageError("SYNTHETIC has the bad rule " + Rule);
    return Text == "wrong" ? std::nullopt : std::optional(Figure);
  }
  auto FirstIndex = [](ArrayRef<Memory> Memories) {
    return Memories.empty() ? 0 : Memories.front().Index;
  };
  return 100 + 10 * FirstIndex(Row.Devices.Sources) +
         FirstIndex(Row.Devices.Destinations);
}

static Timing steady(double Seconds) {
  return {Seconds, Seconds, Seconds, Seconds, Seconds, 0};
}

static bool timeTransfers(const RunOptions &How, TestResult &Result) {
  for (TransferResult &Row : Result.Transfers) {
    const std::optional<double> Figure = figureOf(Result.Name, Row);
    if (!Figure)
      return false;
    const double Mean = Row.Laps ? *Figure * double(Row.Laps) / 1e6
                                 : double(Row.Bytes) / *Figure / 1e9;
    Row.Seconds = steady(Mean);
    Row.Seconds->Min = Mean * (1 - Spread);
    Row.Seconds->Max = Mean * (1 + Spread);
    Row.RanAt = {.Host = formatv("node{0}", Row.Devices.On.Rank),
                 .Rank = Row.Devices.On.Rank};
    for (uint64_t Run = 0; How.KeepsSamples && Run < Result.Iterations; ++Run)
      Row.Iterations.push_back(Run % 2 ? Row.Seconds->Min : Row.Seconds->Max);
  }
  return true;
}

static void timeExecutors(TestResult &Result) {
  double Whole = 0;
  for (ExecutorResult &Doer : Result.Executors) {
    double Slowest = 0;
    for (const size_t Index : Doer.Transfers)
      Slowest = std::max(Slowest, Result.Transfers[Index].Seconds->Mean);
    Doer.Host = formatv("node{0}", Doer.On.Rank);
    Doer.Seconds = steady(Slowest + ExecutorOverhead);
    Doer.Iterations.assign(Result.Iterations, Doer.Seconds->Mean);
    Whole = std::max(Whole, Slowest);
  }
  Result.Seconds = steady(Whole + TestOverhead);
}

static void fail(TestResult &Result, Fault Cause, StringRef Reason) {
  Result.Outcome = Status::Failed;
  Result.Cause = Cause;
  Result.Reason += (Result.Reason.empty() ? "" : "\n") + Reason.str();
}

static void judgeSpeeds(const Plan &P, const Test &T,
                        const Prediction &Foreseen, TestResult &Result) {
  Measurements Measured{*Result.Seconds,
                        std::vector<Timing>(T.Statements.size())};
  for (const TransferResult &Row : Result.Transfers)
    Measured.Statements[Row.Statement] = *Row.Seconds;
  for (const Expectation &E : T.Expectations) {
    if (E.Form == Expectation::Kind::Data)
      continue;
    Checker Judge(P.Source, T, P.Target.Ranks > 1);
    const ExpectResult &Verdict = Result.Expects.emplace_back(
        judgeExpectation(E, P.Source, T, Judge, Measured, Foreseen));
    if (Verdict.Outcome == Status::Failed)
      fail(Result, Fault::UnmetExpectation, Verdict.Reason);
  }
}

static TestResult invent(const Plan &P, const Test &T, const Schedule &Queues,
                         const RunOptions &How) {
  TestResult Result{.Name = T.Name, .Location = P.Source.place(T.Declared)};
  Result.Iterations = How.settingsOf(P.Source, T).get(Option::Iterations);
  const Prediction Foreseen = predict(P.Target, T, Queues);
  addPrediction(Foreseen, listRows(P, T, P.Target.Ranks > 1, Result), Result);
  const std::vector<Traits> Planned = findTraits(T, Queues, P.Target);
  for (TransferResult &Row : Result.Transfers)
    Row.Planned = Planned[Row.Statement];
  const ExecutorGroups Grouped(P.Target, T, Result);
  if (!timeTransfers(How, Result)) {
    for (TransferResult &Row : Result.Transfers)
      Row.Seconds.reset();
    fail(Result, Fault::WrongData, "the data is wrong");
    return Result;
  }
  timeExecutors(Result);
  judgeSpeeds(P, T, Foreseen, Result);
  return Result;
}

static Results pretendToRun(const Plan &P, const RunOptions &How,
                            Listener &Audience) {
  Results All{.Ranks = P.Target.Ranks, .LastEchoes = P.Source.LastEchoes};
  for (auto [T, Queues] : llvm::zip_equal(P.Source.Tests, P.Schedules)) {
    if (How.isInterrupted())
      break;
    Audience.finished(All.Tests.emplace_back(invent(P, T, Queues, How)));
  }
  return All;
}

static Expected<std::optional<Plan>>
compileWithoutCode(FileId File, const CompilerSettings &Settings,
                   DiagnosticEngine &Diags) {
  return compileUpTo(Stage::Plan, File, Settings, Diags);
}

int main(int Argc, char **Argv) {
  return compat::runBench(Argc, Argv, {compileWithoutCode, pretendToRun});
}

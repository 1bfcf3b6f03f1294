//===- TestRunner.cpp - Takes one test from allocation to verdict ---------===//

#include "Runtime/Phases/TestRunner.h"

#include "Runtime/Engine/EventLog.h"
#include "Runtime/Engine/Tracer.h"
#include "Runtime/Measure/Links.h"
#include "Runtime/Phases/Pause.h"
#include "Runtime/Phases/Search.h"
#include "Runtime/Phases/TimedRuns.h"
#include "Runtime/Ranks/Roster.h"
#include "Runtime/Rows.h"

using namespace tb;

namespace {

class TestRunner : TestContext {
public:
  TestRunner(const TestContext &Ctx, Schedule Queues)
      : TestContext(Ctx), Queues(std::move(Queues)), Buffers(T, On, How),
        Checks(*this, Buffers) {}

  Error run();

private:
  bool namesRanks() const { return Ranks.size() > 1; }

  Error runOwnShare();
  void listTransfers();
  Error allocate();
  Error chooseSubexecs();
  Expected<double> timeTrial(const Schedule &Tried);
  void predictRates();
  Error makeCheckedRun(PreparedRun &Ready);
  Error makeTimedRuns(PreparedRun &Ready, Tally &Times);
  Error checkLastSplit(PreparedRun &Ready);
  Error listShares(PreparedRun &Ready);
  Error conclude(const std::optional<Measurements> &Measured);

  Schedule Queues;
  TestBuffers Buffers;
  Validator Checks;
  /// The statement behind each of Result.Transfers.
  std::vector<StatementId> Rows;
  std::optional<ExecutorGroups> Executors;
  Prediction Foreseen;
};

} // namespace

/// The buffers outlive the last meeting, since until then other ranks may
/// still be writing to them.
Error TestRunner::run() {
  Error Failed = runOwnShare();
  if (!Failed)
    Failed = poolTexts(Ranks, "its warnings", Result.Warnings);
  return Ranks.settle("the end of the test", std::move(Failed));
}

Error TestRunner::runOwnShare() {
  listTransfers();
  if (Error E = allocate())
    return E;
  if (Error E = chooseSubexecs())
    return E;
  predictRates();

  PreparedRun Ready(*this, Queues, Buffers);
  if (Error E = makeCheckedRun(Ready); E || hasFailed())
    return E;
  Tally Times({T.Statements.size(), Result.Executors.size()});
  if (Error E = makeTimedRuns(Ready, Times); E || hasFailed())
    return E;
  if (Error E = checkLastSplit(Ready); E || hasFailed())
    return E;
  if (Error E = listShares(Ready))
    return E;
  if (How.Simulate)
    return conclude(std::nullopt);
  return conclude(Times.summarize(Result, How.KeepsSamples));
}

void TestRunner::listTransfers() {
  Result.Rates = T.Rates;
  if (!T.Rates.empty())
    Result.Links = countLinkBytes(T, Queues, namesRanks());
  std::vector<Traits> Planned = findTraits(T, Queues, P.Target);
  Rows = listRows(P, T, namesRanks(), Result);
  for (auto [Id, Row] : llvm::zip_equal(Rows, Result.Transfers)) {
    Row.Planned = std::move(Planned[Id]);
    if (On.Members && Ranks.rank() == 0)
      Row.RanAt = On.Members->locate(T, T.Statements[Id]);
  }
  Executors.emplace(P.Target, T, Result);
}

Error TestRunner::allocate() {
  Report(Phase::Allocating, 0, 0);
  if (Error E = Buffers.checkBudget(Checks.workingBytes()))
    return E;
  if (Error E = Buffers.allocate())
    return E;
  Checks.chooseHowToRead();
  Result.Memories = Buffers.describe();
  return poolMemories(Ranks, Result.Memories);
}

Error TestRunner::chooseSubexecs() {
  const bool Searches = needsSearch(Queues) && !How.Simulate;
  if (Searches) {
    // Arithmetic is not equally fast on all values.
    if (Error E = Checks.initialize())
      return E;
    auto Time = [&](const Schedule &Tried, size_t Index, size_t Count) {
      Report(Phase::Searching, Index, Count);
      return timeTrial(Tried);
    };
    // All ranks must try the same counts.
    if (Error E = searchSubexecs(Queues, Settings,
                                 Ranks.size() > 1 ? P.Target : On.Here,
                                 P.Target, Time))
      return E;
  } else if (needsSearch(Queues)) {
    if (Error E = skipSearch(Queues, Settings))
      return E;
  }

  std::vector<unsigned> Counts(T.Statements.size());
  for (const Queue &Q : Queues.Queues)
    for (const Command &C : Q.Commands)
      for (const Operation &Op : C.Operations)
        if (Op.Part ? !Op.isStagingCopy() && Op.Part->Chunk == 0
                    : Q.On.isNic() == T.Statements[Op.Statement].On.isNic())
          Counts[Op.Statement] += Op.Subexecs;
  for (auto [Id, Row] : llvm::zip_equal(Rows, Result.Transfers)) {
    Row.WasSearched = Searches && Row.Subexecs == 0;
    Row.Subexecs = Counts[Id];
  }
  return Error::success();
}

/// The median leaves out the first, cold run, and any that was disturbed.
Expected<double> TestRunner::timeTrial(const Schedule &Tried) {
  constexpr unsigned Runs = 5;
  PreparedRun Ready(*this, Tried, Buffers);
  if (Error E = Ready.prepare())
    return E;
  Statistics Times(Runs);
  for (unsigned Done = 0; Done < Runs; ++Done) {
    Expected<double> Seconds = Ready.drive();
    if (!Seconds)
      return Seconds;
    Stop Unused = Stop::No;
    if (Error E = poolTimes(Ranks, *Seconds, Unused))
      return E;
    Times.add(*Seconds);
  }
  return Times.summarize().Median;
}

static bool usesStandIn(const TransferResult &Row) {
  return Row.RanAt.Network && Row.RanAt.Network->IsStandIn;
}

/// The figures of a NIC say nothing of software that stands in for it, which
/// also takes cores and memory from the other statements.
static void withdrawForStandIn(const Test &T, Prediction &Foreseen) {
  Foreseen.Seconds.reset();
  for (auto [S, Each] : llvm::zip_equal(T.Statements, Foreseen.Statements)) {
    if (S.On.isNic())
      Each.Bound.reset();
    if (!Each.Seconds)
      continue;
    Each.Seconds.reset();
    Each.Limit = "software stands in for the NICs";
    Each.IsEstimate = false;
  }
}

void TestRunner::predictRates() {
  // Only rank 0 reports, and judges speed.
  if (Ranks.rank() != 0)
    return;
  Foreseen = predict(P.Target, T, Queues);
  if (llvm::any_of(Result.Transfers, usesStandIn))
    withdrawForStandIn(T, Foreseen);
  addPrediction(Foreseen, Rows, Result);
}

Error TestRunner::makeCheckedRun(PreparedRun &Ready) {
  Report(Phase::Checking, 0, 0);
  if (Error E = Checks.initialize())
    return E;
  if (Error E = Checks.checkSources(); E || hasFailed())
    return E;
  if (Error E = Ready.prepare())
    return E;
  std::optional<EventLog> Log;
  if (How.Events)
    Log.emplace(Ready.state(), *How.Events);
  std::optional<Tracer> Recorder;
  if (How.Traces)
    Recorder.emplace(Ready.state(), Result.Trace);
  if (Error E = Ready.runOnce().takeError())
    return E;
  return Checks.check(Ready, "");
}

Error TestRunner::makeTimedRuns(PreparedRun &Ready, Tally &Times) {
  if (Error E = pauseIfAsked(*this, "start the runs"))
    return E;
  TimedRuns Runs(*this, Queues, Buffers, Ready, Checks, *Executors);
  if (Error E = How.Simulate ? Runs.rehearse() : Runs.measure(Times);
      E || hasFailed())
    return E;
  if (Error E = pauseIfAsked(*this, "finish the test"))
    return E;
  if (How.Simulate || Checks.mode() != Validate::Once || !Checks.isRepeatable())
    return Error::success();
  return Checks.check(Ready, "after the timed runs: ");
}

/// Data that an earlier split has left would hide an index that this one loses.
Error TestRunner::checkLastSplit(PreparedRun &Ready) {
  if (Checks.mode() == Validate::Never ||
      llvm::none_of(T.Statements, std::mem_fn(&Statement::isBalanced)))
    return Error::success();
  Report(Phase::Checking, 0, 0);
  if (Error E = Checks.initialize())
    return E;
  if (Error E = Ready.runOnce().takeError())
    return E;
  return Checks.check(Ready, "after balancing: ");
}

Error TestRunner::listShares(PreparedRun &Ready) {
  for (TransferResult &Row : Result.Transfers)
    Row.Shares = Ready.shares().summarize(Row.Statement, namesRanks());
  if (Error E = poolShares(Ranks, Result.Transfers))
    return E;
  Executors->addShares(namesRanks());
  return Error::success();
}

/// Prints and expectations on data are answered by the reference, which says
/// nothing of a run that was not compared with it.
Error TestRunner::conclude(const std::optional<Measurements> &Measured) {
  const bool KnowsData = Checks.mode() != Validate::Never;
  for (const Print &Asked : T.Prints)
    Result.Prints.push_back(KnowsData ? Checks.judge().evaluate(Asked)
                                      : PrintedValue());
  for (const Expectation &E : T.Expectations)
    Result.Expects.push_back(
        KnowsData || E.IsProved || E.Form != Expectation::Kind::Data
            ? judgeExpectation(E, P.Source, T, Checks.judge(), Measured,
                               Foreseen)
            : ExpectResult{P.Source.place(E.Written), E.Text, Status::Skipped,
                           "the data is not validated"});
  if (Error E = poolChecks(Ranks, T, Result)) {
    Result.Prints.clear();
    Result.Expects.clear();
    return E;
  }
  if (!KnowsData && !std::exchange(Result.Prints, {}).empty())
    warn("'print' shows no data, because 'validate' is 'never'");
  for (const ExpectResult &Verdict : Result.Expects)
    if (Verdict.Outcome == Status::Failed)
      addFault(Result, Fault::UnmetExpectation,
               Verdict.Location + ": expect " + Verdict.Text + ": " +
                   Verdict.Reason);
  return Error::success();
}

Error tb::runTest(const Plan &P, Job Which, const RunOptions &How,
                  const Platform &On, PhaseReporter Report,
                  TestResult &Result) {
  const Test &Compiled = P.Source.Tests[Which.TestIndex];
  Result.Name = Compiled.Name;
  Result.Digest = digestOf(Compiled);
  Result.Location = P.Source.place(Compiled.Declared);

  // A test may hold much linked data, so it is copied only to be changed.
  std::optional<Test> Resized;
  Schedule Queues = P.Schedules[Which.TestIndex];
  if (Which.Size)
    resize(Resized.emplace(Compiled), Queues, *Which.Size);
  const Test &T = Resized ? *Resized : Compiled;
  Error E =
      TestRunner({P, T, How, On, Report, Result}, std::move(Queues)).run();

  for (const Expectation &Unjudged :
       llvm::drop_begin(T.Expectations, Result.Expects.size()))
    Result.Expects.push_back(
        {P.Source.place(Unjudged.Written), Unjudged.Text, Status::Skipped,
         E ? "the test could not be run" : "the data is wrong"});
  return E;
}

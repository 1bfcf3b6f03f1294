//===- TestRunner.cpp - Takes one test from allocation to verdict ---------===//

#include "Runtime/TestRunner.h"

#include "Runtime/Enqueue.h"
#include "Runtime/EventLog.h"
#include "Runtime/Expectations.h"
#include "Runtime/Links.h"
#include "Runtime/Ranks/Neighbours.h"
#include "Runtime/Ranks/Pooling.h"
#include "Runtime/Ranks/Roster.h"
#include "Runtime/Rows.h"
#include "Runtime/Search.h"
#include "Runtime/SharedWork.h"
#include "Runtime/Statistics.h"
#include "Runtime/TestBuffers.h"
#include "Runtime/Tracer.h"
#include "Runtime/Wording.h"

using namespace tb;
using namespace std::chrono_literals;

void tb::addFault(TestResult &Result, Fault Cause, StringRef Finding) {
  Result.Outcome = Status::Failed;
  Result.Cause = std::max(Result.Cause, Cause);
  if (!Result.Reason.empty())
    Result.Reason += '\n';
  Result.Reason += Finding;
}

namespace {

/// A schedule that is ready to run again and again.
class Session {
public:
  Session(const Plan &P, const Test &T, const Schedule &Queues,
          const TestBuffers &Buffers, const RunOptions &How, const Platform &On)
      : Own(On.Neighbours ? shareOf(Queues, T, How.rank()) : Queues),
        Run(P, T, Own, Buffers.addresses(), How), Shares(Own, Run),
        Driver(Run, On.Now), On(On) {}

  Error prepare() { return Driver.prepare(On.backends()); }
  /// Returns the seconds that the slowest rank took.
  Expected<double> runOnce();
  TestRun &state() { return Run; }
  SharedWork &shares() { return Shares; }
  /// Takes run \p Index of a chain as its own last run.
  Error adopt(Session &Chained, unsigned Index, double Seconds) {
    copyOutcomes(Chained.Run, Index, Run);
    return sumUpOutcomes(Seconds);
  }

  /// What each statement did in the last run. One that was split lasts as long
  /// as its slowest operation. Only rank 0 knows the times of other ranks.
  ArrayRef<Outcome> outcomes() const { return OfStatements; }

private:
  Error sumUpOutcomes(double &Seconds);

  Schedule Own;
  TestRun Run;
  SharedWork Shares;
  Engine Driver;
  const Platform &On;
  std::vector<Outcome> OfStatements;
};

class TestRunner {
public:
  TestRunner(const Plan &P, const Test &T, Schedule Queues,
             const RunOptions &How, const Platform &On, PhaseReporter Report,
             TestResult &Result)
      : P(P), T(T), Queues(std::move(Queues)), How(How), On(On), Report(Report),
        Result(Result), Ranks(How.cluster()),
        Judge(P.Source, T, /*WithRanks=*/Ranks.size() > 1, Ranks.rank()),
        Buffers(T, On, How) {}

  /// The buffers outlive the last meeting, since until then other ranks may
  /// still be writing to them.
  Error run() { return Ranks.settle("the end of the test", runOwnShare()); }

private:
  unsigned runsOf(Option Which) const {
    return How.settingsOf(P.Source, T).get(Which);
  }
  bool enqueues() const { return runsOf(Option::Enqueue); }
  bool hasFailed() const { return Result.Outcome == Status::Failed; }

  Error runOwnShare();
  void listTransfers();
  Error allocate();
  Error chooseSubexecs();
  Expected<double> timeTrial(const Schedule &Tried);
  Error makeCheckedRun(Session &Ready);
  Error compare(Session &Ready, StringRef When);
  Error repeat(Session &Ready, Phase Doing, unsigned Count,
               function_ref<void(double)> AfterEach);
  Error enqueue(Session &Ready, unsigned Count,
                function_ref<void(double)> AfterEach);
  Expected<Measurements> measure(Session &Ready);
  Error rehearse(Session &Ready);
  Error checkLastSplit(Session &Ready);
  Error listShares(Session &Ready);
  Error conclude(const std::optional<Measurements> &Measured);

  const Plan &P;
  const Test &T;
  Schedule Queues;
  const RunOptions &How;
  const Platform &On;
  PhaseReporter Report;
  TestResult &Result;
  Cluster &Ranks;
  Checker Judge;
  TestBuffers Buffers;
  /// The statement behind each of Result.Transfers.
  std::vector<StatementId> Rows;
  Prediction Foreseen;
};

} // namespace

Expected<double> Session::runOnce() {
  Expected<double> Seconds = Driver.runOnce();
  if (!Seconds)
    return Seconds;
  if (Error E = sumUpOutcomes(*Seconds))
    return E;
  return Seconds;
}

Error Session::sumUpOutcomes(double &Seconds) {
  OfStatements.assign(Run.test().Statements.size(), {});
  for (const auto &[QueueIndex, Q] : llvm::enumerate(Run.schedule().Queues))
    for (const auto &[CommandIndex, C] : llvm::enumerate(Q.Commands))
      for (const auto &[Index, Op] : llvm::enumerate(C.Operations)) {
        const Outcome &Part = Run.outcome(QueueIndex, CommandIndex, Index);
        Outcome &Whole = OfStatements[Op.Statement];
        Whole.Seconds = std::max(Whole.Seconds, Part.Seconds);
        Whole.Checksum += Part.Checksum;
      }
  Shares.timeStatements(OfStatements);
  return poolRun(Run.options().cluster(), Seconds, OfStatements);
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

Error TestRunner::runOwnShare() {
  listTransfers();
  if (Error E = allocate())
    return E;
  if (Error E = chooseSubexecs())
    return E;
  // Only rank 0 reports, and judges speed.
  if (Ranks.rank() == 0) {
    Foreseen = predict(P.Target, T, Queues);
    if (llvm::any_of(Result.Transfers, usesStandIn))
      withdrawForStandIn(T, Foreseen);
    addPrediction(Foreseen, Rows, Result);
  }

  Session Ready(P, T, Queues, Buffers, How, On);
  if (Error E = makeCheckedRun(Ready); E || hasFailed())
    return E;

  std::optional<Measurements> Measured;
  if (How.Simulate) {
    if (Error E = rehearse(Ready); E || hasFailed())
      return E;
  } else {
    if (Error E = measure(Ready).moveInto(Measured))
      return E;
    if (Judge.isRepeatable())
      if (Error E = compare(Ready, "after the timed runs: "); E || hasFailed())
        return E;
  }
  if (Error E = checkLastSplit(Ready); E || hasFailed())
    return E;
  if (Error E = listShares(Ready))
    return E;
  return conclude(Measured);
}

void TestRunner::listTransfers() {
  Result.Rates = T.Rates;
  if (!T.Rates.empty())
    Result.Links = countLinkBytes(T, Queues, Judge.namesRanks());
  std::vector<Traits> Planned = findTraits(T, Queues, P.Target);
  Rows = listRows(P, T, Judge.namesRanks(), Result);
  for (auto [Id, Row] : llvm::zip_equal(Rows, Result.Transfers)) {
    Row.Planned = std::move(Planned[Id]);
    if (On.Members && Ranks.rank() == 0)
      Row.RanAt = On.Members->locate(T, T.Statements[Id]);
  }
}

Error TestRunner::allocate() {
  Report(Phase::Allocating, 0, 0);
  if (Error E = Buffers.checkBudget(Judge.workingBytes()))
    return E;
  if (Error E = Buffers.allocate())
    return E;
  Result.Memories = Buffers.describe();
  return poolMemories(Ranks, Result.Memories);
}

Error TestRunner::chooseSubexecs() {
  const bool Searches = needsSearch(Queues) && !How.Simulate;
  if (Searches) {
    // Arithmetic is not equally fast on all values.
    if (Error E = Judge.initialize(Buffers))
      return E;
    auto Time = [&](const Schedule &Tried, size_t Index, size_t Count) {
      Report(Phase::Searching, Index, Count);
      return timeTrial(Tried);
    };
    // All ranks must try the same counts.
    if (Error E = searchSubexecs(Queues, Ranks.size() > 1 ? P.Target : On.Here,
                                 P.Target, Time))
      return E;
  } else {
    skipSearch(Queues);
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
  Session Ready(P, T, Tried, Buffers, How, On);
  if (Error E = Ready.prepare())
    return E;
  Statistics Times(Runs);
  for (unsigned Done = 0; Done < Runs; ++Done) {
    Expected<double> Seconds = Ready.runOnce();
    if (!Seconds)
      return Seconds;
    Times.add(*Seconds);
  }
  return Times.summarize().Median;
}

Error TestRunner::makeCheckedRun(Session &Ready) {
  Report(Phase::Checking, 0, 0);
  if (Error E = Judge.initialize(Buffers))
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
  return compare(Ready, "");
}

Error TestRunner::compare(Session &Ready, StringRef When) {
  std::vector<uint64_t> Checksums;
  for (const Outcome &Done : Ready.outcomes())
    Checksums.push_back(Done.Checksum);
  Expected<std::vector<Mismatch>> Found = Judge.compare(Buffers, Checksums);
  if (!Found)
    return Found.takeError();
  std::vector<std::string> Findings;
  for (const Mismatch &Wrong : *Found)
    Findings.push_back((When + Wrong.Message).str());
  if (Error E = poolFindings(Ranks, Findings))
    return E;
  if (!Findings.empty())
    addFault(Result, Fault::WrongData, joinFindings(Findings));
  return Error::success();
}

Error TestRunner::repeat(Session &Ready, Phase Doing, unsigned Count,
                         function_ref<void(double)> AfterEach) {
  Clock::time_point NextReport;
  for (unsigned Done = 0; Done < Count; ++Done) {
    if (const Clock::time_point Now = Clock::now(); Now >= NextReport) {
      Report(Doing, Done, Count);
      NextReport = Now + 100ms;
    }
    Ready.shares().rebalance();
    Expected<double> Seconds = Ready.runOnce();
    if (!Seconds)
      return Seconds.takeError();
    AfterEach(*Seconds);
  }
  return Error::success();
}

/// Only the whole chain is timed, so each of its runs counts as the mean.
Error TestRunner::enqueue(Session &Ready, unsigned Count,
                          function_ref<void(double)> AfterEach) {
  Expected<Schedule> Chain = chainRuns(Queues, Count, How);
  if (!Chain)
    return Chain.takeError();
  RunOptions ForAll = How;
  ForAll.Timeout *= Count;
  Session Chained(P, T, *Chain, Buffers, ForAll, On);
  if (Error E = Chained.prepare())
    return E;
  Expected<double> Seconds = Chained.runOnce();
  if (!Seconds)
    return Seconds.takeError();
  for (unsigned Done = 0; Done < Count; ++Done) {
    if (Error E = Ready.adopt(Chained, Done, *Seconds / Count))
      return E;
    AfterEach(*Seconds / Count);
  }
  return Error::success();
}

/// Shows the simulator what timed runs would do beyond the checked one.
Error TestRunner::rehearse(Session &Ready) {
  constexpr unsigned MostEnqueued = 4;
  Ready.shares().rebalanceAtRandom(How.Seed);
  if (!enqueues())
    return Error::success();
  if (Error E =
          enqueue(Ready, std::min(runsOf(Option::Iterations), MostEnqueued),
                  [](double) {}))
    return E;
  return Judge.isRepeatable() ? compare(Ready, "after the enqueued runs: ")
                              : Error::success();
}

/// Data that an earlier split has left would hide an index that this one loses.
Error TestRunner::checkLastSplit(Session &Ready) {
  if (llvm::none_of(T.Statements, std::mem_fn(&Statement::isBalanced)))
    return Error::success();
  Report(Phase::Checking, 0, 0);
  if (Error E = Judge.initialize(Buffers))
    return E;
  if (Error E = Ready.runOnce().takeError())
    return E;
  return compare(Ready, "after balancing: ");
}

Error TestRunner::listShares(Session &Ready) {
  for (auto [Id, Row] : llvm::zip_equal(Rows, Result.Transfers))
    Row.Shares = Ready.shares().summarize(Id, Judge.namesRanks());
  return poolShares(Ranks, Result.Transfers);
}

Expected<Measurements> TestRunner::measure(Session &Ready) {
  if (Error E = repeat(Ready, Phase::WarmingUp, runsOf(Option::Warmups),
                       [](double) {}))
    return E;

  constexpr size_t SamplesInAll = 1 << 20, FewestSamples = 100;
  Statistics Whole(
      std::max(SamplesInAll / (T.Statements.size() + 1), FewestSamples));
  std::vector<Statistics> OfStatements(T.Statements.size(), Whole);
  auto Record = [&](double Seconds) {
    Whole.add(Seconds);
    Ready.shares().record();
    for (auto [Times, Done] : llvm::zip_equal(OfStatements, Ready.outcomes()))
      Times.add(Done.Seconds);
  };
  const unsigned Iterations = runsOf(Option::Iterations);
  if (Error E = enqueues() ? enqueue(Ready, Iterations, Record)
                           : repeat(Ready, Phase::Timing, Iterations, Record))
    return E;
  Result.Iterations = Iterations;

  Measurements Measured{Whole.summarize(), {}};
  for (Statistics &Times : OfStatements)
    Measured.Statements.push_back(Times.summarize());
  return Measured;
}

Error TestRunner::conclude(const std::optional<Measurements> &Measured) {
  if (Measured) {
    Result.Seconds = Measured->Whole;
    for (auto [Id, Row] : llvm::zip_equal(Rows, Result.Transfers))
      Row.Seconds = Measured->Statements[Id];
  }
  for (const Print &Asked : T.Prints)
    Result.Prints.push_back(Judge.evaluate(Asked));
  for (const Expectation &E : T.Expectations)
    Result.Expects.push_back(
        judgeExpectation(E, P.Source, T, Judge, Measured, Foreseen));
  if (Error E = poolChecks(Ranks, T, Result)) {
    Result.Prints.clear();
    Result.Expects.clear();
    return E;
  }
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
  Error E = TestRunner(P, T, std::move(Queues), How, On, Report, Result).run();

  for (const Expectation &Unjudged :
       llvm::drop_begin(T.Expectations, Result.Expects.size()))
    Result.Expects.push_back(
        {P.Source.place(Unjudged.Written), Unjudged.Text, Status::Skipped,
         E ? "the test could not be run" : "the data is wrong"});
  return E;
}

//===- TimedRuns.cpp - The runs that follow the checked one ---------------===//

#include "Runtime/Phases/TimedRuns.h"

#include "Runtime/Engine/Chain.h"

#include <numeric>

using namespace tb;
using namespace std::chrono_literals;

/// Enough to hide what it costs to start a burst.
static constexpr uint64_t LongestBurst = 1024;
/// Where no count is given. An interrupt is heeded only after a burst.
static constexpr uint64_t OpenEndedBurst = 16;

bool TimedRuns::endsOnlyByInterrupt() const {
  return Duration == 0 && (Iterations == 0 || Subiterations == 0);
}

/// The host clears the flags of a pingpong, and moves balanced shares.
static bool needsHostBetweenRuns(const Statement &S) {
  return S.isPingPong() || S.isBalanced();
}

Expected<uint64_t> TimedRuns::chooseBurst() const {
  const uint64_t Most = mostChainedRuns(Queues);
  if (Enqueues && Ctx.How.Sync == SyncMode::Host)
    return failure("'enqueue' leaves every wait to the GPUs, so it cannot run "
                   "with --sync=host");
  if (Enqueues && Subiterations != 0) {
    const uint64_t Runs =
        Iterations
            ? Iterations
            : std::clamp<uint64_t>(Most / Subiterations, 1, OpenEndedBurst);
    if (Runs * Subiterations > Most && !Ctx.How.Simulate)
      return failure("cannot enqueue {0} iterations of this test at once; the "
                     "most is {1}",
                     Runs * Subiterations, Most);
    return Runs * Subiterations;
  }
  // The reference knows what one repetition leaves, not what several do.
  if (llvm::any_of(Ctx.T.Statements, needsHostBetweenRuns) ||
      (Checks.mode() == Validate::Always && !Checks.isRepeatable()))
    return 1;
  if (Subiterations == 0)
    return std::min(Most, OpenEndedBurst);
  uint64_t Divisor = std::min({Subiterations, Most, LongestBurst});
  while (Subiterations % Divisor != 0)
    --Divisor;
  return Divisor;
}

Error TimedRuns::prepareBursts(uint64_t Repetitions) {
  Burst = Repetitions;
  if (Burst == 1)
    return Error::success();
  Ctx.Ranks.allowExtraTime(Ctx.How.Timeout * double(Burst - 1));
  return Chain
      .emplace(
          Ctx,
          chainRuns(Queues, Burst,
                    Enqueues ? Lockstep::AllQueues : Lockstep::ConnectedQueues),
          Buffers, Burst)
      .prepare();
}

Expected<double> TimedRuns::runBurst() {
  // What the last burst has left would hide that this one wrote nothing.
  if (Checks.mode() == Validate::Always)
    if (Error E = Checks.restore())
      return E;
  if (Chain)
    return Chain->drive();
  Ready.shares().rebalance();
  return Ready.runOnce();
}

/// Gives Ready the outcomes of a repetition in the last burst.
void TimedRuns::adopt(uint64_t Repetition) {
  if (Chain)
    Ready.adopt(*Chain, Repetition);
}

Error TimedRuns::checkBurst(const Twine &Run) {
  if (Checks.mode() != Validate::Always)
    return Error::success();
  adopt(Burst - 1);
  return Checks.check(Ready, ("in " + Run + ": ").str());
}

void TimedRuns::report(Phase Doing, uint64_t Done, uint64_t Total) {
  if (const Clock::time_point Now = Clock::now(); Now >= NextReport) {
    Ctx.Report(Doing, Done, Total);
    NextReport = Now + 100ms;
  }
}

Error TimedRuns::warmUp() {
  const uint64_t Warmups = setting(Option::Warmups);
  const uint64_t BurstsInRun = std::max<uint64_t>(Subiterations / Burst, 1);
  for (uint64_t Done = 0; Done < Warmups * BurstsInRun; ++Done) {
    report(Phase::WarmingUp, Done / BurstsInRun, Warmups);
    if (Error E = runBurst().takeError())
      return E;
    if (Error E = checkBurst("warm-up " + Twine(Done / BurstsInRun + 1));
        E || Ctx.hasFailed())
      return E;
  }
  return Error::success();
}

Stop TimedRuns::wish() const {
  if (endsOnlyByInterrupt() && Ctx.How.isAskedToStop())
    return Stop::AtOnce;
  if (Duration == 0 || Ctx.On.Now() - Began < std::chrono::seconds(Duration))
    return Stop::No;
  return Subiterations == 0 ? Stop::AtOnce : Stop::AfterThisRun;
}

/// Returns whether the timed runs are over. The test and its executors are
/// timed only over the whole burst, so each repetition counts as the mean.
Expected<bool> TimedRuns::recordBurst(double Seconds, Tally &Into) {
  const uint64_t InStep = std::gcd(Burst, Subiterations);
  const double OfBurst = double(InStep) / double(Burst);
  PreparedRun &Ran = Chain ? *Chain : Ready;
  RunTimes Even(Ctx.T.Statements.size(), Ctx.Result.Executors.size());
  Even.whole() = Seconds;
  Executors.time(Ran.state(), Ran.startedAt(), Even.executors());
  for (double &Each : Even.all())
    Each *= OfBurst;

  Stop Agreed = wish();
  for (uint64_t First = 0; First < Burst; First += InStep) {
    RunTimes Sum = Even;
    for (uint64_t Next = First; Next < First + InStep; ++Next) {
      adopt(Next);
      Ready.shares().record();
      for (auto [Total, Done] :
           llvm::zip_equal(Sum.statements(), Ready.outcomes()))
        Total += Done.Seconds;
    }
    if (Error E = poolTimes(Ctx.Ranks, Sum.all(), Agreed))
      return E;
    Into.add(Sum, InStep);
    if (Into.openRepetitions() == Subiterations)
      Into.closeRun();
  }
  if (Agreed == Stop::AtOnce && Into.runs() == 0)
    Into.closeRun();
  return Agreed == Stop::AtOnce ||
         (Into.openRepetitions() == 0 &&
          (Agreed == Stop::AfterThisRun || Into.runs() == Iterations));
}

Error TimedRuns::timeAll(Tally &Into) {
  Began = Ctx.On.Now();
  NextReport = {};
  for (bool IsOver = false; !IsOver;) {
    const uint64_t Done = Into.runs();
    report(Phase::Timing, Done, Iterations);
    Expected<double> Seconds = runBurst();
    if (!Seconds)
      return Seconds.takeError();
    if (Error E = recordBurst(*Seconds, Into).moveInto(IsOver))
      return E;
    if (Error E = checkBurst("timed run " + Twine(Done + 1));
        E || Ctx.hasFailed())
      return E;
  }
  return Error::success();
}

Error TimedRuns::measure(Tally &Into) {
  if (endsOnlyByInterrupt() && !Ctx.How.Interrupt)
    return failure("the test would run until it is interrupted, and nothing "
                   "can interrupt it");
  Expected<uint64_t> Repetitions = chooseBurst();
  if (!Repetitions)
    return Repetitions.takeError();
  // An enqueued burst is all the timed runs: too much for a warm-up.
  if (Error E = prepareBursts(Enqueues ? 1 : *Repetitions))
    return E;
  if (Error E = warmUp(); E || Ctx.hasFailed())
    return E;
  if (Enqueues)
    if (Error E = prepareBursts(*Repetitions))
      return E;

  *Ctx.How.AwaitsInterrupt = endsOnlyByInterrupt();
  Error Failed = timeAll(Into);
  if (Failed || Ctx.hasFailed())
    *Ctx.How.AwaitsInterrupt = false;
  return Failed;
}

Error TimedRuns::rehearse() {
  constexpr uint64_t MostRehearsed = 4;
  Ready.shares().rebalanceAtRandom(Ctx.How.Seed);
  Expected<uint64_t> Repetitions = chooseBurst();
  if (!Repetitions || *Repetitions == 1)
    return Repetitions.takeError();
  if (Error E = prepareBursts(std::min(*Repetitions, MostRehearsed)))
    return E;
  if (Error E = runBurst().takeError(); E || !Checks.isRepeatable())
    return E;
  adopt(Burst - 1);
  return Checks.check(Ready, Enqueues ? "after the enqueued runs: "
                                      : "after the repetitions: ");
}

//===- RunsTest.cpp - How many runs are made, and when --------------------===//

#include "Meddler.h"

#include "Runtime/Engine/Chain.h"

using namespace tb;
using namespace std::chrono_literals;
using testing::DoubleEq;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

/// Its array counts the repetitions that were really made.
class Runs : public testing::Test {
protected:
  Runs() {
    set(Option::Warmups, 0);
    Spy.After = [this](TestRun &Run) {
      Count = wordsOf(Run, 0).front();
      // A repetition takes 2 us, and starting a burst 6 us.
      const size_t Repetitions = Run.schedule().Queues[0].Commands.size();
      for (size_t Index = 0; Index < Repetitions; ++Index)
        Run.outcome(0, Index, 0).Seconds = 2e-6;
      Meddler::Time += Repetitions * 2us + 6us + Delay;
      Interrupt = Spy.Bursts >= InterruptedBurst;
    };
    H.How.Interrupt = &Interrupt;
  }
  void set(Option Which, int64_t Value) { H.How.Settings.set(Which, Value); }
  TestResult pass() {
    TestResult Result = H.run();
    EXPECT_EQ(Result.Outcome, Status::Passed) << Result.Reason;
    return Result;
  }

  Harness H{R"(test "t" {
    array a: i32[4] in "C0" = 0
    a = a + 1 on "C0"
  })"};
  Meddler Spy{H};
  uint32_t Count = 0;
  Clock::duration Delay{};
  unsigned InterruptedBurst = UINT_MAX;
  std::atomic<bool> Interrupt = false;
};

} // namespace

TEST_F(Runs, SubiterationsShareOneTimedSpan) {
  set(Option::Subiterations, 6);
  set(Option::Warmups, 1);
  set(Option::Iterations, 2);
  const TestResult Result = pass();
  EXPECT_EQ(Count, 1U + 6 + 2 * 6);
  EXPECT_EQ(Spy.Bursts, 4U);
  EXPECT_EQ(Result.Iterations, 2U);
  EXPECT_EQ(Result.Subiterations, 6U);
  EXPECT_DOUBLE_EQ(Result.Seconds.value().Mean, 3e-6);
  EXPECT_DOUBLE_EQ(Result.Transfers.at(0).Seconds.value().Mean, 2e-6);
}

TEST_F(Runs, ManySubiterationsTakeSeveralBursts) {
  set(Option::Subiterations, 3000);
  set(Option::Iterations, 2);
  const TestResult Result = pass();
  EXPECT_EQ(Count, 1U + 2 * 3000);
  EXPECT_EQ(Spy.Bursts, 1U + 2 * 3);
  EXPECT_EQ(Result.Iterations, 2U);
  EXPECT_NEAR(Result.Seconds.value().Mean, 2.006e-6, 1e-12);
}

TEST_F(Runs, AlwaysValidatingRestoresAnInputBeforeEachRepetition) {
  set(Option::Validate, int64_t(Validate::Always));
  set(Option::Subiterations, 3);
  set(Option::Iterations, 2);
  EXPECT_EQ(pass().Subiterations, 3U);
  EXPECT_EQ(Count, 1U);
  EXPECT_EQ(Spy.Bursts, 1U + 2 * 3);
}

TEST_F(Runs, ADurationTakesThePlaceOfIterations) {
  set(Option::Duration, 5);
  Delay = 400ms;
  EXPECT_EQ(pass().Iterations, 13U);
}

TEST_F(Runs, ADurationYieldsToTheTestsOwnIterations) {
  set(Option::Duration, 5);
  Delay = 400ms;
  H.P.Source.Tests[0].Settings.set(Option::Iterations, 2);
  EXPECT_EQ(pass().Iterations, 2U);
}

TEST_F(Runs, ADurationCutsNoTimedRunShort) {
  set(Option::Duration, 1);
  set(Option::Subiterations, 3000);
  Delay = 300ms;
  EXPECT_EQ(pass().Iterations, 2U);
  EXPECT_EQ(Count, 1U + 2 * 3000);
}

TEST_F(Runs, NoIterationsGoOnUntilAnInterrupt) {
  set(Option::Iterations, 0);
  InterruptedBurst = 1 + 25;
  const TestResult Result = pass();
  EXPECT_EQ(Result.Iterations, 25U);
  EXPECT_DOUBLE_EQ(Result.Seconds.value().Mean, 8e-6);
}

TEST_F(Runs, NoSubiterationsAreOneRunUntilAnInterrupt) {
  set(Option::Subiterations, 0);
  InterruptedBurst = 1 + 20;
  const TestResult Result = pass();
  EXPECT_EQ(Spy.Bursts, InterruptedBurst);
  EXPECT_EQ(Result.Iterations, 1U);
  EXPECT_EQ(Result.Subiterations, Count - 1);
}

TEST_F(Runs, AnInterruptFailsATestThatHasAnEnd) {
  set(Option::Duration, 5);
  InterruptedBurst = 3;
  EXPECT_THAT(H.run().Reason, HasSubstr("interrupted"));
}

TEST_F(Runs, AnEndlessTestNeedsAWayToEnd) {
  set(Option::Iterations, 0);
  H.How.Interrupt = nullptr;
  EXPECT_THAT(H.run().Reason, HasSubstr("nothing can interrupt it"));
}

TEST(Samples, AreKeptInOrderForTransfersExecutorsAndTheTest) {
  Harness H("-2 (C0 C0 C0 1 4K) (C0 C0 N 1 8K)");
  H.How.Settings.set(Option::Warmups, 0);
  H.How.Settings.set(Option::Iterations, 3);
  Meddler Spy(H);
  // The second transfer starts when the first is half done.
  Spy.After = [&](TestRun &Run) {
    const auto Unit = std::chrono::seconds(10 - Spy.Bursts);
    const double Seconds = 2 * double(Unit.count());
    Run.outcome(H.queueOf(0), 0, 0) = {.Seconds = Seconds,
                                       .Began = Meddler::Time};
    Outcome &Second = Run.outcome(H.queueOf(1), 0, 0);
    Second.Seconds = Seconds;
    Second.Began = Meddler::Time + Unit;
    Meddler::Time += 4 * Unit;
  };
  EXPECT_THAT(H.run().IterationSeconds, testing::IsEmpty());

  Spy.Bursts = 0;
  H.How.KeepsSamples = true;
  const TestResult Result = H.run();
  EXPECT_THAT(Result.IterationSeconds, ElementsAre(32, 28, 24));
  EXPECT_THAT(Result.Transfers.at(1).Iterations, ElementsAre(16, 14, 12));
  ASSERT_EQ(Result.Executors.size(), 1U);
  const ExecutorResult &Only = Result.Executors.front();
  EXPECT_THAT(Only.Iterations,
              ElementsAre(DoubleEq(24), DoubleEq(21), DoubleEq(18)));
  EXPECT_THAT(Only.Transfers, ElementsAre(0, 1));
  EXPECT_EQ(Only.Bytes, 12U << 10);
  EXPECT_EQ(Result.Transfers.at(0).Devices.Destinations.at(0).str(), "C0");
  EXPECT_THAT(Result.Transfers.at(1).Devices.Destinations, testing::IsEmpty());
}

TEST(Executors, AreTimedByTheHostWithoutGpuEvents) {
  for (const auto &[UsesEvents, Expected] :
       {std::pair(true, 5.0), {false, 2.0}}) {
    Harness H("-2 (C0 C0 C0 1 4K) (N C0 C0 1 8K)");
    H.P.Source.Tests[0].Settings.set(Option::GpuEvents, UsesEvents);
    Meddler Spy(H);
    Spy.After = [&](TestRun &Run) {
      for (const StatementId Id : {0, 1})
        Run.outcome(H.queueOf(Id), 0, 0) = {
            .Seconds = 2, .Began = Meddler::Time, .BeganOnGpu = 100 + 3 * Id};
      Meddler::Time += 9s;
    };
    EXPECT_DOUBLE_EQ(H.run().Executors.at(0).Seconds.value().Mean, Expected);
  }
}

TEST(Chain, KeepsOnlyConnectedQueuesInStep) {
  const Command Free, Waiting{.Waits = {{.Queue = 0}}};
  const Schedule Once{
      {{.Commands = {Free}}, {.Commands = {Waiting}}, {.Commands = {Free}}}};
  const Schedule Twice = chainRuns(Once, 2, Lockstep::ConnectedQueues);
  EXPECT_THAT(Twice.Queues[0].Commands.at(1).Waits,
              ElementsAre(testing::Field(&Wait::Queue, 1)));
  EXPECT_THAT(Twice.Queues[2].Commands.at(1).Waits, testing::IsEmpty());
}

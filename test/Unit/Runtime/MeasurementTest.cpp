//===- MeasurementTest.cpp - Rates under a known clock --------------------===//

#include "Harness.h"

#include "Runtime/Measure/Statistics.h"

#include <cmath>
#include <set>

using namespace tb;
using testing::HasSubstr;

namespace {

/// The microseconds that an operation takes in the n-th run of its session,
/// where the checked run is number 0.
using Cost = std::function<int(const Operation &, unsigned Run)>;

/// Runs the real queues, but dictates how long they took. A test takes as long
/// as its slowest operation.
class ScriptedClock final : public FakeBackend {
public:
  ScriptedClock(Harness &H, Cost CostOf)
      : FakeBackend(H), CostOf(std::move(CostOf)) {
    H.CpuSide = this;
    H.Now = [] { return Time; };
  }

  Expected<std::unique_ptr<QueueSet>> prepare(TestRun &Run) override {
    return std::make_unique<Timed>(cantFail(Real.prepare(Run)), Run, CostOf);
  }

private:
  struct Timed final : QueueSet {
    Timed(std::unique_ptr<QueueSet> Inner, TestRun &Run, const Cost &CostOf)
        : Inner(std::move(Inner)), Run(Run), CostOf(CostOf) {}

    Error arm() override {
      Time += std::chrono::hours(1);
      return Inner->arm();
    }
    Expected<bool> advance() override {
      EXPECT_TRUE(cantFail(Inner->advance()));
      int Longest = 0;
      for (const auto &[Id, Q] : llvm::enumerate(Run.schedule().Queues)) {
        const int Taken = CostOf(Q.Commands[0].Operations[0], Runs);
        Run.outcome(Id, 0, 0).Seconds = Taken * 1e-6;
        Longest = std::max(Longest, Taken);
      }
      ++Runs;
      Time += std::chrono::microseconds(Longest);
      return true;
    }
    Error collect() override {
      Time += std::chrono::hours(1);
      return Inner->collect();
    }
    std::vector<std::string> describeUnfinished() const override { return {}; }

    std::unique_ptr<QueueSet> Inner;
    TestRun &Run;
    const Cost &CostOf;
    unsigned Runs = 0;
  };

  static inline Clock::time_point Time;
  Cost CostOf;
};

} // namespace

static double rateOf(const TransferResult &Row) {
  return gigabytesPerSecond(Row.Bytes, Row.Seconds).value_or(-1);
}

TEST(Measurement, EachTransferCountsItsOwnBytesOnce) {
  Harness H(R"(test "t" {
    transfer "C0C0C0 -> C0 -> C0C0" with size = 8000
    transfer "C0 -> C0 -> C0" with size = 2000
    expect bandwidth > 0.49GB/s
    expect aggregate > 2.49GB/s
    expect aggregate < 2.51GB/s
    expect bandwidth >= 1GB/s
  })");
  const ScriptedClock Fake(
      H, [](const Operation &Op, unsigned) { return Op.Statement ? 4 : 2; });
  const TestResult Result = H.run();
  EXPECT_DOUBLE_EQ(rateOf(Result.Transfers.at(0)), 4);
  EXPECT_DOUBLE_EQ(rateOf(Result.Transfers.at(1)), 0.5);
  EXPECT_DOUBLE_EQ(Result.Seconds.value().Mean, 4e-6);
  EXPECT_EQ(Result.Cause, Fault::UnmetExpectation);
  EXPECT_THAT(Result.Reason,
              testing::MatchesRegex("[^\n]*:7: [^\n]*:3 reached 0.5 GB/s, "
                                    "expected >= 1 GB/s"));
}

TEST(Measurement, TheCheckedRunAndWarmupsAreLeftOut) {
  Harness H("-1 (C0 C0 C0 1 4K)");
  H.How.Settings.set(Option::Warmups, 2);
  H.How.Settings.set(Option::Iterations, 4);
  const ScriptedClock Fake(H,
                           [](const Operation &, unsigned Run) { return Run; });
  const TestResult Result = H.run();
  for (const auto &Seconds : {Result.Seconds, Result.Transfers.at(0).Seconds}) {
    EXPECT_DOUBLE_EQ(Seconds.value().Min, 3e-6);
    EXPECT_DOUBLE_EQ(Seconds.value().Mean, 4.5e-6);
    EXPECT_DOUBLE_EQ(Seconds.value().Max, 6e-6);
  }
}

TEST(Measurement, ZeroTimeGivesNoRate) {
  Harness H(R"(test "t" {
    transfer "C0 -> C0 -> C0" with size = 4K
    expect bandwidth >= 1GB/s
  })");
  const ScriptedClock Fake(H, [](const Operation &, unsigned) { return 0; });
  const TestResult Result = H.run();
  EXPECT_EQ(rateOf(Result.Transfers.at(0)), -1);
  EXPECT_THAT(Result.Reason, HasSubstr("has no measurable rate"));
}

TEST(Search, ReportsAndRunsTheFastestCount) {
  Harness H("-1 (C0 C0 C0 0 4K)");
  H.Here.Nodes[0].Cores = 8;
  const ScriptedClock Fake(H, [](const Operation &Op, unsigned Run) {
    // One lucky run must not decide.
    return Op.Subexecs == 2 && Run == 1 ? 1
                                        : 10 + std::abs(int(Op.Subexecs) - 5);
  });
  const TransferResult Row = H.run().Transfers.at(0);
  EXPECT_EQ(Row.Subexecs, 5U);
  EXPECT_TRUE(Row.WasSearched);
  EXPECT_DOUBLE_EQ(Row.Seconds.value().Mean, 10e-6);
}

TEST(Search, TriesJustTheRangeThatIsAskedFor) {
  Harness H("-1 (C0 C0 C0 0 4K)");
  H.Here.Nodes[0].Cores = 2;
  H.How.Settings.set(Option::SearchMin, 3);
  H.How.Settings.set(Option::SearchMax, 5);
  std::set<unsigned> Tried;
  const ScriptedClock Fake(H, [&](const Operation &Op, unsigned) {
    Tried.insert(Op.Subexecs);
    return Op.Subexecs;
  });
  EXPECT_EQ(H.run().Transfers.at(0).Subexecs, 3U);
  EXPECT_THAT(Tried, testing::ElementsAre(3, 4, 5));
}

TEST(Search, SharesTheCoresOfAnExecutor) {
  Harness H("-2 (C0 C0 C0 0 4K) (C0 C0 C0 0 4K)");
  H.Here.Nodes[0].Cores = 7;
  const ScriptedClock Fake(
      H, [](const Operation &Op, unsigned) { return 100 - Op.Subexecs; });
  const TestResult Result = H.run();
  EXPECT_EQ(Result.Transfers.at(0).Subexecs, 3U);
  EXPECT_EQ(Result.Transfers.at(1).Subexecs, 3U);
}

static Timing summarizeDescending(int Count, size_t MostKept) {
  Statistics Times(MostKept);
  for (int Sample = Count; Sample > 0; --Sample)
    Times.add(Sample);
  return Times.summarize();
}

TEST(Statistics, AreExactForFewSamples) {
  const Timing Many = summarizeDescending(200, 200);
  EXPECT_EQ(Many.Median, 100.5);
  EXPECT_EQ(Many.P99, 198);
  EXPECT_NEAR(Many.Deviation, 57.879, 0.001);
  const Timing One = summarizeDescending(1, 200);
  EXPECT_EQ(One.Median, 1);
  EXPECT_EQ(One.P99, 1);
  EXPECT_TRUE(std::isnan(One.Deviation));
}

TEST(Statistics, SampleTheWholeOfALongRun) {
  const Timing Summary = summarizeDescending(100000, 2000);
  EXPECT_EQ(Summary.Min, 1);
  EXPECT_EQ(Summary.Max, 100000);
  EXPECT_NEAR(Summary.Mean, 50000.5, 1e-6);
  EXPECT_NEAR(Summary.Median, 50000, 4000);
  EXPECT_NEAR(Summary.P99, 99000, 1000);
}

//===- BalancerTest.cpp - The balancer, against a fake clock --------------===//

#include "Runtime/Measure/Balancer.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

using namespace tb;

namespace {

/// Executors that take as long as their speeds say.
class FakeExecutors {
public:
  FakeExecutors(std::vector<double> Speeds, int64_t Indices, int64_t Grain)
      : Speeds(std::move(Speeds)), Indices(Indices), Grain(Grain),
        Scales(equalShares(), Grain) {}

  void run(unsigned Iterations) {
    for (unsigned Done = 0; Done < Iterations; ++Done) {
      Scales.rebalance(seconds());
      expectWholeCover();
    }
  }
  std::vector<double> seconds() const {
    std::vector<double> Taken;
    for (auto [Share, Speed] : llvm::zip_equal(Scales.shares(), Speeds))
      Taken.push_back(double(Share.size()) / Speed +
                      (Taken.empty() ? Latency : 0));
    return Taken;
  }
  /// The time of the present split, over that of the best one.
  double excess() const {
    return *llvm::max_element(seconds()) *
           std::accumulate(Speeds.begin(), Speeds.end(), 0.0) /
           (double(Indices) + Latency * Speeds.front());
  }

  std::vector<double> Speeds;
  /// What the first executor takes before it starts.
  double Latency = 0;
  const int64_t Indices, Grain;
  Balancer Scales;

private:
  std::vector<Span> equalShares() const {
    std::vector<Span> Shares;
    for (size_t Index = 0; Index < Speeds.size(); ++Index)
      Shares.push_back(Span{0, Indices}.part(Index, Speeds.size(), Grain));
    return Shares;
  }
  void expectWholeCover() const {
    int64_t Cut = 0;
    for (const Span &Share : Scales.shares()) {
      EXPECT_EQ(Share.Begin, Cut);
      EXPECT_EQ(Share.Begin % Grain, 0);
      EXPECT_FALSE(Share.empty());
      Cut = Share.End;
    }
    EXPECT_EQ(Cut, Indices);
  }
};

} // namespace

TEST(Balancer, IsNearTheBestSplitAfterThreeIterations) {
  FakeExecutors Three({1, 2, 5}, 1'000'003, 4096);
  EXPECT_GT(Three.excess(), 2.6);
  Three.run(3);
  EXPECT_LT(Three.excess(), 1.05);
}

TEST(Balancer, FollowsAChangeOfSpeed) {
  FakeExecutors Three({1, 2, 5}, 1 << 20, 1024);
  Three.run(10);
  Three.Speeds = {5, 2, 1};
  EXPECT_GT(Three.excess(), 4.9);
  Three.run(2);
  EXPECT_LT(Three.excess(), 1.05);
}

TEST(Balancer, IgnoresOneDisturbedRun) {
  FakeExecutors Two({1, 3}, 1 << 20, 1);
  Two.run(3);
  Two.Speeds[1] /= 100;
  Two.run(1);
  Two.Speeds[1] *= 100;
  EXPECT_LT(Two.excess(), 1.001);
}

TEST(Balancer, AllowsForALateStart) {
  FakeExecutors Two({4, 1}, 1'000'000, 1);
  Two.Latency = 100'000;
  Two.run(8);
  EXPECT_LT(Two.excess(), 1.05);
}

TEST(Balancer, WinsBackAnExecutorThatWasLeftOneGrain) {
  FakeExecutors Two({1e-9, 1}, 1 << 20, 256);
  Two.run(3);
  EXPECT_EQ(Two.Scales.shares()[0], (Span{0, 256}));
  Two.Speeds = {1, 1};
  Two.run(2);
  EXPECT_LT(Two.excess(), 1.01);
}

TEST(Balancer, KeepsItsSplitWhenATimeIsUnknown) {
  Balancer Scales({{0, 5}, {5, 10}}, 1);
  Scales.rebalance({0, 1});
  EXPECT_EQ(Scales.shares()[0], (Span{0, 5}));
}

TEST(Balancer, NeverLosesOrRepeatsAnIndex) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): failures must repeat.
  std::mt19937_64 Random(1);
  for (unsigned Trial = 0; Trial < 2000; ++Trial) {
    const int64_t Count = 2 + Random() % 7, Grain = 1 + Random() % 100;
    const int64_t Extra = Random() % (int64_t{1} << Random() % 44);
    FakeExecutors Many(std::vector<double>(Count, 1),
                       (Count - 1) * Grain + 1 + Extra, Grain);
    for (unsigned Change = 0; Change < 6; ++Change) {
      for (double &Speed : Many.Speeds)
        Speed = double(1 + Random() % (int64_t{1} << Random() % 30));
      Many.run(1);
    }
  }
}

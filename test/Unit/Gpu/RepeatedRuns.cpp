//===- RepeatedRuns.cpp - What timed runs do and a checked run does not ---===//
//
// `tbrun --simulate` runs a test once and shows no time. These tests use the
// back end directly, to run it again and to see what it would report.
//
//===----------------------------------------------------------------------===//

#include "Runtime/Engine/Engine.h"
#include "Runtime/Gpu/GpuBackend.h"
#include "Simulated.h"

using namespace tb;

namespace {

class RepeatedRuns : public test::SimulatedGpus {
protected:
  /// Runs the one test of \p Text three times. After each run, \p Check gets
  /// the seconds that it took on the host.
  void repeat(StringRef Text, function_ref<void(TestRun &, double)> Check);
};

void RepeatedRuns::repeat(StringRef Text,
                          function_ref<void(TestRun &, double)> Check) {
  const Plan P = compile(Text);
  const tb::Test &Source = P.Source.Tests.front();
  const RunOptions How{.Simulate = true};
  std::unique_ptr<Simulation> Simulator = simulate();
  std::unique_ptr<GpuBackend> Gpus =
      llvm::cantFail(openGpuBackend(P, 0, How, Simulator.get()));
  Backend &Watched = Simulator->watch(*Gpus);

  std::vector<std::unique_ptr<Allocation>> Buffers;
  std::vector<void *> Addresses;
  for (const Buffer &B : Source.Buffers) {
    Buffers.push_back(llvm::cantFail(Watched.allocate(*B.Where, B.bytes())));
    TB_ASSERT_SUCCEEDS(
        Buffers.back()->fill(0, B.bytes(), [](MutableArrayRef<uint8_t> Bytes) {
          llvm::fill(Bytes, 0);
        }));
    Addresses.push_back(Buffers.back()->address());
  }

  TestRun Run(P, Source, P.Schedules.front(), Addresses, How);
  Engine Runner(Run, Clock::now);
  TB_ASSERT_SUCCEEDS(Runner.prepare(&Watched));
  for (int Iteration = 0; Iteration != 3; ++Iteration) {
    double Seconds = 0;
    TB_ASSERT_SUCCEEDS(Runner.runOnce().moveInto(Seconds));
    Check(Run, Seconds);
  }
}

void expectEachWithinTheRun(TestRun &Run, double Seconds) {
  for (auto [Id, Own] : llvm::enumerate(Run.schedule().Queues)) {
    for (auto [Index, Cmd] : llvm::enumerate(Own.Commands)) {
      for (size_t Op = 0; Op != Cmd.Operations.size(); ++Op) {
        EXPECT_GT(Run.outcome(Id, Index, Op).Seconds, 0) << Own.On.str();
        EXPECT_LE(Run.outcome(Id, Index, Op).Seconds, Seconds) << Own.On.str();
      }
    }
  }
}

TEST_P(RepeatedRuns, TimeEachTransferByItsOwnDevice) {
  repeat("-4 (G0 G0 G1 3 64K) (G1 G1 G0 2 64K) (C0 D0 G0 1 64K) "
         "(G1 B1 G0 2 64K)",
         expectEachWithinTheRun);
}

TEST_P(RepeatedRuns, TimeTheTransfersOfOneLaunchApart) {
  repeat("-2 (G0 G0 G1 4 4K) (G0 G0 C0 4 256K)", [](TestRun &Run, double) {
    ASSERT_EQ(Run.command({}).Operations.size(), 2U);
    EXPECT_NE(Run.outcome(0, 0, 0).Seconds, Run.outcome(0, 0, 1).Seconds);
  });
}

TEST_P(RepeatedRuns, TimeByTheHostIfAskedTo) {
  const auto ExpectClock = [&](StringRef Settings, bool IsOfGpu) {
    repeat(formatv(R"(test "two" with size = 4K, {0} {{
                        transfer "G0 -> G0 -> G1"
                        transfer "G1 -> D1 -> G0" with chunks = 2
                      })",
                   Settings)
               .str(),
           [&](TestRun &Run, double Seconds) {
             expectEachWithinTheRun(Run, Seconds);
             EXPECT_EQ(Run.outcome(0, 0, 0).BeganOnGpu.has_value(), IsOfGpu);
           });
  };
  ExpectClock("gpu_events = false", /*IsOfGpu=*/true);
  ExpectClock("gpu_events = false, single_stream = false", /*IsOfGpu=*/false);
}

// A wait for an event that only the previous run has recorded would be a race.
TEST_P(RepeatedRuns, RecordEventsAnew) {
  repeat(R"(test "chain" with chunks = 3 {
              array a: f32[3K] in "G0" = 0
              array b: f32[3K] in "G1"
              array c: f32[3K] in "G0"
              b = a on "G0"
              c = b on "D1"
            })",
         expectEachWithinTheRun);
}

// With flags left from the previous run, neither half would see its first lap.
TEST_P(RepeatedRuns, ClearThePingPongFlags) {
  repeat("1 1 (N G0 G1) +5 (N G1 C0)", expectEachWithinTheRun);
}

TB_FOR_EACH_VENDOR(RepeatedRuns);

} // namespace

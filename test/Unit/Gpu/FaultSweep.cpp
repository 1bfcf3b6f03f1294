//===- FaultSweep.cpp - Fails each call of a GPU runtime in turn ----------===//
//
// The runs are timed ones, which `tbrun --simulate` never makes, so that there
// is a rate that a fault must withhold.
//
//===----------------------------------------------------------------------===//

#include "Runtime/Cpu/CpuBackend.h"
#include "Runtime/Gpu/GpuBackend.h"
#include "Runtime/Phases/TestRunner.h"
#include "Simulated.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <set>

using namespace tb;

namespace {

/// Between them, they make every call of the back end.
constexpr StringRef Script = R"(
test "chain" with chunks = 2, block = 64, cu_mask = "0" {
  array a: f32[64] in "C0" = pattern
  array b: f32[64] in "M0"
  array c: f32[64] in "G1"
  b = a on "G0"
  c = b on "D0"
  b = c on "B1"
)";
constexpr StringRef OnlyOnHip = R"(
  array d: f32[64] in "F1"
  d = c on "D1.0"
  c = d on "D0" with hsa_dma = true
)";

struct Attempt {
  /// What went wrong in the test, and then in releasing what it had used.
  std::string Failure, FailedRelease;
  bool HasRate = false;
  /// Why the test failed again, if it was run again on the same back end.
  std::string NextFailure;
};

class FaultSweep : public test::SimulatedGpus {
protected:
  Attempt run(const Plan &P, StringRef Fault);
  void sweep(bool IsForGood);

  std::unique_ptr<Simulation> Simulator;
};

Attempt FaultSweep::run(const Plan &P, StringRef Fault) {
  Simulator = llvm::cantFail(Simulation::start(P.Target, Fault));
  RunOptions How;
  How.Settings.set(Option::Iterations, 1);
  How.Settings.set(Option::Warmups, 0);
  auto Gpus = openGpuBackend(P, 0, How, Simulator.get());
  if (!Gpus)
    return {toString(Simulator->explain(Gpus.takeError()))};

  CpuBackend Cpus(P.Target, /*HasOneNode=*/true);
  const Platform On{P.Target, Simulator->watch(Cpus),
                    &Simulator->watch(**Gpus)};
  TestResult Result;
  Attempt Made;
  Made.Failure = toString(Simulator->explain(
      runTest(P, {}, How, On, [](Phase, uint64_t, uint64_t) {}, Result)));
  Made.Failure += Result.Reason;
  if (TestResult Next; !Made.Failure.empty() && !Fault.ends_with("+")) {
    Made.NextFailure = toString(Simulator->explain(
        runTest(P, {}, How, On, [](Phase, uint64_t, uint64_t) {}, Next)));
    Made.NextFailure += Next.Reason;
  }
  Made.FailedRelease = toString(Simulator->explain((*Gpus)->close()));
  Made.HasRate =
      Result.Seconds || llvm::any_of(Result.Transfers, [](auto &Row) {
        return Row.Seconds.has_value();
      });
  return Made;
}

void FaultSweep::sweep(bool IsForGood) {
  const Plan P = compile((Script + (isHip() ? OnlyOnHip : "") + "}\n").str());
  const Attempt Clean = run(P, "");
  ASSERT_EQ(Clean.Failure + Clean.FailedRelease, "");
  ASSERT_TRUE(Clean.HasRate);
  const TbSimControl &Control = Simulator->control();
  const uint64_t Calls = Control.CallCount(nullptr);
  const uint64_t WithoutStatus =
      Control.CallCount("hsa_signal_store_screlease") +
      Control.CallCount("hsa_signal_load_scacquire");

  // Only the calls that start and end a runtime concern no GPU.
  const llvm::Regex Named(
      "((hip|hsa_|cu)[A-Za-z0-9_]+) failed on GPU [01]: |"
      "(hipGetDeviceCount|hipRuntimeGetVersion|hsa_init|hsa_shut_down|cuInit|"
      "cuDriverGetVersion|cuDeviceGetCount) failed: ");
  std::set<std::string> Blamed;
  uint64_t Unnoticed = 0;
  for (uint64_t Call = 1; Call <= Calls; ++Call) {
    const std::string Fault =
        formatv("fail={0}{1}", Call, IsForGood ? "+" : "");
    const Attempt Made = run(P, Fault);
    const std::string Text = Made.Failure + Made.FailedRelease;
    SCOPED_TRACE(testing::Message() << Fault << ": " << Text);
    ASSERT_EQ(Made.HasRate, Made.Failure.empty());
    ASSERT_EQ(Made.NextFailure, "");
    // Once every call fails, nothing can tell that work has ended. The frees
    // are still tried, and fail too.
    for (StringRef Line : llvm::split(Text, '\n'))
      ASSERT_TRUE(!Line.contains("simulator:") ||
                  (IsForGood && Line.ends_with("before it is freed")));
    ASSERT_EQ(Control.LiveObjects(), 0U);
    ASSERT_FALSE(hasAbandonedGpuWork());
    if (Text.empty()) {
      ++Unnoticed;
      continue;
    }
    SmallVector<StringRef> Parts;
    ASSERT_TRUE(Named.match(Text, &Parts));
    Blamed.insert((Parts[1] + Parts[3]).str());
  }
  EXPECT_LE(Unnoticed, WithoutStatus);
  EXPECT_GE(Blamed.size(), 30U);
  RecordProperty("calls", int(Calls));
}

TEST_P(FaultSweep, Once) { sweep(/*IsForGood=*/false); }
TEST_P(FaultSweep, ForGood) { sweep(/*IsForGood=*/true); }

TB_FOR_EACH_VENDOR(FaultSweep);

} // namespace

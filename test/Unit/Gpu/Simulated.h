//===- Simulated.h - Plans and simulated GPUs for the tests ---------------===//

#ifndef TB_TEST_UNIT_GPU_SIMULATED_H
#define TB_TEST_UNIT_GPU_SIMULATED_H

#include "../CompileText.h"
#include "Machine/Counts.h"
#include "Runtime/Engine/Simulation.h"

#include "gtest/gtest.h"

namespace tb::test {

struct Vendor {
  const char *Name;
  const char *Machine;
  const char *Library;
};

/// Runs each test for HIP and for CUDA.
class SimulatedGpus : public testing::TestWithParam<Vendor> {
protected:
  void SetUp() override {
    setenv("TB_SIMULATOR_LIBRARY", GetParam().Library, /*replace=*/1);
  }
  void TearDown() override { unsetenv("TB_SIMULATOR_LIBRARY"); }

  bool isHip() const { return StringRef(GetParam().Name) == "Hip"; }
  Machine machine() const {
    return llvm::cantFail(machineFromCounts(GetParam().Machine));
  }
  Plan compile(StringRef Text) const {
    return llvm::cantFail(compileText(Text, {machine()}));
  }
  std::unique_ptr<Simulation> simulate() const {
    return llvm::cantFail(Simulation::start(machine()));
  }
};

inline constexpr Vendor Vendors[] = {
    {"Hip", "gpus=2,arch=gfx942,cores=2", "libtbsim.so"},
    {"Cuda", "gpus=2,arch=sm_90,cores=2", "libtbsimcuda.so"}};

} // namespace tb::test

#define TB_FOR_EACH_VENDOR(Suite)                                              \
  INSTANTIATE_TEST_SUITE_P(Gpu, Suite, testing::ValuesIn(tb::test::Vendors),   \
                           [](const auto &Info) { return Info.param.Name; })
#define TB_ASSERT_SUCCEEDS(Call) ASSERT_EQ(toString(Call), "")

#endif // TB_TEST_UNIT_GPU_SIMULATED_H

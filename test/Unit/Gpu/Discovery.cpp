//===- Discovery.cpp - What the back end learns of live GPUs --------------===//

#include "Runtime/Gpu/Discovery.h"
#include "../Runtime/WithoutCall.h"
#include "Machine/Hwloc.h"
#include "Runtime/Gpu/HardwareQueues.h"
#include "Runtime/Gpu/Memory.h"
#include "Simulated.h"

#include "gmock/gmock.h"

using namespace tb;
using namespace tb::gpu;
using testing::ElementsAre;
using testing::Optional;

namespace {

std::vector<Gpu> at(std::initializer_list<const char *> Addresses) {
  std::vector<Gpu> Gpus;
  for (const char *Address : Addresses)
    Gpus.push_back({.PciAddress = Address});
  return Gpus;
}

TEST(Library, NamesEveryPathThatItTried) {
  EXPECT_THAT(
      toString(Library::load("it", {"/absent/a.so", "absent.so"}).takeError()),
      testing::MatchesRegex("cannot load it; tried:\n  /absent/a.so: cannot "
                            "open [^\n]*\n  absent.so: cannot open .*"));
  EXPECT_EQ(
      toString(Library::load("it", {"absent.so", "libm.so.6"}).takeError()),
      "");
}

TEST(HardwareQueues, StayAsTheRuntimeFirstSawThem) {
  auto AfterAsking = [](std::initializer_list<unsigned> Requests) {
    unsetenv("GPU_MAX_HW_QUEUES");
    for (const unsigned Queues : Requests)
      askForHardwareQueues(Queues);
    const std::string Value = StringRef(getenv("GPU_MAX_HW_QUEUES")).str();
    unsetenv("GPU_MAX_HW_QUEUES");
    unsetenv("CUDA_DEVICE_MAX_CONNECTIONS");
    return Value;
  };
  EXPECT_EQ(AfterAsking({10}), "11");
  EXPECT_EQ(AfterAsking({1, 10}), "4");
  EXPECT_EQ(AfterAsking({UINT_MAX, 1}), "16");
}

TEST(MatchByAddress, FollowsThePlansOrder) {
  EXPECT_THAT(matchByAddress(at({"c", "a"}), at({"a", "b", "c"})),
              Optional(ElementsAre(2, 0)));
}

TEST(MatchByAddress, KeepsPartitionsApart) {
  EXPECT_THAT(matchByAddress(at({"b", "b", "a"}), at({"a", "b", "b"})),
              Optional(ElementsAre(1, 2, 0)));
}

TEST(MatchByAddress, NeedsEveryGpu) {
  EXPECT_FALSE(matchByAddress(at({"a", "d"}), at({"a", "b"})));
  EXPECT_FALSE(matchByAddress(at({"a", "a"}), at({"a", "b"})));
  EXPECT_FALSE(matchByAddress(at({""}), at({""})));
}

TEST(ChooseTarget, TakesOlderPtxButNoOtherAmdCode) {
  Plan P;
  for (const char *Target : {"x86-64", "gfx90a", "sm_80", "sm_70", "sm_100"})
    P.Modules.push_back({Target});
  EXPECT_EQ(chooseTarget(P, "gfx90a"), "gfx90a");
  EXPECT_EQ(chooseTarget(P, "gfx942"), std::nullopt);
  EXPECT_EQ(chooseTarget(P, "sm_90"), "sm_80");
  EXPECT_EQ(chooseTarget(P, "sm_120"), "sm_100");
  EXPECT_EQ(chooseTarget(P, "sm_61"), std::nullopt);
}

class LiveGpus : public test::SimulatedGpus {
protected:
  void SetUp() override {
    SimulatedGpus::SetUp();
    Posed = machine();
    Posed.Gpus[0].PciAddress = "0000:c1:00.0";
    Posed.Gpus[1].PciAddress = "0001:0a:00.0";
    for (Gpu &Device : Posed.Gpus)
      Device.IsHostAccessible = isHip();
    // GPU 1 cannot reach GPU 0.
    Posed.Paths.pop_back();
    Simulator = llvm::cantFail(Simulation::start(Posed));
    Gpus = llvm::cantFail(openStandIn(Simulator->libraryPath()));
  }

  Machine Posed, Found;
  std::unique_ptr<Simulation> Simulator;
  std::unique_ptr<Driver> Gpus;
};

TEST_P(LiveGpus, AreDescribedAsTheyAre) {
  TB_ASSERT_SUCCEEDS(describeGpus(*Gpus, Found));
  auto Facts = [](const Gpu &G) {
    return std::tie(G.Name, G.Vendor, G.Arch, G.PciAddress, G.ComputeUnits,
                    G.Xccs, G.DmaEngines, G.MemoryBytes, G.IsHostAccessible);
  };
  ASSERT_EQ(Found.Gpus.size(), 2U);
  for (auto [Live, Real] : llvm::zip(Found.Gpus, Posed.Gpus))
    EXPECT_EQ(Facts(Live), Facts(Real));
  ASSERT_EQ(Found.Paths.size(), 1U);
  ASSERT_TRUE(Found.path(0, 1));
  EXPECT_EQ(Found.path(0, 1)->Over, Posed.path(0, 1)->Over);
}

TEST_P(LiveGpus, CanBeRenumbered) {
  TB_ASSERT_SUCCEEDS(describeGpus(*Gpus, Found));
  Gpus->renumber({1, 0});
  TB_ASSERT_SUCCEEDS(describeGpus(*Gpus, Found));
  EXPECT_EQ(Found.Gpus[0].PciAddress, "0001:0a:00.0");
  EXPECT_TRUE(Found.path(1, 0));
  EXPECT_FALSE(Found.path(0, 1));
  TB_ASSERT_SUCCEEDS(Gpus->enablePeer(1, 0).takeError());
}

// A simulated run places no pages, so this poses as a real one.
TEST_P(LiveGpus, AreNotToldToFollowAPolicyThatIsForbidden) {
  Found = llvm::cantFail(discoverHost());
  TB_ASSERT_SUCCEEDS(describeGpus(*Gpus, Found));
  const Plan Empty;
  const RunOptions How;
  Session Real(std::move(Gpus), Found, Empty, How, /*Simulator=*/nullptr);
  withoutCall(SYS_get_mempolicy, [&] {
    // On several nodes, the pages may then be found on the wrong one.
    llvm::consumeError(
        allocateMemory(Real, {MemoryKind::Pinned, 0, 0}, 4096, 0).takeError());
    EXPECT_THAT(Real.driver().describeAllocation(MemoryKind::Pinned),
                testing::AnyOf("hipHostMalloc(Default)",
                               testing::StartsWith("cuMemHostAlloc")));
  });
}

TEST_P(LiveGpus, HaveTheirPinnedMemoryOnItsNode) {
  Found = llvm::cantFail(discoverHost());
  TB_ASSERT_SUCCEEDS(describeGpus(*Gpus, Found));
  auto Last =
      llvm::find_if(llvm::reverse(Found.Nodes),
                    [](const NumaNode &Node) { return Node.MemoryBytes != 0; });
  Found.Gpus[1].Numa = &*Last - Found.Nodes.data();
  const Plan Empty;
  const RunOptions How;
  Session Real(std::move(Gpus), Found, Empty, How, /*Simulator=*/nullptr);

  std::unique_ptr<Allocation> Near;
  TB_ASSERT_SUCCEEDS(
      allocateMemory(Real, {MemoryKind::PinnedNearGpu, 0, 1}, 1 << 20, 0)
          .moveInto(Near));
  EXPECT_THAT(
      Near->describe(),
      testing::HasSubstr(formatv(", on node {0} (", Last->OsIndex).str()));

  Memory Beyond{MemoryKind::Pinned, 0, uint32_t(Found.Nodes.size())};
  EXPECT_THAT(toString(allocateMemory(Real, Beyond, 4096, 0).takeError()),
              testing::HasSubstr("needs NUMA node"));
}

TB_FOR_EACH_VENDOR(LiveGpus);

} // namespace

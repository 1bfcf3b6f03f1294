//===- MemoryTest.cpp - Placement, page sizes and limits ------------------===//

#include "Harness.h"
#include "WithoutCall.h"

#include "Runtime/Cpu/HostMemory.h"
#include "Runtime/Cpu/MemoryBudget.h"
#include "Runtime/Cpu/Placement.h"
#include "Runtime/Engine/Fit.h"

#include <filesystem>
#include <fstream>

using namespace tb;
using testing::HasSubstr;

static constexpr uint64_t MiB = 1 << 20;

static unsigned currentNode() {
  unsigned Cpu = 0, Node = 0;
  getcpu(&Cpu, &Node);
  return Node;
}

static std::string describeAllocation(uint64_t Bytes, bool IsOnlyNode = true) {
  auto Result = allocateHostMemory(currentNode(), IsOnlyNode, Bytes);
  return Result ? (*Result)->describe() : toString(Result.takeError());
}

TEST(HostMemory, SaysThatItCouldNotBind) {
  withoutCall(SYS_mbind, [] {
    EXPECT_THAT(describeAllocation(MiB), HasSubstr("mbind is forbidden"));
    EXPECT_THAT(describeAllocation(MiB, /*IsOnlyNode=*/false),
                HasSubstr("the system forbids mbind"));
  });
}

TEST(HostMemory, SaysThatItCouldNotVerify) {
  withoutCall(SYS_move_pages, [] {
    EXPECT_THAT(describeAllocation(MiB), HasSubstr("(unverified"));
    EXPECT_THAT(describeAllocation(MiB, /*IsOnlyNode=*/false),
                HasSubstr("the system forbids"));
  });
}

TEST(HostMemory, FindsPagesOnAnotherNode) {
  const unsigned Node = currentNode();
  const auto Block = cantFail(allocateHostMemory(Node, true, 8 * MiB));
  const ArrayRef Bytes(static_cast<uint8_t *>(Block->address()), 8 * MiB);
  if (!cantFail(verifyPages(Bytes, Node)))
    GTEST_SKIP() << "this system forbids move_pages";
  EXPECT_THAT(toString(verifyPages(Bytes, Node + 1).takeError()),
              HasSubstr("the page at offset 0 should be on node"));
  // The page after the last is a margin that was never touched.
  EXPECT_THAT(
      toString(verifyPages({Bytes.data(), 8 * MiB + 1}, Node).takeError()),
      testing::ContainsRegex("offset 8388608 .* not in memory"));
}

TEST(HostMemory, ReportsThePagesThatItGot) {
  EXPECT_THAT(describeAllocation(64 << 10), HasSubstr("small pages"));
  const int WasDisabled = prctl(PR_GET_THP_DISABLE, 0, 0, 0, 0);
  ASSERT_EQ(prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0), 0);
  EXPECT_THAT(describeAllocation(8 * MiB), HasSubstr("small pages"));
  prctl(PR_SET_THP_DISABLE, WasDisabled, 0, 0, 0);
}

TEST(Fit, NamesWhatANodeLacks) {
  Harness H("-1 (C0 C0 C0 1 4K)");
  auto Misfit = [&] {
    return toString(checkFit(H.P, H.P.Source.Tests[0], /*Rank=*/0, H.Here));
  };
  EXPECT_EQ(Misfit(), "");
  H.Here.Nodes[0].MemoryBytes = 0;
  EXPECT_THAT(Misfit(), HasSubstr("NUMA node 0, which has no memory"));
  H.Here.Nodes[0].Cpus.clear();
  EXPECT_THAT(Misfit(), HasSubstr("NUMA node 0, which has no core"));
  EXPECT_EQ(toString(findNode(H.Here, {MemoryKind::PinnedNearGpu}).takeError()),
            "memory P0 needs GPU 0, and this machine has none");
}

namespace {

/// A /proc and a /sys of our own making.
class Budget : public testing::Test {
protected:
  Budget() {
    put("/proc/meminfo", "MemFree: 1 kB\nMemAvailable: 1048576 kB\n");
  }
  ~Budget() override { std::filesystem::remove_all(Root); }

  void put(const std::string &Name, const std::string &Text) const {
    const std::filesystem::path Path = Root + Name;
    create_directories(Path.parent_path());
    std::ofstream(Path) << Text;
  }
  std::string ask(const MemoryDemand &Demand) const {
    return toString(checkMemoryBudget(Demand, Root));
  }

  const std::string Root =
      testing::TempDir() + "tb-budget-" + std::to_string(getpid());
};

} // namespace

TEST_F(Budget, KeepsToAvailableMemory) {
  EXPECT_EQ(ask({1008 * MiB}), "");
  EXPECT_EQ(ask({1009 * MiB}), "not enough host memory: the test needs 1009 "
                               "MiB, and only 1008 MiB is available");
}

TEST_F(Budget, KeepsToANode) {
  put("/sys/devices/system/node/node2/meminfo",
      "Node 2 MemFree: 102400 kB\nNode 2 Inactive(file): 16384 kB\n");
  EXPECT_EQ(ask({500 * MiB, {{2, 100 * MiB}}}), "");
  EXPECT_THAT(ask({500 * MiB, {{2, 101 * MiB}}}),
              HasSubstr("only 100 MiB is available on node 2"));
}

TEST_F(Budget, KeepsToAnEnclosingCgroup) {
  put("/proc/self/cgroup", "0::/job/step\n");
  put("/sys/fs/cgroup/job/step/memory.max", "max\n");
  put("/sys/fs/cgroup/job/memory.max", std::to_string(256 * MiB));
  put("/sys/fs/cgroup/job/memory.current", std::to_string(200 * MiB));
  put("/sys/fs/cgroup/job/memory.stat",
      "anon 1\ninactive_file " + std::to_string(160 * MiB));
  EXPECT_EQ(ask({200 * MiB}), "");
  EXPECT_THAT(ask({2000 * MiB}),
              HasSubstr("only 200 MiB is left of the cgroup's limit of 256"));
}

TEST_F(Budget, KeepsToAContainersOldCgroup) {
  // A container sees the host's path, but its own group at the root.
  put("/proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/docker/abc\n");
  put("/sys/fs/cgroup/memory/memory.limit_in_bytes", std::to_string(64 * MiB));
  EXPECT_EQ(ask({48 * MiB}), "");
  EXPECT_THAT(ask({49 * MiB}), HasSubstr("the cgroup's limit of 64 MiB"));
}

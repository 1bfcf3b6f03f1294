//===- ShareTest.cpp - What one rank does of a plan -----------------------===//

#include "../CompileText.h"
#include "Machine/Counts.h"
#include "Reference/Checker.h"
#include "Runtime/Engine/TestRun.h"
#include "Runtime/Nic/NicBackend.h"
#include "Runtime/Ranks/Neighbours.h"

#include <gmock/gmock.h>

using namespace tb;
using testing::HasSubstr;

namespace {

Plan compileFor(unsigned Ranks, StringRef Text) {
  CompilerSettings Settings{llvm::cantFail(machineFromCounts("gpus=1,nics=1"))};
  Settings.Target.Ranks = Ranks;
  return llvm::cantFail(compileText(Text, Settings));
}

/// Each rank passes its own array two ranks on.
Plan shiftTwice(unsigned Ranks) {
  return compileFor(Ranks, R"(test "shift" {
    for r in 0..<machine.ranks {
      let next = (r + 1) % machine.ranks
      array a: f32[1K] in "R{r}C0" = pattern
      array b: f32[1K] in "R{next}C0"
      array c: f32[1K] in "R{(r + 2) % machine.ranks}C0"
      b = a on "R{r}I0.0"
      c = b on "R{next}I0.0"
    }
  })");
}

TEST(Share, DoesNotGrowWithTheCluster) {
  auto Measure = [](const Plan &P) {
    const tb::Test &T = P.Source.Tests.front();
    size_t Commands = 0;
    for (const Queue &Q : shareOf(P.Schedules.front(), T, 3).Queues)
      Commands += Q.Commands.size();
    return std::pair(Commands, Checker(P.Source, T, true, 3).workingBytes());
  };
  const auto OfFew = Measure(shiftTwice(8));
  EXPECT_GT(OfFew.second, 0U);
  EXPECT_EQ(OfFew, Measure(shiftTwice(64)));
}

/// Outside a simulation, the provider is told that this is a GPU's memory.
TEST(Share, SaysWhenGpuMemoryCannotBeRegistered) {
  const Plan P = compileFor(1, "-1 (C0 I0.0 G0 1 4K)");
  const RunOptions How{.Provider = "tcp", .Interface = "lo"};
  NicBackend Nics;
  if (Error Failed = Nics.open(P, size_t{0}, How, /*IsOneHost=*/true))
    GTEST_SKIP() << toString(std::move(Failed));
  std::array<char, 4096> From{}, To{};
  TestRun Run(P, P.Source.Tests.front(), P.Schedules.front(),
              {From.data(), To.data()}, How);
  const std::string Why = toString(Nics.prepare(Run).takeError());
  EXPECT_THAT(Why, HasSubstr("cannot register GPU memory G0 on NIC 0"));
  EXPECT_THAT(Why, HasSubstr("--stage-through-host"));
}

} // namespace

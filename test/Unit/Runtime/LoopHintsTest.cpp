//===- LoopHintsTest.cpp - The walk that each processor gets --------------===//

#include "Runtime/Cpu/LoopHints.h"

#include "Plan/Share.h"

#include <gtest/gtest.h>

#include <fstream>
#include <string>

using namespace tb;

/// What Linux says of the first processor under \p Key.
static std::string cpuInfo(const std::string &Key) {
  std::ifstream File("/proc/cpuinfo");
  for (std::string Line; std::getline(File, Line);)
    if (Line.starts_with(Key + '\t'))
      return Line.substr(Line.find(':') + 2);
  return "";
}

static unsigned walkHints(CpuWalk Asked) {
  return loopHints(Asked) & (HintTakeTurns | HintPrefetchNear);
}

TEST(LoopHints, FollowTheWalkThatIsAskedFor) {
  EXPECT_EQ(walkHints(CpuWalk::Straight), 0U);
  EXPECT_EQ(walkHints(CpuWalk::Near), HintPrefetchNear);
  EXPECT_EQ(walkHints(CpuWalk::Turns), HintTakeTurns);
}

TEST(LoopHints, SuitTheProcessorThatLinuxReports) {
  const std::string Family = cpuInfo("vendor_id") + ' ' + cpuInfo("cpu family");
  const std::string Model = cpuInfo("model");
  const bool HasAvx512 = cpuInfo("flags").find("avx512f") != std::string::npos;

  CpuWalk Fastest = CpuWalk::Straight;
  // Zen 3 and Zen 4 share a family, and only the later has AVX-512.
  if (Family == "AuthenticAMD 25")
    Fastest = HasAvx512 ? CpuWalk::Near : CpuWalk::Turns;
  const bool IsIceLakeServer =
      Family == "GenuineIntel 6" && (Model == "106" || Model == "108");
  if (IsIceLakeServer)
    Fastest = CpuWalk::Turns;
  EXPECT_EQ(walkHints(CpuWalk::Auto), walkHints(Fastest));
}

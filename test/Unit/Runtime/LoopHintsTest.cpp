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

TEST(LoopHints, TellZen4FromZen3) {
  CpuWalk Fastest = CpuWalk::Straight;
  // The two share a family, and only the later has AVX-512.
  if (cpuInfo("vendor_id") == "AuthenticAMD" && cpuInfo("cpu family") == "25")
    Fastest = cpuInfo("flags").find("avx512f") == std::string::npos
                  ? CpuWalk::Turns
                  : CpuWalk::Near;
  EXPECT_EQ(walkHints(CpuWalk::Auto), walkHints(Fastest));
}

//===- FaultSweep.cpp - Makes each call to a NIC fail in turn -------------===//

#include "FakeFabric.h"

#include <gmock/gmock.h>

using namespace tb;
using namespace tb::nic;

static void sweep(bool IsForGood) {
  constexpr StringRef Settings = "subexecs = 2, chunks = 2";
  FakeFabric Sound;
  ASSERT_EQ(toString(copyThrough(Sound, Settings)), "");
  ASSERT_GE(Sound.Seen.Count, 15U);

  for (unsigned First = 1; First <= Sound.Seen.Count; ++First) {
    SCOPED_TRACE(First);
    FakeFabric Faulty;
    Faulty.Fails = [&](unsigned Call) {
      return IsForGood ? Call >= First : Call == First;
    };
    const std::string Why = toString(copyThrough(Faulty, Settings));
    EXPECT_THAT(Why, testing::ContainsRegex("NIC 0|I0"));
    EXPECT_THAT(Why, testing::EndsWith(FakeFabric::Fault));
    EXPECT_EQ(Faulty.Seen.OpenPorts, 0);
    EXPECT_EQ(toString(copyThrough(Faulty, Settings)).empty(), !IsForGood);
  }
}

TEST(NicFaultSweep, Once) { sweep(/*IsForGood=*/false); }
TEST(NicFaultSweep, ForGood) { sweep(/*IsForGood=*/true); }

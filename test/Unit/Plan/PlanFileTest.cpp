//===- PlanFileTest.cpp - Stored plans, whole and damaged -----------------===//

#include "Plan/PlanFile.h"
#include "LowerText.h"
#include "Plan/PlanPrinter.h"
#include "Program/ProgramPrinter.h"

using namespace tb;
using testing::HasSubstr;

namespace {

constexpr StringRef Script = R"(## first
-2 (C0G1 G2.1 G0 2 0) (N G0 F1)+5(N G1 F0)
test "chain" with chunks = 2 {
  array a: i16[2, 2] in "G0" = [[1, 2], [3, 4]]
  array b: i16[2, 2] in "G1"
  array c: i16[2, 2] in "C0"
  b = a on "D0"
  forall i, j: c[i, j] = 2 * b[j, i] on "C0"
  print c
  expect b == old(a)
  expect bandwidth >= 1GB/s
}
## last
)";

class PlanFileTest : public testing::Test {
protected:
  void SetUp() override {
    Sound =
        test::lowerText(Script, {llvm::cantFail(machineFromCounts("gpus=3"))});
    Bytes = encodePlan(Sound);
  }

  static std::string dump(const Plan &P) {
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    printProgram(OS, P.Source, /*WithRanks=*/false);
    printPlan(OS, P);
    return Text;
  }

  static std::string refusal(StringRef Stored) {
    return toString(decodePlan(Stored).takeError());
  }

  /// Why the plan is refused after \p Damage, with its checksums made right.
  std::string refusalAfter(
      function_ref<void(Plan &, tb::Test &, Schedule &)> Damage) const {
    Plan Damaged = Sound;
    Damage(Damaged, Damaged.Source.Tests.back(), Damaged.Schedules.back());
    return refusal(encodePlan(Damaged));
  }

  Plan Sound;
  std::string Bytes;
};

TEST_F(PlanFileTest, ReadsBackWhatWasWritten) {
  const Plan Read = llvm::cantFail(decodePlan(Bytes));
  EXPECT_EQ(dump(Read), dump(Sound));
  EXPECT_EQ(encodePlan(Read), Bytes);
}

TEST_F(PlanFileTest, RefusesEveryTruncation) {
  for (size_t Length = 1; Length < Bytes.size(); ++Length)
    ASSERT_THAT(refusal(StringRef(Bytes).take_front(Length)),
                HasSubstr("cut short"));
  EXPECT_THAT(refusal(Bytes + "x"), HasSubstr("too long by 1 byte"));
  EXPECT_THAT(refusal(""), HasSubstr("empty"));
}

TEST_F(PlanFileTest, RefusesEveryFlippedByte) {
  for (char &Byte : Bytes) {
    Byte ^= 0x10;
    ASSERT_NE(refusal(Bytes), "") << &Byte - Bytes.data();
    Byte ^= 0x10;
  }
}

TEST_F(PlanFileTest, NamesANewerFormat) {
  Bytes[8] = 7;
  EXPECT_THAT(refusal(Bytes),
              HasSubstr("has format 7, and this version reads up to 1"));
}

TEST_F(PlanFileTest, RefusesWhatIsOutOfRange) {
  auto First = [](Schedule &S) -> Operation & {
    return S.Queues[0].Commands[0].Operations[0];
  };
  EXPECT_THAT(refusalAfter([&](Plan &, tb::Test &, Schedule &S) {
                ++First(S).Sources[0].Offset;
              }),
              HasSubstr("a view is out of bounds"));
  EXPECT_THAT(refusalAfter([&](Plan &, tb::Test &, Schedule &S) {
                First(S).Statement = 2;
              }),
              HasSubstr("an operation has no statement"));
  EXPECT_THAT(refusalAfter([](Plan &, tb::Test &T, Schedule &) {
                T.Buffers[0].Where->Index = 3;
              }),
              HasSubstr("a memory is not on the machine"));
  EXPECT_THAT(refusalAfter([](Plan &, tb::Test &T, Schedule &) {
                T.Buffers[0].Initial.Bytes.pop_back();
              }),
              HasSubstr("first values of another length"));
  EXPECT_THAT(refusalAfter([](Plan &P, tb::Test &, Schedule &) {
                P.Kernels.back().Steps[0].Sources[0].Axes = 0;
              }),
              HasSubstr("does not fit its kernel"));
  EXPECT_THAT(refusalAfter([](Plan &, tb::Test &, Schedule &S) {
                S.Queues[1].Commands[0].Waits[0].Command = 1;
              }),
              HasSubstr("a command that does not exist"));
}

TEST_F(PlanFileTest, RefusesCyclicWaits) {
  EXPECT_THAT(refusalAfter([](Plan &, tb::Test &, Schedule &S) {
                S.Queues[0].Commands[0].Waits.push_back({1, 0});
              }),
              HasSubstr("wait for each other in a cycle"));
  EXPECT_THAT(refusalAfter([](Plan &, tb::Test &, Schedule &S) {
                S.Queues[0].Commands[0].Waits.push_back({0, 0});
              }),
              HasSubstr("wait for each other in a cycle"));
}

} // namespace

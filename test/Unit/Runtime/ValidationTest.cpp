//===- ValidationTest.cpp - The checked run can fail ----------------------===//
//
// Each test damages the schedule of a real plan, as a bug in lowering would.
//
//===----------------------------------------------------------------------===//

#include "Harness.h"

using namespace tb;
using testing::ContainsRegex;
using testing::HasSubstr;

namespace {

class Validation : public testing::Test {
protected:
  void drop(StatementId Id) {
    H.queues().erase(H.queues().begin() + H.queueOf(Id));
  }

  void setLength(StatementId Id, int64_t Length) {
    Operation &Op = H.operationOf(Id);
    Op.Length = Length;
    for (View &V : llvm::concat<View>(Op.Sources, Op.Destinations))
      V.Axes.front().Extent = Length;
  }

  /// Why the run failed.
  std::string runWrongly() {
    const TestResult Result = H.run();
    EXPECT_EQ(Result.Cause, Fault::WrongData);
    EXPECT_FALSE(Result.Seconds);
    for (const TransferResult &Row : Result.Transfers)
      EXPECT_FALSE(Row.Seconds);
    return Result.Reason;
  }

  Harness H{"-3 (C0 C0 C0 2 4K) (C0 C0 C0 2 4K) (C0 C0 N 2 4K)"};
};

} // namespace

TEST_F(Validation, PassesAnUndamagedPlan) {
  const TestResult Result = H.run();
  EXPECT_EQ(Result.Outcome, Status::Passed) << Result.Reason;
  EXPECT_TRUE(Result.Seconds);
}

TEST_F(Validation, CatchesADroppedTransfer) {
  drop(1);
  EXPECT_THAT(runWrongly(),
              ContainsRegex(":1: transfer 1 .C0 -> C0 -> C0.: 1024 of 1024 "
                            "elements .* byte offset 0 .*expected [0-9]+ .*, "
                            "actual .*never written"));
}

TEST_F(Validation, CatchesAShortenedTransfer) {
  setLength(0, 1023);
  EXPECT_THAT(runWrongly(), ContainsRegex("transfer 0 .*: 1 of 1024 elements "
                                          ".* byte offset 4092 "));
}

TEST_F(Validation, CatchesAShiftedTransfer) {
  ++H.operationOf(0).Sources.front().Offset;
  EXPECT_THAT(runWrongly(),
              ContainsRegex("transfer 0 .*: [0-9]{3,4} of 1024 elements "
                            ".*expected [0-9]+ .*, actual [0-9]+ "));
}

/// Several threads compare it, in three loans.
TEST(LargeBuffer, HasItsFirstWrongElementNamedAndAllCounted) {
  Harness H("-1 (C0 C0 C0 1 20M)");
  Operation &Op = H.operationOf(0);
  Op.Length = 1'000'000;
  for (View &V : llvm::concat<View>(Op.Sources, Op.Destinations))
    V = View::dense(V.Buffer, 0, Op.Length);
  EXPECT_THAT(
      H.run().Reason,
      ContainsRegex("4242880 of 5242880 elements .* byte offset 4000000 "));
}

/// A fill that repeats would hide a shift by its period.
TEST(Rotation, IsCaughtWhateverItsLength) {
  constexpr int64_t Length = 1024;
  Harness H(R"(test "t" {
    array a: f32[1024] in "C0" = pattern
    array b: f32[1024] in "C0"
    b[0..<1] = a[0..<1] with subexecs = 1
    b[1..<1024] = a[1..<1024] with subexecs = 1
  })");
  auto Copy = [&](StatementId Id, int64_t From, int64_t To, int64_t Count) {
    Operation &Op = H.operationOf(Id);
    Op.Length = Count;
    Op.Sources = {View::dense(Op.Sources.front().Buffer, From, Count)};
    Op.Destinations = {View::dense(Op.Destinations.front().Buffer, To, Count)};
  };
  H.How.Settings.set(Option::Warmups, 0);
  for (int64_t Shift = 0; Shift != Length; ++Shift) {
    Copy(0, 0, Length - Shift, Shift);
    Copy(1, Shift, 0, Length - Shift);
    ASSERT_EQ(H.run().Cause, Shift == 0 ? Fault::None : Fault::WrongData)
        << Shift;
  }
}

TEST_F(Validation, CatchesSwappedSources) {
  std::swap(H.operationOf(0).Sources, H.operationOf(1).Sources);
  EXPECT_THAT(runWrongly(), ContainsRegex("transfer 0 .*: [0-9]{3,4} of 1024"));
}

TEST_F(Validation, CatchesMisroutedTransfers) {
  std::swap(H.operationOf(0).Destinations, H.operationOf(1).Destinations);
  const std::string Reason = runWrongly();
  EXPECT_THAT(Reason, ContainsRegex("transfer 0 [^\n]*: [0-9]{3,4} of 1024"));
  EXPECT_THAT(Reason, ContainsRegex("transfer 1 [^\n]*: [0-9]{3,4} of 1024"));
}

TEST_F(Validation, CatchesAWriteToASource) {
  H.operationOf(0).Destinations = H.operationOf(2).Sources;
  EXPECT_THAT(runWrongly(), HasSubstr("elements of source 0 in C0 are wrong"));
}

TEST_F(Validation, CatchesADroppedRead) {
  drop(2);
  EXPECT_THAT(runWrongly(),
              ContainsRegex("transfer 2 .C0 -> C0 -> N.: the checksum"));
}

TEST_F(Validation, CatchesAShortenedRead) {
  setLength(2, 1008);
  EXPECT_THAT(runWrongly(), ContainsRegex("transfer 2 .*: the checksum"));
}

TEST_F(Validation, CatchesAWritePastTheEnd) {
  setLength(1, 1025);
  EXPECT_THAT(runWrongly(),
              ContainsRegex("transfer 1 .*: a write past the end .* byte "
                            "offset 409[6-9]: expected .*, actual "));
}

TEST_F(Validation, CatchesAWriteBeforeTheStart) {
  --H.operationOf(1).Destinations.front().Offset;
  EXPECT_THAT(runWrongly(), HasSubstr("a write before the start"));
}

TEST(RepeatedRuns, AreComparedToo) {
  // Adding to the destination in place is right once, when that holds zeros.
  Harness H(R"(test "t" {
    array a: i32[64] in "C0" = pattern
    array zeros: i32[64] in "C0" = 0
    array b: i32[64] in "C0" = 0
    b = a + zeros on "C0"
    expect time < 60s
  })");
  H.operationOf(0).Sources.back() = H.operationOf(0).Destinations.front();
  const TestResult Result = H.run();
  EXPECT_EQ(Result.Cause, Fault::WrongData);
  EXPECT_THAT(Result.Reason, testing::StartsWith("after the timed runs: "));
  EXPECT_FALSE(Result.Seconds);
  EXPECT_EQ(Result.Expects.at(0).Outcome, Status::Skipped);
}

static constexpr StringRef ProductAndCopy = R"(test "t" {
  array a: f32[8, 1024] in "C0" = pattern
  array b: f32[1024, 8] in "C0" = pattern
  array y: f32[8, 8] in "C0"
  array z: f32[8, 8] in "C0"
  forall i, j: y[i, j] = sum(k: a[i, k] * b[k, j])
  z = 2 * y
})";

TEST(Contractions, PassUndamaged) {
  EXPECT_EQ(Harness(ProductAndCopy).run().Outcome, Status::Passed);
}

TEST(Contractions, CatchADroppedElement) {
  Harness H(ProductAndCopy);
  --H.operationOf(0).Length;
  const std::string Reason = H.run().Reason;
  EXPECT_THAT(Reason, HasSubstr("1 of 64 elements of array 'y'"));
  EXPECT_THAT(Reason, HasSubstr("1 of 64 elements of array 'z'"));
}

TEST(Contractions, CatchADroppedTerm) {
  Harness H(ProductAndCopy);
  Operation &Product = H.operationOf(0);
  --Product.Scalars.front();
  for (View &Factor : Product.Sources)
    --Factor.Axes.back().Extent;
  EXPECT_THAT(H.run().Reason, HasSubstr("64 of 64 elements of array 'y'"));
}

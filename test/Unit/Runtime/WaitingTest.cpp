//===- WaitingTest.cpp - Overlap, deadlines and interrupts ----------------===//

#include "Harness.h"

#include "Machine/Counts.h"

using namespace tb;
using namespace std::chrono_literals;
using testing::ContainsRegex;
using testing::HasSubstr;

namespace {

/// Whether a piece may go ahead.
using Gate = std::function<bool(TestRun &, uint32_t Piece)>;

/// Takes over statement 0, a copy of whole f32 arrays, and does each piece only
/// once a gate lets it.
class GatedCopier final : public FakeBackend {
public:
  GatedCopier(Harness &H, Gate MayCopy)
      : FakeBackend(H), Id(H.queueOf(0)), MayCopy(std::move(MayCopy)) {
    H.P.Target = cantFail(machineFromCounts("numa=1,gpus=1"));
    H.queues()[Id].On.Kind = ExecutorKind::Dma;
    H.GpuSide = this;
  }

  Expected<std::unique_ptr<QueueSet>> prepare(TestRun &Run) override {
    return std::make_unique<Copies>(*this, Run);
  }

private:
  struct Copies final : QueueSet {
    Copies(GatedCopier &Owner, TestRun &Run) : Owner(Owner), Run(Run) {}

    Error arm() override { return Error::success(); }
    Error collect() override { return Error::success(); }
    std::vector<std::string> describeUnfinished() const override {
      return {Run.describeStall(Owner.Id)};
    }
    Expected<bool> advance() override {
      const PieceId Next{Owner.Id, 0, uint32_t(Run.piecesComplete(Owner.Id))};
      if (!Owner.MayCopy(Run, Next.Piece))
        return false;
      const Operation &Op = Run.command(Next).Operations.front();
      const Span Part = Run.command(Next).positions(Op, Next.Piece);
      auto Start = [&](const View &V) {
        return static_cast<float *>(Run.addresses()[V.Buffer]) + Part.Begin;
      };
      std::copy_n(Start(Op.Sources[0]), Part.size(), Start(Op.Destinations[0]));
      Run.finish(Next);
      return Run.isComplete(Owner.Id);
    }

    GatedCopier &Owner;
    TestRun &Run;
  };

  QueueId Id;
  Gate MayCopy;
};

} // namespace

static std::string twoStatements(StringRef Second) {
  return (R"(test "t" with chunks = 4 {
    array a: f32[1K] in "C0" = pattern
    array b: f32[1K] in "C0"
    array c: f32[1K] in "C0"
    b = a on "C0"
    )" + Second +
          R"( on "C0" with subexecs = 2
  })")
      .str();
}

TEST(Waiting, AnIndependentStatementFinishesWhileAnotherIsHeld) {
  Harness H(twoStatements("c = a"));
  const GatedCopier Held(H, [Other = H.queueOf(1)](TestRun &Run, uint32_t) {
    return Run.isComplete(Other);
  });
  EXPECT_EQ(H.run().Reason, "");
}

TEST(Waiting, AChainCanRunInLockstep) {
  Harness H(twoStatements("c = b"));
  const GatedCopier Held(H,
                         [Next = H.queueOf(1)](TestRun &Run, uint32_t Piece) {
                           EXPECT_LE(Run.piecesComplete(Next), Piece);
                           return Run.piecesComplete(Next) == Piece;
                         });
  EXPECT_EQ(H.run().Reason, "");
}

TEST(Waiting, AWithheldSignalEndsAtTheDeadline) {
  Harness H(twoStatements("c = b"));
  H.How.Timeout = 500ms;
  const GatedCopier Held(H,
                         [](TestRun &, uint32_t Piece) { return Piece < 2; });
  const TestResult Result = H.run();
  EXPECT_EQ(Result.Cause, Fault::CouldNotRun);
  EXPECT_THAT(Result.Reason, HasSubstr("within the timeout of 500 ms"));
  EXPECT_THAT(Result.Reason,
              ContainsRegex(":6 .c = b.* piece 3 of 4 waits for D0 at .*:5 "
                            ".b = a.* piece 3 of 4"));
  EXPECT_THAT(Result.Reason, HasSubstr("piece 3 of 4 has not finished"));
}

TEST(Waiting, CpuQueuesInACycleEndAtTheDeadline) {
  Harness H(twoStatements("c = b"));
  H.How.Timeout = 50ms;
  H.queues()[H.queueOf(0)].Commands[0].Waits.push_back({.Queue = H.queueOf(1)});
  const std::string Reason = H.run().Reason;
  EXPECT_THAT(Reason, ContainsRegex("b = a[^\n]* waits for [^\n]*c = b"));
  EXPECT_THAT(Reason, ContainsRegex("c = b[^\n]* waits for [^\n]*b = a"));
}

TEST(Waiting, AnInterruptEndsEveryWait) {
  Harness H(twoStatements("c = b"));
  std::atomic<bool> Interrupt = false;
  H.How.Interrupt = &Interrupt;
  const GatedCopier Held(H, [&](TestRun &, uint32_t) {
    Interrupt = true;
    return false;
  });
  EXPECT_THAT(H.run().Reason, testing::StartsWith("interrupted\n"));
}

TEST(Waiting, TheCallerGetsItsCpusBack) {
  cpu_set_t Before{}, After{};
  sched_getaffinity(0, sizeof(Before), &Before);
  EXPECT_EQ(Harness(twoStatements("c = b")).run().Reason, "");
  sched_getaffinity(0, sizeof(After), &After);
  EXPECT_TRUE(CPU_EQUAL(&Before, &After));
}

//===- InterleavingTest.cpp - Tries every order of small plans ------------===//
//
// The search knows only what the runtime does: a queue runs its pieces in
// order, and a piece starts once its waits are over.
//
//===----------------------------------------------------------------------===//

#include "LowerText.h"
#include "Plan/PlanVerifier.h"

#include <random>
#include <set>

using namespace tb;

namespace {

struct Piece {
  StatementId Statement = 0;
  const Command *Of = nullptr;
  uint32_t Index = 0;
  std::set<std::pair<BufferId, int64_t>> Reads, Writes;

  bool conflictsWith(const Piece &Other) const {
    auto Touches = [](const Piece &Who) {
      return [&Who](const auto &Element) {
        return Who.Reads.contains(Element) || Who.Writes.contains(Element);
      };
    };
    return llvm::any_of(Writes, Touches(Other)) ||
           llvm::any_of(Other.Writes, Touches(*this));
  }
};

struct Verdict {
  bool CanDeadlock = false;
  /// Whether a piece can start before an earlier statement's is complete,
  /// though one of them writes an element that the other touches.
  bool CanRace = false;
};

class Search {
public:
  explicit Search(const Schedule &Planned) : Planned(Planned) {
    for (const Queue &Each : Planned.Queues) {
      Pieces.emplace_back();
      for (const Command &Work : Each.Commands)
        for (uint32_t Index = 0; Index != Work.Pieces; ++Index)
          Pieces.back().push_back(describe(Work, Index));
    }
    visit(State(Pieces.size()));
  }

  Verdict Found;

private:
  /// The complete pieces of each queue.
  using State = std::vector<size_t>;

  static Piece describe(const Command &Work, uint32_t Index) {
    const Operation &Op = Work.Operations.front();
    Piece Made{Op.Statement, &Work, Index};
    const Span Own = Work.positions(Op, Index);
    for (int64_t Position = Own.Begin; Position < Own.End; ++Position) {
      for (const View &V : Op.Sources)
        Made.Reads.emplace(V.Buffer, V.element(Position));
      for (const View &V : Op.Destinations)
        Made.Writes.emplace(V.Buffer, V.element(Position));
    }
    return Made;
  }

  bool canStart(const Piece &Next, const State &Done) const {
    return llvm::all_of(Next.Of->Waits, [&](const Wait &W) {
      return llvm::count_if(
                 ArrayRef(Pieces[W.Queue]).take_front(Done[W.Queue]),
                 [&](const Piece &P) { return P.Of == &Planned.awaited(W); }) >=
             Planned.piecesAwaited(*Next.Of, Next.Index, W);
    });
  }

  bool overtakes(const Piece &Next, const State &Done) const {
    for (const auto &[Own, Complete] : llvm::zip_equal(Pieces, Done))
      for (const Piece &Open : ArrayRef(Own).drop_front(Complete))
        if (Open.Statement < Next.Statement && Open.conflictsWith(Next))
          return true;
    return false;
  }

  void visit(const State &Done) {
    if (!Seen.insert(Done).second)
      return;
    bool HasWork = false, CanGoOn = false;
    for (const auto &[Id, Own] : llvm::enumerate(Pieces)) {
      if (Done[Id] == Own.size())
        continue;
      HasWork = true;
      if (!canStart(Own[Done[Id]], Done))
        continue;
      CanGoOn = true;
      Found.CanRace |= overtakes(Own[Done[Id]], Done);
      State After = Done;
      ++After[Id];
      visit(After);
    }
    Found.CanDeadlock |= HasWork && !CanGoOn;
  }

  const Schedule &Planned;
  std::vector<std::vector<Piece>> Pieces;
  std::set<State> Seen;
};

/// Copies between random views of three arrays, on a CPU, GPUs and an engine.
std::string randomTest(std::mt19937 &Random) {
  constexpr unsigned Size = 8;
  auto Below = [&](unsigned Limit) { return unsigned(Random() % Limit); };
  std::string Text = "test \"t\" with single_stream = false {\n";
  for (const unsigned Array : {0, 1, 2})
    Text += formatv("array a{0}: i32[{1}] in \"{2}\" = pattern\n", Array, Size,
                    Array == 0 ? "C0" : "G0");
  for (unsigned Count = 2 + Below(4); Count != 0; --Count) {
    const StringRef On = std::array{"C0", "G0", "G1", "D0"}[Below(4)];
    const unsigned Length = 1 + Below(Size), To = Below(3);
    auto Subscript = [&]() -> std::string {
      const unsigned Start = Below(Size - Length + 1);
      const unsigned Form = On == "D0" ? 0 : Below(4);
      if (Form == 1)
        return formatv("{0} - i", Start + Length - 1);
      if (Form == 2 && 2 * Length <= Size)
        return formatv("2 * i + {0}", Start % 2);
      return formatv("i + {0}", Start);
    };
    Text += formatv("forall i in 0..<{0}: a{1}[{2}]", Length, To, Subscript());
    Text += formatv(" = a{0}", (To + 1 + Below(2)) % 3);
    Text += "[" + Subscript();
    Text += formatv("] on \"{0}\" with chunks = {1}\n", On, 1 + Below(3));
  }
  return Text + "}\n";
}

class Interleavings : public testing::Test {
protected:
  /// $TB_SEEDS asks for more.
  void forEachPlan(function_ref<void(Plan &, Schedule &)> Check) {
    unsigned Seeds = 200;
    std::ignore = StringRef(std::getenv("TB_SEEDS")).getAsInteger(10, Seeds);
    const CompilerSettings Settings{
        llvm::cantFail(machineFromCounts("gpus=2"))};
    for (unsigned Seed = 0; Seed != Seeds && !HasFailure(); ++Seed) {
      Random.seed(Seed);
      const std::string Text = randomTest(Random);
      SCOPED_TRACE(Text);
      Plan P = test::lowerText(Text, Settings);
      ASSERT_EQ(P.Schedules.size(), 1U);
      P.Modules.clear();
      Check(P, P.Schedules.front());
    }
  }

  // NOLINTNEXTLINE(bugprone-random-generator-seed): failures must repeat.
  std::mt19937 Random{0};
};

TEST_F(Interleavings, OfALoweredPlanAllKeepItsMeaning) {
  forEachPlan([](Plan &, Schedule &Planned) {
    const Verdict Found = Search(Planned).Found;
    EXPECT_FALSE(Found.CanDeadlock);
    EXPECT_FALSE(Found.CanRace);
  });
}

/// This shows that the search can fail, and that lowering does not pass it by
/// waiting for everything.
TEST_F(Interleavings, RaceWithoutMostWaits) {
  unsigned Waits = 0, Needed = 0;
  forEachPlan([&](Plan &, Schedule &Planned) {
    for (Queue &Each : Planned.Queues)
      for (Command &Work : Each.Commands)
        for (size_t Index = 0; Index != Work.Waits.size(); ++Index) {
          const std::vector<Wait> All = Work.Waits;
          Work.Waits.erase(Work.Waits.begin() + Index);
          ++Waits;
          Needed += Search(Planned).Found.CanRace;
          Work.Waits = All;
        }
  });
  EXPECT_GT(Needed, Waits * 3 / 4);
}

TEST_F(Interleavings, DeadlockJustWhenTheVerifierSaysSo) {
  unsigned Cycles = 0, Others = 0;
  forEachPlan([&](Plan &P, Schedule &Planned) {
    // The verifier takes a wait as one for a whole command.
    std::vector<Wait> Places;
    for (auto [Id, Each] : llvm::enumerate(Planned.Queues))
      for (auto [Index, Work] : llvm::enumerate(Each.Commands)) {
        Places.push_back({QueueId(Id), uint32_t(Index)});
        for (Wait &W : Work.Waits)
          W.Lead.reset();
      }
    const Wait Waiter = Places[Random() % Places.size()];
    Planned.Queues[Waiter.Queue].Commands[Waiter.Command].Waits.push_back(
        Places[Random() % Places.size()]);
    const std::string Refusal = toString(verifyPlan(P));
    if (Search(Planned).Found.CanDeadlock) {
      ++Cycles;
      EXPECT_THAT(Refusal, testing::HasSubstr("in a cycle"));
    } else {
      ++Others;
      EXPECT_EQ(Refusal, "");
    }
  });
  EXPECT_GT(Cycles, 0U);
  EXPECT_GT(Others, 0U);
}

} // namespace

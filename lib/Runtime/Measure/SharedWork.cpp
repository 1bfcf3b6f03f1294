//===- SharedWork.cpp - Times the shares of statements, and moves them ----===//

#include "Runtime/Measure/SharedWork.h"

#include <cmath>
#include <random>

using namespace tb;
using llvm::make_second_range;

/// Within a share, an operation waits only for those of a lower rank, and for
/// those before it in its queue.
static auto rankInPipeline(const Operation &Op, const Test &T) {
  const bool CopiesIn =
      Op.isStagingCopy() &&
      T.Buffers[Op.Destinations.front().Buffer].Use == Buffer::Role::Staging;
  return std::tuple(Op.Part->Chunk, !CopiesIn, Op.isStagingCopy());
}

SharedWork::SharedWork(Schedule &Queues, TestRun &Run) : Run(Run) {
  // The queues of other ranks pose as those of NICs.
  for (auto [Id, Q] : llvm::enumerate(Queues.Queues))
    for (auto [Index, C] : llvm::enumerate(Q.Commands))
      if (Operation &Op = C.Operations.front(); Op.Part && !Q.On.isNic())
        Splits[Op.Statement].Shares[Op.Part->Share].Members.push_back(
            {QueueId(Id), uint32_t(Index), &Op});

  const Test &T = Run.test();
  for (auto &[Id, Parts] : Splits) {
    std::vector<Span> Indices;
    for (ShareState &Share : make_second_range(Parts.Shares)) {
      llvm::sort(Share.Members, [&](const Member &A, const Member &B) {
        return std::pair(rankInPipeline(*A.Op, T), A.Command) <
               std::pair(rankInPipeline(*B.Op, T), B.Command);
      });
      Indices.push_back(Share.part().Indices);
    }
    if (const Statement &S = T.Statements[Id]; S.isBalanced())
      Parts.Scales.emplace(std::move(Indices), S.Settings.get(Option::Grain));
  }
}

/// CPUs share the host's clock, on which the statement began at \p First, so a
/// wait for a core counts. A GPU's copies and launches have different clocks,
/// so their times are added along the longest chain of waits.
double SharedWork::timeShare(const ShareState &Share,
                             Clock::time_point First) const {
  std::map<std::pair<QueueId, uint32_t>, double> Ends;
  double Last = 0;
  for (const Member &M : Share.Members) {
    const Outcome &Done = Run.outcome(M.Queue, M.Command, 0);
    double Start = Ends[{M.Queue, M.Command - 1}];
    for (const Wait &W : Run.command({M.Queue, M.Command}).Waits)
      Start = std::max(Start, Ends[{W.Queue, W.Command}]);
    if (Done.Began)
      Start = std::chrono::duration<double>(*Done.Began - First).count();
    Ends[{M.Queue, M.Command}] = Start + Done.Seconds;
    Last = std::max(Last, Start + Done.Seconds);
  }
  return Last;
}

void SharedWork::timeStatements(MutableArrayRef<Outcome> Outcomes) {
  for (auto &[Id, Parts] : Splits) {
    Clock::time_point First = Clock::time_point::max();
    for (const ShareState &Share : make_second_range(Parts.Shares))
      for (const Member &M : Share.Members)
        First = std::min(
            First, Run.outcome(M.Queue, M.Command, 0).Began.value_or(First));
    for (ShareState &Share : make_second_range(Parts.Shares)) {
      Share.Seconds = timeShare(Share, First);
      Outcomes[Id].Seconds = std::max(Outcomes[Id].Seconds, Share.Seconds);
    }
  }
}

void SharedWork::record() {
  for (Split &Parts : make_second_range(Splits))
    for (ShareState &Share : make_second_range(Parts.Shares)) {
      Share.Times.add(Share.Seconds);
      Share.IndicesInAll += double(Share.part().Indices.size());
      ++Share.Runs;
    }
}

void SharedWork::rebalance() {
  for (Split &Parts : make_second_range(Splits)) {
    if (!Parts.Scales)
      continue;
    SmallVector<double> Seconds;
    for (const ShareState &Share : make_second_range(Parts.Shares))
      Seconds.push_back(Share.Seconds);
    Parts.Scales->rebalance(Seconds);
    for (auto [Share, Indices] : llvm::zip_equal(
             make_second_range(Parts.Shares), Parts.Scales->shares()))
      for (const Member &M : Share.Members)
        M.Op->Part->Indices = Indices;
  }
}

void SharedWork::rebalanceAtRandom(uint64_t Seed) {
  constexpr unsigned SlowestToFastest = 16;
  std::mt19937_64 Random(Seed);
  for (Split &Parts : make_second_range(Splits))
    for (ShareState &Share : make_second_range(Parts.Shares))
      Share.Seconds = double(1 + Random() % SlowestToFastest);
  rebalance();
}

std::vector<ShareResult> SharedWork::summarize(StatementId Id, bool WithRanks) {
  const Statement &S = Run.test().Statements[Id];
  if (S.Sharers.empty() || !Splits.contains(Id))
    return {};
  const uint64_t BytesPerIndex = S.bytes() / S.indices();
  std::vector<ShareResult> Results;
  for (auto &[Which, Share] : Splits[Id].Shares) {
    const auto Computes = llvm::find_if(
        Share.Members, [](const Member &M) { return !M.Op->isStagingCopy(); });
    const Span Indices = Share.part().Indices;
    ShareResult &Result = Results.emplace_back(ShareResult{
        S.Sharers[Which].On.str(WithRanks),
        Computes == Share.Members.end() ? 0 : Computes->Op->Subexecs, Indices,
        Indices.size() * BytesPerIndex});
    if (Share.Runs == 0)
      continue;
    Result.Bytes =
        std::llround(Share.IndicesInAll / double(Share.Runs)) * BytesPerIndex;
    Result.Seconds = Share.Times.summarize();
  }
  return Results;
}

//===- Neighbours.cpp - A rank's share of a schedule ----------------------===//

#include "Runtime/Ranks/Neighbours.h"

#include "Runtime/Engine/TestRun.h"
#include "Runtime/Ranks/Cluster.h"

#include "llvm/ADT/Sequence.h"

#include <set>

using namespace tb;

/// Calls \p Visit(Queue, Rank) for each rank that follows a queue, its own too,
/// and some more than once.
static void forEachFollower(const Schedule &Queues, const Test &T,
                            function_ref<void(QueueId, unsigned)> Visit) {
  for (const auto &[Id, Q] : llvm::enumerate(Queues.Queues)) {
    Visit(Id, Q.On.Rank);
    for (const Command &C : Q.Commands) {
      for (const Wait &W : C.Waits) {
        Visit(W.Queue, Q.On.Rank);
        Visit(Id, Queues.Queues[W.Queue].On.Rank);
      }
      for (const Operation &Op : C.Operations)
        for (const View &V :
             llvm::concat<const View>(Op.Sources, Op.Destinations))
          Visit(Id, T.Buffers[V.Buffer].Where->Rank);
    }
  }
}

Schedule tb::shareOf(const Schedule &Whole, const Test &T, unsigned Rank) {
  std::vector<bool> IsFollowed(Whole.Queues.size());
  forEachFollower(Whole, T, [&](QueueId Id, unsigned Follower) {
    if (Follower == Rank)
      IsFollowed[Id] = true;
  });
  Schedule Share;
  for (const auto &[Id, Q] : llvm::enumerate(Whole.Queues)) {
    Queue &Seen = Share.Queues.emplace_back(IsFollowed[Id] ? Q : Queue{Q.On});
    if (Q.On.Rank != Rank && !Q.On.isNic())
      Seen.On.Kind = ExecutorKind::NamedNic;
    for (Command &C : Seen.Commands)
      llvm::erase_if(C.Waits,
                     [&](const Wait &W) { return !IsFollowed[W.Queue]; });
  }
  return Share;
}

namespace {

class Neighbours final : public QueueSet {
public:
  explicit Neighbours(TestRun &Run);

  Error arm() override;
  Expected<bool> advance() override;
  Error collect() override { return Error::success(); }
  std::vector<std::string> describeUnfinished() const override;

private:
  struct OwnQueue {
    std::set<unsigned> Followers;
    uint64_t Told = 0;
  };

  Error tell(QueueId Id, OwnQueue &Own);
  void catchUp(QueueId Id, uint64_t Pieces);

  TestRun &Run;
  Cluster &Ranks;
  std::map<QueueId, OwnQueue> OwnQueues;
  /// For each queue that is followed, the pieces that its rank has reported.
  std::map<QueueId, uint64_t> Heard;
};

class NeighbourBackend final : public Backend {
public:
  Expected<std::unique_ptr<QueueSet>> prepare(TestRun &Run) override {
    return std::make_unique<Neighbours>(Run);
  }
};

} // namespace

Neighbours::Neighbours(TestRun &Run)
    : Run(Run), Ranks(Run.options().cluster()) {
  forEachFollower(Run.schedule(), Run.test(), [&](QueueId Id, unsigned Rank) {
    if (Run.piecesOf(Id) == 0)
      return;
    if (Run.schedule().Queues[Id].On.Rank != Ranks.rank())
      Heard[Id] = 0;
    else if (OwnQueue &Own = OwnQueues[Id]; Rank != Ranks.rank())
      Own.Followers.insert(Rank);
  });
}

Error Neighbours::arm() {
  for (OwnQueue &Own : llvm::make_second_range(OwnQueues))
    Own.Told = 0;
  for (uint64_t &Pieces : llvm::make_second_range(Heard))
    Pieces = 0;
  return Ranks.barrier("the start of a run");
}

/// A piece counts as complete only once all can see its data, so the signal
/// needs no order of its own against that data.
Error Neighbours::tell(QueueId Id, OwnQueue &Own) {
  const uint64_t Pieces = Run.piecesComplete(Id);
  if (std::exchange(Own.Told, Pieces) == Pieces)
    return Error::success();
  for (unsigned Rank : Own.Followers)
    if (Error E = Ranks.signal(Rank, {Id, Pieces}))
      return E;
  return Error::success();
}

/// News of a piece may overtake that of its predecessor on a third rank, and
/// observers must hear of them in order.
void Neighbours::catchUp(QueueId Id, uint64_t Pieces) {
  while (Run.piecesComplete(Id) < Pieces) {
    const PieceId Next = Run.pieceAfter(Id, Run.piecesComplete(Id));
    if (!Run.tryBegin(Next))
      return;
    Run.finish(Next);
  }
}

Expected<bool> Neighbours::advance() {
  bool IsComplete = true;
  for (auto &[Id, Own] : OwnQueues) {
    if (Error E = tell(Id, Own))
      return E;
    IsComplete &= Own.Told == Run.piecesOf(Id);
  }
  Expected<std::vector<Signal>> Signals = Ranks.takeSignals();
  if (!Signals)
    return Signals.takeError();
  for (const Signal &News : *Signals)
    Heard.at(News.Queue) = News.Pieces;
  for (const auto &[Id, Pieces] : Heard) {
    catchUp(Id, Pieces);
    IsComplete &= Run.isComplete(Id);
  }
  return IsComplete;
}

std::vector<std::string> Neighbours::describeUnfinished() const {
  std::vector<std::string> Lines;
  for (QueueId Id : llvm::make_first_range(Heard))
    if (!Run.isComplete(Id))
      Lines.push_back(
          formatv("no word from {0} that {1} has finished",
                  Ranks.name(Run.schedule().Queues[Id].On.Rank),
                  Run.describe(Run.pieceAfter(Id, Run.piecesComplete(Id)))));
  return Lines;
}

std::unique_ptr<Backend> tb::makeNeighbourBackend() {
  return std::make_unique<NeighbourBackend>();
}

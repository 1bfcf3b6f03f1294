//===- NicQueues.cpp - Feeds NIC queues to their endpoints ----------------===//
//
// A piece is cut into one share for each sub-executor, and a share into
// requests. Several pieces of a command are under way at once, so that the link
// stays busy while an acknowledgement returns.
//
//===----------------------------------------------------------------------===//

#include "Runtime/Nic/NicQueues.h"

#include "Runtime/Engine/Engine.h"
#include "Runtime/Engine/Split.h"
#include "Runtime/Ranks/Cluster.h"

#include <deque>

using namespace tb;
using namespace tb::nic;

static constexpr size_t MaxPiecesInFlight = 16;
/// So that a flood of small requests holds up neither polls nor the deadline.
static constexpr size_t MaxPostsInTurn = 256;

namespace {

/// A piece that has begun and is not complete. Its address tags its requests.
struct Flight {
  PieceId Id;
  size_t OpenRequests = 0;
};

/// What remains to be requested of one share.
struct Remainder {
  Request Work;
  uint64_t RequestBytes = 0;
};

struct Feed {
  QueueId Id;
  const WiredQueue &Wired;
  std::deque<Flight> Flights;
  /// For each sub-executor, what its endpoint has had no room for.
  std::deque<std::deque<Remainder>> Backlogs;
  Clock::time_point Start;
};

class NicQueues final : public QueueSet {
public:
  NicQueues(TestRun &Run, Connections Ready)
      : Run(Run), Wired(std::move(Ready)),
        Batch(Run.settings().get(Option::PollBatch)) {
    for (const auto &[Id, Own] : Wired.Queues)
      Feeds.push_back({Id, Own});
  }
  /// The ports close first, since they may still hold tags.
  ~NicQueues() override { Wired.Ports.clear(); }

  Error arm() override { return Error::success(); }
  Expected<bool> advance() override;
  Error collect() override { return Error::success(); }
  std::vector<std::string> describeUnfinished() const override;

private:
  bool beginNextPiece(Feed &F);
  void cutIntoRequests(Feed &F, Flight &Piece) const;
  Error post(Port &Through, std::deque<Remainder> &Backlog) const;
  Error poll(unsigned Nic, Port &Through);
  void retire(Feed &F);
  Error abandon(const Flight &Piece, const char *Why) const;

  TestRun &Run;
  Connections Wired;
  std::deque<Feed> Feeds;
  /// Room for the tags of one poll.
  std::vector<void *> Batch;
};

} // namespace

bool NicQueues::beginNextPiece(Feed &F) {
  const uint64_t Begun = Run.piecesComplete(F.Id) + F.Flights.size();
  if (Begun == Run.piecesOf(F.Id) || F.Flights.size() == MaxPiecesInFlight)
    return false;
  const PieceId Next = Run.pieceAfter(F.Id, Begun);
  // Requests may overtake each other, and a command may use the last one's
  // data.
  if ((Next.Piece == 0 && !F.Flights.empty()) || !Run.tryBegin(Next))
    return false;
  if (Next.Piece == 0)
    F.Start = Clock::now();
  cutIntoRequests(F, F.Flights.emplace_back(Next));
  return true;
}

void NicQueues::cutIntoRequests(Feed &F, Flight &Piece) const {
  const Command &C = Run.command(Piece.Id);
  const Operation &Op = C.Operations.front();
  const int64_t Width =
      info(Run.test().Buffers[Op.Sources.front().Buffer].Type).Bytes;
  const Span Positions = C.positions(Op, Piece.Id.Piece);
  const Span Bytes{Positions.Begin * Width, Positions.End * Width};
  const uint64_t Most = F.Wired.RequestBytes[Piece.Id.Command];
  F.Backlogs.resize(std::max<size_t>(F.Backlogs.size(), Op.Subexecs));
  for (const auto &[Lane, FromStart] :
       llvm::enumerate(F.Wired.Commands[Piece.Id.Command])) {
    const int64_t Block = askedBlockLength(Run.test(), Op) * Width;
    const Span Share = Block != 0
                           ? dealBlocks(Bytes, Lane, Op.Subexecs, Block)
                           : Bytes.part(Lane, Op.Subexecs, CacheLineBytes);
    if (Share.empty())
      continue;
    Request &Work = F.Backlogs[Lane].emplace_back(FromStart, Most).Work;
    Work.Address = static_cast<char *>(Work.Address) + Share.Begin;
    Work.Remote.Start += Share.Begin;
    Work.Bytes = Share.size();
    Work.Tag = &Piece;
    Piece.OpenRequests += llvm::divideCeil(Work.Bytes, Most);
  }
}

/// Other requests may be under way, to memory that is about to be freed.
Error NicQueues::abandon(const Flight &Piece, const char *Why) const {
  const unsigned Far =
      Wired.Queues.at(Piece.Id.Queue).FarRanks[Piece.Id.Command];
  return llvm::make_error<AbandonedRun>(
      formatv("{0} cannot reach {1}: {2}", Run.describe(Piece.Id),
              Run.options().cluster().name(Far), Why));
}

Error NicQueues::post(Port &Through, std::deque<Remainder> &Backlog) const {
  for (size_t Count = 0; !Backlog.empty() && Count != MaxPostsInTurn; ++Count) {
    auto &[Rest, Most] = Backlog.front();
    Request Next = Rest;
    Next.Bytes = std::min(Rest.Bytes, Most);
    bool IsTaken = false;
    if (const char *Why = Through.post(Next, IsTaken))
      return abandon(*static_cast<Flight *>(Next.Tag), Why);
    if (!IsTaken)
      break;
    Rest.Address = static_cast<char *>(Rest.Address) + Next.Bytes;
    Rest.Remote.Start += Next.Bytes;
    Rest.Bytes -= Next.Bytes;
    if (Rest.Bytes == 0)
      Backlog.pop_front();
  }
  return Error::success();
}

Error NicQueues::poll(unsigned Nic, Port &Through) {
  while (true) {
    std::span<void *> Tags = Batch;
    if (const char *Why = Through.poll(Tags))
      return Tags.empty() ? llvm::make_error<AbandonedRun>(
                                formatv("NIC {0} has failed: {1}", Nic, Why))
                          : abandon(*static_cast<Flight *>(Tags.front()), Why);
    if (Tags.empty())
      return Error::success();
    for (void *Tag : Tags)
      --static_cast<Flight *>(Tag)->OpenRequests;
  }
}

void NicQueues::retire(Feed &F) {
  for (; !F.Flights.empty() && F.Flights.front().OpenRequests == 0;
       F.Flights.pop_front()) {
    const PieceId Id = F.Flights.front().Id;
    if (Id.Piece + 1 == Run.command(Id).Pieces)
      Run.outcome(Id.Queue, Id.Command, 0).Seconds =
          std::chrono::duration<double>(Clock::now() - F.Start).count();
    Run.finish(Id);
  }
}

Expected<bool> NicQueues::advance() {
  for (Feed &F : Feeds) {
    while (beginNextPiece(F))
      continue;
    for (std::deque<Remainder> &Backlog : F.Backlogs)
      if (Error E = post(*F.Wired.Through, Backlog))
        return E;
  }
  for (const auto &[Nic, Through] : Wired.Ports)
    if (Error E = poll(Nic, *Through))
      return E;
  for (Feed &F : Feeds)
    retire(F);
  auto IsComplete = [&](QueueId Id) { return Run.isComplete(Id); };
  return llvm::all_of(llvm::make_first_range(Wired.Queues), IsComplete) &&
         llvm::all_of(Wired.Served, IsComplete);
}

std::vector<std::string> NicQueues::describeUnfinished() const {
  std::vector<std::string> Lines;
  for (const Feed &F : Feeds)
    if (!F.Flights.empty()) {
      const PieceId Id = F.Flights.front().Id;
      Lines.push_back(
          formatv("{0} waits for the NIC of {1}", Run.describe(Id),
                  Run.options().cluster().name(F.Wired.FarRanks[Id.Command])));
    } else if (!Run.isComplete(F.Id)) {
      Lines.push_back(Run.describeStall(F.Id));
    }
  return Lines;
}

std::unique_ptr<QueueSet> nic::makeQueues(TestRun &Run, Connections Wired) {
  return std::make_unique<NicQueues>(Run, std::move(Wired));
}

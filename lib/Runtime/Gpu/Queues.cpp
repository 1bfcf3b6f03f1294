//===- Queues.cpp - Feeds the GPU queues of a test to their streams -------===//
//
// One thread feeds all GPUs, a piece for each queue in turn, so that a long
// queue delays no other. Order.h says when a piece may go.
//
//===----------------------------------------------------------------------===//

#include "Runtime/Gpu/Queues.h"
#include "Program/GpuOptions.h"
#include "Runtime/Gpu/HardwareQueues.h"
#include "Runtime/Gpu/Order.h"
#include "Runtime/Gpu/Work.h"

using namespace tb;
using namespace tb::gpu;

namespace {

struct Feed {
  QueueId Id = 0;
  Handle Stream;
  std::unique_ptr<Work> Commands;
  std::vector<OrderedPiece> Pieces;
  /// One for each piece, but empty unless the piece releases on the stream.
  std::vector<Handle> Events;

  /// By command, if the host times it: when it was submitted, and seen to end.
  std::map<uint32_t, std::pair<Clock::time_point, Clock::time_point>> Clocked;

  uint64_t Submitted = 0;
  /// The next piece that the host will watch; see OrderedPiece::Releases.
  uint64_t Watched = 0;
  /// Whether the GPU may hold work, even a part of a piece.
  bool IsActive = false;
};

class GpuQueues final : public QueueSet {
public:
  GpuQueues(Session &Gpus, TestRun &Run)
      : Gpus(Gpus), Run(Run), Feeds(Run.schedule().Queues.size()) {}
  ~GpuQueues() override;

  Error prepare();
  Error arm() override;
  Expected<bool> advance() override;
  Error collect() override;
  std::vector<std::string> describeUnfinished() const override;

private:
  Error enablePeers(const Queue &Own, const Command &Cmd);
  Expected<Handle> createStream(const Executor &On);
  Error prepareFeed(Feed &F);
  bool isReady(const Feed &F) const;
  Error submit(Feed &F);
  Error retire(Feed &F);

  Session &Gpus;
  TestRun &Run;
  std::vector<std::shared_ptr<Handle>> Peers;
  /// By QueueId.
  std::vector<Feed> Feeds;
  /// Those that are GPUs' and have work, in the order in which they are fed.
  std::vector<Feed *> Turns;
};

} // namespace

GpuQueues::~GpuQueues() {
  // One by one, since a GPU that is lost says nothing of the others.
  for (Feed *F : Turns) {
    if (!F->IsActive)
      continue;
    Gpus.drain([&] { return Gpus.driver().isIdle(F->Stream); });
    Gpus.drain([&] { return F->Commands->areEnginesIdle(); });
  }
}

Error GpuQueues::enablePeers(const Queue &Own, const Command &Cmd) {
  for (const Operation &Op : Cmd.Operations) {
    auto Where = [&](const View &V) {
      return *Run.test().Buffers[V.Buffer].Where;
    };
    SmallVector<unsigned, 2> Users = {Own.On.Index};
    // HSA copies with an engine of the source's GPU, whoever asks.
    if (carrierOf(Run.test(), Cmd) == Carrier::Engine)
      if (Memory From = Where(Op.Sources.front()); info(From.Kind).IsOnGpu)
        Users.push_back(From.Index);
    for (const View &V : llvm::concat<const View>(Op.Sources, Op.Destinations))
      for (unsigned User : Users)
        if (Memory Used = Where(V);
            info(Used.Kind).IsOnGpu && Used.Index != User)
          if (Error Failed = Gpus.enablePeer(User, Used.Index)
                                 .moveInto(Peers.emplace_back()))
            return Failed;
  }
  return Error::success();
}

Expected<Handle> GpuQueues::createStream(const Executor &On) {
  const Gpu &Device = Gpus.machine().Gpus[On.Index];
  const StringRef Text = Run.settings().text(Option::CuMask);
  // The compiler has warned that NVIDIA has no masks.
  if (Text.empty() || On.Kind != ExecutorKind::Kernel ||
      Device.Vendor == GpuVendor::Nvidia)
    return Gpus.driver().createStream(On.Index);
  const UnitMask Mask(Text);
  const unsigned Xccs = std::max(Device.Xccs, 1U);
  if (Mask.last() >= Device.ComputeUnits / Xccs)
    return failure("'cu_mask' names compute unit {0}, but on this machine GPU "
                   "{1} has {2} in each XCC",
                   Mask.last(), On.Index, Device.ComputeUnits / Xccs);
  return Gpus.driver().createMaskedStream(On.Index, Mask.bits(Xccs));
}

Error GpuQueues::prepareFeed(Feed &F) {
  const Queue &Own = Run.schedule().Queues[F.Id];
  for (const Command &Cmd : Own.Commands)
    if (Error Failed = enablePeers(Own, Cmd))
      return Failed;
  if (Error Failed = prepareWork(Gpus, Run, F.Id).moveInto(F.Commands))
    return Failed;
  if (Error Failed = createStream(Own.On).moveInto(F.Stream))
    return Failed;
  F.Events.resize(F.Pieces.size());
  for (auto [Piece, Event] : llvm::zip_equal(F.Pieces, F.Events))
    if (Piece.Releases && Piece.By != Carrier::Engine)
      if (Error Failed =
              Gpus.driver()
                  .createEvent(Own.On.Index, *Piece.Releases, Timed::No)
                  .moveInto(Event))
        return Failed;
  return Error::success();
}

Error GpuQueues::prepare() {
  std::vector<std::vector<OrderedPiece>> Ordered = orderPieces(Run);
  for (auto [Id, F, Pieces] : llvm::enumerate(Feeds, Ordered)) {
    if (Pieces.empty())
      continue;
    F.Id = Id;
    F.Pieces = std::move(Pieces);
    Turns.push_back(&F);
    if (Error Failed = prepareFeed(F))
      return Failed;
  }
  warnOfHardwareQueues(Run, Gpus.machine());
  // The others should be under way before a call blocks.
  auto Rank = [](const Feed *F) {
    return std::pair(F->Pieces.front().By == Carrier::BlockingCall, F->Id);
  };
  llvm::sort(Turns, [&](Feed *A, Feed *B) { return Rank(A) < Rank(B); });
  return Error::success();
}

Error GpuQueues::arm() {
  for (Feed *F : Turns) {
    F->Submitted = F->Watched = 0;
    if (Error Failed = F->Commands->arm())
      return Failed;
  }
  return Error::success();
}

bool GpuQueues::isReady(const Feed &F) const {
  if (F.Submitted == F.Pieces.size())
    return false;
  const OrderedPiece &Next = F.Pieces[F.Submitted];
  uint64_t InFlight = F.Submitted - Run.piecesComplete(F.Id);
  if (InFlight >= (Next.NeedsIdleQueue ? 1 : MaxPiecesInFlight))
    return false;
  return llvm::all_of(Next.After, [&](const Dependency &On) {
    QueueId Other = On.Cause->Queue;
    return On.Pieces <=
           (On.IsOnHost ? Run.piecesComplete(Other) : Feeds[Other].Submitted);
  });
}

Error GpuQueues::submit(Feed &F) {
  const OrderedPiece &Next = F.Pieces[F.Submitted];
  for (const Dependency &On : Next.After)
    if (On.IsOnHost)
      Run.noteWaited(Next.Id, *On.Cause);
  Run.begin(Next.Id);
  F.IsActive = true;

  for (const Dependency &On : Next.After)
    if (!On.IsOnHost)
      if (Error Failed = Gpus.driver().follow(
              F.Stream, Feeds[On.Cause->Queue].Events[On.Pieces - 1]))
        return Failed;
  if (Next.StartsClock)
    F.Clocked[Next.Id.Command].first = Clock::now();
  if (Error Failed = F.Commands->submit(Next.Id, F.Stream))
    return Failed;
  const Handle &Event = F.Events[F.Submitted++];
  return Event ? Gpus.driver().record(F.Stream, Event) : Error::success();
}

Error GpuQueues::retire(Feed &F) {
  for (; F.Watched != F.Submitted; ++F.Watched) {
    const OrderedPiece &Piece = F.Pieces[F.Watched];
    if (Piece.Releases != Scope::System)
      continue;
    Run.poll(F.Id);
    Expected<bool> IsOver =
        Piece.By == Carrier::Engine
            ? F.Commands->areEnginesIdle()
            : Gpus.driver().hasHappened(F.Events[F.Watched]);
    if (!IsOver || !*IsOver)
      return IsOver.takeError();
    if (Piece.StopsClock)
      F.Clocked[Piece.Id.Command].second = Clock::now();
    for (uint64_t Next = Run.piecesComplete(F.Id); Next <= F.Watched; ++Next)
      Run.finish(F.Pieces[Next].Id);
    F.IsActive = F.Watched + 1 != F.Submitted;
  }
  return Error::success();
}

Expected<bool> GpuQueues::advance() {
  for (bool MadeProgress = true; std::exchange(MadeProgress, false);) {
    for (Feed *F : Turns) {
      if (!isReady(*F))
        continue;
      if (Error Failed = submit(*F))
        return Failed;
      MadeProgress = true;
    }
    // Only once the first piece of every queue is away, since polls take time.
    for (Feed *F : Turns)
      if (Error Failed = retire(*F))
        return Failed;
    if (MadeProgress && Run.mustStop())
      break;
  }
  return llvm::all_of(Turns, [&](Feed *F) { return Run.isComplete(F->Id); });
}

Error GpuQueues::collect() {
  for (Feed *F : Turns) {
    if (Error Failed = F->Commands->collect())
      return Failed;
    for (const auto &[Index, Times] : F->Clocked) {
      Outcome &Timed = Run.outcome(F->Id, Index, 0);
      Timed = {
          std::chrono::duration<double>(Times.second - Times.first).count(),
          Timed.Checksum};
    }
  }
  return Error::success();
}

std::vector<std::string> GpuQueues::describeUnfinished() const {
  std::vector<std::string> Lines;
  for (const Feed *F : Turns)
    if (!Run.isComplete(F->Id))
      Lines.push_back(Run.describeStall(F->Id));
  return Lines;
}

Expected<std::unique_ptr<QueueSet>> gpu::prepareQueues(Session &Gpus,
                                                       TestRun &Run) {
  auto Prepared = std::make_unique<GpuQueues>(Gpus, Run);
  if (Error Failed = Prepared->prepare())
    return Failed;
  return Prepared;
}

//===- Order.cpp - Turns a schedule's waits into events and host checks ---===//

#include "Runtime/Gpu/Order.h"

#include "Program/GpuOptions.h"

using namespace tb;
using namespace tb::gpu;

Carrier gpu::carrierOf(const Test &Source, const Command &Work) {
  if (Work.Kernel)
    return Carrier::Stream;
  const Operation &Op = Work.Operations.front();
  const Statement &S = Source.Statements[Op.Statement];
  if (!Op.isStagingCopy() &&
      copiesThroughHsa(S, S.executors()[Op.Part ? Op.Part->Share : 0].On))
    return Carrier::Engine;
  auto KindOf = [&](const View &V) -> const MemoryKindInfo & {
    return info(Source.Buffers[V.Buffer].Where->Kind);
  };
  const MemoryKindInfo &From = KindOf(Op.Sources.front());
  bool Blocks = llvm::any_of(Op.Destinations, [&](const View &Destination) {
    const MemoryKindInfo &To = KindOf(Destination);
    return !From.IsMapped || !To.IsMapped || (!From.IsOnGpu && !To.IsOnGpu);
  });
  return Blocks ? Carrier::BlockingCall : Carrier::Stream;
}

bool gpu::isTimedByHost(const Test &Source, const Command &Work) {
  return carrierOf(Source, Work) == Carrier::Engine ||
         asksForHostClock(Source.Statements[Work.Operations.front().Statement],
                          Work.Kernel.has_value());
}

namespace {

class Orderer {
public:
  explicit Orderer(const TestRun &Run)
      : Run(Run), Queues(Run.schedule().Queues), Pieces(Queues.size()) {}

  std::vector<std::vector<OrderedPiece>> order() && {
    for (QueueId Id = 0; Id != Queues.size(); ++Id)
      if (Queues[Id].On.isGpu())
        listPieces(Id);
    for (QueueId Id = 0; Id != Queues.size(); ++Id)
      for (auto [Index, Work] : llvm::enumerate(Queues[Id].Commands))
        for (const Wait &W : Work.Waits)
          addWait(Id, Index, W);
    return std::move(Pieces);
  }

private:
  void listPieces(QueueId Id);
  void addWait(QueueId Id, uint32_t CommandIndex, const Wait &W);

  const TestRun &Run;
  ArrayRef<Queue> Queues;
  std::vector<std::vector<OrderedPiece>> Pieces;
};

} // namespace

void Orderer::listPieces(QueueId Id) {
  std::vector<OrderedPiece> &List = Pieces[Id];
  for (auto [Index, Work] : llvm::enumerate(Queues[Id].Commands)) {
    Carrier By = carrierOf(Run.test(), Work);
    bool IsClocked = isTimedByHost(Run.test(), Work);
    for (uint32_t Piece = 0; Piece != Work.Pieces; ++Piece)
      List.push_back({{Id, uint32_t(Index), Piece},
                      By,
                      IsClocked && Piece == 0,
                      IsClocked && Piece + 1 == Work.Pieces});
  }
  for (size_t Next = 1; Next <= List.size(); ++Next) {
    OrderedPiece &Piece = List[Next - 1];
    bool IsLast = Next == List.size();
    bool IsAwaitedByHost =
        !IsLast && (Piece.By == Carrier::Engine ||
                    List[Next].By != Carrier::Stream || List[Next].StartsClock);
    if (IsAwaitedByHost)
      List[Next].NeedsIdleQueue = true;
    if (IsLast || IsAwaitedByHost || Piece.StopsClock ||
        Next % (MaxPiecesInFlight / 2) == 0)
      Piece.Releases = Scope::System;
  }
}

void Orderer::addWait(QueueId Id, uint32_t CommandIndex, const Wait &W) {
  uint64_t Met = 0;
  for (PieceId Waiter{Id, CommandIndex, 0};
       Waiter.Piece != Run.command(Waiter).Pieces; ++Waiter.Piece) {
    uint64_t Needed = Run.piecesNeeded(Waiter, W);
    if (Needed <= Met)
      continue;
    Met = Needed;

    OrderedPiece *Later = nullptr, *Earlier = nullptr;
    if (Queues[Id].On.isGpu())
      Later = &Pieces[Id][Run.piecesBefore(Waiter)];
    if (Queues[W.Queue].On.isGpu())
      Earlier = &Pieces[W.Queue][Needed - 1];
    bool IsByEvent = Run.options().Sync == SyncMode::Events && Later &&
                     Later->By == Carrier::Stream && !Later->StartsClock &&
                     Earlier && Earlier->By != Carrier::Engine;
    if (Later)
      Later->After.push_back({&W, Needed, !IsByEvent});
    if (Earlier && Earlier->Releases != Scope::System)
      Earlier->Releases = IsByEvent ? W.Visibility : Scope::System;
  }
}

std::vector<std::vector<OrderedPiece>> gpu::orderPieces(const TestRun &Run) {
  return Orderer(Run).order();
}

//===- Tracer.cpp - Records the timeline of a run -------------------------===//

#include "Runtime/Engine/Tracer.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;

Tracer::Tracer(TestRun &Run, Timeline &Into)
    : Run(Run), Into(Into), Seen(Run.schedule().Queues.size()) {
  Run.addObserver(*this);
}

Tracer::~Tracer() {
  Run.removeObserver(*this);
  const uint64_t Stop = now();
  for (const auto &[Id, OfQueue] : llvm::enumerate(Seen))
    if (!OfQueue.Begins.empty())
      Into.Tracks.push_back(trackOf(Id, Stop));
}

uint64_t Tracer::now() {
  if (Run.options().Simulate)
    return Events++;
  const Clock::time_point Now = Clock::now();
  First = First.value_or(Now);
  return std::chrono::nanoseconds(Now - *First).count();
}

Timeline::Piece Tracer::describe(PieceId Id) const {
  const Test &T = Run.test();
  const Command &C = Run.command(Id);
  Timeline::Piece Described{.Index = Id.Piece, .Count = C.Pieces};
  llvm::ListSeparator Comma;
  for (const Operation &Op : C.Operations) {
    const Statement &S = T.Statements[Op.Statement];
    Described.Name += StringRef(Comma);
    Described.Name += Op.isStagingCopy() ? "staging for " : "";
    Described.Name +=
        S.Text.empty() ? T.route(S, Run.plan().Target.Ranks > 1) : S.Text;
    if (Described.Location.empty())
      Described.Location = Run.plan().Source.place(S.Written);
    if (!S.isPingPong())
      Described.Bytes +=
          C.positions(Op, Id.Piece).size() * info(Op.formula(T).type()).Bytes;
  }
  return Described;
}

/// A device is handed pieces ahead of their turn, and a piece cannot begin
/// before the one ahead of it has ended.
Timeline::Track Tracer::trackOf(QueueId Id, uint64_t Stop) const {
  const Executor &On = Run.schedule().Queues[Id].On;
  Timeline::Track Track{On.str(Run.plan().Target.Ranks > 1), !On.isCpu(), {}};
  uint64_t Free = 0;
  for (const auto &[Index, Begin] : llvm::enumerate(Seen[Id].Begins)) {
    Timeline::Piece &Next =
        Track.Pieces.emplace_back(describe(Run.pieceAfter(Id, Index)));
    Next.IsComplete = Index < Seen[Id].Ends.size();
    Next.Begin = std::max(Begin, Free);
    Free = Next.End = Next.IsComplete ? Seen[Id].Ends[Index] : Stop;
  }
  return Track;
}

//===- Team.cpp - The threads that run one CPU queue ----------------------===//

#include "Runtime/Cpu/Team.h"

#include "Runtime/Engine/Split.h"

using namespace tb;

unsigned tb::teamSize(const Queue &Q) {
  unsigned Size = 1;
  for (const Command &C : Q.Commands)
    Size = std::max(Size, C.Operations.front().Subexecs);
  return Size;
}

/// The view at whose cache lines the work is cut, so that no two threads write
/// to one line. Null if there is none.
static const View *leadingView(const Operation &Op) {
  if (!Op.Destinations.empty())
    return &Op.Destinations.front();
  return Op.Sources.empty() ? nullptr : &Op.Sources.front();
}

Team::Team(TestRun &Run, QueueId Id, const CpuKernels &Kernels,
           Clock::duration Spin, unsigned Hints)
    : Run(Run), Id(Id), Spin(Spin) {
  for (const Command &C : Run.schedule().Queues[Id].Commands) {
    assert(C.Operations.size() == 1 && C.Kernel && "not a CPU command");
    const Operation &Op = C.Operations.front();
    int64_t PerLine = 1, Lead = 0;
    if (const View *V = leadingView(Op)) {
      const unsigned Bytes = info(Run.test().Buffers[V->Buffer].Type).Bytes;
      const uintptr_t First = uintptr_t(Run.addresses()[V->Buffer]) / Bytes;
      PerLine = CacheLineBytes / Bytes;
      Lead = (First + Op.located(*V, Run.test()).Offset) % PerLine;
    }
    // A staged chunk is read again at once, so it should stay in the caches.
    const bool FillsStaging =
        !Op.Destinations.empty() &&
        Run.test().Buffers[Op.Destinations.front().Buffer].Use ==
            Buffer::Role::Staging;
    Tasks.push_back({C, Op, Kernels.entryPoint(*C.Kernel),
                     packOperands(Op, Run.test(), Run.addresses()), PerLine,
                     Lead, askedBlockLength(Run.test(), Op),
                     FillsStaging ? Hints & ~HintStream : Hints});
  }
}

void Team::reset() {
  Released.set(0);
  Arrived.set(0);
  if (IsBalanced)
    for (Task &Work : Tasks)
      Work.Operands = packOperands(Work.Op, Run.test(), Run.addresses());
}

Share Team::shareOf(const Task &Work, uint32_t Piece, unsigned Member) const {
  const Span All = Work.Whole.positions(Work.Op, Piece);
  const int64_t LineStart = All.Begin - (All.Begin + Work.Lead) % Work.PerLine;
  const uint32_t Members = Work.Op.Subexecs;
  Span Mine;
  if (Work.BlockLength != 0)
    Mine = dealBlocks(All, Member, Members, Work.BlockLength);
  else if (Work.Op.Band != 0)
    Mine = All.part(Member, Members, Work.Op.Band);
  else
    Mine = Span{LineStart, All.End}.part(Member, Members, Work.PerLine);
  return {.Operands = uintptr_t(Work.Operands.data()),
          .Begin = std::max(Mine.Begin, All.Begin),
          .End = std::max(Mine.End, All.Begin),
          .Step = Work.Op.StepIndex,
          .Xcc = -1,
          .Hints = Work.Hints};
}

void Team::lead() {
  uint64_t Arrivals = 0;
  for (uint32_t Index = 0; Index < Tasks.size(); ++Index)
    if ((Index != 0 && Run.mustStop()) || !leadCommand(Index, Arrivals))
      return;
}

bool Team::leadCommand(uint32_t Index, uint64_t &Arrivals) {
  const Task &Work = Tasks[Index];
  const unsigned Followers = Work.Op.Subexecs - 1;
  Clock::time_point Start;
  uint64_t Checksum = 0;
  for (PieceId At{Id, Index, 0}; At.Piece < Work.Whole.Pieces; ++At.Piece) {
    Share Mine = shareOf(Work, At.Piece, 0);
    if (!Run.awaitPredecessors(At, Spin))
      return false;
    Run.begin(At);
    if (At.Piece == 0)
      Start = Clock::now();
    if (Followers != 0)
      Released.set(Run.piecesBefore(At) + 1);
    Work.Entry(&Mine);
    Checksum += Mine.Checksum;
    Arrivals += Followers;
    if (Followers != 0 && !Run.await(Arrived, Arrivals, Spin))
      return false;
    if (At.Piece + 1 == Work.Whole.Pieces) {
      const std::chrono::duration<double> Taken = Clock::now() - Start;
      if (Work.Op.Destinations.empty())
        Checksum += FollowersChecksum.exchange(0);
      Run.outcome(Id, Index, 0) = {Taken.count(), Checksum, Start};
    }
    Run.finish(At);
  }
  return true;
}

void Team::follow(unsigned Member) {
  for (const auto &[Index, Work] : llvm::enumerate(Tasks)) {
    if (Member >= Work.Op.Subexecs)
      continue;
    for (uint32_t Piece = 0; Piece < Work.Whole.Pieces; ++Piece) {
      Share Mine = shareOf(Work, Piece, Member);
      const uint64_t Before = Run.piecesBefore({Id, uint32_t(Index), Piece});
      if (!Run.await(Released, Before + 1, Spin))
        return;
      Work.Entry(&Mine);
      if (Work.Op.Destinations.empty())
        FollowersChecksum += Mine.Checksum;
      Arrived.increment();
    }
  }
}

//===- Share.h - What the runtime hands to a kernel -----------------------===//
//
// The contract between a plan's kernels and the runtime. This file is also
// pasted into every kernel's source, so it includes nothing. Stored plans hold
// code compiled against it: a change needs a new plan format.
//
// Every kernel is `extern "C" void name(tb::Share *Shares)`. A CPU thread
// passes its own share. On a GPU, Shares has one entry for each block of the
// launch, or for each wavefront if those are the sub-executors.
//
//===----------------------------------------------------------------------===//

#ifndef TB_PLAN_SHARE_H
#define TB_PLAN_SHARE_H

namespace tb {

/// Members count from 0.
struct TeamSeat {
  unsigned short Member;
  unsigned short LastMember;
};

/// The work of one CPU thread or GPU thread block, and what it reports back.
struct Share {
  /// The address of the operands, as 64-bit words: each source, then each
  /// destination, then each scalar. A view is the address of its position 0;
  /// one that is not dense is followed by the extent and the stride, in
  /// elements, of each axis. Addresses are aligned to the element only.
  unsigned long long Operands;
  /// The positions to do, which may be none. For a pingpong, 0 and the laps.
  long long Begin;
  long long End;
  /// Which of the kernel's steps.
  unsigned Step;
  /// If not negative, only a block that runs on this XCC does the share.
  int Xcc;
  union {
    /// On a CPU, what is fastest here: any CpuHint bits.
    unsigned Hints;
    /// On a GPU, its place in a single team, whose shares have equal positions.
    TeamSeat Seat;
  };

  /// Set by a GPU block: ShareDone, or why a pingpong gave up.
  unsigned Status;
  /// Set by a GPU block: the device's wall clock before and after.
  unsigned long long StartTick;
  unsigned long long StopTick;
  /// Set by a step without destinations: the sum of the bits of its results,
  /// of which only as many low bits count as an element has. The checked run
  /// compares it, so the reads cannot have been left out.
  unsigned long long Checksum;
};

enum : unsigned { ShareNotRun, ShareDone, ShareTimedOut, ShareOutOfPolls };

enum CpuHint : unsigned {
  /// `nontemporal = auto` should bypass the caches.
  HintStream = 1,
  /// Several parts of a share should be walked in turn.
  HintTakeTurns = 2,
  /// A copy through the caches should be left to the processor's own loop.
  HintMoveString = 4,
  /// Prefetching far ahead should be left to the processor.
  HintPrefetchNear = 8,
};

/// The scalars of half a pingpong.
struct RallyRules {
  /// The ticks of the device's clock that one wait may last.
  unsigned long long Patience;
  /// Likewise the polls, once both halves run.
  unsigned long long Polls;
  /// The bytes that hold a half's flags, and those from one lap's flag to the
  /// next, which are fewer. After the last flag comes the first.
  unsigned long long FlagBytes;
  unsigned long long StrideBytes;
};

static_assert(sizeof(Share) == 64, "one share fills one cache line");

} // namespace tb

#endif // TB_PLAN_SHARE_H

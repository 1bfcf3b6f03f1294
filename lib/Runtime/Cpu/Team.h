//===- Team.h - The threads that run one CPU queue ------------------------===//
//
// Every member walks the same list of commands, so no work is handed over. The
// leader, member 0, waits for other queues, releases each piece to the rest,
// and times it. That costs one cache line in each direction.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_CPU_TEAM_H
#define TB_RUNTIME_CPU_TEAM_H

#include "Runtime/Cpu/CpuKernels.h"
#include "Runtime/Engine/TestRun.h"

namespace tb {

/// The threads that queue \p Q needs: as many as its widest command.
unsigned teamSize(const Queue &Q);

class Team {
public:
  /// A wait spins for \p Spin before it parks. \p Hints is Share::Hints.
  Team(TestRun &Run, QueueId Id, const CpuKernels &Kernels,
       Clock::duration Spin, unsigned Hints);

  QueueId queue() const { return Id; }

  /// Before each run, while no member is in one.
  void reset();
  /// One run, on the thread of member 0, or of \p Member. They return early if
  /// the run must stop.
  void lead();
  void follow(unsigned Member);

private:
  /// A command, ready to be called.
  struct Task {
    const Command &Whole;
    const Operation &Op;
    CpuKernels::EntryPoint Entry;
    std::vector<uint64_t> Operands;
    /// The positions in a cache line of the destination, and how many of those
    /// come before position 0.
    int64_t PerLine, Lead;
    /// See askedBlockLength().
    int64_t BlockLength;
    unsigned Hints;
  };

  Share shareOf(const Task &Work, uint32_t Piece, unsigned Member) const;
  bool leadCommand(uint32_t Index, uint64_t &Arrivals);

  TestRun &Run;
  const QueueId Id;
  const Clock::duration Spin;

  const bool IsBalanced = Run.isBalanced(Id);
  std::vector<Task> Tasks;

  /// How many pieces the followers may begin, and how many shares they did.
  Counter Released, Arrived;
  std::atomic<uint64_t> FollowersChecksum = 0;
};

} // namespace tb

#endif // TB_RUNTIME_CPU_TEAM_H

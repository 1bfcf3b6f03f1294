//===- QueueAgents.h - Shows the simulator each queue apart ---------------===//
//
// One thread serves many queues. If it were one agent, whatever it had seen of
// one queue would order all it later did for any other, and a missing wait
// would go unreported for most seeds. So each queue has clocks of its own,
// which meet only where the plan has a wait.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_ENGINE_QUEUEAGENTS_H
#define TB_RUNTIME_ENGINE_QUEUEAGENTS_H

#include "Runtime/Engine/TestRun.h"
#include "Simulator/Control.h"

namespace tb {

class QueueAgents final : public RunObserver {
public:
  QueueAgents(TestRun &Run, const TbSimControl &Simulator);
  /// Every thread that ran a queue must have stopped.
  ~QueueAgents() override;
  QueueAgents(const QueueAgents &) = delete;
  QueueAgents &operator=(const QueueAgents &) = delete;

  bool observes(const TestRun &Other) const { return &Run == &Other; }

  /// Orders the next run after all that the host has done so far.
  void startRun();
  /// Orders what the host does next after every piece that has finished.
  void endRun();
  /// Makes the calling thread the host again.
  void actAsHost() const { Simulator.ActAs(0, nullptr); }

  void waited(PieceId Waiter, QueueId Other, uint64_t Pieces) override;
  void began(PieceId Id) override;
  void finished(PieceId Id) override;
  void polls(QueueId Queue) override;

private:
  struct Strands {
    /// Runs the pieces, or hands them to a GPU.
    uint32_t Runner = 0;
    /// Sees them finish. For a GPU this is another agent, since the runner has
    /// by then waited for the predecessors of later pieces too.
    uint32_t Watcher = 0;
    /// What the watcher had seen as each piece finished.
    std::vector<uint64_t> Marks;
  };

  void nameBuffers() const;
  void reportAccesses(const Operation &Op, Span Positions) const;
  void reportAccess(const View &Of, Span Positions, TbSimAccessKind Kind) const;

  TestRun &Run;
  const TbSimControl &Simulator;
  std::vector<Strands> Queues;
};

/// The GPU that the simulator should find memory \p Where on.
inline int expectedGpu(Memory Where) {
  return info(Where.Kind).IsOnGpu ? int(Where.Index) : TbSimNoGpu;
}

} // namespace tb

#endif // TB_RUNTIME_ENGINE_QUEUEAGENTS_H

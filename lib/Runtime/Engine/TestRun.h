//===- TestRun.h - What the back ends share while a test runs -------------===//
//
// Queues meet here and nowhere else. Each has a counter of its complete pieces,
// over all its commands, which its own back end raises and any other may read.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_ENGINE_TESTRUN_H
#define TB_RUNTIME_ENGINE_TESTRUN_H

#include "Plan/Plan.h"
#include "Runtime/Engine/Counter.h"
#include "Runtime/RunOptions.h"

#include <mutex>

namespace tb {

struct PieceId {
  QueueId Queue = 0;
  uint32_t Command = 0;
  uint32_t Piece = 0;
};

/// What one operation did in one run.
struct Outcome {
  /// From the start of its first piece to the end of its last, by one clock.
  double Seconds = 0;
  /// Share::Checksum, summed over all its shares and pieces.
  uint64_t Checksum = 0;
  /// The start of its first piece, if that was on a CPU.
  std::optional<Clock::time_point> Began;
  /// Likewise for a GPU kernel, in seconds by the clock of its GPU.
  std::optional<double> BeganOnGpu;
};

/// Hears the order of a run's events. Calls come from any thread, but one at a
/// time. A piece is reported finished before any waiter can see that it is.
class RunObserver {
public:
  virtual ~RunObserver() = default;
  /// \p Waiter has seen that \p Pieces pieces of \p Other are complete.
  virtual void waited(PieceId /*Waiter*/, QueueId /*Other*/,
                      uint64_t /*Pieces*/) {}
  virtual void began(PieceId) {}
  virtual void finished(PieceId) {}
  /// The engine's thread is about to ask a device how far \p Queue has come.
  virtual void polls(QueueId /*Queue*/) {}
};

class TestRun {
public:
  /// All that is referred to must outlive this.
  TestRun(const Plan &Whole, const Test &Source, const Schedule &Queues,
          std::vector<void *> Addresses, const RunOptions &How);

  const Plan &plan() const { return Whole; }
  /// These two are the plan's, but resized, and no operation has 0 subexecs.
  const Test &test() const { return Source; }
  const Schedule &schedule() const { return Queues; }
  /// Where element 0 of each buffer lies; null if it is never allocated.
  ArrayRef<void *> addresses() const { return Addresses; }
  const RunOptions &options() const { return How; }
  /// The options of the test as a whole, from wherever they were set.
  const Options &settings() const { return Settings; }
  const Command &command(PieceId Id) const {
    return Queues.Queues[Id.Queue].Commands[Id.Command];
  }

  /// Whether the positions that \p Queue does may change between runs.
  bool isBalanced(QueueId Queue) const;

  void addObserver(RunObserver &Observer);
  /// \p Observer hears nothing once this returns.
  void removeObserver(RunObserver &Observer);

  /// Clears the counters and outcomes and starts the deadline afresh. The
  /// engine calls it before each run, ahead of QueueSet::arm().
  void restart();

  /// How many pieces of its queue come before \p Id.
  uint64_t piecesBefore(PieceId Id) const {
    return FirstPieces[Id.Queue][Id.Command] + Id.Piece;
  }
  /// The piece that has \p Count pieces of \p Queue before it.
  PieceId pieceAfter(QueueId Queue, uint64_t Count) const;
  uint64_t piecesOf(QueueId Queue) const { return FirstPieces[Queue].back(); }
  /// How many pieces of the queue that \p W names must be complete before
  /// \p Waiter begins; it may be 0.
  uint64_t piecesNeeded(PieceId Waiter, const Wait &W) const;
  uint64_t piecesComplete(QueueId Queue) const {
    return Complete[Queue].value();
  }
  bool isComplete(QueueId Queue) const {
    return piecesComplete(Queue) == piecesOf(Queue);
  }
  bool isSatisfied(PieceId Waiter, const Wait &W) const {
    return piecesComplete(W.Queue) >= piecesNeeded(Waiter, W);
  }

  /// Blocks until all the waits of \p Waiter are satisfied, and tells the
  /// observers of each. Spins for \p Spin before it parks. False if the run
  /// must stop first.
  bool awaitPredecessors(PieceId Waiter, Clock::duration Spin);
  /// Likewise until \p Queue is complete, or \p Awaited reaches \p Target.
  bool awaitQueue(QueueId Queue, Clock::duration Spin);
  bool await(Counter &Awaited, uint64_t Target, Clock::duration Spin) const;

  /// Tells the observers that \p Id begins, or is handed to its device.
  void begin(PieceId Id);
  /// Likewise, after telling them of each wait; but only if all its waits are
  /// satisfied.
  bool tryBegin(PieceId Id);
  /// Publishes that \p Id is complete, and wakes those who wait for it. Call it
  /// for every piece of a queue, in order.
  void finish(PieceId Id);
  /// These only tell the observers: that \p W was seen satisfied on the host,
  /// and what RunObserver::polls() describes.
  void noteWaited(PieceId Waiter, const Wait &W);
  void poll(QueueId Queue);

  /// Of operation \p Index of a command.
  Outcome &outcome(QueueId Queue, uint32_t Command, uint32_t Index) {
    return Outcomes[Queue][Command][Index];
  }

  /// When the host saw \p Queue complete, unless that is a CPU's.
  Clock::time_point completedAt(QueueId Queue) const { return Ends[Queue]; }

  /// Says in the results, once, what could not be done as it was asked for.
  /// Only on the engine's thread.
  void warn(std::string Message);
  ArrayRef<std::string> warnings() const { return Warnings; }

  Clock::time_point deadline() const { return Deadline; }
  /// Ends every wait, for good.
  void cancel() { IsCancelled = true; }
  /// Whether the run is cancelled, interrupted or past its deadline.
  bool mustStop() const;

  /// "C0 at ring.tb:7 (b = a)", then " piece 3 of 8" if there are several.
  std::string describe(PieceId Id) const;
  /// What the first incomplete piece of \p Queue is doing, or waiting for.
  std::string describeStall(QueueId Queue) const;

private:
  void notify(function_ref<void(RunObserver &)> Tell);

  const Plan &Whole;
  const Test &Source;
  const Schedule &Queues;
  const std::vector<void *> Addresses;
  const RunOptions &How;
  const Options Settings;

  /// For each queue, the pieces before each command, and then their total.
  std::vector<std::vector<uint64_t>> FirstPieces;
  std::vector<Counter> Complete;
  std::vector<std::vector<std::vector<Outcome>>> Outcomes;
  std::vector<Clock::time_point> Ends;
  std::vector<std::string> Warnings;
  std::vector<RunObserver *> Observers;
  std::atomic<bool> IsObserved = false;
  std::mutex ObserverLock;
  std::atomic<Clock::time_point> Deadline = Clock::time_point::max();
  std::atomic<bool> IsCancelled = false;
};

} // namespace tb

#endif // TB_RUNTIME_ENGINE_TESTRUN_H

//===- Engine.h - Starts a test's queues and sees them through ------------===//
//
// One loop on the calling thread polls every back end. A thread for each would
// compete with the CPU executors that are being measured.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_ENGINE_ENGINE_H
#define TB_RUNTIME_ENGINE_ENGINE_H

#include "Runtime/Engine/Backend.h"
#include "Runtime/Engine/TestRun.h"

namespace tb {

/// A run that was interrupted or missed its deadline. Its devices may still be
/// busy, so no further test should be trusted to them.
class AbandonedRun : public llvm::ErrorInfo<AbandonedRun, llvm::StringError> {
public:
  explicit AbandonedRun(const Twine &Message)
      : ErrorInfo(Message, llvm::inconvertibleErrorCode()) {}
  static char ID;
};

class Engine {
public:
  using ClockReader = Clock::time_point (*)();

  /// \p Run must outlive the engine. Whole runs are timed by \p Now.
  Engine(TestRun &Run, ClockReader Now) : Run(Run), Now(Now) {}
  Engine(const Engine &) = delete;
  ~Engine() { Run.cancel(); }

  /// Hands the queues to \p Backends, which start in this order.
  Error prepare(ArrayRef<Backend *> Backends);

  /// Runs every queue once, and returns the seconds from their common start
  /// until all are complete. The outcomes are then in the TestRun. After an
  /// error, the engine can only be destroyed.
  Expected<double> runOnce();
  /// Of the last run.
  Clock::time_point startedAt() const { return Start; }

private:
  Error advanceUntilComplete();
  Error abandon() const;

  TestRun &Run;
  ClockReader Now;
  Clock::time_point Start;
  std::vector<std::unique_ptr<QueueSet>> Sets;
};

} // namespace tb

#endif // TB_RUNTIME_ENGINE_ENGINE_H

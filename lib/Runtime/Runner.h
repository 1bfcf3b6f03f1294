//===- Runner.h - Runs a plan's tests -------------------------------------===//

#ifndef TB_RUNTIME_RUNNER_H
#define TB_RUNTIME_RUNNER_H

#include "Plan/Plan.h"
#include "Runtime/Results.h"
#include "Runtime/RunOptions.h"

namespace tb {

enum class Phase { Allocating, Checking, Searching, WarmingUp, Timing };

using PhaseReporter = function_ref<void(Phase, uint64_t Done, uint64_t Total)>;

struct Progress {
  StringRef TestName;
  /// Counts from 0. Each size of a sweep counts as a test.
  size_t TestIndex = 0;
  size_t TestCount = 0;
  Phase Doing = Phase::Allocating;
  /// The runs of this phase that are over, and all of them; both may be 0.
  uint64_t Done = 0;
  uint64_t Total = 0;
};

/// Hears how a run is going, on the calling thread and never while it is timed.
class Listener {
public:
  virtual ~Listener() = default;
  /// Called when a phase begins, and some ten times a second within it.
  virtual void progressed(const Progress &) {}
  /// Rank 0 is about to wait for a line on standard input. Unless overridden,
  /// this writes \p Prompt to standard error.
  virtual void pauses(StringRef Prompt);
  /// May still fail a test that has ended. finished() is called next.
  virtual void review(TestResult &) {}
  virtual void finished(const TestResult &) {}
};

/// Runs the chosen tests of \p P in order. A test that fails does not stop the
/// others, but an interrupt or a missed deadline does. What stops the plan as a
/// whole, a pattern that matches no test included, is in Results::Failure.
/// Every rank must call it, and only rank 0 gets complete results.
Results runPlan(const Plan &P, const RunOptions &How, Listener &Audience);

} // namespace tb

#endif // TB_RUNTIME_RUNNER_H

//===- PreparedRun.h - A schedule that is ready to run again --------------===//

#ifndef TB_RUNTIME_PHASES_PREPAREDRUN_H
#define TB_RUNTIME_PHASES_PREPAREDRUN_H

#include "Runtime/Measure/SharedWork.h"
#include "Runtime/Phases/TestBuffers.h"
#include "Runtime/Phases/TestContext.h"

namespace tb {

/// Knows only what happens on this rank.
class PreparedRun {
public:
  /// \p Queues may be a chain, which gets the timeout of all its \p Runs.
  PreparedRun(const TestContext &Ctx, const Schedule &Queues,
              const TestBuffers &Buffers, uint64_t Runs = 1);
  /// Leaves the warnings of the back ends in the results.
  ~PreparedRun();

  Error prepare() { return Driver.prepare(Ctx.On.backends()); }
  /// Returns its seconds. Leaves outcomes() as they were.
  Expected<double> drive() { return Driver.runOnce(); }
  /// Likewise, but for a run whose outcomes() are wanted.
  Expected<double> runOnce();
  /// Takes run \p Index of a chain as its own last run.
  void adopt(PreparedRun &Chain, unsigned Index);

  TestRun &state() { return Run; }
  SharedWork &shares() { return Shares; }
  Clock::time_point startedAt() const { return Driver.startedAt(); }
  /// What each statement did in the last run. One that was split lasts as long
  /// as its slowest operation.
  ArrayRef<Outcome> outcomes() const { return OfStatements; }

private:
  void sumUpOutcomes();

  const TestContext &Ctx;
  RunOptions How;
  Schedule Own;
  TestRun Run;
  SharedWork Shares;
  Engine Driver;
  std::vector<Outcome> OfStatements;
};

} // namespace tb

#endif // TB_RUNTIME_PHASES_PREPAREDRUN_H

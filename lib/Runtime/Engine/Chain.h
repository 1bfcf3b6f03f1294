//===- Chain.h - Many runs as one, with no pause between them -------------===//
//
// The runs are laid end to end in one schedule, whose waits are like any
// others. So no back end knows of `enqueue` or of `subiterations`.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_ENGINE_CHAIN_H
#define TB_RUNTIME_ENGINE_CHAIN_H

#include "Runtime/Engine/TestRun.h"

namespace tb {

/// Which queues must have ended a run before a queue begins the next.
enum class Lockstep {
  AllQueues,
  /// Those that a path of waits leads to. Any other shares no data with it.
  ConnectedQueues,
};

/// How many runs of \p Once keep the tables and events of a chain within a few
/// hundred megabytes.
uint64_t mostChainedRuns(const Schedule &Once);

Schedule chainRuns(const Schedule &Once, unsigned Runs, Lockstep Among);

/// Gives \p Once the outcomes of run \p Index of the chain that \p Chained ran.
void copyOutcomes(TestRun &Chained, unsigned Index, TestRun &Once);

} // namespace tb

#endif // TB_RUNTIME_ENGINE_CHAIN_H

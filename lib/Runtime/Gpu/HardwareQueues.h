//===- HardwareQueues.h - Whether streams can all run at once -------------===//
//
// Streams that share a hardware queue take turns, which would be measured as a
// slow link. Each runtime reads the number of queues from a variable when it
// starts.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_GPU_HARDWAREQUEUES_H
#define TB_RUNTIME_GPU_HARDWAREQUEUES_H

#include "Runtime/Engine/TestRun.h"

namespace tb::gpu {

/// For \p Queues on one GPU; call it before a runtime is loaded. A value that
/// the user has set stays, as does that of the first call, since the runtime
/// reads no later one.
void askForHardwareQueues(unsigned Queues);

/// Warns of each GPU of \p Found on which \p Run has more queues than that
/// value allows. The compiler warns of more than tbrun would ask for.
void warnOfHardwareQueues(TestRun &Run, const Machine &Found);

} // namespace tb::gpu

#endif // TB_RUNTIME_GPU_HARDWAREQUEUES_H

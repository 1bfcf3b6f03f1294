//===- Queues.h - Feeds the GPU queues of a test to their streams ---------===//

#ifndef TB_RUNTIME_GPU_QUEUES_H
#define TB_RUNTIME_GPU_QUEUES_H

#include "Runtime/Engine/Backend.h"
#include "Runtime/Gpu/Session.h"

namespace tb::gpu {

/// As Backend::prepare(). Enables the peer access that the test needs, and no
/// other, for as long as the result lives.
Expected<std::unique_ptr<QueueSet>> prepareQueues(Session &Gpus, TestRun &Run);

} // namespace tb::gpu

#endif // TB_RUNTIME_GPU_QUEUES_H

//===- NicQueues.h - Feeds the NIC queues of a test to their endpoints ----===//

#ifndef TB_RUNTIME_NIC_NICQUEUES_H
#define TB_RUNTIME_NIC_NICQUEUES_H

#include "Runtime/Engine/Backend.h"
#include "Runtime/Nic/Wiring.h"

namespace tb::nic {

/// It is complete only once the queues that it serves are, since some providers
/// move data only while the far end polls too.
std::unique_ptr<QueueSet> makeQueues(TestRun &Run, Connections Wired);

} // namespace tb::nic

#endif // TB_RUNTIME_NIC_NICQUEUES_H

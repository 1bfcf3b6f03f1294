//===- Wiring.h - Opens and joins the endpoints of one test ---------------===//
//
// Each sub-executor has an endpoint of its own. At the far end one endpoint for
// each NIC serves them all, over a separate connection for each.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_NIC_WIRING_H
#define TB_RUNTIME_NIC_WIRING_H

#include "Runtime/Engine/TestRun.h"
#include "Runtime/Nic/Fabric.h"
#include "Runtime/Nic/Interface.h"

#include <map>

namespace tb::nic {

struct WiredQueue {
  Port *Through = nullptr;
  /// For each command and each of its sub-executors, a request that starts at
  /// position 0 and has no length or tag yet.
  std::vector<std::vector<Request>> Commands;
  /// For each command, the most bytes in one request.
  std::vector<uint64_t> RequestBytes;
  /// For each command, the rank at the far end.
  std::vector<unsigned> FarRanks;
};

struct Connections {
  /// By the number of the plan's NIC.
  std::map<unsigned, std::unique_ptr<Port>> Ports;
  /// This rank's own.
  std::map<QueueId, WiredQueue> Queues;
  /// Those that use this rank's memory as their far end.
  std::vector<QueueId> Served;
};

/// A meeting of all ranks. \p Library may be null if \p Interfaces is empty.
Expected<Connections> wire(TestRun &Run, Fabric *Library,
                           const std::map<unsigned, Interface> &Interfaces);

} // namespace tb::nic

#endif // TB_RUNTIME_NIC_WIRING_H

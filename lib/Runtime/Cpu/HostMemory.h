//===- HostMemory.h - Host memory without a GPU runtime -------------------===//

#ifndef TB_RUNTIME_CPU_HOSTMEMORY_H
#define TB_RUNTIME_CPU_HOSTMEMORY_H

#include "Runtime/Engine/Backend.h"

namespace tb {

/// Maps \p Bytes on the node that the system numbers \p OsNode, in huge pages
/// where it can, and touches and verifies every page. A system that forbids
/// binding or verifying is an error, unless that node \p IsOnlyNode.
Expected<std::unique_ptr<Allocation>>
allocateHostMemory(unsigned OsNode, bool IsOnlyNode, uint64_t Bytes);

} // namespace tb

#endif // TB_RUNTIME_CPU_HOSTMEMORY_H

//===- Memory.h - Memory that a GPU runtime provides ----------------------===//

#ifndef TB_RUNTIME_GPU_MEMORY_H
#define TB_RUNTIME_GPU_MEMORY_H

#include "Runtime/Engine/Backend.h"
#include "Runtime/Gpu/Session.h"

namespace tb::gpu {

/// As Backend::allocate(). Pinned host memory is asked of GPU \p Helper, though
/// all can address it. Unless simulated, its pages are put on their node and
/// verified.
Expected<std::unique_ptr<Allocation>>
allocateMemory(Session &Gpus, Memory Where, uint64_t Bytes, unsigned Helper);

} // namespace tb::gpu

#endif // TB_RUNTIME_GPU_MEMORY_H

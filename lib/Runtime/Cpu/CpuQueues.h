//===- CpuQueues.h - Runs the CPU queues of one test ----------------------===//

#ifndef TB_RUNTIME_CPU_CPUQUEUES_H
#define TB_RUNTIME_CPU_CPUQUEUES_H

#include "Runtime/Cpu/CpuKernels.h"
#include "Runtime/Engine/Backend.h"

namespace tb {

/// Starts a team of pinned threads for each CPU queue of \p Run. If \p Run has
/// no other queues, the calling thread is one of them, and stays pinned until
/// the result is destroyed.
Expected<std::unique_ptr<QueueSet>>
prepareCpuQueues(TestRun &Run, const Machine &Here, const CpuKernels &Kernels);

} // namespace tb

#endif // TB_RUNTIME_CPU_CPUQUEUES_H

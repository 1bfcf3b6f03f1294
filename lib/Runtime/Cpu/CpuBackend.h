//===- CpuBackend.h - Host memory and CPU executors -----------------------===//

#ifndef TB_RUNTIME_CPU_CPUBACKEND_H
#define TB_RUNTIME_CPU_CPUBACKEND_H

#include "Runtime/Cpu/CpuKernels.h"
#include "Runtime/Engine/Backend.h"

namespace tb {

class CpuBackend final : public Backend {
public:
  /// \p Here must outlive it. \p HasOneNode speaks of the real host, even where
  /// \p Here is a stand-in.
  CpuBackend(const Machine &Here, bool HasOneNode)
      : Here(Here), HasOneNode(HasOneNode) {}

  /// Needed before a CPU queue is prepared. \p Level is RunOptions::CpuLevel.
  Error loadKernels(const Plan &P, StringRef Level);

  /// Every kind of host memory is plain memory on its node.
  Expected<std::unique_ptr<Allocation>> allocate(Memory Where,
                                                 uint64_t Bytes) override;
  Expected<std::unique_ptr<QueueSet>> prepare(TestRun &Run) override;
  std::vector<std::string> targets() const override;

private:
  const Machine &Here;
  const bool HasOneNode;
  std::unique_ptr<CpuKernels> Kernels = std::make_unique<CpuKernels>();
};

} // namespace tb

#endif // TB_RUNTIME_CPU_CPUBACKEND_H

//===- GpuBackend.h - Runs queues on AMD and NVIDIA GPUs ------------------===//
//
// Nothing here needs a vendor's headers or libraries to build. A runtime is
// loaded when one of these functions asks for it.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_GPU_GPUBACKEND_H
#define TB_RUNTIME_GPU_GPUBACKEND_H

#include "Runtime/Engine/Backend.h"
#include "Runtime/RunOptions.h"

namespace tb {

class Simulation;

/// Runs the G, D and B executors, and allocates every memory kind that a GPU
/// can address. Only the thread that opened it may use it.
class GpuBackend : public Backend {
public:
  /// This host, with its GPUs as the plan numbers them.
  virtual const Machine &machine() const = 0;
  /// "HIP 6.3".
  virtual std::string runtimeName() = 0;
  /// Releases what is left, once every Allocation and QueueSet is gone. Fails
  /// if any release has failed.
  virtual Error close() = 0;
};

/// Opens the GPUs for those tests of \p P whose indices are in \p Tests, of
/// which some must use a GPU on this rank. Fails if there is no runtime, if a
/// GPU is missing, or if \p P has no code for one. \p Simulator, if any, stands
/// in for the runtime. \p P, \p How and \p Simulator must outlive the result.
Expected<std::unique_ptr<GpuBackend>>
openGpuBackend(const Plan &P, ArrayRef<size_t> Tests, const RunOptions &How,
               const Simulation *Simulator = nullptr);

/// discoverHost(), with the GPUs as their runtime numbers and describes them. A
/// host without a GPU runtime is no error.
Expected<Machine> describeHost();

/// Whether a GPU was left with work that would not stop. The runtimes wait for
/// such work when a process exits, so it should end by std::_Exit().
bool hasAbandonedGpuWork();

} // namespace tb

#endif // TB_RUNTIME_GPU_GPUBACKEND_H

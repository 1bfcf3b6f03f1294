//===- KernelPrinter.h - Prints kernels as source -------------------------===//

#ifndef TB_LOWER_KERNELS_KERNELPRINTER_H
#define TB_LOWER_KERNELS_KERNELPRINTER_H

#include "Plan/Kernel.h"

namespace tb {

/// Which prelude goes before the kernels, whose own text is the same for all.
enum class KernelPlatform {
  Cpu,
  /// HIP for AMD, with or without its headers, and CUDA for NVIDIA.
  Gpu,
  /// The GPU source, built for the host and driven by the simulator.
  Simulator,
};

/// A comment for a step, such as "ring.tb:12: next = prev + v".
using StepComment = function_ref<std::string(KernelId, unsigned StepIndex)>;

/// Prints one self-contained translation unit with the kernels \p Chosen of
/// \p All. What is compiled has no comments, so that moving a line keeps the
/// cached code.
void printKernels(raw_ostream &OS, ArrayRef<Kernel> All,
                  ArrayRef<KernelId> Chosen, KernelPlatform For,
                  StepComment CommentOn = nullptr);

} // namespace tb

#endif // TB_LOWER_KERNELS_KERNELPRINTER_H

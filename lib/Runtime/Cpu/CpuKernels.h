//===- CpuKernels.h - Loads a plan's code for this CPU --------------------===//

#ifndef TB_RUNTIME_CPU_CPUKERNELS_H
#define TB_RUNTIME_CPU_CPUKERNELS_H

#include "Plan/Plan.h"
#include "Plan/Share.h"

#include <memory>

namespace tb {

/// The levels whose code this CPU runs, the best first.
std::vector<std::string> supportedCpuLevels();

class CpuKernels {
public:
  using EntryPoint = void (*)(Share *);

  /// Loads the code of \p P for \p Level, or if that is empty, for the best
  /// level that both \p P and this CPU have.
  static Expected<std::unique_ptr<CpuKernels>> load(const Plan &P,
                                                    StringRef Level);
  CpuKernels() = default;
  CpuKernels(const CpuKernels &) = delete;
  ~CpuKernels();

  StringRef level() const { return Level; }
  /// Null for a kernel that is not for CPUs.
  EntryPoint entryPoint(KernelId Id) const { return EntryPoints[Id]; }

private:
  Error add(const Module &Code, ArrayRef<Kernel> Kernels);

  std::string Level;
  std::vector<EntryPoint> EntryPoints;
  std::vector<void *> Libraries;
  /// They stay open, since dlopen would take a reused number for a library
  /// that it has loaded already.
  std::vector<int> Files;
};

} // namespace tb

#endif // TB_RUNTIME_CPU_CPUKERNELS_H

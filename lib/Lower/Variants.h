//===- Variants.h - One kernel for each distinct shape --------------------===//

#ifndef TB_LOWER_VARIANTS_H
#define TB_LOWER_VARIANTS_H

#include "Lower/Graph.h"
#include "llvm/ADT/StringMap.h"

#include <map>

namespace tb {

/// Whether \p K is named after \p V.
bool isKernelOf(const Kernel &K, const Variant &V);

/// The kernels of a whole plan, which its tests share.
class VariantSet {
public:
  explicit VariantSet(ArrayRef<Variant> OfTiles) : OfTiles(OfTiles) {}

  /// The kernel for \p Launched, which run together: that of their tiles'
  /// variant, or else the one with just their steps.
  KernelId kernelFor(ArrayRef<const Node *> Launched);
  /// Adds \p Shape to the kernel if it is new.
  uint32_t stepIndex(KernelId Id, const Step &Shape);
  std::vector<Kernel> take() { return std::move(Kernels); }

private:
  struct Key {
    uint32_t Block;
    SubexecKind Subexec;
    bool PicksXcc;
    std::optional<VariantId> Code;
    /// None for a variant, whose steps are gathered as they come.
    std::vector<Step> Steps;
    auto operator<=>(const Key &) const = default;
  };

  ArrayRef<Variant> OfTiles;
  std::vector<Kernel> Kernels;
  std::map<Key, KernelId> Known;
  llvm::StringMap<unsigned> Namesakes;
};

} // namespace tb

#endif // TB_LOWER_VARIANTS_H

//===- DeviceExpander.h - The devices that one name stands for ------------===//

#ifndef TB_SEMA_TRANSFER_DEVICEEXPANDER_H
#define TB_SEMA_TRANSFER_DEVICEEXPANDER_H

#include "Basic/Diagnostic.h"
#include "Machine/Machine.h"
#include "Parse/Transfer/AST.h"

namespace tb {

/// The first source and destination, from which `N` takes what it leaves out.
struct RouteEnds {
  std::optional<Memory> Source, Destination;
};

class DeviceExpander {
public:
  explicit DeviceExpander(const Machine &Target) : Target(Target) {}

  /// How many ranks \p Pattern asks to be repeated on: all, if it has no
  /// prefix.
  template <typename Pattern> uint32_t repeats(const Pattern &Name) const {
    // A bare `N` follows its source instead.
    return Name[ast::DevicePart::Rank].empty() &&
                   !Name[ast::DevicePart::Index].empty()
               ? Target.Ranks
               : 1;
  }

  /// Upper bounds on the length of the list, found without making it.
  uint64_t count(const ast::MemoryPattern &Pattern) const;
  uint64_t count(const ast::ExecutorPattern &Pattern) const;

  /// \p Rank is that of a pattern without a prefix.
  SmallVector<Memory> expand(const ast::MemoryPattern &Pattern, uint32_t Rank);
  SmallVector<Executor> expand(const ast::ExecutorPattern &Pattern,
                               uint32_t Rank, const RouteEnds &Touches);

  /// Says why the last list came out empty.
  void warnOfEmpty(DiagnosticEngine &Diags) const;

private:
  /// One end of an `N` executor: a GPU and one of its nearest NICs, or only a
  /// NIC where no GPU is near it.
  struct NicEnd {
    std::optional<uint32_t> Gpu;
    uint32_t Slot = 0;
    std::optional<uint32_t> Nic;
  };
  /// In the order of warn_empty_wildcard.
  enum class Lack { Device, SubIndex, NearNic };

  unsigned subIndexCount(ExecutorKind Kind, uint32_t Index) const;
  unsigned slotCount(uint32_t Gpu) const;
  SmallVector<uint32_t> indices(SourceRange Where, ArrayRef<ast::Choice> Set,
                                DeviceClass Class,
                                function_ref<bool(const NumaNode &)> IsUsable);
  void addSubIndices(const ast::ExecutorPattern &Pattern, Executor On,
                     SmallVector<Executor> &List);
  SmallVector<NicEnd> nicEnds(SourceRange Where, ArrayRef<ast::Choice> Gpus,
                              ArrayRef<ast::Choice> Slots,
                              std::optional<Memory> Near);
  SmallVector<NicEnd> nicEndsNearHost(Memory Near, ArrayRef<ast::Choice> Slots);
  void addNearestNics(const ast::ExecutorPattern &Pattern, uint32_t Rank,
                      const RouteEnds &Touches, SmallVector<Executor> &List);

  const Machine &Target;
  /// The last pattern that lacked something.
  struct {
    SourceRange Where;
    Lack What = Lack::Device;
    DeviceClass Class = DeviceClass::Gpu;
  } Empty;
};

} // namespace tb

#endif // TB_SEMA_TRANSFER_DEVICEEXPANDER_H

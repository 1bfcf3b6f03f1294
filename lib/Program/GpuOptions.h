//===- GpuOptions.h - What the options of GPU work mean -------------------===//
//
// The compiler, the runtime and the reference must agree on these.
//
//===----------------------------------------------------------------------===//

#ifndef TB_PROGRAM_GPUOPTIONS_H
#define TB_PROGRAM_GPUOPTIONS_H

#include "Program/Program.h"

namespace tb {

/// A `cu_mask`, in which each number stands for one compute unit of every XCC.
class UnitMask {
public:
  /// \p Text is one that the option accepts.
  explicit UnitMask(StringRef Text);

  uint64_t last() const;
  /// How many numbers it has, of those below \p Limit.
  unsigned countBelow(unsigned Limit) const;
  /// As HIP takes it: neighbouring bits are of different XCCs. Needs last() to
  /// be a unit of the GPU.
  std::vector<uint32_t> bits(unsigned Xccs) const;

private:
  bool has(uint64_t Unit) const;

  /// Both ends belong to a range.
  std::vector<std::pair<uint64_t, uint64_t>> Ranges;
};

/// The numbers of an `xcc_table`, row by row.
std::vector<uint64_t> readXccTable(StringRef Text);

/// The flags of half a pingpong. Its view is of the first.
struct FlagRing {
  explicit FlagRing(const Options &Settings)
      : Slots(Settings.get(Option::FlagSlots)),
        Stride(Settings.get(Option::FlagStride) % Slots) {}

  /// Laps count from 1.
  int64_t slotOf(int64_t Lap) const {
    return (Lap - 1) % Slots * Stride % Slots;
  }

  int64_t Slots, Stride;
};

/// Whether \p On does the copy \p S through HSA, past any stream.
inline bool copiesThroughHsa(const Statement &S, const Executor &On) {
  return On.Kind == ExecutorKind::Dma &&
         (On.SubIndex || S.Settings.get(Option::HsaDma));
}

/// Whether `gpu_events = false` has the host time a launch or a copy of \p S.
/// Where transfers may share a launch, only the kernel can tell them apart.
inline bool asksForHostClock(const Statement &S, bool IsLaunch) {
  return !S.Settings.get(Option::GpuEvents) && !S.isPingPong() &&
         !(IsLaunch && S.Settings.get(Option::SingleStream));
}

} // namespace tb

#endif // TB_PROGRAM_GPUOPTIONS_H

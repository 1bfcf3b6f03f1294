//===- Devices.h - Memories and executors, as in `G0` and `R1D2.3` --------===//

#ifndef TB_BASIC_DEVICES_H
#define TB_BASIC_DEVICES_H

#include "Basic/LLVM.h"

namespace tb {

/// What the number after a letter counts.
enum class DeviceClass { Numa, Gpu, Nic };

enum class MemoryKind : uint8_t {
#include "Basic/MemoryKindNames.inc"
};

enum class ExecutorKind : uint8_t {
#include "Basic/ExecutorKindNames.inc"
};

/// A row of Devices.td, which describes the columns.
struct MemoryKindInfo {
  StringRef Letter;
  DeviceClass IndexedBy;
  StringRef Description;
  bool IsOnGpu;
  bool IsMapped;
  bool ExistsOnNvidia;
};

struct ExecutorKindInfo {
  StringRef Letter;
  DeviceClass IndexedBy;
  StringRef Description;
  StringRef Subexec;
  bool Computes;
};

const MemoryKindInfo &info(MemoryKind Kind);
const ExecutorKindInfo &info(ExecutorKind Kind);
/// Letters are case-blind.
std::optional<MemoryKind> findMemoryKind(char Letter);
std::optional<ExecutorKind> findExecutorKind(char Letter);

struct Memory {
  MemoryKind Kind = MemoryKind::Pinned;
  uint32_t Rank = 0;
  uint32_t Index = 0;

  /// "G1", or "R0G1" if \p WithRank.
  std::string str(bool WithRank = false) const;
  auto operator<=>(const Memory &) const = default;
};

struct Executor {
  ExecutorKind Kind = ExecutorKind::Cpu;
  uint32_t Rank = 0;
  uint32_t Index = 0;
  /// An XCC, a DMA engine, or the far end of a NIC executor.
  std::optional<uint32_t> SubIndex;
  /// Which of the nearest NICs each end of an `N` executor uses; A is 0.
  uint8_t Slot = 0;
  uint8_t Subslot = 0;

  bool isCpu() const { return Kind == ExecutorKind::Cpu; }
  bool isNic() const {
    return Kind == ExecutorKind::NamedNic || Kind == ExecutorKind::NearestNic;
  }
  bool isGpu() const { return !isCpu() && !isNic(); }

  /// "N0B.1C", or "R0N0B.1C" if \p WithRank.
  std::string str(bool WithRank = false) const;
  auto operator<=>(const Executor &) const = default;
};

} // namespace tb

#endif // TB_BASIC_DEVICES_H

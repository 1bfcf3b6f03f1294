//===- Machine.h - Devices and links as plain data ------------------------===//
//
// Every stage takes the machine as this value and asks the system nothing, so
// a program for eight GPUs compiles on a laptop. Indices are the logical ones
// that users write, without gaps; what the system calls a device is a field.
//
//===----------------------------------------------------------------------===//

#ifndef TB_MACHINE_MACHINE_H
#define TB_MACHINE_MACHINE_H

#include "Basic/Devices.h"
#include "Basic/GpuTarget.h"

#include <memory>

namespace tb {

/// The largest machine that can be described. Devices count for each class.
inline constexpr unsigned MaxRanks = 1 << 16;
inline constexpr unsigned MaxDevices = 256;
inline constexpr unsigned MaxCpus = 1 << 16;
/// Of XCCs, and of DMA engines, in one GPU.
inline constexpr unsigned MaxGpuParts = 32;

struct NumaNode {
  unsigned OsIndex = 0;
  /// A node without cores is memory, but no executor.
  unsigned Cores = 0;
  /// The OS numbers of the CPUs that may be used: one of each core, then their
  /// siblings. Empty where the description does not name them.
  std::vector<unsigned> Cpus;
  /// Nothing if unknown; 0 for a node without memory.
  std::optional<uint64_t> MemoryBytes;
  /// All last-level caches of its cores together; 0 if unknown.
  uint64_t CacheBytes = 0;
};

struct Gpu {
  std::string Name;
  GpuVendor Vendor = GpuVendor::Amd;
  /// "gfx942" or "sm_90"; empty if unknown.
  std::string Arch;
  /// "0000:c1:00.0"; empty if unknown. Partitions of one GPU share it.
  std::string PciAddress;
  /// Each is 0 if unknown. NVIDIA has no XCCs or engines that can be picked.
  unsigned ComputeUnits = 0;
  unsigned Xccs = 0;
  unsigned DmaEngines = 0;
  std::optional<uint64_t> MemoryBytes;
  /// Whether CPUs can address its memory: on AMD, with a large BAR.
  bool IsHostAccessible = true;
  std::optional<unsigned> Numa;
  /// The NICs tied for nearest, ascending: slots A, B and so on.
  std::vector<unsigned> NearestNics;
};

struct Nic {
  std::string Name;
  std::string PciAddress;
  std::optional<unsigned> Numa;
  bool IsActive = true;
};

/// How one GPU reaches another's memory. Without an entry it cannot.
struct GpuPath {
  enum class Fabric { Pcie, Xgmi, NvLink, Unknown };
  unsigned From = 0;
  unsigned To = 0;
  Fabric Over = Fabric::Pcie;
  /// Links crossed, where a switch is no hop; 0 if unknown.
  unsigned Hops = 1;
};

/// "amd" or "nvidia".
StringRef vendorName(GpuVendor Vendor);
/// "pcie", "xgmi", "nvlink" or "unknown".
StringRef fabricName(GpuPath::Fabric Over);
/// The vendor's own link between its GPUs.
inline GpuPath::Fabric directFabric(GpuVendor Vendor) {
  return Vendor == GpuVendor::Amd ? GpuPath::Fabric::Xgmi
                                  : GpuPath::Fabric::NvLink;
}

struct Wiring;

struct Machine {
  /// Where the description came from: "host", a file's name, or the counts.
  std::string Name;
  /// The number of nodes, which are all like this one.
  unsigned Ranks = 1;
  std::vector<NumaNode> Nodes;
  std::vector<Gpu> Gpus;
  std::vector<Nic> Nics;
  /// Sorted by From, then To.
  std::vector<GpuPath> Paths;
  /// Links and their rates, as in Wiring.h; null if nothing is known of them.
  std::shared_ptr<const Wiring> Wired;

  /// How many of them one rank has.
  unsigned count(DeviceClass Class) const;
  /// Null if \p From cannot reach the memory of \p To, or is \p To.
  const GpuPath *path(unsigned From, unsigned To) const;
  /// The node that holds host memory \p Where, or is nearest to its GPU.
  std::optional<unsigned> numaOf(Memory Where) const;
  /// The active NICs tied for nearest to \p Where, ascending.
  std::vector<unsigned> nicsNear(Memory Where) const;
  /// Fails unless every count and index is in range and nothing is listed
  /// twice.
  Error verify() const;
};

} // namespace tb

#endif // TB_MACHINE_MACHINE_H

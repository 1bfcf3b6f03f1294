//===- Topology.h - What the readers of an hwloc topology share -----------===//

#ifndef TB_MACHINE_HWLOC_TOPOLOGY_H
#define TB_MACHINE_HWLOC_TOPOLOGY_H

#include "Machine/Wiring.h"

#include "llvm/ADT/bit.h"

#include <hwloc.h>

namespace tb::hwloc {

/// The nodes that have allowed CPUs or allowed memory, by OS index. Only those
/// of \p Cpus count as theirs.
std::vector<NumaNode> readNodes(hwloc_topology_t Topology,
                                hwloc_const_cpuset_t Cpus);

/// Whether a scan of this host's bus could find a GPU or such a NIC.
bool hostMayHaveDevices();

/// The NICs that can carry a transfer, by name.
std::vector<Nic> readNics(hwloc_topology_t Topology, ArrayRef<NumaNode> Nodes);

/// The links between the nodes of \p M, and from them to its GPUs and NICs.
Wiring readLinks(hwloc_topology_t Topology, const Machine &M);

/// Fills in the GPUs, paths and wiring of \p M, which has its nodes and NICs.
void readGpus(hwloc_topology_t Topology, Machine &M);

/// Sets Numa and NearestNics of \p Device from its PciAddress.
void placeGpu(hwloc_topology_t Topology, const Machine &M, Gpu &Device);

/// "0000:c1:00.0"; empty unless \p Object is a PCI device.
std::string pciAddress(hwloc_obj_t Object);

/// Rewrites a topology of version 1, 2 or 3 as the plain XML that every hwloc 2
/// reads. Fails, with a line number, unless its elements nest and end.
Expected<std::string> normalizeXml(StringRef Xml);

/// hwloc leaves many strings null.
inline StringRef text(const char *String) { return String ? String : ""; }

/// hwloc stores any number that a file gives in some of its enumerations, and
/// C++ must not load such a value.
template <typename Enum> unsigned asNumber(const Enum &Stored) {
  return llvm::bit_cast<unsigned>(Stored);
}

inline std::vector<hwloc_obj_t> objects(hwloc_topology_t Topology,
                                        hwloc_obj_type_t Type) {
  std::vector<hwloc_obj_t> All;
  hwloc_obj_t Object = nullptr;
  while ((Object = hwloc_get_next_obj_by_type(Topology, Type, Object)))
    All.push_back(Object);
  return All;
}

} // namespace tb::hwloc

#endif // TB_MACHINE_HWLOC_TOPOLOGY_H

//===- Links.cpp - The links between sockets, and the PCIe tree -----------===//

#include "Machine/Hwloc/Topology.h"
#include "Machine/PcieTree.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace tb;
using namespace tb::hwloc;

static void joinNodes(hwloc_topology_t Topology, ArrayRef<NumaNode> Nodes,
                      Wiring &Wired) {
  llvm::MapVector<hwloc_obj_t, SmallVector<Place>> Packages;
  for (const auto &[Index, Node] : llvm::enumerate(Nodes)) {
    hwloc_obj_t Object =
        hwloc_get_numanode_obj_by_os_index(Topology, Node.OsIndex);
    hwloc_obj_t Package =
        hwloc_get_ancestor_obj_by_type(Topology, HWLOC_OBJ_PACKAGE, Object);
    Packages[Package ? Package : Object].push_back(Place::numa(Index));
  }
  std::vector<Place> Sockets;
  for (const SmallVector<Place> &Inside : llvm::make_second_range(Packages)) {
    if (Inside.size() == 1) {
      Sockets.push_back(Inside.front());
      continue;
    }
    Sockets.push_back(
        Wired.switchNamed("socket" + llvm::utostr(Sockets.size())));
    for (const Place Node : Inside)
      Wired.Links.push_back({.From = Node, .To = Sockets.back()});
  }
  Wired.mesh(Sockets, {kinds::Socket.str()});
}

static bool isPciBridge(hwloc_obj_t Object) {
  return Object->type == HWLOC_OBJ_BRIDGE &&
         asNumber(Object->attr->bridge.upstream_type) == HWLOC_OBJ_BRIDGE_PCI;
}

static double speedOf(hwloc_obj_t Object) {
  return (isPciBridge(Object) ? Object->attr->bridge.upstream.pci
                              : Object->attr->pcidev)
      .linkspeed;
}

/// A link joins a port to what is in it: a device, or the top of a switch,
/// whose own ports are its children. So every second bridge is a port.
static std::vector<PcieBranch::Step> stepsTo(hwloc_obj_t Device) {
  std::vector<PcieBranch::Step> Steps;
  for (hwloc_obj_t Held = Device; isPciBridge(Held->parent);
       Held = Held->parent->parent) {
    hwloc_obj_t Port = Held->parent;
    Steps.push_back({llvm::utostr(Port->logical_index),
                     std::min(speedOf(Held), speedOf(Port))});
    if (!isPciBridge(Port->parent))
      break;
  }
  std::ranges::reverse(Steps);
  return Steps;
}

Wiring hwloc::readLinks(hwloc_topology_t Topology, const Machine &M) {
  std::vector<PcieBranch> Branches;
  const auto Add = [&](Place Where, const auto &Device) {
    hwloc_obj_t Found =
        hwloc_get_pcidev_by_busidstring(Topology, Device.PciAddress.c_str());
    if (Found && Device.Numa)
      Branches.push_back({Where, *Device.Numa, stepsTo(Found)});
  };
  for (const auto &[Index, Device] : llvm::enumerate(M.Gpus))
    if (wholeGpu(M, Index) == Index && isAttachedByPcie(Device))
      Add(Place::gpu(Index), Device);
  for (const auto &[Index, Card] : llvm::enumerate(M.Nics))
    Add(Place::nic(Index), Card);

  Wiring Wired;
  joinNodes(Topology, M.Nodes, Wired);
  addPcieLinks(Wired, Branches);
  return Wired;
}

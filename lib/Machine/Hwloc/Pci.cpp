//===- Pci.cpp - Reads NICs, and what is near a PCI device ----------------===//

#include "Machine/Hwloc/Topology.h"
#include "Machine/PciVendors.h"

#include <climits>

#include <filesystem>
#include <fstream>

using namespace tb;
using namespace tb::hwloc;

std::string hwloc::pciAddress(hwloc_obj_t Object) {
  if (Object->type != HWLOC_OBJ_PCI_DEVICE)
    return "";
  const auto &Pci = Object->attr->pcidev;
  return formatv("{0:x-4}:{1:x-2}:{2:x-2}.{3:x-1}", unsigned(Pci.domain),
                 unsigned(Pci.bus), unsigned(Pci.dev), unsigned(Pci.func));
}

/// The root stands in for a device that is not on the bus.
static hwloc_obj_t findOnBus(hwloc_topology_t Topology,
                             const std::string &Address) {
  hwloc_obj_t Device =
      hwloc_get_pcidev_by_busidstring(Topology, Address.c_str());
  return Device ? Device : hwloc_get_root_obj(Topology);
}

static std::optional<unsigned> nodeNear(hwloc_topology_t Topology,
                                        hwloc_obj_t Device,
                                        ArrayRef<NumaNode> Nodes) {
  hwloc_obj_t Place = hwloc_get_non_io_ancestor_obj(Topology, Device);
  for (const auto &[Index, Node] : llvm::enumerate(Nodes)) {
    if (!hwloc_bitmap_isset(Place->nodeset, Node.OsIndex))
      continue;
    // A device whose place is unknown hangs from the root.
    hwloc_obj_t Object =
        hwloc_get_numanode_obj_by_os_index(Topology, Node.OsIndex);
    if (!Place->parent && !hwloc_bitmap_isequal(Object->cpuset, Place->cpuset))
      break;
    return Index;
  }
  return std::nullopt;
}

/// An RDMA port, or a Slingshot NIC, which shows only as a network interface.
/// Its name is no guide: InfiniBand interfaces can be called `hsi0` too.
static bool carriesTransfers(hwloc_obj_t Device) {
  if (asNumber(Device->attr->osdev.type) == HWLOC_OBJ_OSDEV_OPENFABRICS)
    return true;
  if (asNumber(Device->attr->osdev.type) != HWLOC_OBJ_OSDEV_NETWORK)
    return false;
  return text(Device->subtype) == "Slingshot" ||
         (Device->parent->type == HWLOC_OBJ_PCI_DEVICE &&
          Device->parent->attr->pcidev.vendor_id == pci::Cray);
}

bool hwloc::hostMayHaveDevices() {
  namespace fs = std::filesystem;
  // These make hwloc describe another host.
  if (std::getenv("HWLOC_XMLFILE") || std::getenv("HWLOC_FSROOT"))
    return true;
  std::error_code Failure;
  if (fs::directory_iterator("/sys/class/infiniband", Failure) !=
      fs::directory_iterator())
    return true;
  for (fs::directory_iterator Device("/sys/bus/pci/devices", Failure);
       Device != fs::directory_iterator(); Device.increment(Failure)) {
    unsigned Vendor = 0;
    if (!(std::ifstream(Device->path() / "vendor") >> std::hex >> Vendor) ||
        llvm::is_contained({pci::Amd, pci::Nvidia, pci::Cray}, Vendor))
      return true;
  }
  return bool(Failure);
}

static bool isActive(hwloc_obj_t Device) {
  constexpr StringRef ActiveState = "4";
  bool HasState = false;
  for (const hwloc_info_s &Info :
       ArrayRef(Device->infos, Device->infos_count)) {
    if (!text(Info.name).starts_with("Port") ||
        !text(Info.name).ends_with("State"))
      continue;
    if (text(Info.value) == ActiveState)
      return true;
    HasState = true;
  }
  return !HasState;
}

std::vector<Nic> hwloc::readNics(hwloc_topology_t Topology,
                                 ArrayRef<NumaNode> Nodes) {
  std::vector<Nic> Nics;
  for (hwloc_obj_t Device : objects(Topology, HWLOC_OBJ_OS_DEVICE))
    if (carriesTransfers(Device))
      Nics.push_back({.Name = text(Device->name).str(),
                      .PciAddress = pciAddress(Device->parent),
                      .Numa = nodeNear(Topology, Device, Nodes),
                      .IsActive = isActive(Device)});
  llvm::sort(Nics, [](const Nic &A, const Nic &B) {
    return StringRef(A.Name).compare_numeric(B.Name) < 0;
  });
  return Nics;
}

static bool isWithin(hwloc_obj_t Object, hwloc_obj_t Tree) {
  while (Object && Object != Tree)
    Object = Object->parent;
  return Object != nullptr;
}

static int64_t pciDomain(StringRef Address) {
  uint32_t Domain = 0;
  return Address.split(':').first.getAsInteger(16, Domain) ? 0 : Domain;
}

/// The steps from the GPU up to what it shares with the NIC. Where that is no
/// PCI bridge, the distance between their PCI domains breaks a tie.
static std::pair<unsigned, int64_t>
distance(hwloc_topology_t Topology, const Gpu &Device, const Nic &Card) {
  hwloc_obj_t Other = findOnBus(Topology, Card.PciAddress);
  hwloc_obj_t Shared = findOnBus(Topology, Device.PciAddress);
  unsigned Steps = 0;
  for (; !isWithin(Other, Shared); Shared = Shared->parent)
    ++Steps;
  if (hwloc_obj_type_is_io(Shared->type))
    return {Steps, 0};
  return {Steps,
          std::abs(pciDomain(Device.PciAddress) - pciDomain(Card.PciAddress))};
}

void hwloc::placeGpu(hwloc_topology_t Topology, const Machine &M, Gpu &Device) {
  Device.Numa =
      nodeNear(Topology, findOnBus(Topology, Device.PciAddress), M.Nodes);
  Device.NearestNics.clear();
  std::pair<unsigned, int64_t> Least{UINT_MAX, 0};
  for (const auto &[Index, Card] : llvm::enumerate(M.Nics)) {
    if (!Card.IsActive)
      continue;
    const std::pair<unsigned, int64_t> Distance =
        distance(Topology, Device, Card);
    if (Distance < Least) {
      Least = Distance;
      Device.NearestNics.clear();
    }
    if (Distance == Least)
      Device.NearestNics.push_back(Index);
  }
}

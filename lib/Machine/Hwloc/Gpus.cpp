//===- Gpus.cpp - Reads GPUs and the paths between them -------------------===//
//
// hwloc lists a GPU once as a PCI device, and below that once for each library
// that can see it. A library lists each partition of a GPU by itself.
//
//===----------------------------------------------------------------------===//

#include "Machine/GpuModel.h"
#include "Machine/Hwloc/Topology.h"
#include "Machine/PciVendors.h"

using namespace tb;
using namespace tb::hwloc;

namespace {

/// One GPU or partition, while the list is put in order.
struct FoundGpu {
  Gpu Device;
  /// The PCI device, where hwloc knows one.
  hwloc_obj_t Holder = nullptr;
  /// What its vendor's library calls it; null if none was asked.
  hwloc_obj_t Listing = nullptr;
};

/// One of hwloc's named matrices; all 0 if there is none.
class Matrix {
public:
  Matrix(hwloc_topology_t Topology, const char *Name) : Topology(Topology) {
    unsigned Count = 1;
    if (hwloc_distances_get_by_name(Topology, Name, &Count, &Data, 0) != 0 ||
        Count == 0)
      Data = nullptr;
  }
  Matrix(const Matrix &) = delete;
  ~Matrix() {
    if (Data)
      hwloc_distances_release(Topology, Data);
  }

  bool exists() const { return Data != nullptr; }

  uint64_t between(const FoundGpu &From, const FoundGpu &To) const {
    const std::optional<size_t> Row = find(From), Column = find(To);
    return Row && Column ? at(*Row, *Column) : 0;
  }

  uint64_t toSwitches(const FoundGpu &From) const {
    const std::optional<size_t> Row = find(From);
    uint64_t Sum = 0;
    for (size_t Column = 0; Row && Column < Data->nbobjs; ++Column)
      if (text(Data->objs[Column]->subtype) == "NVSwitch")
        Sum += at(*Row, Column);
    return Sum;
  }

  /// Whether every pair has the same value.
  bool isFlat() const {
    for (size_t Row = 0; Data && Row < Data->nbobjs; ++Row)
      for (size_t Column = 0; Column < Data->nbobjs; ++Column)
        if (Row != Column && at(Row, Column) != at(0, 1))
          return false;
    return true;
  }

private:
  uint64_t at(size_t Row, size_t Column) const {
    return Data->values[Row * Data->nbobjs + Column];
  }

  std::optional<size_t> find(const FoundGpu &Found) const {
    std::optional<size_t> OfSameDevice;
    for (size_t I = 0; Data && I < Data->nbobjs; ++I) {
      if (Data->objs[I] == Found.Listing)
        return I;
      if (Data->objs[I]->parent == Found.Holder)
        OfSameDevice = I;
    }
    return OfSameDevice;
  }

  hwloc_topology_t Topology;
  hwloc_distances_s *Data = nullptr;
};

} // namespace

/// The entries below \p Holder of the first library that has any. CUDA's come
/// before NVML's because programs use its numbers.
static std::vector<hwloc_obj_t> listingsOf(hwloc_obj_t Holder) {
  std::vector<hwloc_obj_t> Listings;
  for (StringRef Library : {"rsmi", "cuda", "nvml", "opencl"}) {
    for (hwloc_obj_t Child = Holder->io_first_child; Child;
         Child = Child->next_sibling)
      if (Child->type == HWLOC_OBJ_OS_DEVICE &&
          text(Child->name).starts_with(Library))
        Listings.push_back(Child);
    if (!Listings.empty())
      break;
  }
  return Listings;
}

static std::optional<GpuVendor> gpuVendorOf(hwloc_obj_t Pci) {
  constexpr unsigned Display = 0x03, Accelerator = 0x12;
  const auto &Ids = Pci->attr->pcidev;
  const unsigned Class = Ids.class_id >> 8;
  if (Class != Display && Class != Accelerator)
    return std::nullopt;
  if (Ids.vendor_id != pci::Amd && Ids.vendor_id != pci::Nvidia)
    return std::nullopt;
  return Ids.vendor_id == pci::Amd ? GpuVendor::Amd : GpuVendor::Nvidia;
}

static std::optional<uint64_t> numberInfo(hwloc_obj_t Object,
                                          const char *Name) {
  uint32_t Value = 0;
  if (text(hwloc_obj_get_info_by_name(Object, Name)).getAsInteger(10, Value) ||
      Value == 0)
    return std::nullopt;
  return Value;
}

/// What a library measured outranks the table.
static void refine(Gpu &Device, hwloc_obj_t Listing) {
  if (Device.Name.empty())
    Device.Name = text(hwloc_obj_get_info_by_name(Listing, "GPUModel"));
  for (const char *Key : {"CUDAMultiProcessors", "OpenCLComputeUnits"})
    Device.ComputeUnits =
        numberInfo(Listing, Key).value_or(Device.ComputeUnits);
  for (const char *Key : {"RSMIVRAMSize", "CUDAGlobalMemorySize"})
    if (std::optional<uint64_t> KiB = numberInfo(Listing, Key))
      Device.MemoryBytes = *KiB << 10;
  if (std::optional<uint64_t> KiB = numberInfo(Listing, "RSMIVisibleVRAMSize"))
    Device.IsHostAccessible = Device.MemoryBytes <= *KiB << 10;
}

static Gpu partitionOf(Gpu Whole, unsigned Parts) {
  Whole.ComputeUnits /= Parts;
  Whole.Xccs /= Parts;
  Whole.DmaEngines /= Parts;
  if (Whole.MemoryBytes)
    *Whole.MemoryBytes /= Parts;
  return Whole;
}

static void addGpusOf(hwloc_obj_t Pci, GpuVendor Vendor,
                      std::vector<FoundGpu> &Found) {
  constexpr unsigned VgaClass = 0x0300;
  const GpuModel *Model = findGpuModel(Vendor, Pci->attr->pcidev.device_id);
  Gpu Whole = Model ? Model->instance() : unknownGpu(Vendor);
  Whole.PciAddress = pciAddress(Pci);

  const std::vector<hwloc_obj_t> Listings = listingsOf(Pci);
  for (hwloc_obj_t Listing : Listings) {
    Found.push_back({partitionOf(Whole, Listings.size()), Pci, Listing});
    refine(Found.back().Device, Listing);
  }
  // For all that is known, an unlisted and unknown VGA device only displays.
  if (Listings.empty() && (Model || Pci->attr->pcidev.class_id != VgaClass))
    Found.push_back({Whole, Pci, nullptr});
}

static std::vector<FoundGpu> findGpus(hwloc_topology_t Topology) {
  std::vector<FoundGpu> Found;
  for (hwloc_obj_t Pci : objects(Topology, HWLOC_OBJ_PCI_DEVICE))
    if (std::optional<GpuVendor> Vendor = gpuVendorOf(Pci))
      addGpusOf(Pci, *Vendor, Found);

  // If a library lists some GPUs, the others were not the user's to use.
  if (llvm::any_of(Found, [](const FoundGpu &F) { return F.Listing; }))
    llvm::erase_if(Found, [](const FoundGpu &F) { return !F.Listing; });

  llvm::sort(Found, [](const FoundGpu &A, const FoundGpu &B) {
    if (!A.Listing)
      return A.Device.PciAddress < B.Device.PciAddress;
    return text(A.Listing->name).compare_numeric(text(B.Listing->name)) < 0;
  });
  return Found;
}

/// GPUs of one vendor are taken to reach each other; the runner asks the
/// driver. Only whether a bandwidth is 0 matters, as hwloc's for xGMI is a
/// constant.
static std::vector<GpuPath> findPaths(hwloc_topology_t Topology,
                                      ArrayRef<FoundGpu> Gpus) {
  const Matrix Xgmi(Topology, "XGMIBandwidth"), XgmiHops(Topology, "XGMIHops"),
      NvLink(Topology, "NVLinkBandwidth");
  // Some drivers report one hop for every pair, whatever the wiring.
  const bool AreHopsKnown = !XgmiHops.isFlat();

  std::vector<GpuPath> Paths;
  for (const auto &[I, From] : llvm::enumerate(Gpus)) {
    for (const auto &[J, To] : llvm::enumerate(Gpus)) {
      if (I == J || From.Device.Vendor != To.Device.Vendor)
        continue;
      GpuPath Path{unsigned(I), unsigned(J), GpuPath::Fabric::Unknown, 0};
      if (Xgmi.between(From, To)) {
        Path.Over = GpuPath::Fabric::Xgmi;
        Path.Hops = AreHopsKnown ? XgmiHops.between(From, To) : 0;
      } else if (NvLink.between(From, To) ||
                 (NvLink.toSwitches(From) && NvLink.toSwitches(To))) {
        Path.Over = GpuPath::Fabric::NvLink;
        Path.Hops = 1;
      } else if (Xgmi.exists() || NvLink.exists()) {
        Path.Over = GpuPath::Fabric::Pcie;
        Path.Hops = 1;
      }
      Paths.push_back(Path);
    }
  }
  return Paths;
}

/// The matrix has the MB/s of all links between two ends together.
static Wiring::Link nvLink(Place From, Place To, uint64_t Bandwidth) {
  constexpr uint64_t OfUsualLink = 25000;
  const uint64_t Count =
      Bandwidth % OfUsualLink == 0 ? Bandwidth / OfUsualLink : 1;
  return {kinds::NvLink.str(), From, To, unsigned(Count),
          double(Bandwidth) / double(Count) / 1000};
}

static void addNvLinks(hwloc_topology_t Topology, ArrayRef<FoundGpu> Gpus,
                       const Machine &M, Wiring &Wired) {
  const Matrix NvLink(Topology, "NVLinkBandwidth");
  std::vector<unsigned> Wholes;
  for (unsigned Index = 0; Index < Gpus.size(); ++Index)
    if (wholeGpu(M, Index) == Index)
      Wholes.push_back(Index);
  for (const unsigned From : Wholes) {
    for (const unsigned To : Wholes)
      if (const uint64_t Bandwidth =
              From < To ? NvLink.between(Gpus[From], Gpus[To]) : 0)
        Wired.Links.push_back(
            nvLink(Place::gpu(From), Place::gpu(To), Bandwidth));
  }
  // A GPU spreads its traffic over all switches, so they act as one.
  for (const unsigned From : Wholes)
    if (const uint64_t Bandwidth = NvLink.toSwitches(Gpus[From]))
      Wired.Links.push_back(
          nvLink(Place::gpu(From), Wired.switchNamed("nvswitch"), Bandwidth));
  Wired.dropDeadEnds();
}

void hwloc::readGpus(hwloc_topology_t Topology, Machine &M) {
  std::vector<FoundGpu> Found = findGpus(Topology);
  M.Paths = findPaths(Topology, Found);
  for (FoundGpu &Each : Found) {
    placeGpu(Topology, M, Each.Device);
    M.Gpus.push_back(std::move(Each.Device));
  }
  Wiring Wired = readLinks(Topology, M);
  addNvLinks(Topology, Found, M, Wired);
  M.Wired = std::make_shared<Wiring>(std::move(Wired));
}

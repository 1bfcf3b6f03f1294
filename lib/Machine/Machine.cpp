//===- Machine.cpp - Devices and links as plain data ----------------------===//

#include "Machine/Machine.h"

using namespace tb;

StringRef tb::vendorName(GpuVendor Vendor) {
  return Vendor == GpuVendor::Amd ? "amd" : "nvidia";
}

StringRef tb::fabricName(GpuPath::Fabric Over) {
  switch (Over) {
  case GpuPath::Fabric::Pcie:
    return "pcie";
  case GpuPath::Fabric::Xgmi:
    return "xgmi";
  case GpuPath::Fabric::NvLink:
    return "nvlink";
  case GpuPath::Fabric::Unknown:
    return "unknown";
  }
  llvm_unreachable("unknown fabric");
}

unsigned Machine::count(DeviceClass Class) const {
  switch (Class) {
  case DeviceClass::Numa:
    return Nodes.size();
  case DeviceClass::Gpu:
    return Gpus.size();
  case DeviceClass::Nic:
    return Nics.size();
  }
  llvm_unreachable("unknown device class");
}

const GpuPath *Machine::path(unsigned From, unsigned To) const {
  const auto Found = llvm::partition_point(Paths, [&](const GpuPath &Path) {
    return std::tie(Path.From, Path.To) < std::tie(From, To);
  });
  if (Found == Paths.end() || Found->From != From || Found->To != To)
    return nullptr;
  return &*Found;
}

std::optional<unsigned> Machine::numaOf(Memory Where) const {
  const DeviceClass Class = info(Where.Kind).IndexedBy;
  if (Where.Index >= count(Class))
    return std::nullopt;
  return Class == DeviceClass::Gpu ? Gpus[Where.Index].Numa : Where.Index;
}

std::vector<unsigned> Machine::nicsNear(Memory Where) const {
  const MemoryKindInfo &Kind = info(Where.Kind);
  const std::optional<unsigned> Node = numaOf(Where);
  const auto IsNear = [&](unsigned Index) {
    if (!Kind.IsOnGpu)
      return Node && Nics[Index].Numa == Node;
    return Where.Index < Gpus.size() &&
           llvm::is_contained(Gpus[Where.Index].NearestNics, Index);
  };
  std::vector<unsigned> Near;
  for (const auto &[Index, Card] : llvm::enumerate(Nics))
    if (Card.IsActive && IsNear(Index))
      Near.push_back(Index);
  return Near;
}

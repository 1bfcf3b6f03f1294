//===- Machines.cpp - Describes machines ----------------------------------===//

#include "Api/Boundary.h"
#include "Launch/Target.h"

using namespace tb;

static tbc::Gpu publish(const Gpu &Own) {
  return {.Name = Own.Name,
          .Arch = Own.Arch,
          .PciAddress = Own.PciAddress,
          .ComputeUnits = Own.ComputeUnits,
          .Xccs = Own.Xccs,
          .DmaEngines = Own.DmaEngines,
          .MemoryBytes = Own.MemoryBytes,
          .NearestNode = Own.Numa,
          .NearestNics = Own.NearestNics};
}

static tbc::Machine publish(const Machine &Own) {
  tbc::Machine Public;
  for (const NumaNode &Node : Own.Nodes)
    Public.Nodes.push_back({Node.OsIndex, Node.Cores, Node.MemoryBytes});
  for (const Gpu &Device : Own.Gpus)
    Public.Gpus.push_back(publish(Device));
  for (const GpuPath &Path : Own.Paths)
    Public.Gpus[Path.From].Peers.push_back(
        {Path.To, fabricName(Path.Over).str(), Path.Hops});
  for (const Nic &Device : Own.Nics)
    Public.Nics.push_back(
        {Device.Name, Device.PciAddress, Device.Numa, Device.IsActive});
  return Public;
}

tbc::MachineResult tbc::describeMachine(const std::string &Which) {
  MachineResult Result;
  Result.Error = toString(callApart([&] {
    Expected<tb::Machine> Found = loadTarget({.Spec = Which});
    if (Found)
      Result.Value = publish(*Found);
    return Found.takeError();
  }));
  return Result;
}

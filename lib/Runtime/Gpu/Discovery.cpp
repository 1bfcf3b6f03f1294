//===- Discovery.cpp - Asks a runtime what GPUs there are -----------------===//

#include "Runtime/Gpu/Discovery.h"
#include "Machine/Hwloc.h"
#include "Runtime/Cuda/CudaDriver.h"
#include "Runtime/Gpu/GpuBackend.h"
#include "Runtime/Gpu/HardwareQueues.h"
#include "Runtime/Hip/HipDriver.h"

#include "llvm/Support/FileSystem.h"

using namespace tb;
using namespace tb::gpu;

namespace {

struct VendorRuntime {
  GpuVendor Vendor;
  /// Exists once the kernel's driver is loaded.
  StringRef DeviceFile;
  Expected<Library> (*Load)();
  Expected<std::unique_ptr<Driver>> (*Open)(Library);

  Expected<std::unique_ptr<Driver>> open(Library Loaded) const {
    if (Loaded.has("tbSimControl"))
      return failure("the simulator cannot stand in for a GPU runtime without "
                     "--simulate, since its rates would pass for measured");
    return Open(std::move(Loaded));
  }
};

constexpr VendorRuntime Runtimes[] = {
    {GpuVendor::Amd, "/dev/kfd", hip::loadRuntime, hip::openDriver},
    {GpuVendor::Nvidia, "/dev/nvidiactl", cuda::loadRuntime, cuda::openDriver}};

} // namespace

Expected<std::unique_ptr<Driver>> gpu::openVendorDriver(GpuVendor Vendor) {
  const VendorRuntime &Runtime = *llvm::find_if(
      Runtimes, [&](const VendorRuntime &R) { return R.Vendor == Vendor; });
  Expected<Library> Loaded = Runtime.Load();
  if (!Loaded)
    return Loaded.takeError();
  return Runtime.open(std::move(*Loaded));
}

Expected<std::unique_ptr<Driver>> gpu::openHostDriver() {
  for (const VendorRuntime &Runtime : Runtimes) {
    // Loading a runtime takes far longer than compiling a small file.
    if (!llvm::sys::fs::exists(Runtime.DeviceFile))
      continue;
    // This process may go on to run plans that are not compiled yet.
    askForHardwareQueues(UINT_MAX);
    std::optional<Library> Loaded = expectedToOptional(Runtime.Load());
    if (!Loaded)
      continue;
    Expected<std::unique_ptr<Driver>> Gpus = Runtime.open(std::move(*Loaded));
    if (!Gpus || (*Gpus)->count() != 0)
      return Gpus;
  }
  return nullptr;
}

Expected<std::unique_ptr<Driver>> gpu::openStandIn(StringRef Path) {
  Expected<Library> Loaded = Library::load("the simulator", Path.str());
  if (!Loaded)
    return Loaded.takeError();
  auto Open = Loaded->has("cuInit") ? cuda::openDriver : hip::openDriver;
  return Open(std::move(*Loaded));
}

Error gpu::describeGpus(Driver &Gpus, Machine &Host) {
  Host.Gpus.clear();
  Host.Paths.clear();
  for (unsigned From = 0; From != Gpus.count(); ++From) {
    if (Error Failed = Gpus.describe(From).moveInto(Host.Gpus.emplace_back()))
      return Failed;
    for (unsigned To = 0; To != Gpus.count(); ++To) {
      std::optional<GpuPath> Path;
      if (To != From)
        if (Error Failed = Gpus.findPath(From, To).moveInto(Path))
          return Failed;
      if (Path)
        Host.Paths.push_back(*Path);
    }
  }
  return Gpus.takeFailedRelease();
}

std::optional<std::vector<unsigned>> gpu::matchByAddress(ArrayRef<Gpu> Wanted,
                                                         ArrayRef<Gpu> Found) {
  std::vector<unsigned> Order;
  for (const Gpu &Next : Wanted) {
    unsigned Index = 0;
    while (Index != Found.size() &&
           (Found[Index].PciAddress != Next.PciAddress ||
            llvm::is_contained(Order, Index)))
      ++Index;
    if (Next.PciAddress.empty() || Index == Found.size())
      return std::nullopt;
    Order.push_back(Index);
  }
  return Order;
}

Expected<Machine> tb::describeHost() {
  Expected<Machine> Host = discoverHost();
  if (!Host)
    return Host;
  Expected<std::unique_ptr<Driver>> Gpus = openHostDriver();
  if (!Gpus)
    return Gpus.takeError();
  if (!*Gpus)
    return Host;
  Error Undescribed = describeGpus(**Gpus, *Host);
  if (Error Failed = joinErrors(std::move(Undescribed), (*Gpus)->close()))
    return Failed;
  if (Error Failed = placeGpus(*Host))
    return Failed;
  return Host;
}

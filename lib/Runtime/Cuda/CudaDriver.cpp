//===- CudaDriver.cpp - NVIDIA GPUs, through the CUDA driver API ----------===//

#include "Runtime/Cuda/CudaDriver.h"
#include "Runtime/Cuda/CudaApi.h"

#include "llvm/Support/Process.h"

#include <map>

using namespace tb;
using namespace tb::cuda;
using namespace tb::gpu;

namespace {

class CudaDriver final : public Driver {
public:
  Error open(Library Runtime);

  std::string runtimeName() const override {
    return formatv("CUDA {0}.{1}", Version / 1000, Version % 1000 / 10);
  }
  Expected<Gpu> describe(unsigned Gpu) override;
  Expected<std::optional<GpuPath>> findPath(unsigned From,
                                            unsigned To) override;
  /// %globaltimer counts nanoseconds.
  Expected<double> ticksPerSecond(unsigned) override { return 1e9; }
  Expected<Handle> enablePeer(unsigned From, unsigned To) override;
  Expected<Handle> allocate(unsigned Gpu, MemoryKind Kind,
                            size_t Bytes) override;
  Expected<Handle> allocateStaging(unsigned Gpu, size_t Bytes) override {
    return allocate(Gpu, MemoryKind::Pinned, Bytes);
  }
  std::string describeAllocation(MemoryKind Kind) const override {
    if (!info(Kind).IsOnGpu)
      return "cuMemHostAlloc(PORTABLE | DEVICEMAP)";
    return Kind == MemoryKind::Managed ? "cuMemAllocManaged(ATTACH_GLOBAL)"
                                       : "cuMemAlloc";
  }

  Error copy(const Handle &On, Copy Bytes, Mover) override {
    return call(On.gpu(), Cuda.cuMemcpyAsync, std::bit_cast<Address>(Bytes.To),
                std::bit_cast<Address>(Bytes.From), Bytes.Bytes,
                On.get<Stream>());
  }
  Error requireBatches() const override {
    if (Cuda.cuMemcpyBatchAsync || Cuda.cuMemcpyBatchAsync_v2)
      return Error::success();
    return failure("batched DMA needs the driver of CUDA 12.8 or later");
  }
  Error copyBatch(const Handle &On, ArrayRef<Copy> Batch) override;
  Expected<std::unique_ptr<EngineChannel>>
  openEngine(unsigned Gpu, std::optional<unsigned>, ArrayRef<Copy>) override {
    return failure("GPU {0} is NVIDIA's, whose DMA engines cannot be picked",
                   Gpu);
  }
  Expected<Handle> createMaskedStream(unsigned Gpu,
                                      ArrayRef<uint32_t>) override {
    return failure("GPU {0} is NVIDIA's, whose streams have no mask", Gpu);
  }

private:
  /// A context costs time and memory, so only a GPU that is used gets one.
  Expected<Context *> contextOf(unsigned Gpu);
  Error makeCurrent(unsigned Gpu) override {
    Expected<Context *> Own = contextOf(Gpu);
    return Own ? ask(Gpu, Cuda.cuCtxSetCurrent, *Own) : Own.takeError();
  }
  std::string nameOf(int Status) const override {
    const char *Name = nullptr;
    return Cuda.cuGetErrorName(Status, &Name) == Success ? Name
                                                         : "unknown error";
  }
  void releaseOwnHandles() override { Contexts.clear(); }
  Error askAttribute(unsigned Gpu, Attribute Which, int &Value) {
    return ask(Gpu, Cuda.cuDeviceGetAttribute, &Value, Which, Ordinals[Gpu]);
  }

  Api Cuda;
  int Version = 0;
  /// By ordinal.
  std::map<int, Handle> Contexts;
};

} // namespace

Error CudaDriver::open(Library Runtime) {
#define TB_SYMBOL(Needed, Name, Result, Parameters)                            \
  Runtime.bind(Cuda.Name, Need::Needed);
#include "Runtime/Cuda/CudaSymbols.def"
  if (Error Failed = Runtime.checkComplete())
    return Failed;
  // Every CUDA event releases to the whole system, so it has no flags for that.
  Shared = {.CreateStream = Cuda.cuStreamCreate,
            .DestroyStream = Cuda.cuStreamDestroy_v2,
            .QueryStream = Cuda.cuStreamQuery,
            .WaitForEvent = Cuda.cuStreamWaitEvent,
            .CreateEvent = Cuda.cuEventCreate,
            .DestroyEvent = Cuda.cuEventDestroy_v2,
            .QueryEvent = Cuda.cuEventQuery,
            .RecordEvent = Cuda.cuEventRecord,
            .ElapsedTime = Cuda.cuEventElapsedTime,
            .LoadModule = Cuda.cuModuleLoadData,
            .UnloadModule = Cuda.cuModuleUnload,
            .FindKernel = Cuda.cuModuleGetFunction,
            .Launch = Cuda.cuLaunchKernel,
            .NonBlocking = StreamNonBlocking,
            .Untimed = EventDisableTiming};

  Status Answer = Cuda.cuInit(0);
  if (Answer == NoDevice)
    return Error::success();
  if (Error Failed = check(Cuda.cuInit.Name, std::nullopt, Answer))
    return Failed;
  if (Error Failed = ask(std::nullopt, Cuda.cuDriverGetVersion, &Version))
    return Failed;
  int Count = 0;
  if (Error Failed = ask(std::nullopt, Cuda.cuDeviceGetCount, &Count))
    return Failed;
  Ordinals.resize(Count);
  for (int Gpu = 0; Gpu != Count; ++Gpu)
    if (Error Failed = ask(Gpu, Cuda.cuDeviceGet, &Ordinals[Gpu], Gpu))
      return Failed;
  return Error::success();
}

Expected<Context *> CudaDriver::contextOf(unsigned Gpu) {
  int Ordinal = Ordinals[Gpu];
  Handle &Retained = Contexts[Ordinal];
  if (!Retained) {
    Context *Primary = nullptr;
    if (Error Failed =
            ask(Gpu, Cuda.cuDevicePrimaryCtxRetain, &Primary, Ordinal))
      return Failed;
    Retained = Handle(*this, Gpu, Primary, [=, this] {
      return ask(Gpu, Cuda.cuDevicePrimaryCtxRelease_v2, Ordinal);
    });
  }
  return Retained.get<Context>();
}

Expected<Gpu> CudaDriver::describe(unsigned Gpu) {
  tb::Gpu Facts;
  Facts.Vendor = GpuVendor::Nvidia;
  Facts.IsHostAccessible = false;
  if (Error Failed =
          askIdentity(Gpu, Cuda.cuDeviceGetName, Cuda.cuDeviceGetPCIBusId,
                      Cuda.cuDeviceTotalMem_v2, Facts))
    return Failed;
  int Major = 0, Minor = 0, Units = 0;
  for (auto [Which, Value] :
       {std::pair(Attribute::ComputeCapabilityMajor, &Major),
        std::pair(Attribute::ComputeCapabilityMinor, &Minor),
        std::pair(Attribute::MultiprocessorCount, &Units)})
    if (Error Failed = askAttribute(Gpu, Which, *Value))
      return Failed;
  Facts.Arch = formatv("sm_{0}{1}", Major, Minor);
  Facts.ComputeUnits = Units;
  return Facts;
}

Expected<std::optional<GpuPath>> CudaDriver::findPath(unsigned From,
                                                      unsigned To) {
  int CanReach = 0;
  if (Error Failed = ask(From, Cuda.cuDeviceCanAccessPeer, &CanReach,
                         Ordinals[From], Ordinals[To]))
    return Failed;
  if (!CanReach)
    return std::nullopt;
  // The driver does not name the link, but only NVLink carries atomics.
  int HasAtomics = 0;
  if (Error Failed = ask(From, Cuda.cuDeviceGetP2PAttribute, &HasAtomics,
                         PeerAttribute::NativeAtomicSupported, Ordinals[From],
                         Ordinals[To]))
    return Failed;
  return GpuPath{From, To,
                 HasAtomics ? GpuPath::Fabric::NvLink : GpuPath::Fabric::Pcie};
}

Expected<Handle> CudaDriver::enablePeer(unsigned From, unsigned To) {
  Expected<Context *> Peer = contextOf(To);
  if (!Peer)
    return Peer.takeError();
  if (Error Failed =
          attempt(AlreadyPeers, From, Cuda.cuCtxEnablePeerAccess, *Peer, 0U)
              .takeError())
    return Failed;
  return Handle(*this, From, nullptr, [this, From, Peer = *Peer] {
    return call(From, Cuda.cuCtxDisablePeerAccess, Peer);
  });
}

Expected<Handle> CudaDriver::allocate(unsigned Gpu, MemoryKind Kind,
                                      size_t Bytes) {
  if (!info(Kind).ExistsOnNvidia)
    return failure("GPU {0} is NVIDIA's, which has no {1}", Gpu,
                   info(Kind).Description);
  // The driver cuts small allocations from blocks that it already has, on
  // whichever node those lie.
  constexpr size_t DriverBlock = 2 << 20;
  if (!info(Kind).IsOnGpu)
    return create(Gpu, Cuda.cuMemHostAlloc, Cuda.cuMemFreeHost,
                  llvm::alignTo(Bytes, DriverBlock),
                  HostAllocPortable | HostAllocDeviceMap);
  if (Kind == MemoryKind::Managed)
    return create(Gpu, Cuda.cuMemAllocManaged, Cuda.cuMemFree_v2, Bytes,
                  MemAttachGlobal);
  return create(Gpu, Cuda.cuMemAlloc_v2, Cuda.cuMemFree_v2, Bytes);
}

Error CudaDriver::copyBatch(const Handle &On, ArrayRef<Copy> Batch) {
  BatchColumns<Address> Columns(Batch);
  // One set of attributes, which holds from copy 0 on.
  CopyAttributes Attributes;
  size_t FirstCopy = 0;
  auto Submit = [&](const auto &Function, auto... Last) {
    return call(On.gpu(), Function, Columns.To.data(), Columns.From.data(),
                Columns.Bytes.data(), Batch.size(), &Attributes, &FirstCopy,
                size_t(1), Last..., On.get<Stream>());
  };
  if (Cuda.cuMemcpyBatchAsync_v2)
    return Submit(Cuda.cuMemcpyBatchAsync_v2);
  size_t FailedIndex = 0;
  return Submit(Cuda.cuMemcpyBatchAsync, &FailedIndex);
}

Expected<Library> cuda::loadRuntime() {
  return Library::load(
      "the CUDA driver",
      llvm::sys::Process::GetEnv("TB_CUDA_LIBRARY").value_or("libcuda.so.1"));
}

Expected<std::unique_ptr<Driver>> cuda::openDriver(Library Runtime) {
  auto Opened = std::make_unique<CudaDriver>();
  if (Error Failed = Opened->open(std::move(Runtime)))
    return Failed;
  return Opened;
}

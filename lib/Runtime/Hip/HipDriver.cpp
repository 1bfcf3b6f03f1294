//===- HipDriver.cpp - AMD GPUs, through the HIP runtime ------------------===//

#include "Runtime/Hip/HipDriver.h"
#include "Runtime/Hip/HipApi.h"
#include "Runtime/Hip/HsaRuntime.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

using namespace tb;
using namespace tb::gpu;
using namespace tb::hip;

namespace {

/// How one kind of memory is asked for.
struct Recipe {
  std::string Description;
  unsigned Flags = 0;
  int Since = 0;
};

Recipe recipeFor(MemoryKind Kind, bool FollowsNumaPolicy) {
  auto OnHost = [&](StringRef Name, unsigned Flag, int Since = 0) -> Recipe {
    if (!FollowsNumaPolicy)
      return {formatv("hipHostMalloc({0})", Flag ? Name : "Default"), Flag,
              Since};
    return {formatv("hipHostMalloc(NumaUser{0}{1})", Flag ? " | " : "", Name),
            HostMallocNumaUser | Flag, Since};
  };
  switch (Kind) {
  case MemoryKind::Pinned:
  case MemoryKind::PinnedNearGpu:
    return OnHost("", 0);
  case MemoryKind::Coherent:
    return OnHost("Coherent", HostMallocCoherent);
  case MemoryKind::NonCoherent:
    return OnHost("NonCoherent", HostMallocNonCoherent);
  case MemoryKind::UncachedHost:
    return OnHost("Uncached", HostMallocUncached, version(7, 0));
  case MemoryKind::Global:
    return {"hipMalloc"};
  case MemoryKind::FineGrained:
    return {"hipExtMallocWithFlags(Finegrained)", DeviceMallocFinegrained};
  case MemoryKind::Uncached:
    return {"hipExtMallocWithFlags(Uncached)", DeviceMallocUncached,
            version(5, 7)};
  case MemoryKind::Managed:
    return {"hipMallocManaged(AttachGlobal)", MemAttachGlobal};
  case MemoryKind::Pageable:
    break;
  }
  llvm_unreachable("unpinned memory is the CPU back end's");
}

std::string formatVersion(int Version) {
  return formatv("{0}.{1}", Version / version(1, 0),
                 Version % version(1, 0) / version(0, 1));
}

class HipDriver final : public Driver {
public:
  Error open(Library Runtime);

  std::string runtimeName() const override {
    return "HIP " + formatVersion(Version);
  }
  Expected<Gpu> describe(unsigned Gpu) override;
  Expected<std::optional<GpuPath>> findPath(unsigned From,
                                            unsigned To) override;
  Expected<double> ticksPerSecond(unsigned Gpu) override;
  Expected<Handle> enablePeer(unsigned From, unsigned To) override;
  Expected<Handle> allocate(unsigned Gpu, MemoryKind Kind,
                            size_t Bytes) override;
  Expected<Handle> allocateStaging(unsigned Gpu, size_t Bytes) override {
    return create(Gpu, Hip.hipHostMalloc, Hip.hipHostFree, Bytes,
                  HostMallocCoherent);
  }
  std::string describeAllocation(MemoryKind Kind) const override {
    return recipeFor(Kind, FollowsNumaPolicy).Description;
  }

  Expected<Handle> createMaskedStream(unsigned Gpu,
                                      ArrayRef<uint32_t> Mask) override {
    return create(Gpu, Hip.hipExtStreamCreateWithCUMask, Hip.hipStreamDestroy,
                  uint32_t(Mask.size()), Mask.data());
  }
  Error copy(const Handle &On, Copy Bytes, Mover By) override {
    bool AvoidsKernel = By == Mover::Dma && Version >= version(6, 1);
    return call(On.gpu(), Hip.hipMemcpyAsync, Bytes.To, Bytes.From, Bytes.Bytes,
                AvoidsKernel ? CopyKind::DeviceToDeviceNoCu : CopyKind::Default,
                On.get<Stream>());
  }
  Error requireBatches() const override {
    return Hip.hipMemcpyBatchAsync ? Error::success()
                                   : tooOld("batched DMA", version(7, 1));
  }
  Error copyBatch(const Handle &On, ArrayRef<Copy> Batch) override {
    BatchColumns<void *> Columns(Batch);
    size_t FailedIndex = 0;
    // HIP 7.1 takes no attributes, and copies in stream order.
    return call(On.gpu(), Hip.hipMemcpyBatchAsync, Columns.To.data(),
                Columns.From.data(), Columns.Bytes.data(), Batch.size(),
                nullptr, nullptr, size_t(0), &FailedIndex, On.get<Stream>());
  }
  Expected<std::unique_ptr<EngineChannel>>
  openEngine(unsigned Gpu, std::optional<unsigned> Engine,
             ArrayRef<Copy> Copies) override {
    return Hsa->openEngine(*this, Gpu, Engine, Copies);
  }

private:
  Error makeCurrent(unsigned Gpu) override {
    return ask(Gpu, Hip.hipSetDevice, Ordinals[Gpu]);
  }
  std::string nameOf(int Status) const override {
    return Hip.hipGetErrorName(Status);
  }
  void releaseOwnHandles() override { HsaStarted = Handle(); }

  Error tooOld(StringRef Feature, int Since) const {
    return failure("{0} needs HIP {1} or later, and this is HIP {2}", Feature,
                   formatVersion(Since), formatVersion(Version));
  }
  Error askAttribute(unsigned Gpu, Attribute Which, int &Value) {
    return ask(Gpu, Hip.hipDeviceGetAttribute, &Value, Which, Ordinals[Gpu]);
  }
  template <typename Layout>
  Expected<std::string> readArch(unsigned Gpu,
                                 const Symbol<Status(Layout *, int)> &Getter) {
    Layout All{};
    if (Error Failed = ask(Gpu, Getter, &All, Ordinals[Gpu]))
      return Failed;
    return StringRef(All.GcnArchName).split(':').first.str();
  }
  Expected<std::string> askArch(unsigned Gpu) {
    return Hip.hipGetDevicePropertiesR0600
               ? readArch(Gpu, Hip.hipGetDevicePropertiesR0600)
               : readArch(Gpu, Hip.hipGetDeviceProperties);
  }

  Api Hip;
  int Version = 0;
  std::unique_ptr<hsa::Runtime> Hsa;
  Handle HsaStarted;
};

} // namespace

Error HipDriver::open(Library Runtime) {
#define TB_SYMBOL(Needed, Name, Result, Parameters)                            \
  Runtime.bind(Hip.Name, Need::Needed);
#include "Runtime/Hip/HipSymbols.def"
  if (Error Failed = Runtime.checkComplete())
    return Failed;
  Shared = {.CreateStream = Hip.hipStreamCreateWithFlags,
            .DestroyStream = Hip.hipStreamDestroy,
            .QueryStream = Hip.hipStreamQuery,
            .WaitForEvent = Hip.hipStreamWaitEvent,
            .CreateEvent = Hip.hipEventCreateWithFlags,
            .DestroyEvent = Hip.hipEventDestroy,
            .QueryEvent = Hip.hipEventQuery,
            .RecordEvent = Hip.hipEventRecord,
            .ElapsedTime = Hip.hipEventElapsedTime,
            .LoadModule = Hip.hipModuleLoadData,
            .UnloadModule = Hip.hipModuleUnload,
            .FindKernel = Hip.hipModuleGetFunction,
            .Launch = Hip.hipModuleLaunchKernel,
            .NonBlocking = StreamNonBlocking,
            .Untimed = EventDisableTiming,
            .ReleaseToDevice = EventReleaseToDevice,
            .ReleaseToSystem = EventReleaseToSystem};

  int Count = 0;
  Status Answer = Hip.hipGetDeviceCount(&Count);
  if (Answer == NoDevice)
    return Error::success();
  if (Error Failed = check(Hip.hipGetDeviceCount.Name, std::nullopt, Answer))
    return Failed;
  llvm::append_range(Ordinals, llvm::seq(Count));

  if (Error Failed = ask(std::nullopt, Hip.hipRuntimeGetVersion, &Version))
    return Failed;
  if (Error Failed = hsa::Runtime::load(std::move(Runtime)).moveInto(Hsa))
    return Failed;
  return Hsa->start(*this).moveInto(HsaStarted);
}

Expected<Gpu> HipDriver::describe(unsigned Gpu) {
  tb::Gpu Facts;
  Facts.Vendor = GpuVendor::Amd;
  if (Error Failed =
          askIdentity(Gpu, Hip.hipDeviceGetName, Hip.hipDeviceGetPCIBusId,
                      Hip.hipDeviceTotalMem, Facts))
    return Failed;
  // Newer runtimes give each partition of a GPU a PCI function that is not on
  // the bus.
  if (!Facts.PciAddress.empty() &&
      !llvm::sys::fs::exists("/sys/bus/pci/devices/" + Facts.PciAddress))
    Facts.PciAddress.back() = '0';
  if (Error Failed = askArch(Gpu).moveInto(Facts.Arch))
    return Failed;

  int Units = 0, IsLargeBar = 0;
  if (Error Failed = askAttribute(Gpu, Attribute::MultiprocessorCount, Units))
    return Failed;
  if (Error Failed = askAttribute(Gpu, Attribute::IsLargeBar, IsLargeBar))
    return Failed;
  Facts.ComputeUnits = Units;
  Facts.IsHostAccessible = IsLargeBar != 0;

  Expected<Handle> Probe = allocate(Gpu, MemoryKind::Global, 4096);
  if (!Probe)
    return Probe.takeError();
  if (Error Failed = Hsa->countUnits(*Probe, Facts))
    return Failed;
  return Facts;
}

Expected<std::optional<GpuPath>> HipDriver::findPath(unsigned From,
                                                     unsigned To) {
  int CanReach = 0;
  if (Error Failed = ask(From, Hip.hipDeviceCanAccessPeer, &CanReach,
                         Ordinals[From], Ordinals[To]))
    return Failed;
  if (!CanReach)
    return std::nullopt;
  uint32_t Link = 0, Hops = 0;
  if (Error Failed = ask(From, Hip.hipExtGetLinkTypeAndHopCount, Ordinals[From],
                         Ordinals[To], &Link, &Hops))
    return Failed;
  return GpuPath{From, To,
                 Link == hsa::LinkXgmi ? GpuPath::Fabric::Xgmi
                                       : GpuPath::Fabric::Pcie,
                 std::max(Hops, 1U)};
}

Expected<double> HipDriver::ticksPerSecond(unsigned Gpu) {
  int Kilohertz = 0;
  if (Version >= version(5, 7))
    if (Error Failed = askAttribute(Gpu, Attribute::WallClockRate, Kilohertz))
      return Failed;
  if (Kilohertz > 0)
    return Kilohertz * 1e3;
  // An older runtime cannot say, and some virtual GPUs say 0.
  Expected<std::string> Arch = askArch(Gpu);
  if (!Arch)
    return Arch.takeError();
  return StringRef(*Arch).starts_with("gfx90") ? 25e6 : 100e6;
}

Expected<Handle> HipDriver::enablePeer(unsigned From, unsigned To) {
  if (Error Failed = attempt(AlreadyPeers, From, Hip.hipDeviceEnablePeerAccess,
                             Ordinals[To], 0U)
                         .takeError())
    return Failed;
  return Handle(*this, From, nullptr, [=, this] {
    return call(From, Hip.hipDeviceDisablePeerAccess, Ordinals[To]);
  });
}

Expected<Handle> HipDriver::allocate(unsigned Gpu, MemoryKind Kind,
                                     size_t Bytes) {
  Recipe How = recipeFor(Kind, FollowsNumaPolicy);
  // An older runtime may ignore a flag that it does not know.
  if (Version < How.Since)
    return tooOld(info(Kind).Description, How.Since);
  if (!info(Kind).IsOnGpu)
    return create(Gpu, Hip.hipHostMalloc, Hip.hipHostFree, Bytes, How.Flags);
  if (Kind == MemoryKind::Global)
    return create(Gpu, Hip.hipMalloc, Hip.hipFree, Bytes);
  return create(Gpu,
                Kind == MemoryKind::Managed ? Hip.hipMallocManaged
                                            : Hip.hipExtMallocWithFlags,
                Hip.hipFree, Bytes, How.Flags);
}

Expected<Library> hip::loadRuntime() {
  using llvm::sys::Process;
  StringRef Title = "the HIP runtime";
  if (std::optional<std::string> Path = Process::GetEnv("TB_HIP_LIBRARY"))
    return Library::load(Title, *Path);

  std::vector<std::string> Folders = {"", "/opt/rocm/lib/"};
  if (std::optional<std::string> Root = Process::GetEnv("ROCM_PATH"))
    Folders.insert(Folders.begin(), *Root + "/lib/");
  std::vector<std::string> Paths;
  for (const std::string &Folder : Folders)
    for (int Major : {7, 6, 5})
      Paths.push_back(formatv("{0}libamdhip64.so.{1}", Folder, Major));
  return Library::load(Title, Paths);
}

Expected<std::unique_ptr<Driver>> hip::openDriver(Library Runtime) {
  auto Opened = std::make_unique<HipDriver>();
  if (Error Failed = Opened->open(std::move(Runtime)))
    return Failed;
  return Opened;
}

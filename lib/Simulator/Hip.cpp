//===- Hip.cpp - The HIP runtime's functions ------------------------------===//
//
// Only those that the HIP back end calls. The real header checks each prototype
// and gives each constant; what is newer than ROCm 5.2 is declared here.
//
//===----------------------------------------------------------------------===//

#include "Simulator/Entry.h"

#include <bit>

#include <hip/hip_runtime_api.h>
#include <hsa/hsa_ext_amd.h>

// From ROCm 6 on the header renames this, but the library keeps the symbol.
#undef hipGetDeviceProperties

using namespace tb;
using namespace tb::sim;

namespace {

constexpr unsigned WallClockRate = 10017;
constexpr unsigned DeviceMallocUncached = 3;
constexpr unsigned HostMallocUncached = 0x10000000;
constexpr unsigned MemcpyDeviceToDeviceNoCu = 1024;

struct ErrorCode {
  Status Meaning;
  hipError_t Code;
  const char *Name;
};

#define TB_CODE(Meaning, Code) {Status::Meaning, Code, #Code}
constexpr ErrorCode ErrorCodes[] = {
    TB_CODE(Success, hipSuccess),
    TB_CODE(NotReady, hipErrorNotReady),
    TB_CODE(InvalidValue, hipErrorInvalidValue),
    TB_CODE(OutOfMemory, hipErrorOutOfMemory),
    TB_CODE(NotInitialized, hipErrorNotInitialized),
    TB_CODE(NoDevice, hipErrorNoDevice),
    TB_CODE(InvalidDevice, hipErrorInvalidDevice),
    TB_CODE(InvalidContext, hipErrorInvalidContext),
    TB_CODE(InvalidHandle, hipErrorInvalidHandle),
    TB_CODE(InvalidImage, hipErrorInvalidImage),
    TB_CODE(NotFound, hipErrorNotFound),
    TB_CODE(PeerUnsupported, hipErrorPeerAccessUnsupported),
    TB_CODE(PeerAlreadyEnabled, hipErrorPeerAccessAlreadyEnabled),
    TB_CODE(PeerNotEnabled, hipErrorPeerAccessNotEnabled),
    TB_CODE(Injected, hipErrorUnknown)};

} // namespace

static hipError_t call(CallBody Body, const char *Name = __builtin_FUNCTION()) {
  Status Answer = enter(Body, Name);
  return llvm::find_if(ErrorCodes,
                       [&](auto Row) { return Row.Meaning == Answer; })
      ->Code;
}

/// For a call that names its GPU.
static hipError_t callFor(int Device, GpuCallBody Body,
                          const char *Name = __builtin_FUNCTION()) {
  return call(forGpu(Device, Body), Name);
}

/// For a call that acts on the thread's current GPU, which starts as GPU 0.
static hipError_t
callOnCurrent(function_ref<Status(Simulator &, unsigned)> Body,
              const char *Name = __builtin_FUNCTION()) {
  return call(
      [&](Simulator &Sim) {
        unsigned Current = Sim.thread().CurrentGpu.value_or(0);
        return Sim.withGpu(Current,
                           [&](const Gpu &) { return Body(Sim, Current); });
      },
      Name);
}

const char *hipGetErrorName(hipError_t Code) {
  const auto *Row =
      llvm::find_if(ErrorCodes, [&](auto Each) { return Each.Code == Code; });
  return Row == std::end(ErrorCodes) ? "hipErrorUnknown" : Row->Name;
}

hipError_t hipRuntimeGetVersion(int *Version) {
  // ROCm 5.2, 6.3 and 7.1.
  static constexpr int Versions[] = {50221153, 60342134, 70100000};
  return call([&](Simulator &Sim) {
    return answer(Version, Versions[Sim.Setup.Rocm - 5]);
  });
}

hipError_t hipGetDeviceCount(int *Count) {
  return call([&](Simulator &Sim) {
    *Count = Sim.Target.Gpus.size();
    return *Count == 0 ? Status::NoDevice : Status::Success;
  });
}

hipError_t hipSetDevice(int Device) {
  return callFor(Device, [&](Simulator &Sim, const Gpu &) {
    return answer(&Sim.thread().CurrentGpu, Device);
  });
}

hipError_t hipDeviceGetName(char *Name, int Capacity, hipDevice_t Device) {
  return callFor(Device, [&](Simulator &, const Gpu &Asked) {
    return storeText(Asked.Name, Name, Capacity);
  });
}

hipError_t hipDeviceGetPCIBusId(char *Address, int Capacity, int Device) {
  return callFor(Device, [&](Simulator &Sim, const Gpu &) {
    return storeText(pciAddressOf(Sim.Target, Device), Address, Capacity);
  });
}

hipError_t hipDeviceTotalMem(size_t *Bytes, hipDevice_t Device) {
  return callFor(Device, [&](Simulator &, const Gpu &Asked) {
    return answer(Bytes, *Asked.MemoryBytes);
  });
}

hipError_t hipDeviceGetAttribute(int *Value, hipDeviceAttribute_t Attribute,
                                 int Device) {
  return callFor(Device, [&](Simulator &Sim, const Gpu &Asked) {
    if (Attribute == hipDeviceAttributeMultiprocessorCount)
      return answer(Value, Asked.ComputeUnits);
    if (Attribute == hipDeviceAttributeIsLargeBar)
      return answer(Value, Asked.IsHostAccessible);
    if (unsigned(Attribute) == WallClockRate && Sim.Setup.Rocm >= 6)
      return answer(Value, ticksPerSecond(Asked.Vendor) / 1000);
    return Status::InvalidValue;
  });
}

namespace {

/// Of hipDeviceProp_t.
struct Layout {
  size_t Bytes, ArchOffset;
};
constexpr Layout Rocm5Layout = {792, 396}, Rocm6Layout = {1472, 1160};
constexpr Layout HeaderLayout =
    HIP_VERSION_MAJOR < 6 ? Rocm5Layout : Rocm6Layout;
static_assert(sizeof(hipDeviceProp_t) == HeaderLayout.Bytes &&
              offsetof(hipDeviceProp_t, gcnArchName) ==
                  HeaderLayout.ArchOffset);

} // namespace

static hipError_t getProperties(void *Result, int Device, Layout As,
                                const char *Name) {
  return callFor(
      Device,
      [&](Simulator &, const Gpu &Asked) {
        auto *Bytes = static_cast<char *>(Result);
        std::fill_n(Bytes, As.Bytes, 0);
        storeText(Asked.Name, Bytes, sizeof(hipDeviceProp_t::name));
        return storeText(Asked.Arch + ":sramecc+:xnack-", Bytes + As.ArchOffset,
                         sizeof(hipDeviceProp_t::gcnArchName));
      },
      Name);
}

extern "C" hipError_t hipGetDeviceProperties(hipDeviceProp_t *Result,
                                             int Device) {
  return getProperties(Result, Device, Rocm5Layout, __func__);
}

static hipError_t getNewProperties(void *Result, int Device) {
  return getProperties(Result, Device, Rocm6Layout,
                       "hipGetDevicePropertiesR0600");
}
TB_EXPORT_OPTIONAL(hipGetDevicePropertiesR0600, getNewProperties, 6)

hipError_t hipDeviceCanAccessPeer(int *Can, int Device, int Peer) {
  return callFor(Device, [&](Simulator &Sim, const Gpu &) {
    return Sim.withGpu(Peer, [&](const Gpu &) {
      return answer(Can, Sim.Target.path(Device, Peer) != nullptr);
    });
  });
}

hipError_t hipDeviceEnablePeerAccess(int Peer, unsigned Flags) {
  return callOnCurrent([&](Simulator &Sim, unsigned Gpu) {
    return Flags == 0 ? Sim.enablePeer(Gpu, Peer) : Status::InvalidValue;
  });
}

hipError_t hipDeviceDisablePeerAccess(int Peer) {
  return callOnCurrent(
      [&](Simulator &Sim, unsigned Gpu) { return Sim.disablePeer(Gpu, Peer); });
}

hipError_t hipExtGetLinkTypeAndHopCount(int From, int To, uint32_t *Type,
                                        uint32_t *Hops) {
  return callFor(From, [&](Simulator &Sim, const Gpu &) {
    const GpuPath *Path = Sim.Target.path(From, To);
    if (!Path)
      return Status::InvalidValue;
    *Type = Path->Over == GpuPath::Fabric::Xgmi ? HSA_AMD_LINK_INFO_TYPE_XGMI
                                                : HSA_AMD_LINK_INFO_TYPE_PCIE;
    return answer(Hops, Path->Hops);
  });
}

hipError_t hipMalloc(void **Result, size_t Bytes) {
  return callOnCurrent([&](Simulator &Sim, unsigned Gpu) {
    return Sim.allocate(Result, Bytes, {Placement::Kind::Device, Gpu});
  });
}

hipError_t hipExtMallocWithFlags(void **Result, size_t Bytes, unsigned Flags) {
  return callOnCurrent([&](Simulator &Sim, unsigned Gpu) {
    bool IsCoherent = Flags == hipDeviceMallocFinegrained ||
                      (Flags == DeviceMallocUncached && Sim.Setup.Rocm >= 6);
    if (!IsCoherent && Flags != hipDeviceMallocDefault)
      return Status::InvalidValue;
    return Sim.allocate(Result, Bytes,
                        {Placement::Kind::Device, Gpu, IsCoherent});
  });
}

hipError_t hipMallocManaged(void **Result, size_t Bytes, unsigned Flags) {
  return callOnCurrent([&](Simulator &Sim, unsigned Gpu) {
    if (Bytes == 0 ||
        (Flags != hipMemAttachGlobal && Flags != hipMemAttachHost))
      return Status::InvalidValue;
    return Sim.allocate(Result, Bytes, {Placement::Kind::Managed, Gpu});
  });
}

hipError_t hipHostMalloc(void **Result, size_t Bytes, unsigned Flags) {
  return callOnCurrent([&](Simulator &Sim, unsigned) {
    unsigned Coherent =
        hipHostMallocCoherent | (Sim.Setup.Rocm >= 7 ? HostMallocUncached : 0);
    unsigned Known = Coherent | hipHostMallocNonCoherent |
                     hipHostMallocNumaUser | hipHostMallocPortable |
                     hipHostMallocMapped;
    // Without a flag the environment decides, so nobody may count on it.
    bool IsCoherent = Flags & Coherent;
    if ((Flags & ~Known) || (IsCoherent && (Flags & hipHostMallocNonCoherent)))
      return Status::InvalidValue;
    return Sim.allocate(Result, Bytes,
                        {Placement::Kind::Pinned, std::nullopt, IsCoherent});
  });
}

hipError_t hipFree(void *Address) {
  return call(
      [&](Simulator &Sim) { return Sim.free(Address, /*IsPinned=*/false); });
}

hipError_t hipHostFree(void *Address) {
  return call(
      [&](Simulator &Sim) { return Sim.free(Address, /*IsPinned=*/true); });
}

hipError_t hipMemcpyAsync(void *To, const void *From, size_t Bytes,
                          hipMemcpyKind Kind, hipStream_t On) {
  // A newer value than the header's is outside the range of its enumeration.
  auto Direction = std::bit_cast<unsigned>(Kind);
  return call([&](Simulator &Sim) {
    if (Direction > hipMemcpyDefault &&
        (Direction != MemcpyDeviceToDeviceNoCu || Sim.Setup.Rocm < 6))
      return Sim.refuse(Status::InvalidValue,
                        formatv("ROCm {0} has no copy of kind {1}",
                                Sim.Setup.Rocm, Direction));
    auto IsUnpinned = [&](const void *Address) {
      const Region *In = Sim.Memory.find(handleOf(Address));
      return !In || In->Where.Form == Placement::Kind::Unpinned;
    };
    if (Direction != hipMemcpyDefault && Direction != hipMemcpyHostToHost &&
        IsUnpinned(To) && IsUnpinned(From))
      return Sim.refuse(Status::InvalidValue,
                        formatv("a copy of kind {0} has unpinned memory at "
                                "both ends",
                                Direction));
    return Sim.copy(handleOf(On), CopyRequest{To, From, Bytes});
  });
}

static hipError_t copyBatch(void **To, void **From, size_t *Bytes, size_t Count,
                            void * /*Attributes*/, size_t * /*AttributeStarts*/,
                            size_t /*AttributeCount*/, size_t * /*FailedIndex*/,
                            hipStream_t On) {
  return call(
      [&](Simulator &Sim) {
        return Sim.copy(handleOf(On), zipCopies(To, From, Bytes, Count));
      },
      "hipMemcpyBatchAsync");
}
TB_EXPORT_OPTIONAL(hipMemcpyBatchAsync, copyBatch, 7)

hipError_t hipStreamCreateWithFlags(hipStream_t *Result, unsigned Flags) {
  return callOnCurrent([&](Simulator &Sim, unsigned Gpu) {
    return Flags > hipStreamNonBlocking ? Status::InvalidValue
                                        : Sim.createStream(Result, Gpu);
  });
}

hipError_t hipExtStreamCreateWithCUMask(hipStream_t *Result, uint32_t Words,
                                        const uint32_t *Mask) {
  return callOnCurrent([&](Simulator &Sim, unsigned Gpu) {
    return Sim.createMaskedStream(Result, Gpu, {Mask, Words});
  });
}

hipError_t hipStreamDestroy(hipStream_t Old) {
  return call([&](Simulator &Sim) { return Sim.destroyStream(handleOf(Old)); });
}

hipError_t hipStreamQuery(hipStream_t Asked) {
  return call([&](Simulator &Sim) { return Sim.queryStream(handleOf(Asked)); });
}

hipError_t hipStreamWaitEvent(hipStream_t Waiter, hipEvent_t Awaited,
                              unsigned Flags) {
  return call([&](Simulator &Sim) {
    return Flags == 0 ? Sim.awaitEvent(handleOf(Waiter), handleOf(Awaited))
                      : Status::InvalidValue;
  });
}

hipError_t hipEventCreateWithFlags(hipEvent_t *Result, unsigned Flags) {
  return callOnCurrent([&](Simulator &Sim, unsigned Gpu) {
    unsigned Scopes = hipEventReleaseToDevice | hipEventReleaseToSystem;
    if ((Flags & ~(Scopes | hipEventDisableTiming | hipEventBlockingSync)) ||
        (Flags & Scopes) == Scopes)
      return Status::InvalidValue;
    return Sim.createEvent(
        Result, Gpu,
        {.ReleasesToSystem = bool(Flags & hipEventReleaseToSystem),
         .HasTiming = !(Flags & hipEventDisableTiming)});
  });
}

hipError_t hipEventDestroy(hipEvent_t Old) {
  return call([&](Simulator &Sim) { return Sim.destroyEvent(handleOf(Old)); });
}

hipError_t hipEventRecord(hipEvent_t Recorded, hipStream_t On) {
  return call([&](Simulator &Sim) {
    return Sim.recordEvent(handleOf(Recorded), handleOf(On));
  });
}

hipError_t hipEventQuery(hipEvent_t Asked) {
  return call([&](Simulator &Sim) { return Sim.queryEvent(handleOf(Asked)); });
}

hipError_t hipEventElapsedTime(float *Milliseconds, hipEvent_t Start,
                               hipEvent_t Stop) {
  return call([&](Simulator &Sim) {
    return Sim.elapsedMilliseconds(Milliseconds, handleOf(Start),
                                   handleOf(Stop));
  });
}

hipError_t hipModuleLoadData(hipModule_t *Result, const void *Image) {
  return callOnCurrent([&](Simulator &Sim, unsigned Gpu) {
    return Sim.loadModule(Result, Gpu, Image);
  });
}

hipError_t hipModuleUnload(hipModule_t Old) {
  return call([&](Simulator &Sim) { return Sim.unloadModule(handleOf(Old)); });
}

hipError_t hipModuleGetFunction(hipFunction_t *Result, hipModule_t In,
                                const char *Name) {
  return call([&](Simulator &Sim) {
    return Sim.findKernel(Result, handleOf(In), Name);
  });
}

hipError_t hipModuleLaunchKernel(hipFunction_t Kernel, unsigned GridX,
                                 unsigned GridY, unsigned GridZ,
                                 unsigned BlockX, unsigned BlockY,
                                 unsigned BlockZ, unsigned /*SharedBytes*/,
                                 hipStream_t On, void **Arguments,
                                 void ** /*Extra*/) {
  return callOnCurrent([&](Simulator &Sim, unsigned Gpu) {
    return Sim.launch(Gpu, handleOf(Kernel), {GridX, GridY, GridZ},
                      {BlockX, BlockY, BlockZ}, handleOf(On), Arguments);
  });
}

//===- Hsa.cpp - The HSA runtime's functions ------------------------------===//
//
// Only those with which the HIP back end counts and drives DMA engines.
//
//===----------------------------------------------------------------------===//

#include "Simulator/Entry.h"

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

using namespace tb;
using namespace tb::sim;

// Newer than ROCm 5.2.
static constexpr unsigned SdmaEngines = 0xA10A, SdmaXgmiEngines = 0xA10B,
                          Xccs = 0xA111;

/// The first engines of a GPU are for the host, and the others for xGMI.
static constexpr unsigned MaxHostEngines = 2;

static constexpr const char *RuntimeUse = "the HSA runtime";
/// GPU n is the agent FirstGpuAgent + n.
static constexpr uint64_t CpuAgent = 1, FirstGpuAgent = 2;

static hsa_status_t translate(Status Answer) {
  switch (Answer) {
  case Status::Success:
    return HSA_STATUS_SUCCESS;
  case Status::InvalidValue:
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  case Status::InvalidDevice:
    return HSA_STATUS_ERROR_INVALID_AGENT;
  case Status::NotInitialized:
    return HSA_STATUS_ERROR_NOT_INITIALIZED;
  case Status::InvalidHandle:
    return HSA_STATUS_ERROR_INVALID_SIGNAL;
  default:
    return HSA_STATUS_ERROR;
  }
}

static hsa_status_t call(CallBody Body,
                         const char *Name = __builtin_FUNCTION()) {
  return translate(enter(
      [&](Simulator &Sim) {
        if (!Sim.isRetained(RuntimeUse))
          return Sim.refuse(Status::NotInitialized,
                            "hsa_init has not been called");
        return Body(Sim);
      },
      Name));
}

hsa_status_t hsa_init() {
  return translate(
      enter([](Simulator &Sim) { return Sim.retain(RuntimeUse); }));
}

hsa_status_t hsa_shut_down() {
  return call([](Simulator &Sim) { return Sim.release(RuntimeUse); });
}

hsa_status_t hsa_status_string(hsa_status_t Code, const char **Text) {
#define TB_NAME(Code)                                                          \
  {                                                                            \
    Code, #Code                                                                \
  }
  static constexpr std::pair<hsa_status_t, const char *> Names[] = {
      TB_NAME(HSA_STATUS_SUCCESS),
      TB_NAME(HSA_STATUS_ERROR),
      TB_NAME(HSA_STATUS_ERROR_INVALID_ARGUMENT),
      TB_NAME(HSA_STATUS_ERROR_INVALID_AGENT),
      TB_NAME(HSA_STATUS_ERROR_NOT_INITIALIZED),
      TB_NAME(HSA_STATUS_ERROR_INVALID_SIGNAL)};
  const auto *Row =
      llvm::find_if(Names, [&](auto Each) { return Each.first == Code; });
  return translate(Row == std::end(Names) ? Status::InvalidValue
                                          : answer(Text, Row->second));
}

hsa_status_t hsa_agent_get_info(hsa_agent_t Asked, hsa_agent_info_t Info,
                                void *Result) {
  auto Question = std::bit_cast<unsigned>(Info);
  auto *Value = static_cast<uint32_t *>(Result);
  return call([&](Simulator &Sim) {
    return Sim.withGpu(Asked.handle - FirstGpuAgent, [&](const Gpu &Device) {
      unsigned HostEngines = std::min(Device.DmaEngines, MaxHostEngines);
      switch (Sim.Setup.Rocm >= 6 ? Question : 0) {
      case SdmaEngines:
        return answer(Value, HostEngines);
      case SdmaXgmiEngines:
        return answer(Value, Device.DmaEngines - HostEngines);
      case Xccs:
        return answer(Value, std::max(Device.Xccs, 1U));
      default:
        return Status::InvalidValue;
      }
    });
  });
}

hsa_status_t hsa_amd_pointer_info(const void *Address,
                                  hsa_amd_pointer_info_t *Result,
                                  void *(* /*Allocate*/)(size_t),
                                  uint32_t * /*AgentCount*/,
                                  hsa_agent_t ** /*Agents*/) {
  return call([&](Simulator &Sim) {
    hsa_amd_pointer_info_t Info{
        .size = std::min<uint32_t>(Result->size, sizeof(Info)),
        .type = HSA_EXT_POINTER_TYPE_UNKNOWN};
    const Region *In = Sim.Memory.find(handleOf(Address));
    if (In && !In->IsFreed && In->Where.Form != Placement::Kind::Unpinned) {
      Info.type = HSA_EXT_POINTER_TYPE_HSA;
      Info.agentBaseAddress = Info.hostBaseAddress =
          reinterpret_cast<void *>(In->Begin);
      Info.sizeInBytes = In->Bytes;
      Info.agentOwner = {In->Where.Gpu ? FirstGpuAgent + *In->Where.Gpu
                                       : CpuAgent};
    }
    std::memcpy(Result, &Info, Info.size);
    return Status::Success;
  });
}

hsa_status_t hsa_signal_create(hsa_signal_value_t Value,
                               uint32_t /*ConsumerCount*/,
                               const hsa_agent_t * /*Consumers*/,
                               hsa_signal_t *Result) {
  return call([&](Simulator &Sim) {
    return answer(&Result->handle, Sim.createSignal(Value));
  });
}

hsa_status_t hsa_signal_destroy(hsa_signal_t Old) {
  return call([&](Simulator &Sim) { return Sim.destroySignal(Old.handle); });
}

// These two have no way to fail, so a fault injected into them is ignored.

void hsa_signal_store_screlease(hsa_signal_t Signal, hsa_signal_value_t Value) {
  call([&](Simulator &Sim) { return Sim.storeSignal(Signal.handle, Value); });
}

hsa_signal_value_t hsa_signal_load_scacquire(hsa_signal_t Signal) {
  int64_t Value = 0;
  call([&](Simulator &Sim) { return Sim.loadSignal(&Value, Signal.handle); });
  return Value;
}

/// Bit n is set if engine n of \p Copier can serve the two agents.
static uint32_t usableEngines(const Machine &Target, const Gpu &Copier,
                              hsa_agent_t To, hsa_agent_t From) {
  uint32_t Usable =
      llvm::maskTrailingOnes<uint32_t>(std::min(Copier.DmaEngines, 32U));
  if (From.handle == To.handle || From.handle == CpuAgent)
    return Usable;
  // There, engine 0 only copies from the host.
  if (Copier.Arch == "gfx90a")
    Usable &= ~1U;
  if (To.handle == CpuAgent || Copier.DmaEngines <= MaxHostEngines)
    return Usable;
  const GpuPath *Path =
      Target.path(From.handle - FirstGpuAgent, To.handle - FirstGpuAgent);
  return Path && Path->Over == GpuPath::Fabric::Xgmi
             ? Usable & ~llvm::maskTrailingOnes<uint32_t>(MaxHostEngines)
             : Usable;
}

/// Runs \p Body with the GPU whose engines make a copy: the source's, if the
/// source is a GPU.
static Status
withCopier(Simulator &Sim, hsa_agent_t To, hsa_agent_t From,
           function_ref<Status(unsigned Gpu, uint32_t Usable)> Body) {
  int64_t Copier = (From.handle == CpuAgent ? To : From).handle - FirstGpuAgent;
  return Sim.withGpu(Copier, [&](const Gpu &Device) {
    return Body(Copier, usableEngines(Sim.Target, Device, To, From));
  });
}

static hsa_status_t getFreeEngines(hsa_agent_t To, hsa_agent_t From,
                                   uint32_t *Mask) {
  return call(
      [&](Simulator &Sim) {
        return withCopier(Sim, To, From, [&](unsigned, uint32_t Usable) {
          return answer(Mask, Usable);
        });
      },
      "hsa_amd_memory_copy_engine_status");
}
TB_EXPORT_OPTIONAL(hsa_amd_memory_copy_engine_status, getFreeEngines, 6)

static std::vector<Handle> handlesOf(ArrayRef<hsa_signal_t> Signals) {
  std::vector<Handle> Handles;
  for (hsa_signal_t Each : Signals)
    Handles.push_back(Each.handle);
  return Handles;
}

hsa_status_t hsa_amd_memory_async_copy(void *To, hsa_agent_t ToAgent,
                                       const void *From, hsa_agent_t FromAgent,
                                       size_t Bytes, uint32_t AwaitedCount,
                                       const hsa_signal_t *Awaited,
                                       hsa_signal_t Done) {
  return call([&](Simulator &Sim) {
    return withCopier(Sim, ToAgent, FromAgent, [&](unsigned Gpu, uint32_t) {
      return Sim.copyOnEngine(Gpu, std::nullopt, {To, From, Bytes},
                              handlesOf({Awaited, AwaitedCount}), Done.handle);
    });
  });
}

static hsa_status_t copyOnEngine(void *To, hsa_agent_t ToAgent,
                                 const void *From, hsa_agent_t FromAgent,
                                 size_t Bytes, uint32_t AwaitedCount,
                                 const hsa_signal_t *Awaited, hsa_signal_t Done,
                                 uint32_t EngineMask, bool /*ForcesSdma*/) {
  const std::vector<Handle> Signals = handlesOf({Awaited, AwaitedCount});
  return call(
      [&](Simulator &Sim) {
        return withCopier(
            Sim, ToAgent, FromAgent, [&](unsigned Gpu, uint32_t Usable) {
              unsigned Engine = std::countr_zero(EngineMask);
              if (!std::has_single_bit(EngineMask) || !(EngineMask & Usable))
                return Sim.refuse(Status::InvalidValue,
                                  formatv("the mask {0:x} is not one of the "
                                          "engines {1:x} of GPU {2}",
                                          EngineMask, Usable, Gpu));
              return Sim.copyOnEngine(Gpu, Engine, {To, From, Bytes}, Signals,
                                      Done.handle);
            });
      },
      "hsa_amd_memory_async_copy_on_engine");
}
TB_EXPORT_OPTIONAL(hsa_amd_memory_async_copy_on_engine, copyOnEngine, 6)

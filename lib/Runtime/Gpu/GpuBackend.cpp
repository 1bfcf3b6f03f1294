//===- GpuBackend.cpp - Runs queues on AMD and NVIDIA GPUs ----------------===//

#include "Runtime/Gpu/GpuBackend.h"
#include "Basic/Text.h"
#include "Machine/Hwloc.h"
#include "Reference/Slice.h"
#include "Runtime/Gpu/Discovery.h"
#include "Runtime/Gpu/HardwareQueues.h"
#include "Runtime/Gpu/Memory.h"
#include "Runtime/Gpu/Queues.h"

#include "llvm/ADT/Sequence.h"

#include <set>

using namespace tb;
using namespace tb::gpu;

namespace {

/// What some tests ask of the GPUs.
struct Demand {
  std::set<unsigned> Used, RunningKernels, AddressedByCpus;
  /// The most queues that one test has on one GPU.
  unsigned Queues = 0;

  void add(const Test &Source, const Schedule &Planned, unsigned Rank);
  void addCpuQueue(const Test &Source, const Queue &OnCpu);
};

class GpuBackendImpl final : public GpuBackend {
public:
  GpuBackendImpl(std::unique_ptr<Driver> Opened, Machine Found, const Plan &P,
                 const RunOptions &How, const Simulation *Simulator,
                 unsigned Helper)
      : Gpus(std::move(Opened), std::move(Found), P, How, Simulator),
        Helper(Helper) {}

  Expected<std::unique_ptr<Allocation>> allocate(Memory Where,
                                                 uint64_t Bytes) override {
    return allocateMemory(Gpus, Where, Bytes, Helper);
  }
  Expected<std::unique_ptr<QueueSet>> prepare(TestRun &Run) override {
    return prepareQueues(Gpus, Run);
  }
  std::vector<std::string> targets() const override {
    return Gpus.loadedTargets();
  }
  std::string runtimeName() override { return Gpus.driver().runtimeName(); }
  const Machine &machine() const override { return Gpus.machine(); }
  Error close() override { return Gpus.close(); }

private:
  Session Gpus;
  /// A GPU that is in use anyway, to allocate host memory through.
  const unsigned Helper;
};

} // namespace

void Demand::add(const Test &Source, const Schedule &Planned, unsigned Rank) {
  for (const Buffer &B : Source.Buffers)
    if (isHeldBy(B, Rank) && info(B.Where->Kind).IndexedBy == DeviceClass::Gpu)
      Used.insert(B.Where->Index);

  std::map<unsigned, unsigned> QueuesOn;
  for (const Queue &Next : Planned.Queues) {
    if (Next.On.Rank != Rank)
      continue;
    if (Next.On.isCpu())
      addCpuQueue(Source, Next);
    if (!Next.On.isGpu())
      continue;
    Used.insert(Next.On.Index);
    if (info(Next.On.Kind).Computes)
      RunningKernels.insert(Next.On.Index);
    Queues = std::max(Queues, ++QueuesOn[Next.On.Index]);
  }
}

void Demand::addCpuQueue(const Test &Source, const Queue &OnCpu) {
  for (const Command &Cmd : OnCpu.Commands)
    for (const Operation &Op : Cmd.Operations)
      for (const View &V :
           llvm::concat<const View>(Op.Sources, Op.Destinations))
        if (Memory Where = *Source.Buffers[V.Buffer].Where;
            info(Where.Kind).IsOnGpu && Where.Kind != MemoryKind::Managed)
          AddressedByCpus.insert(Where.Index);
}

/// Numbers the GPUs as \p Planned does, if they are the very GPUs that it
/// names.
static Error describeAsPlanned(Driver &Gpus, const Machine &Planned,
                               Machine &Found) {
  if (Error Failed = describeGpus(Gpus, Found))
    return Failed;
  std::optional<std::vector<unsigned>> Order =
      matchByAddress(Planned.Gpus, Found.Gpus);
  if (!Order || llvm::equal(*Order, llvm::seq<unsigned>(Order->size())))
    return Error::success();
  Gpus.renumber(*Order);
  return describeGpus(Gpus, Found);
}

static Error checkArchitecture(const Plan &P, unsigned Gpu, StringRef Arch) {
  if (chooseTarget(P, Arch))
    return Error::success();
  std::vector<std::string> Targets;
  for (const Module &Code : P.Modules)
    if (findGpuTarget(Code.Target) && !llvm::is_contained(Targets, Code.Target))
      Targets.push_back(Code.Target);
  return failure("the plan has code for {0}, but GPU {1} is {2}; compile it "
                 "with --arch={2}",
                 Targets.empty() ? "no GPU" : joinAsProse(Targets), Gpu, Arch);
}

static Error checkFit(const Plan &P, const Demand &Needs,
                      const Machine &Found) {
  for (unsigned Gpu : Needs.Used)
    if (Gpu >= Found.Gpus.size())
      return failure(
          "the plan needs GPU {0}, but the {1} finds {2}", Gpu,
          P.Target.Gpus[Gpu].Vendor == GpuVendor::Amd ? "HIP runtime"
                                                      : "CUDA driver",
          Found.Gpus.empty() ? "no GPU"
                             : "only " + std::to_string(Found.Gpus.size()));
  for (unsigned Gpu : Needs.RunningKernels)
    if (Error Failed = checkArchitecture(P, Gpu, Found.Gpus[Gpu].Arch))
      return Failed;
  for (unsigned Gpu : Needs.AddressedByCpus)
    if (!Found.Gpus[Gpu].IsHostAccessible)
      return failure("the plan has a CPU executor use the memory of GPU {0}, "
                     "which CPUs cannot address on this machine",
                     Gpu);
  return Error::success();
}

static Error suggestSimulating(Error Lack) {
  return failure("{0}\n'tbrun --simulate' checks the plan's data without GPUs",
                 toString(std::move(Lack)));
}

Expected<std::unique_ptr<GpuBackend>>
tb::openGpuBackend(const Plan &P, ArrayRef<size_t> Tests, const RunOptions &How,
                   const Simulation *Simulator) {
  Demand Needs;
  for (size_t Index : Tests)
    Needs.add(P.Source.Tests[Index], P.Schedules[Index], How.rank());
  assert(!Needs.Used.empty() && "no test uses a GPU");
  unsigned First = *Needs.Used.begin();
  if (!Simulator)
    askForHardwareQueues(Needs.Queues);

  Expected<std::unique_ptr<Driver>> Gpus =
      Simulator ? openStandIn(Simulator->libraryPath())
                : openVendorDriver(P.Target.Gpus[First].Vendor);
  if (!Gpus)
    return Simulator ? Gpus.takeError() : suggestSimulating(Gpus.takeError());
  Expected<Machine> Found = Simulator ? P.Target : discoverHost();
  if (!Found)
    return Found.takeError();
  if (Error Failed = describeAsPlanned(**Gpus, P.Target, *Found))
    return Failed;
  if (Error Failed = checkFit(P, Needs, *Found))
    return Simulator || !Found->Gpus.empty()
               ? std::move(Failed)
               : suggestSimulating(std::move(Failed));
  if (!Simulator)
    if (Error Failed = placeGpus(*Found))
      return Failed;
  return std::make_unique<GpuBackendImpl>(std::move(*Gpus), std::move(*Found),
                                          P, How, Simulator, First);
}

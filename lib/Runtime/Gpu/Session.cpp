//===- Session.cpp - The GPUs, for as long as a plan runs -----------------===//

#include "Runtime/Gpu/Session.h"
#include "Runtime/Wording.h"

#include <set>
#include <thread>

using namespace std::chrono_literals;
using namespace tb;
using namespace tb::gpu;

/// 90 for "sm_90"; nothing for a GPU that is not NVIDIA's.
static std::optional<unsigned> computeCapability(StringRef Arch) {
  unsigned Capability = 0;
  if (!Arch.consume_front("sm_") || Arch.getAsInteger(10, Capability))
    return std::nullopt;
  return Capability;
}

std::optional<StringRef> gpu::chooseTarget(const Plan &P, StringRef Arch) {
  std::optional<unsigned> Limit = computeCapability(Arch), Newest;
  std::optional<StringRef> Chosen;
  for (const Module &Code : P.Modules) {
    if (Code.Target == Arch)
      return Code.Target;
    std::optional<unsigned> Needed = computeCapability(Code.Target);
    if (Needed > Newest && Needed <= Limit) {
      Newest = Needed;
      Chosen = Code.Target;
    }
  }
  return Chosen;
}

Expected<void *> Session::findKernel(unsigned Gpu, KernelId Id) {
  StringRef Arch = Found.Gpus[Gpu].Arch;
  StringRef Target =
      Simulator ? SimulatorTarget : chooseTarget(P, Arch).value_or(Arch);
  const Module *Code = P.findModule(Id, Target);
  if (!Code)
    return failure("the plan has no '{0}' code for kernel '{1}' on GPU {2}",
                   Target, P.Kernels[Id].Name, Gpu);
  auto Loaded = Modules.find({Gpu, Code});
  if (Loaded == Modules.end()) {
    Expected<Handle> New = Gpus->loadModule(Gpu, Code->Code);
    if (!New)
      return New.takeError();
    Loaded = Modules.emplace(std::pair(Gpu, Code), std::move(*New)).first;
  }
  return Gpus->findKernel(Loaded->second, P.Kernels[Id].Name);
}

std::vector<std::string> Session::loadedTargets() const {
  std::set<std::string> Targets;
  for (auto [Gpu, Code] : llvm::make_first_range(Modules))
    Targets.insert(Code->Target);
  return {Targets.begin(), Targets.end()};
}

Expected<std::shared_ptr<Handle>> Session::enablePeer(unsigned From,
                                                      unsigned To) {
  std::weak_ptr<Handle> &Known = Peers[{From, To}];
  if (std::shared_ptr<Handle> Access = Known.lock())
    return Access;
  if (!Found.path(From, To))
    return failure("GPU {0} cannot reach the memory of GPU {1} on this machine",
                   From, To);
  auto Access = std::make_shared<Handle>();
  if (Error Failed = Gpus->enablePeer(From, To).moveInto(*Access))
    return Failed;
  Known = Access;
  return Access;
}

std::chrono::duration<double> Session::grace() const {
  return std::min<std::chrono::duration<double>>(How.Timeout, 4s);
}

Expected<bool> Session::await(function_ref<Expected<bool>()> IsDone,
                              std::chrono::duration<double> Limit) const {
  for (Clock::time_point Start = Clock::now();;) {
    // Read first, so that a thread that was descheduled still gets a last look.
    Clock::duration Waited = Clock::now() - Start;
    Expected<bool> Done = IsDone();
    if (!Done || *Done)
      return Done;
    if (Waited > Limit || (How.isInterrupted() && Waited > 1s))
      return false;
    if (Waited > 5ms)
      std::this_thread::sleep_for(200us);
  }
}

void Session::drain(function_ref<Expected<bool>()> IsIdle) {
  // A GPU that fails the question twice is lost, and runs nothing any more. The
  // error that led here is the one to report.
  for (int Attempt = 0; Attempt != 2 && !Gpus->isAbandoned(); ++Attempt) {
    std::optional<bool> Stopped = expectedToOptional(await(IsIdle, grace()));
    if (!Stopped)
      continue;
    if (!*Stopped)
      Gpus->abandon();
    return;
  }
}

void Session::fillOnHost(MutableArrayRef<uint8_t> Bytes, Filler Fill) const {
  if (Simulator)
    Simulator->reportAccess(Bytes.data(), Bytes.size(), TbSimWrite);
  Fill(Bytes);
}

void Session::inspectOnHost(ArrayRef<uint8_t> Bytes, Inspector Inspect) const {
  if (Simulator)
    Simulator->reportAccess(Bytes.data(), Bytes.size(), TbSimRead);
  Inspect(Bytes);
}

Error Session::prepareStaging(unsigned Gpu) {
  if (!Staging)
    if (Error Failed =
            Gpus->allocateStaging(Gpu, MaxLentBytes).moveInto(Staging))
      return Failed;
  Handle &Stream = StagingStreams[Gpu];
  return Stream ? Error::success() : Gpus->createStream(Gpu).moveInto(Stream);
}

Error Session::copyAndWait(unsigned Gpu, Copy Bytes) {
  const Handle &Stream = StagingStreams[Gpu];
  if (Error Failed = Gpus->copy(Stream, Bytes, Mover::Any))
    return Failed;
  auto IsIdle = [&] { return Gpus->isIdle(Stream); };
  Expected<bool> Done = await(IsIdle, How.Timeout);
  if (!Done) {
    drain(IsIdle);
    return Done.takeError();
  }
  if (*Done)
    return Error::success();
  Gpus->abandon();
  if (How.isInterrupted())
    return failure("interrupted in a copy between the host and GPU {0}", Gpu);
  return failure("a copy between the host and GPU {0} did not end within {1}",
                 Gpu, formatSeconds(How.Timeout.count()));
}

Error Session::fill(Memory Where, MutableArrayRef<uint8_t> Bytes, Filler Fill) {
  assert(Bytes.size() <= MaxLentBytes && "beyond the staging buffer");
  if (!info(Where.Kind).IsOnGpu) {
    fillOnHost(Bytes, Fill);
    return Error::success();
  }
  if (Error Failed = prepareStaging(Where.Index))
    return Failed;
  fillOnHost({Staging.get<uint8_t>(), Bytes.size()}, Fill);
  return copyAndWait(Where.Index, {Bytes.data(), Staging.get(), Bytes.size()});
}

Error Session::inspect(Memory Where, ArrayRef<uint8_t> Bytes,
                       Inspector Inspect) {
  assert(Bytes.size() <= MaxLentBytes && "beyond the staging buffer");
  if (info(Where.Kind).IsOnGpu) {
    if (Error Failed = prepareStaging(Where.Index))
      return Failed;
    if (Error Failed = copyAndWait(Where.Index,
                                   {Staging.get(), Bytes.data(), Bytes.size()}))
      return Failed;
    Bytes = {Staging.get<uint8_t>(), Bytes.size()};
  }
  inspectOnHost(Bytes, Inspect);
  return Error::success();
}

Error Session::write(Memory Where, void *Address, ArrayRef<uint8_t> Bytes) {
  for (size_t Done = 0; Done < Bytes.size(); Done += MaxLentBytes) {
    const ArrayRef From = Bytes.drop_front(Done).take_front(MaxLentBytes);
    const auto Copy = [&](MutableArrayRef<uint8_t> To) {
      llvm::copy(From, To.begin());
    };
    if (Error Failed = fill(
            Where, {static_cast<uint8_t *>(Address) + Done, From.size()}, Copy))
      return Failed;
  }
  return Error::success();
}

Error Session::read(Memory Where, const void *Address,
                    MutableArrayRef<uint8_t> Bytes) {
  for (size_t Done = 0; Done < Bytes.size(); Done += MaxLentBytes) {
    const MutableArrayRef To = Bytes.drop_front(Done).take_front(MaxLentBytes);
    const auto Copy = [&](ArrayRef<uint8_t> From) {
      llvm::copy(From, To.begin());
    };
    if (Error Failed = inspect(
            Where, {static_cast<const uint8_t *>(Address) + Done, To.size()},
            Copy))
      return Failed;
  }
  return Error::success();
}

Error Session::close() {
  Modules.clear();
  StagingStreams.clear();
  Staging = Handle();
  return Gpus->close();
}

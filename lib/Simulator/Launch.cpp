//===- Launch.cpp - Runs a kernel's blocks and lanes ----------------------===//

#include "Simulator/Launch.h"

#include "Machine/Wavefront.h"
#include "Simulator/SharedMemory.h"
#include "Simulator/StoreLog.h"

#include <numeric>

using namespace tb;
using namespace tb::sim;

namespace {

struct Block {
  unsigned Index = 0;
  std::vector<std::unique_ptr<Fiber>> Fibers;
  /// A lane that has not ended is running or in one of these.
  std::vector<unsigned> Runnable, Paused, AtBarrier;
  /// Or here, under its wave.
  std::map<unsigned, std::vector<unsigned>> AtWaveBarrier;
  unsigned BarrierLine = 0;
  SharedMemory Shared;
};

class Launch final : public Work {
public:
  Launch(LaunchRequest What, LaunchEnvironment &Env)
      : Request(std::move(What)), Env(Env),
        Device(Env.Target.Gpus[Request.Gpu]), Xccs(std::max(Device.Xccs, 1U)),
        FirstXcc(Env.Random.below(Xccs)), Unstarted(Request.Blocks) {
    std::iota(Unstarted.begin(), Unstarted.end(), 0);
  }

  Progress advance(const ActionRef &Doing, const VectorClock &Clock) override;

  // These run on a lane's fiber, and are described in KernelHooks.
  void accessGlobal(uintptr_t Address, unsigned Bytes, AccessKind Kind);
  void *accessShared(unsigned Offset, unsigned Bytes, AccessKind Kind);
  void barrier(unsigned Line);
  void waveBarrier();
  void pause();
  uint64_t wallClock() const;

private:
  Block startBlock();
  /// True once all lanes of the running block have ended.
  bool runLanes();
  void recordAccesses(const ActionRef &Doing, const VectorClock &Clock);
  Region *touchRegion(uintptr_t Address, unsigned Bytes);
  void noteFault(const Twine &Problem);

  LaunchRequest Request;
  LaunchEnvironment &Env;
  const Gpu &Device;
  /// Blocks are dealt to XCCs in turn, from wherever the last launch stopped.
  unsigned Xccs, FirstXcc;
  std::vector<unsigned> Unstarted;
  std::vector<Block> Spinning;
  Block Running;
  /// The regions that the running block has been found to reach.
  SmallVector<Region *, 8> Touched;
  StoreLog Stores;
  bool HasFaulted = false;
};

} // namespace

static Launch *Current;

static KernelHooks Hooks = {
    .AccessGlobal =
        [](unsigned long long Address, unsigned Bytes, AccessKind Kind) {
          Current->accessGlobal(Address, Bytes, Kind);
        },
    .AccessShared =
        [](unsigned Offset, unsigned Bytes, AccessKind Kind) {
          return Current->accessShared(Offset, Bytes, Kind);
        },
    .Barrier = [](unsigned Line) { Current->barrier(Line); },
    .Pause = [] { Current->pause(); },
    .WallClock = []() -> unsigned long long { return Current->wallClock(); },
    .WaveBarrier = [] { Current->waveBarrier(); }};

void Launch::noteFault(const Twine &Problem) {
  Env.Found.add("in block " + Twine(Running.Index) + " of " + Description +
                ", " + Problem);
  HasFaulted = true;
}

Region *Launch::touchRegion(uintptr_t Address, unsigned Bytes) {
  for (Region *Known : Touched)
    if (Known->holds(Address, Bytes))
      return Known;
  Expected<Region *> Reached =
      Env.Memory.reach({Accessor::Kind::Device, Request.Gpu}, Address, Bytes);
  if (Reached)
    return Touched.emplace_back(*Reached);
  noteFault("a lane touches " + toString(Reached.takeError()));
  return nullptr;
}

// A lane that has faulted is never resumed, so it must own nothing by then.

void Launch::accessGlobal(uintptr_t Address, unsigned Bytes, AccessKind Kind) {
  if (Region *In = touchRegion(Address, Bytes)) {
    uint64_t Offset = Address - In->Begin;
    if (Request.LogsStores && Kind != AccessKind::Read)
      Stores.add({Running.Index, Hooks.Lane / Hooks.WaveLanes, Hooks.Xcc}, *In,
                 Offset, Bytes);
    bool MustAlign = Hooks.NeedsAlignedAccess || Kind == AccessKind::Atomic;
    if (!MustAlign || Address % Bytes == 0)
      return In->Collectors[unsigned(Kind)].add(Offset, Bytes);
    noteFault(formatv("{0} are {1} at once, but are not aligned to {2}",
                      In->describe({Offset, Offset + Bytes}), participle(Kind),
                      Bytes));
  }
  Fiber::suspend();
}

void *Launch::accessShared(unsigned Offset, unsigned Bytes, AccessKind Kind) {
  void *Where = nullptr;
  if (Error Problem = Running.Shared.access(Hooks.Lane, Offset, Bytes, Kind)
                          .moveInto(Where))
    noteFault(toString(std::move(Problem)));
  if (HasFaulted)
    Fiber::suspend();
  return Where;
}

void Launch::barrier(unsigned Line) {
  if (!Running.AtBarrier.empty() && Running.BarrierLine != Line)
    noteFault("lanes wait at different barriers");
  Running.BarrierLine = Line;
  Running.AtBarrier.push_back(Hooks.Lane);
  Fiber::suspend();
}

void Launch::waveBarrier() {
  const unsigned Wave = Hooks.Lane / Hooks.WaveLanes;
  std::vector<unsigned> &Arrived = Running.AtWaveBarrier[Wave];
  Arrived.push_back(Hooks.Lane);
  if (Arrived.size() == Hooks.WaveLanes) {
    llvm::append_range(Running.Runnable, Arrived);
    Running.AtWaveBarrier.erase(Wave);
  }
  Fiber::suspend();
}

void Launch::pause() {
  Running.Paused.push_back(Hooks.Lane);
  Fiber::suspend();
}

uint64_t Launch::wallClock() const {
  // Real time, so that a spin gives up when the host expects. Each GPU's clock
  // starts elsewhere, so that comparing two gives nonsense, as on hardware.
  std::chrono::nanoseconds Now =
      std::chrono::steady_clock::now().time_since_epoch();
  return Now.count() / (std::nano::den / ticksPerSecond(Device.Vendor)) +
         (uint64_t(Request.Gpu) << 48);
}

Block Launch::startBlock() {
  Block New{.Index = Env.Random.draw(Unstarted)};
  for (unsigned Lane = 0; Lane != Request.Lanes; ++Lane) {
    New.Fibers.push_back(Env.Fibers.take());
    New.Fibers.back()->restart(Request.Entry.Body, Request.Argument);
    New.Runnable.push_back(Lane);
  }
  return New;
}

bool Launch::runLanes() {
  while (true) {
    while (!Running.Runnable.empty() && !HasFaulted) {
      Hooks.Lane = Env.Random.draw(Running.Runnable);
      Running.Fibers[Hooks.Lane]->resume();
    }
    if (HasFaulted)
      return true;
    if (!Running.Paused.empty()) {
      std::swap(Running.Runnable, Running.Paused);
      return false;
    }
    if (!Running.AtWaveBarrier.empty())
      noteFault(formatv("only some lanes of wave {0} reach its barrier",
                        Running.AtWaveBarrier.begin()->first));
    if (Running.AtBarrier.empty())
      return true;
    if (Running.AtBarrier.size() != Request.Lanes)
      noteFault(formatv("only {0} of {1} lanes reach a barrier",
                        Running.AtBarrier.size(), Request.Lanes));
    std::swap(Running.Runnable, Running.AtBarrier);
    Running.Shared.passBarrier();
  }
}

void Launch::recordAccesses(const ActionRef &Doing, const VectorClock &Clock) {
  for (Region *In : Touched)
    for (AccessKind Kind :
         {AccessKind::Read, AccessKind::Atomic, AccessKind::Write})
      Env.Memory.record(*In, In->Collectors[unsigned(Kind)].take(),
                        {Doing, Running.Index, Kind}, Clock);
  Touched.clear();
}

Progress Launch::advance(const ActionRef &Doing, const VectorClock &Clock) {
  bool StartsBlock =
      Env.Random.below(Unstarted.size() + Spinning.size()) < Unstarted.size();
  Running = StartsBlock ? startBlock() : Env.Random.draw(Spinning);

  Current = this;
  Hooks.Block = Running.Index;
  Hooks.Xcc = (FirstXcc + Running.Index) % Xccs;
  Hooks.NeedsAlignedAccess = Device.Vendor == GpuVendor::Nvidia;
  Hooks.WaveLanes = wavefrontOf(Device);
  bool HasEnded = runLanes();
  recordAccesses(Doing, Clock);

  if (!HasEnded) {
    Spinning.push_back(std::move(Running));
    return Progress::Spinning;
  }
  for (auto &Used : Running.Fibers)
    Env.Fibers.giveBack(std::move(Used));
  bool IsLast = Unstarted.empty() && Spinning.empty();
  if (IsLast && Request.LogsStores) {
    llvm::errs() << formatv("simulator: {0} has {1} blocks of {2} lanes\n",
                            Description, Request.Blocks, Request.Lanes);
    Stores.print(llvm::errs());
  }
  return IsLast || HasFaulted ? Progress::Done : Progress::Advanced;
}

uint64_t sim::ticksPerSecond(GpuVendor Vendor) {
  return Vendor == GpuVendor::Amd ? 100'000'000 : 1'000'000'000;
}

KernelHooks &sim::kernelHooks() { return Hooks; }

std::unique_ptr<Work> sim::makeLaunch(LaunchRequest Request,
                                      LaunchEnvironment &Environment) {
  return std::make_unique<Launch>(std::move(Request), Environment);
}

//===- Simulation.cpp - Puts a run under the simulator's eyes -------------===//

#include "Runtime/Engine/Simulation.h"

#include "Machine/MachineFile.h"
#include "Runtime/Engine/QueueAgents.h"
#include "Runtime/Plugin.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <dlfcn.h>

using namespace tb;

namespace {

class WatchedAllocation final : public Allocation {
public:
  WatchedAllocation(std::unique_ptr<Allocation> Real, Memory Where,
                    uint64_t Bytes, Simulation &Sim)
      : Inner(std::move(Real)), Where(Where), Sim(Sim) {
    Sim.control().Declare(address(), Bytes,
                          ("an allocation in " + Where.str()).c_str(),
                          expectedGpu(Where));
  }
  ~WatchedAllocation() override { Sim.control().Forget(address()); }

  void *address() const override { return Inner->address(); }
  std::string describe() const override { return Inner->describe(); }
  bool preferReadingInPlace() override { return Inner->preferReadingInPlace(); }
  Error fill(uint64_t Offset, size_t Size, Filler Fill) override {
    report(Offset, Size, TbSimWrite);
    return Sim.explain(Inner->fill(Offset, Size, Fill));
  }
  Error inspect(uint64_t Offset, size_t Size, Inspector Inspect) override {
    report(Offset, Size, TbSimRead);
    return Sim.explain(Inner->inspect(Offset, Size, Inspect));
  }

private:
  /// A GPU's memory is reached by copies, which the simulator sees.
  void report(uint64_t Offset, uint64_t Bytes, TbSimAccessKind Kind) const {
    if (!info(Where.Kind).IsOnGpu)
      Sim.reportAccess(static_cast<char *>(address()) + Offset, Bytes, Kind);
  }

  std::unique_ptr<Allocation> Inner;
  Memory Where;
  Simulation &Sim;
};

class WatchedQueues final : public QueueSet {
public:
  WatchedQueues(std::shared_ptr<QueueAgents> Agents,
                std::unique_ptr<QueueSet> Real, Simulation &Sim)
      : Agents(std::move(Agents)), Inner(std::move(Real)), Sim(Sim) {}

  Error arm() override {
    Error Failed = Inner->arm();
    Agents->startRun();
    return Sim.explain(std::move(Failed));
  }
  /// A race does not stop the run, so that all of them are reported.
  Expected<bool> advance() override {
    Expected<bool> IsComplete = Inner->advance();
    Agents->actAsHost();
    return IsComplete ? std::move(IsComplete)
                      : Sim.explain(IsComplete.takeError());
  }
  Error collect() override {
    Agents->endRun();
    return Sim.explain(Inner->collect());
  }
  std::vector<std::string> describeUnfinished() const override {
    return Inner->describeUnfinished();
  }

private:
  /// First, so that it outlives the threads that call it.
  std::shared_ptr<QueueAgents> Agents;
  std::unique_ptr<QueueSet> Inner;
  Simulation &Sim;
};

class WatchedBackend final : public Backend {
public:
  WatchedBackend(Backend &Inner, Simulation &Sim) : Inner(Inner), Sim(Sim) {}

  std::vector<std::string> targets() const override { return Inner.targets(); }

  Expected<std::unique_ptr<Allocation>> allocate(Memory Where,
                                                 uint64_t Bytes) override {
    auto Real = Inner.allocate(Where, Bytes);
    if (!Real)
      return Sim.explain(Real.takeError());
    return std::make_unique<WatchedAllocation>(std::move(*Real), Where, Bytes,
                                               Sim);
  }

  Expected<std::unique_ptr<QueueSet>> prepare(TestRun &Run) override {
    std::shared_ptr<QueueAgents> Agents = Sim.agentsOf(Run);
    auto Real = Inner.prepare(Run);
    if (!Real)
      return Sim.explain(Real.takeError());
    return std::make_unique<WatchedQueues>(std::move(Agents), std::move(*Real),
                                           Sim);
  }

private:
  Backend &Inner;
  Simulation &Sim;
};

} // namespace

static std::string locate(StringRef Library) {
  if (Library.empty())
    Library = std::getenv("TB_SIMULATOR_LIBRARY");
  if (Library.empty())
    Library = "libtbsim.so";
  return locateLibrary(Library);
}

Expected<std::unique_ptr<Simulation>>
Simulation::start(const Machine &Target, StringRef Options, StringRef Library) {
  std::string Path = locate(Library);
  if (!llvm::sys::fs::exists(Path))
    return failure(
        "cannot simulate without '{0}'; it is built only where the HIP and HSA "
        "headers "
        "are installed (Debian's libamdhip64-dev and libhsa-runtime-dev)",
        Path);
  // It is linked to stay loaded, so there is nothing to close.
  void *Loaded = dlopen(Path.c_str(), RTLD_NOW);
  if (!Loaded)
    return failure("cannot load the simulator: {0}", dlerror());
  auto *GetControl =
      reinterpret_cast<decltype(tbSimControl) *>(dlsym(Loaded, "tbSimControl"));
  if (!GetControl)
    return failure("'{0}' is not a simulator", Path);

  const TbSimControl &Control = *GetControl();
  if (const char *Problem = Control.Configure(machineToJson(Target).c_str(),
                                              Options.str().c_str()))
    return failure("cannot set up the simulator: {0}", Problem);
  return std::make_unique<Simulation>(std::move(Path), Control);
}

Backend &Simulation::watch(Backend &Inner) {
  std::unique_ptr<Backend> &Outer = Watched[&Inner];
  if (!Outer)
    Outer = std::make_unique<WatchedBackend>(Inner, *this);
  return *Outer;
}

Error Simulation::takeFindings() const {
  std::vector<std::string> Lines;
  while (const char *Finding = Control.TakeFinding())
    Lines.push_back(std::string("simulator: ") + Finding);
  return Lines.empty() ? Error::success()
                       : failure("{0}", llvm::join(Lines, "\n"));
}

std::shared_ptr<QueueAgents> Simulation::agentsOf(TestRun &Run) {
  std::shared_ptr<QueueAgents> Agents = LatestAgents.lock();
  if (!Agents || !Agents->observes(Run))
    LatestAgents = Agents = std::make_shared<QueueAgents>(Run, Control);
  return Agents;
}

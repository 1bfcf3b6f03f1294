//===- Runner.cpp - Runs a plan's tests -----------------------------------===//

#include "Runtime/Runner.h"

#include "Machine/Hwloc.h"
#include "Runtime/Cpu/CpuBackend.h"
#include "Runtime/Engine/Fit.h"
#include "Runtime/Engine/Simulation.h"
#include "Runtime/Gpu/GpuBackend.h"
#include "Runtime/Nic/NicBackend.h"
#include "Runtime/Nic/Staging.h"
#include "Runtime/Phases/TestRunner.h"
#include "Runtime/Ranks/Neighbours.h"
#include "Runtime/Ranks/Pooling.h"
#include "Runtime/Ranks/Roster.h"

#include "llvm/Support/Regex.h"

using namespace tb;

namespace {

class PlanRunner {
public:
  PlanRunner(const Plan &P, const RunOptions &How, Listener &Audience,
             Results &Out)
      : P(P), How(How), Audience(Audience), Out(Out), Ranks(How.cluster()) {}

  Error run();

private:
  Error setUp();
  Error meetRanks();
  Error chooseTests();
  Error findMachine();
  Error openBackends();
  Error openNics();
  Error runJobs();
  Error tearDown(Error Stopped);
  /// False if no further test may run.
  bool runJob(const Job &Which, Progress Where);

  /// A test that awaited an interrupt may have got it on another rank.
  bool wasInterrupted() const {
    return How.isAskedToStop() || *How.AwaitsInterrupt;
  }
  /// Under simulation, adds its findings to \p Outcome.
  Error explain(Error Outcome) const {
    return Sim ? Sim->explain(std::move(Outcome)) : std::move(Outcome);
  }
  Backend &watched(Backend &Real) { return Sim ? Sim->watch(Real) : Real; }
  auto chosenTests() const {
    return llvm::map_range(Chosen, [this](size_t Index) -> const Test & {
      return P.Source.Tests[Index];
    });
  }

  const Plan &P;
  const RunOptions &How;
  Listener &Audience;
  Results &Out;
  Cluster &Ranks;

  std::optional<Roster> Members;
  std::vector<size_t> Chosen;
  Machine Here;
  std::unique_ptr<Simulation> Sim;
  std::unique_ptr<CpuBackend> Cpu;
  std::unique_ptr<GpuBackend> Gpu;
  NicBackend Nics;
  std::unique_ptr<Backend> Neighbours = makeNeighbourBackend();
};

} // namespace

void Listener::pauses(StringRef Prompt) { llvm::errs() << Prompt << '\n'; }

Error PlanRunner::run() {
  if (Error E = Ranks.settle("the end of its set-up", setUp()))
    return E;
  return Ranks.settle("the end of the plan", tearDown(runJobs()));
}

Error PlanRunner::setUp() {
  for (auto Stage : {&PlanRunner::meetRanks, &PlanRunner::chooseTests,
                     &PlanRunner::findMachine, &PlanRunner::openBackends,
                     &PlanRunner::openNics})
    if (Error E = (this->*Stage)())
      return E;
  Out.Around.Devices = Gpu ? Gpu->machine() : Here;
  if (Gpu)
    Out.Around.GpuRuntime = Gpu->runtimeName();
  Equipment Own{.Nics = Nics.interfaces()};
  if (Gpu)
    for (const tb::Gpu &Device : Gpu->machine().Gpus)
      Own.GpuAddresses.push_back(Device.PciAddress);
  return Members->declare(Own);
}

Error PlanRunner::tearDown(Error Stopped) {
  Out.Targets = Cpu->targets();
  if (Gpu) {
    llvm::append_range(Out.Targets, Gpu->targets());
    Stopped = joinErrors(std::move(Stopped), explain(Gpu->close()));
  }
  if (Stopped || Ranks.isAbandoned())
    return Stopped;
  return poolTexts(Ranks, "the end of the plan", Out.Targets);
}

Error PlanRunner::meetRanks() {
  return Roster::assemble(P, How).moveInto(Members);
}

Error PlanRunner::openNics() {
  return Nics.open(P, Chosen, How, Members->isOneHost());
}

Error PlanRunner::chooseTests() {
  const llvm::Regex Pattern(How.TestPattern.empty() ? ".*" : How.TestPattern);
  if (std::string Flaw; !Pattern.isValid(Flaw))
    return failure("'{0}' is not a regular expression: {1}", How.TestPattern,
                   Flaw);
  for (const auto &[Index, T] : llvm::enumerate(P.Source.Tests))
    if (Pattern.match(T.Name))
      Chosen.push_back(Index);
  if (P.Source.Tests.empty())
    return failure("the plan has no test");
  if (Chosen.empty())
    return failure("no test's name matches '{0}'; the first is named '{1}'",
                   How.TestPattern, P.Source.Tests.front().Name);
  return Error::success();
}

Error PlanRunner::findMachine() {
  if (Error E =
          (How.Simulate ? discoverNodes() : discoverHost()).moveInto(Here))
    return E;
  Members->stagger(Here);
  Cpu = std::make_unique<CpuBackend>(Here, Here.Nodes.size() == 1);
  if (How.Simulate)
    if (Error E = standIn(P.Target, Here).moveInto(Here))
      return E;
  for (const Test &T : chosenTests())
    if (Error E = checkFit(P, T, Ranks.rank(), Here))
      return E;
  return Error::success();
}

static bool usesCpus(const Test &T) {
  return llvm::any_of(T.Statements, [](const Statement &S) {
    return llvm::any_of(S.executors(),
                        [](const Sharer &By) { return By.On.isCpu(); });
  });
}

Error PlanRunner::openBackends() {
  if (llvm::any_of(chosenTests(), usesCpus))
    if (Error E = Cpu->loadKernels(P, How.CpuLevel))
      return E;
  // Even without a GPU, since it looks for races between CPU queues too.
  if (How.Simulate)
    if (Error E =
            Simulation::start(P.Target, "seed=" + std::to_string(How.Seed))
                .moveInto(Sim))
      return E;
  if (llvm::none_of(chosenTests(),
                    [&](const Test &T) { return usesGpus(T, Ranks.rank()); }))
    return Error::success();
  return explain(openGpuBackend(P, Chosen, How, Sim.get()).moveInto(Gpu));
}

Error PlanRunner::runJobs() {
  std::vector<Job> Jobs;
  for (size_t Index : Chosen) {
    if (How.Sizes.empty() ||
        llvm::none_of(P.Source.Tests[Index].Statements,
                      [](const Statement &S) { return S.IsResizable; }))
      Jobs.push_back({Index, std::nullopt});
    else
      for (uint64_t Size : How.Sizes)
        Jobs.push_back({Index, Size});
  }

  for (const auto &[Index, Which] : llvm::enumerate(Jobs)) {
    const StringRef Name = P.Source.Tests[Which.TestIndex].Name;
    const bool MayGoOn =
        !wasInterrupted() && runJob(Which, {Name, Index, Jobs.size()});
    if (const size_t Left = Jobs.size() - Out.Tests.size(); !MayGoOn && Left)
      return failure("{0}; {1} of {2} tests did not run",
                     wasInterrupted()   ? "interrupted"
                     : Ranks.size() > 1 ? "the job was abandoned"
                                        : "stopped after a timeout",
                     Left, Jobs.size());
  }
  Out.LastEchoes = P.Source.LastEchoes;
  return Error::success();
}

bool PlanRunner::runJob(const Job &Which, Progress Where) {
  const Test &T = P.Source.Tests[Which.TestIndex];
  TestResult &Result = Out.Tests.emplace_back();
  if (!Which.Size || Which.Size == How.Sizes.front())
    Result.Echoes = T.Echoes;

  auto Report = [&](Phase Doing, uint64_t Done, uint64_t Total) {
    Audience.progressed(
        {Where.TestName, Where.TestIndex, Where.TestCount, Doing, Done, Total});
  };
  const Platform On{.Here = Here,
                    .Cpu = watched(*Cpu),
                    .Gpu = usesGpus(T, Ranks.rank()) ? &watched(*Gpu) : nullptr,
                    .Nic = usesNics(T) ? &watched(Nics) : nullptr,
                    .Neighbours =
                        Ranks.size() > 1 ? &watched(*Neighbours) : nullptr,
                    .Members = &*Members,
                    .Audience = &Audience};
  Error E = runTest(P, Which, How, On, Report, Result);
  const bool WasAbandoned = E.isA<AbandonedRun>();
  E = joinErrors(
      Ranks.settle("the release of its memory", explain(Error::success())),
      std::move(E));
  if (E)
    addFault(Result, Fault::CouldNotRun, toString(std::move(E)));
  Audience.review(Result);
  Audience.finished(Result);
  return !WasAbandoned && !Ranks.isAbandoned();
}

Results tb::runPlan(const Plan &P, const RunOptions &How, Listener &Audience) {
  Results Out{.IsSimulated = How.Simulate,
              .Host = hostName(),
              .Ranks = How.cluster().size(),
              .Around = findCircumstances()};
  *How.AwaitsInterrupt = false;
  std::optional<Plan> Staged;
  if (How.StagesThroughHost)
    stageThroughHost(Staged.emplace(P));
  if (Error E = PlanRunner(Staged ? *Staged : P, How, Audience, Out).run())
    Out.Failure = toString(std::move(E));
  return Out;
}

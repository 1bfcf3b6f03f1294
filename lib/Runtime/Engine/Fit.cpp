//===- Fit.cpp - Whether a plan can run on this host ----------------------===//

#include "Runtime/Engine/Fit.h"

#include "Reference/Slice.h"

using namespace tb;

bool tb::usesGpus(const Test &T, unsigned Rank) {
  return llvm::any_of(T.Statements,
                      [&](const Statement &S) {
                        return S.On.Rank == Rank &&
                               llvm::any_of(S.executors(),
                                            [](const Sharer &By) {
                                              return By.On.isGpu();
                                            });
                      }) ||
         llvm::any_of(T.Buffers, [&](const Buffer &B) {
           return isHeldBy(B, Rank) && info(B.Where->Kind).IsOnGpu;
         });
}

Expected<Machine> tb::standIn(const Machine &Target, const Machine &Host) {
  std::vector<NumaNode> Usable;
  llvm::copy_if(Host.Nodes, std::back_inserter(Usable), [](const NumaNode &N) {
    return !N.Cpus.empty() && N.MemoryBytes != 0;
  });
  if (Usable.empty())
    return failure("cannot simulate: no NUMA node here has both cores and "
                   "memory");
  Machine Copy = Target;
  for (auto [Index, Node] : llvm::enumerate(Copy.Nodes))
    Node = Usable[Index % Usable.size()];
  for (Gpu &G : Copy.Gpus)
    G.Numa = G.Numa.value_or(0);
  return Copy;
}

static Error lacks(const Twine &User, StringRef Device, unsigned Index,
                   size_t Count) {
  const std::string Present =
      Count == 0   ? "none"
      : Count == 1 ? formatv("only {0} 0", Device).str()
                   : formatv("{0}s 0 to {1}", Device, Count - 1).str();
  return failure("{0} needs {1} {2}, and this machine has {3}", User, Device,
                 Index, Present);
}

Expected<const NumaNode *> tb::findNode(const Machine &Here, Memory Where) {
  const std::string User = "memory " + Where.str();
  std::optional<unsigned> Index = Where.Index;
  if (info(Where.Kind).IndexedBy == DeviceClass::Gpu) {
    if (Where.Index >= Here.Gpus.size())
      return lacks(User, "GPU", Where.Index, Here.Gpus.size());
    Index = Here.Nodes.size() == 1 ? 0 : Here.numaOf(Where);
    if (!Index)
      return failure("{0} needs the NUMA node nearest to GPU {1}, which this "
                     "machine does not tell",
                     User, Where.Index);
  }
  if (*Index >= Here.Nodes.size())
    return lacks(User, "NUMA node", *Index, Here.Nodes.size());
  if (Here.Nodes[*Index].MemoryBytes == 0)
    return failure("{0} needs NUMA node {1}, which has no memory here", User,
                   *Index);
  return &Here.Nodes[*Index];
}

static Error checkCpuExecutor(const Machine &Here, const Executor &On) {
  const std::string User = "executor " + On.str();
  if (On.Index >= Here.Nodes.size())
    return lacks(User, "NUMA node", On.Index, Here.Nodes.size());
  if (Here.Nodes[On.Index].Cpus.empty())
    return failure("{0} needs NUMA node {1}, which has no core that this "
                   "process may use",
                   User, On.Index);
  return Error::success();
}

Error tb::checkFit(const Plan &P, const Test &T, unsigned Rank,
                   const Machine &Here) {
  auto Misfit = [&](const Origin &Where, Error Why) {
    return failure("{0}: the plan does not fit this machine: {1}",
                   P.Source.place(Where), toString(std::move(Why)));
  };
  for (const Statement &S : T.Statements)
    for (const Sharer &By : S.executors())
      if (By.On.Rank == Rank && By.On.isCpu())
        if (Error E = checkCpuExecutor(Here, By.On))
          return Misfit(S.Written, std::move(E));
  for (const Buffer &B : T.Buffers) {
    if (!isHeldBy(B, Rank) || info(B.Where->Kind).IsOnGpu)
      continue;
    // The runtime's GPUs, not the topology's, say where such memory lies.
    if (info(B.Where->Kind).IndexedBy == DeviceClass::Gpu && usesGpus(T, Rank))
      continue;
    if (Error E = findNode(Here, *B.Where).takeError())
      return Misfit(B.Declared, std::move(E));
  }
  return Error::success();
}

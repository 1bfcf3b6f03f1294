//===- Scheduler.cpp - Deals the nodes of a graph out to queues -----------===//

#include "Lower/Scheduler.h"

#include <deque>
#include <map>

using namespace tb;

/// Independent statements on one executor share queues beyond this many, or on
/// a CPU beyond its cores. More would only take turns in the hardware.
static constexpr unsigned QueuesPerExecutor = 8;

namespace {

struct CommandId {
  QueueId Queue;
  uint32_t Index;
  auto operator<=>(const CommandId &) const = default;
};

/// Nodes may share a queue if they agree in this.
struct QueueKey {
  Executor On;
  /// A CPU queue is one team of threads.
  uint32_t Threads;
  /// On a CPU, each tile has a team for its kernel and one for relaying.
  std::optional<TileId> Tile;
  bool Relays;
  std::optional<Lane> Seat;
  auto operator<=>(const QueueKey &) const = default;
};

/// GPU kernels share a launch if they agree in this.
struct LaunchKey {
  Executor On;
  uint32_t Block;
  SubexecKind Subexec;
  bool PicksXcc;
  bool IsPingPong;
  std::optional<VariantId> Code;
  std::vector<CommandId> After;
  auto operator<=>(const LaunchKey &) const = default;
};

/// The commands that a node follows, each with its Wait::Lead.
using Predecessors = std::map<CommandId, std::optional<int64_t>>;

class Scheduler {
public:
  Scheduler(const Graph &G, const Machine &Target) : G(G), Target(Target) {}

  void add(const Node &N);
  Schedule finish(VariantSet &Variants);

private:
  struct QueueState {
    QueueKey Key;
    /// The nodes of each command.
    std::vector<SmallVector<const Node *, 1>> Nodes;
    /// For other queues, how many of their commands this one has waited for.
    std::map<QueueId, uint32_t> Awaited;
  };

  Predecessors predecessorsOf(const Node &N) const;
  unsigned mostQueues(const QueueKey &Key) const;
  QueueId chooseQueue(const Node &N, const Predecessors &After);
  QueueId openQueue(const QueueKey &Key);
  CommandId appendCommand(const Node &N, const Predecessors &After);

  const Graph &G;
  const Machine &Target;
  Schedule Result;
  std::vector<QueueState> States;
  std::vector<CommandId> CommandOfNode;
  std::map<LaunchKey, CommandId> Launches;
  /// The queues that statements may share, next in turn first.
  std::map<QueueKey, std::deque<QueueId>> Shared;
};

} // namespace

Predecessors Scheduler::predecessorsOf(const Node &N) const {
  // A node that gives a lead has a command of its own.
  Predecessors After;
  for (const Dependency &D : N.After)
    After[CommandOfNode[D.On]] = D.Lead;
  return After;
}

QueueId Scheduler::openQueue(const QueueKey &Key) {
  Result.Queues.push_back({Key.On, {}});
  States.push_back({Key, {}, {}});
  return States.size() - 1;
}

unsigned Scheduler::mostQueues(const QueueKey &Key) const {
  if (Key.Tile || Key.Seat)
    return 1;
  if (!Key.On.isCpu())
    return QueuesPerExecutor;
  return std::max(QueuesPerExecutor,
                  Target.Nodes[Key.On.Index].Cores / std::max(Key.Threads, 1U));
}

/// Whether its queue has both launches and copies.
static bool isMixed(const QueueKey &Key) {
  return Key.On.isGpu() && Key.Seat &&
         Key.Seat->Does == Lane::Kind::WholeChunks;
}

static QueueKey keyOf(const Node &N, const Statement &S) {
  if (N.On.isCpu())
    return {N.On, N.Work.Subexecs, S.Tile, S.Form == Statement::Kind::Hop,
            N.Seat};
  QueueKey Key{.On = N.On, .Seat = N.Seat};
  if (isMixed(Key))
    Key.On.Kind = ExecutorKind::Kernel;
  return Key;
}

QueueId Scheduler::chooseQueue(const Node &N, const Predecessors &After) {
  const Statement &S = G.statementOf(N);
  const QueueKey Key = keyOf(N, S);
  // All transfers of a test start together, however many they are.
  if (S.Form == Statement::Kind::Transfer || S.isPingPong())
    return openQueue(Key);

  for (const auto &[Earlier, Lead] : llvm::reverse(After)) {
    const QueueState &Theirs = States[Earlier.Queue];
    const bool CouldOverlap = Lead && N.Pieces > 1;
    if (Theirs.Key == Key && Earlier.Index + 1 == Theirs.Nodes.size() &&
        !CouldOverlap)
      return Earlier.Queue;
  }

  std::deque<QueueId> &InTurn = Shared[Key];
  if (InTurn.size() < mostQueues(Key)) {
    InTurn.push_back(openQueue(Key));
  } else {
    InTurn.push_back(InTurn.front());
    InTurn.pop_front();
  }
  return InTurn.back();
}

/// DMA engines do not read through a GPU's caches, so only two kernels of one
/// GPU can do with less than the whole system.
static Scope scopeBetween(const QueueKey &Earlier, const QueueKey &Later) {
  return Earlier.On == Later.On && Later.On.Kind == ExecutorKind::Kernel &&
                 !isMixed(Earlier) && !isMixed(Later)
             ? Scope::Device
             : Scope::System;
}

CommandId Scheduler::appendCommand(const Node &N, const Predecessors &After) {
  const QueueId Id = chooseQueue(N, After);
  Command Added{.Pieces = N.Pieces};
  // Latest first, because a wait for a whole command covers those before it.
  for (const auto &[Earlier, Lead] : llvm::reverse(After)) {
    uint32_t &Covered = States[Id].Awaited[Earlier.Queue];
    if (Earlier.Queue == Id || Earlier.Index < Covered)
      continue;
    const std::optional<int64_t> UsefulLead =
        N.Pieces > 1 || N.Work.Part ? Lead : std::nullopt;
    Added.Waits.push_back(
        {Earlier.Queue, Earlier.Index, UsefulLead,
         scopeBetween(States[Earlier.Queue].Key, States[Id].Key)});
    if (!UsefulLead)
      Covered = Earlier.Index + 1;
  }
  std::reverse(Added.Waits.begin(), Added.Waits.end());
  Result.Queues[Id].Commands.push_back(std::move(Added));
  States[Id].Nodes.emplace_back();
  return {Id, uint32_t(States[Id].Nodes.size() - 1)};
}

/// The halves of pingpongs always do, or one might queue behind its partner.
static bool mayShareLaunch(const Node &N, const Statement &S) {
  return N.On.Kind == ExecutorKind::Kernel && N.Pieces == 1 && !N.Seat &&
         !N.Shape.standsAlone() &&
         (S.isPingPong() || S.Settings.get(Option::SingleStream));
}

void Scheduler::add(const Node &N) {
  const Predecessors After = predecessorsOf(N);
  CommandId Joined{};
  if (mayShareLaunch(N, G.statementOf(N))) {
    const auto Commands = llvm::make_first_range(After);
    const auto [Launch, IsNew] =
        Launches.try_emplace({N.On,
                              N.Block,
                              N.Shape.Lanes.Subexec,
                              N.Work.SubIndex.has_value(),
                              N.Shape.isPingPong(),
                              N.Code,
                              {Commands.begin(), Commands.end()}});
    if (IsNew)
      Launch->second = appendCommand(N, After);
    Joined = Launch->second;
  } else {
    Joined = appendCommand(N, After);
  }
  States[Joined.Queue].Nodes[Joined.Index].push_back(&N);
  CommandOfNode.push_back(Joined);
}

Schedule Scheduler::finish(VariantSet &Variants) {
  for (const auto &[Q, State] : llvm::zip(Result.Queues, States))
    for (const auto &[C, Nodes] : llvm::zip(Q.Commands, State.Nodes)) {
      if (info(Nodes.front()->On.Kind).Computes)
        C.Kernel = Variants.kernelFor(Nodes);
      for (const Node *N : Nodes) {
        C.Operations.push_back(N->Work);
        if (C.Kernel)
          C.Operations.back().StepIndex =
              Variants.stepIndex(*C.Kernel, N->Shape);
      }
    }
  return std::move(Result);
}

Schedule tb::scheduleGraph(const Graph &G, const Machine &Target,
                           VariantSet &Variants) {
  Scheduler Dealer(G, Target);
  for (const Node &N : G.Nodes)
    Dealer.add(N);
  return Dealer.finish(Variants);
}

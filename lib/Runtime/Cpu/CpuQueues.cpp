//===- CpuQueues.cpp - Runs the CPU queues of one test --------------------===//
//
// Threads live as long as the test. Between runs they may park; arm() wakes
// them all and sees them ready, so that no run is charged for a wake-up.
//
//===----------------------------------------------------------------------===//

#include "Runtime/Cpu/CpuQueues.h"

#include "Runtime/Cpu/LoopHints.h"
#include "Runtime/Cpu/Pinning.h"
#include "Runtime/Cpu/Team.h"

#include <deque>
#include <map>

using namespace tb;
using namespace std::chrono_literals;

namespace {

/// What the executor of one node is asked to do.
struct NodeLoad {
  size_t Threads = 0;
  /// Read or written, each once.
  uint64_t Bytes = 0;
};

class CpuQueues final : public QueueSet {
public:
  CpuQueues(TestRun &Run, const Machine &Here, const CpuKernels &Kernels);
  ~CpuQueues() override;

  Error startThreads();

  Error arm() override;
  Expected<bool> advance() override;
  Error collect() override { return Error::success(); }
  std::vector<std::string> describeUnfinished() const override;

private:
  static constexpr uint64_t Dismissed = UINT64_MAX;

  const Queue &queueOf(const Team &T) const {
    return Run.schedule().Queues[T.queue()];
  }
  void work(Team &Mine, unsigned Member);

  /// The run that threads should get ready for, how often one has done so, and
  /// the run that may start. Runs count from 1.
  Counter Armed, Ready, Started;

  TestRun &Run;
  const Machine &Here;
  const bool CallerLeads;
  Clock::duration Spin{};
  uint64_t Runs = 0;
  bool IsStarted = false;
  std::deque<Team> Teams;
  CallerPin Caller;
  std::deque<PinnedThread> Threads;
};

} // namespace

static bool isOnCpu(const Queue &Q) { return Q.On.isCpu(); }

static std::vector<NodeLoad> findLoads(const TestRun &Run, size_t Nodes) {
  std::vector<NodeLoad> Loads(Nodes);
  std::map<std::pair<unsigned, BufferId>, int64_t> Elements;
  for (const Queue &Q :
       llvm::make_filter_range(Run.schedule().Queues, isOnCpu)) {
    Loads[Q.On.Index].Threads += teamSize(Q);
    for (const Command &C : Q.Commands)
      for (const Operation &Op : C.Operations)
        for (const View &V :
             llvm::concat<const View>(Op.Sources, Op.Destinations))
          Elements[{Q.On.Index, V.Buffer}] +=
              Op.footprint(V, Run.test()).length();
  }
  for (const auto &[Key, Count] : Elements) {
    const Buffer &B = Run.test().Buffers[Key.second];
    Loads[Key.first].Bytes += std::min(Count, B.length()) * info(B.Type).Bytes;
  }
  return Loads;
}

/// Spinning pays only while every thread, the engine's too, has a CPU to
/// itself; otherwise it keeps the awaited thread from running.
static bool hasCpuForEach(ArrayRef<NodeLoad> Loads, const Machine &Here,
                          bool CallerLeads) {
  size_t Spare = 0;
  for (const auto &[Node, Load] : llvm::zip_equal(Here.Nodes, Loads)) {
    if (Load.Threads > Node.Cpus.size())
      return false;
    Spare += Node.Cpus.size() - Load.Threads;
  }
  return CallerLeads || Spare != 0;
}

/// Whether \p Load is more than the caches keep from one run to the next, which
/// is about half their size. A store through them then only costs an extra
/// read.
static bool outgrowsCaches(const NodeLoad &Load, const NumaNode &Node) {
  // On a chiplet CPU, a few threads reach only a few of the node's caches.
  constexpr uint64_t OneCacheBytes = 32 << 20;
  const uint64_t All = Node.CacheBytes ? Node.CacheBytes : OneCacheBytes;
  const uint64_t FairShare = All * Load.Threads / std::max(Node.Cores, 1U);
  return Load.Bytes > std::min(All, std::max(FairShare, OneCacheBytes)) / 2;
}

CpuQueues::CpuQueues(TestRun &Run, const Machine &Here,
                     const CpuKernels &Kernels)
    : Run(Run), Here(Here),
      CallerLeads(llvm::all_of(Run.schedule().Queues, isOnCpu)) {
  const std::vector<NodeLoad> Loads = findLoads(Run, Here.Nodes.size());
  if (!Run.options().Simulate && hasCpuForEach(Loads, Here, CallerLeads))
    Spin = 5ms;
  for (const auto &[Id, Q] : llvm::enumerate(Run.schedule().Queues)) {
    if (!isOnCpu(Q))
      continue;
    unsigned Hints = loopHints(Run.options().Walk);
    if (outgrowsCaches(Loads[Q.On.Index], Here.Nodes[Q.On.Index]))
      Hints |= HintStream;
    Teams.emplace_back(Run, Id, Kernels, Spin, Hints);
  }
}

CpuQueues::~CpuQueues() {
  Run.cancel();
  Armed.set(Dismissed);
  Threads.clear();
}

Error CpuQueues::startThreads() {
  // By the system's number, since one node may stand in for several.
  std::map<unsigned, size_t> Dealt;
  for (Team &T : Teams) {
    const NumaNode &Node = Here.Nodes[queueOf(T).On.Index];
    const unsigned Size = teamSize(queueOf(T));
    for (unsigned Member = 0; Member < Size; ++Member) {
      const unsigned Cpu = Node.Cpus[Dealt[Node.OsIndex]++ % Node.Cpus.size()];
      const bool IsCaller = CallerLeads && Member == 0 && &T == &Teams.front();
      auto Body = [this, &T, Member] { work(T, Member); };
      if (Error E = IsCaller ? Caller.pin(Cpu)
                             : Threads.emplace_back(Body).start(Cpu))
        return failure("{0}, thread {1} of {2}: {3}", queueOf(T).On.str(),
                       Member + 1, Size, toString(std::move(E)));
    }
  }
  return Error::success();
}

void CpuQueues::work(Team &Mine, unsigned Member) {
  for (uint64_t Next = 1;; ++Next) {
    // Being idle is no wait for anybody's work, and needs no deadline.
    if (!Armed.spinUntil(Next, Spin))
      while (!Armed.parkUntil(Next, 1h))
        continue;
    if (Armed.value() == Dismissed)
      return;
    Ready.increment();
    if (Member != 0)
      Mine.follow(Member);
    else if (Run.await(Started, Next, Spin))
      Mine.lead();
  }
}

Error CpuQueues::arm() {
  for (Team &T : Teams)
    T.reset();
  IsStarted = false;
  Armed.set(++Runs);
  // If this gives up, the engine will see why.
  Run.await(Ready, Runs * Threads.size(), Spin);
  return Error::success();
}

Expected<bool> CpuQueues::advance() {
  if (!std::exchange(IsStarted, true)) {
    if (!CallerLeads || Teams.size() > 1)
      Started.set(Runs);
    if (CallerLeads && !Teams.empty())
      Teams.front().lead();
  }
  return llvm::all_of(Teams, [&](const Team &T) {
    return CallerLeads ? Run.awaitQueue(T.queue(), Spin)
                       : Run.isComplete(T.queue());
  });
}

std::vector<std::string> CpuQueues::describeUnfinished() const {
  std::vector<std::string> Lines;
  for (const Team &T : Teams)
    if (!Run.isComplete(T.queue()))
      Lines.push_back(Run.describeStall(T.queue()));
  return Lines;
}

Expected<std::unique_ptr<QueueSet>>
tb::prepareCpuQueues(TestRun &Run, const Machine &Here,
                     const CpuKernels &Kernels) {
  auto Queues = std::make_unique<CpuQueues>(Run, Here, Kernels);
  if (Error E = Queues->startThreads())
    return E;
  return Queues;
}

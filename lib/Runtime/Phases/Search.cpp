//===- Search.cpp - Finds the best count of sub-executors -----------------===//

#include "Runtime/Phases/Search.h"

#include <cmath>
#include <map>

using namespace tb;

namespace {

/// The open operations on executors of one kind.
struct Group {
  std::vector<Operation *> Operations;
  unsigned Most = UINT_MAX;

  void set(unsigned Count) const {
    for (Operation *Op : Operations)
      Op->Subexecs = Count;
  }
};

} // namespace

static bool isOpen(const Operation &Op) { return Op.Subexecs == 0; }

bool tb::needsSearch(const Schedule &Queues) {
  return llvm::any_of(Queues.Queues, [](const Queue &Q) {
    return llvm::any_of(Q.Commands, [](const Command &C) {
      return llvm::any_of(C.Operations, isOpen);
    });
  });
}

static Error checkRange(const Options &Settings) {
  const int64_t Least = Settings.get(Option::SearchMin),
                Most = Settings.get(Option::SearchMax);
  if (Most != 0 && Least > Most)
    return failure("there is no count to search: 'search_min' is {0}, and "
                   "'search_max' is {1}",
                   Least, Most);
  return Error::success();
}

Error tb::skipSearch(Schedule &Queues, const Options &Settings) {
  for (Queue &Q : Queues.Queues)
    for (Command &C : Q.Commands)
      for (Operation &Op : llvm::make_filter_range(C.Operations, isOpen))
        Op.Subexecs = Settings.get(Option::SearchMin);
  return checkRange(Settings);
}

/// How many sub-executors \p On can run at once; 0 if that is unknown.
static unsigned capacityOf(const Executor &On, const Machine &Here,
                           const Machine &Target) {
  if (On.isCpu())
    return Here.Nodes[On.Index].Cores;
  return On.Kind == ExecutorKind::Kernel ? Target.Gpus[On.Index].ComputeUnits
                                         : 1;
}

static Expected<std::map<ExecutorKind, Group>>
findGroups(Schedule &Queues, const Options &Settings, const Machine &Here,
           const Machine &Target) {
  std::map<ExecutorKind, Group> Groups;
  // The most open operations that one executor may be running at once.
  std::map<Executor, unsigned> Sharers;
  for (Queue &Q : Queues.Queues) {
    unsigned Widest = 0;
    for (Command &C : Q.Commands) {
      Widest = std::max<unsigned>(Widest, llvm::count_if(C.Operations, isOpen));
      for (Operation &Op : llvm::make_filter_range(C.Operations, isOpen))
        Groups[Q.On.Kind].Operations.push_back(&Op);
    }
    if (Widest != 0)
      Sharers[Q.On] += Widest;
  }
  const unsigned Least = Settings.get(Option::SearchMin),
                 Asked = Settings.get(Option::SearchMax);
  for (const auto &[On, Count] : Sharers) {
    if (Asked != 0) {
      Groups[On.Kind].Most = Asked;
      continue;
    }
    const unsigned Capacity = capacityOf(On, Here, Target);
    if (Capacity == 0)
      return failure(
          "cannot search for the best count of {0}s on {1}: the "
          "machine's description does not give its size; set 'search_max'",
          info(On.Kind).Subexec, On.str());
    unsigned &Most = Groups[On.Kind].Most;
    Most = std::clamp(Capacity / Count, Least, Most);
  }
  return Groups;
}

Error tb::searchSubexecs(Schedule &Queues, const Options &Settings,
                         const Machine &Here, const Machine &Target,
                         Trial Time) {
  if (Error E = checkRange(Settings))
    return E;
  const unsigned Least = Settings.get(Option::SearchMin);
  auto Groups = findGroups(Queues, Settings, Here, Target);
  if (!Groups)
    return Groups.takeError();

  // The kinds yet to be searched run at their widest, so as not to hide a gain.
  size_t Trials = 0, Tried = 0;
  for (const Group &G : llvm::make_second_range(*Groups)) {
    G.set(G.Most);
    Trials += G.Most - Least + 1;
  }
  for (const Group &G : llvm::make_second_range(*Groups)) {
    std::pair<double, unsigned> Best{HUGE_VAL, Least};
    for (unsigned Count = Least; Count <= G.Most; ++Count) {
      G.set(Count);
      Expected<double> Seconds = Time(Queues, Tried++, Trials);
      if (!Seconds)
        return Seconds.takeError();
      Best = std::min(Best, {*Seconds, Count});
    }
    G.set(Best.second);
  }
  return Error::success();
}

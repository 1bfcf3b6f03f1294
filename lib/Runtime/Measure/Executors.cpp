//===- Executors.cpp - A test's work, executor by executor ----------------===//

#include "Runtime/Measure/Executors.h"

#include "Runtime/Nic/Link.h"

#include <cmath>
#include <map>

using namespace tb;

static Executor deviceOf(const Machine &Target, const Test &T,
                         const Statement &S, const Executor &On) {
  if (!On.isNic())
    return {On.Kind, On.Rank, On.Index};
  const Link Way =
      linkOf(Target, T, On, S.Reads.Sources.front(), S.Destinations.front());
  return {ExecutorKind::NamedNic, On.Rank, Way.Near.Nic};
}

ExecutorGroups::ExecutorGroups(const Machine &Target, const Test &T,
                               TestResult &Result)
    : T(T), Result(Result), Groups(T.Statements.size()) {
  // By rank, and then in the executors' own order.
  std::map<std::pair<uint32_t, Executor>,
           std::vector<std::pair<size_t, size_t>>>
      Uses;
  for (const auto &[Index, Row] : llvm::enumerate(Result.Transfers)) {
    const Statement &S = T.Statements[Row.Statement];
    const SmallVector<Sharer, 1> All = S.executors();
    Groups[Row.Statement].resize(All.size());
    for (const auto &[Which, By] : llvm::enumerate(All))
      Uses[{By.On.Rank, deviceOf(Target, T, S, By.On)}].emplace_back(Index,
                                                                     Which);
  }
  for (const auto &[Key, Places] : Uses) {
    ExecutorResult Group{.On = Key.second};
    for (const auto &[Index, Which] : Places) {
      const TransferResult &Row = Result.Transfers[Index];
      Groups[Row.Statement][Which] = Result.Executors.size();
      Group.Host = Row.RanAt.Host;
      if (Group.Transfers.empty() || Group.Transfers.back() != Index)
        Group.Transfers.push_back(Index);
      if (T.Statements[Row.Statement].Sharers.empty())
        Group.Bytes += Row.Bytes;
    }
    Result.Executors.push_back(std::move(Group));
  }
}

void ExecutorGroups::addShares(bool WithRanks) {
  for (const TransferResult &Row : Result.Transfers)
    for (const ShareResult &Share : Row.Shares) {
      const std::vector<Sharer> &All = T.Statements[Row.Statement].Sharers;
      const auto By = llvm::find_if(All, [&](const Sharer &Each) {
        return Each.On.str(WithRanks) == Share.On;
      });
      Result.Executors[Groups[Row.Statement][By - All.begin()]].Bytes +=
          Share.Bytes;
    }
}

namespace {

/// From the earliest start to the latest end of some operations, by one clock.
class Extent {
public:
  void add(double Start, double Seconds) {
    // A GPU's clock may be so large that a sum with it would round.
    Origin = Origin.value_or(Start);
    First = std::min(First, Start - *Origin);
    Last = std::max(Last, Start - *Origin + Seconds);
  }
  bool empty() const { return !Origin; }
  double seconds() const { return Last - First; }

private:
  std::optional<double> Origin;
  double First = 0, Last = 0;
};

/// Some operations of one executor.
struct Activity {
  Extent ByHost, ByGpu;
  bool IsAllOnGpusClock = true;

  double seconds() const {
    return (IsAllOnGpusClock ? ByGpu : ByHost).seconds();
  }
};

} // namespace

void ExecutorGroups::time(TestRun &Run, Clock::time_point Start,
                          MutableArrayRef<double> Seconds) const {
  auto SinceStart = [&](Clock::time_point Then) {
    return std::chrono::duration<double>(Then - Start).count();
  };
  const bool UsesGpuClocks = Run.settings().get(Option::GpuEvents);
  std::vector<Activity> Work(Seconds.size()), PingPongs(Seconds.size());
  auto Add = [&](QueueId Id, const Operation &Op, const Outcome &Done) {
    if (Groups[Op.Statement].empty())
      return;
    const size_t Group = Groups[Op.Statement][Op.Part ? Op.Part->Share : 0];
    Activity &Into =
        (T.Statements[Op.Statement].isPingPong() ? PingPongs : Work)[Group];
    if (Done.Began)
      Into.ByHost.add(SinceStart(*Done.Began), Done.Seconds);
    else
      Into.ByHost.add(0, SinceStart(Run.completedAt(Id)));
    if (Done.BeganOnGpu && UsesGpuClocks)
      Into.ByGpu.add(*Done.BeganOnGpu, Done.Seconds);
    else
      Into.IsAllOnGpusClock = false;
  };
  const unsigned Rank = Run.options().rank();
  for (const auto &[Id, Q] : llvm::enumerate(Run.schedule().Queues))
    if (Q.On.Rank == Rank)
      for (const auto &[Place, C] : llvm::enumerate(Q.Commands))
        for (const auto &[Index, Op] : llvm::enumerate(C.Operations))
          Add(Id, Op, Run.outcome(Id, Place, Index));
  for (auto [Into, Main, Side] : llvm::zip_equal(Seconds, Work, PingPongs))
    Into = (Main.ByHost.empty() ? Side : Main).seconds();
}

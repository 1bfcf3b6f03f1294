//===- Timeline.cpp - Plays a schedule through, at fair rates -------------===//

#include "Predict/Timeline.h"

#include <queue>

using namespace tb;
using namespace tb::prediction;

namespace {

template <typename T>
using MinHeap = std::priority_queue<T, std::vector<T>, std::greater<>>;

using FlowId = uint32_t;

/// One piece of one operation.
struct Flow {
  Claim Share;
  QueueId Queue = 0;
  StatementId Statement = 0;
  /// The positions that were left at the time Updated.
  double Left = 0, Updated = 0;
  double Began = 0;
  /// Events of other versions are void.
  uint32_t Version = 0;
  bool IsMoving = false;
  bool IsGathered = false;
};

/// A flow starts to move, or ends.
struct Event {
  double Time;
  FlowId Of;
  uint32_t Version;
  bool operator>(const Event &Other) const { return Time > Other.Time; }
};

/// A command, and how many of its pieces are complete.
using Progress = std::pair<uint32_t, uint32_t>;

struct QueueState {
  Progress Done;
  size_t FirstOperation = 0;
  /// Of the next piece: the waits that are over, and then the flows that are
  /// not.
  size_t WaitsOver = 0, Running = 0;
  MinHeap<std::pair<Progress, QueueId>> Waiters;
};

class Timeline {
public:
  Timeline(const Schedule &Plan, ArrayRef<DemandingQueue> Queues,
           size_t Statements, size_t Resources)
      : Plan(Plan), Queues(Queues), States(Queues.size()), Courses(Statements),
        Users(Resources), IsStirred(Resources), Divider(Resources) {}

  std::vector<Course> run();

private:
  const Command &commandOf(QueueId Id) const {
    return Plan.Queues[Id].Commands[States[Id].Done.first];
  }
  bool mustWait(QueueId Id);
  void startPiece(QueueId Id, double Now);
  void endPiece(QueueId Id);
  void startReadyQueues(double Now);

  void schedule(FlowId Id, double Time) {
    Events.push({Time, Id, ++Flows[Id].Version});
  }
  void account(const Flow &F, Limit By, double Seconds);
  void advance(Flow &F, double Now);
  void setRate(FlowId Id, Claim Share, double Now);
  void stir(const Flow &F);
  void handle(const Event &Due);
  void divideAfresh(double Now);

  const Schedule &Plan;
  ArrayRef<DemandingQueue> Queues;
  std::vector<QueueState> States;
  std::vector<QueueId> Ready;
  std::vector<Course> Courses;

  std::vector<Flow> Flows;
  /// A flow that has ended is among the Users until divideAfresh frees it.
  std::vector<FlowId> Ended, Free;
  MinHeap<Event> Events;
  std::vector<SmallVector<FlowId, 2>> Users;
  /// The resources whose users need new rates.
  std::vector<ResourceId> Stirred;
  std::vector<bool> IsStirred;
  FairShare Divider;
};

} // namespace

bool Timeline::mustWait(QueueId Id) {
  QueueState &State = States[Id];
  const Command &C = commandOf(Id);
  while (State.WaitsOver < C.Waits.size()) {
    // The queue is woken only once this wait is over.
    const Wait &W = C.Waits[State.WaitsOver++];
    // Most are long over, and a look at their commands would miss the cache.
    if (States[W.Queue].Done.first > W.Command)
      continue;
    const Progress Needed = {W.Command,
                             Plan.piecesAwaited(C, State.Done.second, W)};
    if (Needed.second > 0 && States[W.Queue].Done < Needed) {
      States[W.Queue].Waiters.emplace(Needed, Id);
      return true;
    }
  }
  return false;
}

void Timeline::startPiece(QueueId Id, double Now) {
  QueueState &State = States[Id];
  const Command &C = commandOf(Id);
  for (const auto &[Index, Op] : llvm::enumerate(C.Operations)) {
    const Span Positions = C.positions(Op, State.Done.second);
    if (Positions.empty())
      continue;
    if (Free.empty()) {
      Free.push_back(Flows.size());
      Flows.emplace_back();
    }
    const FlowId New = Free.back();
    Free.pop_back();
    const Demand *Needs = Queues[Id].Demands[State.FirstOperation + Index];
    const double Moves = Now + Needs->StartUp.Seconds;
    Flows[New] = {{Needs}, Id,  Op.Statement,      double(Positions.size()),
                  Moves,   Now, Flows[New].Version};
    Courses[Op.Statement].Begin = std::min(Courses[Op.Statement].Begin, Now);
    account(Flows[New], Needs->StartUp.On, Needs->StartUp.Seconds);
    schedule(New, Moves);
    ++State.Running;
  }
  if (State.Running == 0)
    endPiece(Id);
}

void Timeline::endPiece(QueueId Id) {
  QueueState &State = States[Id];
  State.WaitsOver = 0;
  if (const Command &C = commandOf(Id); ++State.Done.second == C.Pieces) {
    State.Done = {State.Done.first + 1, 0};
    State.FirstOperation += C.Operations.size();
  }
  Ready.push_back(Id);
  for (; !State.Waiters.empty() && State.Waiters.top().first <= State.Done;
       State.Waiters.pop())
    Ready.push_back(State.Waiters.top().second);
}

void Timeline::startReadyQueues(double Now) {
  while (!Ready.empty()) {
    const QueueId Id = Ready.back();
    Ready.pop_back();
    if (States[Id].Done.first < Plan.Queues[Id].Commands.size() &&
        !mustWait(Id))
      startPiece(Id, Now);
  }
}

void Timeline::account(const Flow &F, Limit By, double Seconds) {
  auto &Held = Courses[F.Statement].Held;
  auto *Entry =
      llvm::find_if(Held, [&](const auto &Each) { return Each.first == By; });
  if (Entry != Held.end())
    Entry->second += Seconds;
  else if (Seconds > 0)
    Held.emplace_back(By, Seconds);
}

void Timeline::advance(Flow &F, double Now) {
  if (F.Share.Rate == 0 || Now <= F.Updated)
    return;
  account(F, F.Share.HeldBy, Now - F.Updated);
  F.Left = std::max(0.0, F.Left - F.Share.Rate * (Now - F.Updated));
  F.Updated = Now;
}

void Timeline::setRate(FlowId Id, Claim Share, double Now) {
  Flow &F = Flows[Id];
  if (Share.Rate == F.Share.Rate && Share.HeldBy == F.Share.HeldBy)
    return;
  advance(F, Now);
  F.Share = Share;
  schedule(Id, F.Updated + F.Left / Share.Rate);
}

void Timeline::stir(const Flow &F) {
  for (const Load &Taken : F.Share.Needs->Loads)
    for (const ResourceId Id :
         {Taken.On.By, ResourceTable::opposite(Taken.On.By)})
      if (!IsStirred[Id]) {
        IsStirred[Id] = true;
        Stirred.push_back(Id);
      }
}

void Timeline::handle(const Event &Due) {
  Flow &F = Flows[Due.Of];
  const Demand &Needs = *F.Share.Needs;
  stir(F);
  F.IsMoving = !F.IsMoving;
  if (F.IsMoving) {
    for (const Load &Taken : Needs.Loads)
      Users[Taken.On.By].push_back(Due.Of);
    if (Needs.Loads.empty())
      setRate(Due.Of, {&Needs, 1 / Needs.Alone.Seconds, Needs.Alone.On},
              Due.Time);
    return;
  }
  advance(F, Due.Time);
  Courses[F.Statement].End = std::max(Courses[F.Statement].End, Due.Time);
  Ended.push_back(Due.Of);
  if (--States[F.Queue].Running == 0)
    endPiece(F.Queue);
  startReadyQueues(Due.Time);
}

void Timeline::divideAfresh(double Now) {
  std::vector<FlowId> Gathered;
  std::vector<Claim> Claims;
  // The list grows while it is walked.
  for (size_t Done = 0; Done != Stirred.size();) {
    SmallVector<FlowId, 2> &Using = Users[Stirred[Done++]];
    llvm::erase_if(Using, [&](FlowId Id) { return !Flows[Id].IsMoving; });
    for (const FlowId Id : Using)
      if (!std::exchange(Flows[Id].IsGathered, true)) {
        Gathered.push_back(Id);
        Claims.push_back({Flows[Id].Share.Needs});
        stir(Flows[Id]);
      }
  }
  Divider.divide(Claims);
  for (const auto &[Id, Share] : llvm::zip_equal(Gathered, Claims)) {
    Flows[Id].IsGathered = false;
    setRate(Id, Share, Now);
  }
  for (const ResourceId Id : Stirred)
    IsStirred[Id] = false;
  Stirred.clear();
  llvm::append_range(Free, Ended);
  Ended.clear();
}

std::vector<Course> Timeline::run() {
  // Events that follow one another within this share of a piece's time get one
  // division, which bounds the work where thousands of flows end one by one.
  constexpr double Tolerance = 0.002;
  for (const auto &[Id, Q] : llvm::enumerate(Queues))
    if (Q.IsKnown)
      Ready.push_back(Id);
  startReadyQueues(0);
  while (!Events.empty()) {
    double Now = 0, Horizon = HUGE_VAL;
    while (!Events.empty() && Events.top().Time <= Horizon) {
      const Event Due = Events.top();
      Events.pop();
      if (Due.Version != Flows[Due.Of].Version)
        continue;
      Now = Due.Time;
      Horizon =
          std::min(Horizon, Now + Tolerance * (Now - Flows[Due.Of].Began));
      handle(Due);
    }
    divideAfresh(Now);
  }
  return std::move(Courses);
}

std::vector<Course> prediction::play(const Schedule &Plan,
                                     ArrayRef<DemandingQueue> Queues,
                                     size_t Statements, size_t Resources) {
  return Timeline(Plan, Queues, Statements, Resources).run();
}

//===- TestRun.cpp - What the back ends share while a test runs -----------===//

#include "Runtime/Engine/TestRun.h"

#include "Basic/Text.h"

using namespace tb;
using namespace std::chrono_literals;

TestRun::TestRun(const Plan &Whole, const Test &Source, const Schedule &Queues,
                 std::vector<void *> Addresses, const RunOptions &How)
    : Whole(Whole), Source(Source), Queues(Queues),
      Addresses(std::move(Addresses)), How(How),
      Settings(How.settingsOf(Whole.Source, Source)),
      Complete(Queues.Queues.size()), Ends(Queues.Queues.size()) {
  for (const Queue &Q : Queues.Queues) {
    std::vector<uint64_t> &First = FirstPieces.emplace_back(1, 0);
    auto &OfQueue = Outcomes.emplace_back();
    for (const Command &C : Q.Commands) {
      First.push_back(First.back() + C.Pieces);
      OfQueue.emplace_back(C.Operations.size());
    }
  }
}

bool TestRun::isBalanced(QueueId Queue) const {
  return llvm::any_of(Queues.Queues[Queue].Commands, [&](const Command &C) {
    return Source.Statements[C.Operations.front().Statement].isBalanced();
  });
}

void TestRun::restart() {
  for (Counter &Pieces : Complete)
    Pieces.set(0);
  for (auto &OfQueue : Outcomes)
    for (std::vector<Outcome> &OfCommand : OfQueue)
      llvm::fill(OfCommand, Outcome{});
  // The clock counts nanoseconds, and would overflow within 300 years.
  constexpr std::chrono::duration<double> Longest = std::chrono::years(100);
  Deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                std::min(How.Timeout, Longest));
}

uint64_t TestRun::piecesNeeded(PieceId Waiter, const Wait &W) const {
  const uint32_t Pieces =
      Queues.piecesAwaited(command(Waiter), Waiter.Piece, W);
  return Pieces == 0 ? 0 : piecesBefore({W.Queue, W.Command, Pieces});
}

bool TestRun::await(Counter &Awaited, uint64_t Target,
                    Clock::duration Spin) const {
  if (Awaited.spinUntil(Target, Spin))
    return true;
  // A signal handler cannot wake every counter, so sleepers look for
  // themselves.
  while (!mustStop())
    if (Awaited.parkUntil(Target, 100ms))
      return true;
  return false;
}

bool TestRun::awaitPredecessors(PieceId Waiter, Clock::duration Spin) {
  for (const Wait &W : command(Waiter).Waits) {
    if (!await(Complete[W.Queue], piecesNeeded(Waiter, W), Spin))
      return false;
    noteWaited(Waiter, W);
  }
  return true;
}

bool TestRun::awaitQueue(QueueId Queue, Clock::duration Spin) {
  return await(Complete[Queue], piecesOf(Queue), Spin);
}

void TestRun::addObserver(RunObserver &Observer) {
  const std::scoped_lock Guard(ObserverLock);
  Observers.push_back(&Observer);
  IsObserved = true;
}

void TestRun::removeObserver(RunObserver &Observer) {
  const std::scoped_lock Guard(ObserverLock);
  llvm::erase(Observers, &Observer);
  IsObserved = !Observers.empty();
}

void TestRun::notify(function_ref<void(RunObserver &)> Tell) {
  if (!IsObserved)
    return;
  const std::scoped_lock Guard(ObserverLock);
  for (RunObserver *Observer : Observers)
    Tell(*Observer);
}

void TestRun::begin(PieceId Id) {
  notify([&](RunObserver &O) { O.began(Id); });
}

bool TestRun::tryBegin(PieceId Id) {
  const std::vector<Wait> &Waits = command(Id).Waits;
  if (!llvm::all_of(Waits, [&](const Wait &W) { return isSatisfied(Id, W); }))
    return false;
  for (const Wait &W : Waits)
    noteWaited(Id, W);
  begin(Id);
  return true;
}

void TestRun::finish(PieceId Id) {
  notify([&](RunObserver &O) { O.finished(Id); });
  const uint64_t Pieces = piecesBefore(Id) + 1;
  if (!Queues.Queues[Id.Queue].On.isCpu() && Pieces == piecesOf(Id.Queue))
    Ends[Id.Queue] = Clock::now();
  Complete[Id.Queue].set(Pieces);
}

void TestRun::warn(std::string Message) {
  if (!llvm::is_contained(Warnings, Message))
    Warnings.push_back(std::move(Message));
}

void TestRun::noteWaited(PieceId Waiter, const Wait &W) {
  notify([&](RunObserver &O) {
    if (const uint64_t Needed = piecesNeeded(Waiter, W))
      O.waited(Waiter, W.Queue, Needed);
  });
}

void TestRun::poll(QueueId Queue) {
  notify([&](RunObserver &O) { O.polls(Queue); });
}

bool TestRun::mustStop() const {
  return IsCancelled || How.isInterrupted() || Clock::now() > deadline();
}

PieceId TestRun::pieceAfter(QueueId Queue, uint64_t Count) const {
  const std::vector<uint64_t> &First = FirstPieces[Queue];
  const auto Found = std::prev(llvm::upper_bound(First, Count));
  return {Queue, uint32_t(Found - First.begin()), uint32_t(Count - *Found)};
}

std::string TestRun::describe(PieceId Id) const {
  const Command &C = command(Id);
  const Statement &S = Source.Statements[C.Operations.front().Statement];
  const bool WithRanks = Whole.Target.Ranks > 1;
  // Any queue of another rank poses as a NIC's.
  const Executor &On = Queues.Queues[Id.Queue].On;
  std::string Text =
      formatv("{0} at {1} ({2})", (On.isNic() ? S.On : On).str(WithRanks),
              Whole.Source.place(S.Written),
              S.Text.empty() ? Source.route(S, WithRanks) : S.Text);
  if (C.Operations.size() > 1)
    Text += formatv(" and {0} more", C.Operations.size() - 1);
  if (const std::optional<Portion> &Part = C.Operations.front().Part) {
    if (!S.Sharers.empty())
      Text += formatv(" share {0} of {1}", Part->Share + 1, S.Sharers.size());
    if (Part->Chunks > 1)
      Text += formatv(" chunk {0} of {1}", Part->Chunk + 1, Part->Chunks);
  }
  if (C.Pieces > 1)
    Text += formatv(" piece {0} of {1}", Id.Piece + 1, C.Pieces);
  return Text;
}

std::string TestRun::describeStall(QueueId Queue) const {
  // The queue may be moving, and have finished since the caller looked.
  const PieceId Stalled =
      pieceAfter(Queue, std::min(piecesComplete(Queue), piecesOf(Queue) - 1));
  std::vector<std::string> Awaited;
  for (const Wait &W : command(Stalled).Waits)
    if (!isSatisfied(Stalled, W))
      Awaited.push_back(
          describe(pieceAfter(W.Queue, piecesNeeded(Stalled, W) - 1)));
  if (Awaited.empty())
    return describe(Stalled) + " has not finished";
  return describe(Stalled) + " waits for " + joinAsProse(Awaited);
}

//===- Engine.cpp - Starts a test's queues and sees them through ----------===//

#include "Runtime/Engine/Engine.h"

#include "Runtime/Wording.h"

#include <thread>

using namespace tb;

char AbandonedRun::ID;

Error Engine::prepare(ArrayRef<Backend *> Backends) {
  for (Backend *Provider : Backends) {
    Expected<std::unique_ptr<QueueSet>> Set = Provider->prepare(Run);
    if (!Set)
      return Set.takeError();
    Sets.push_back(std::move(*Set));
  }
  return Error::success();
}

Expected<double> Engine::runOnce() {
  Run.restart();
  for (const auto &Set : Sets)
    if (Error E = Set->arm())
      return E;

  Start = Now();
  if (Error E = advanceUntilComplete())
    return E;
  const Clock::time_point Stop = Now();

  // A kernel cannot be stopped halfway, so a run may finish and yet be late.
  if (Run.mustStop())
    return abandon();
  for (const auto &Set : Sets)
    if (Error E = Set->collect())
      return E;
  return std::chrono::duration<double>(Stop - Start).count();
}

Error Engine::advanceUntilComplete() {
  SmallVector<QueueSet *, 4> Busy;
  for (const auto &Set : Sets)
    Busy.push_back(Set.get());
  while (true) {
    for (auto *Set = Busy.begin(); Set != Busy.end();) {
      Expected<bool> IsComplete = (*Set)->advance();
      if (!IsComplete)
        return IsComplete.takeError();
      Set = *IsComplete ? Busy.erase(Set) : std::next(Set);
    }
    if (Busy.empty())
      return Error::success();
    if (Run.mustStop())
      return abandon();
    // A CPU executor may need this core.
    std::this_thread::yield();
  }
}

Error Engine::abandon() const {
  std::vector<std::string> Stalls;
  for (const auto &Set : Sets)
    llvm::append_range(Stalls, Set->describeUnfinished());
  std::string Message = Run.options().isInterrupted()
                            ? "interrupted"
                            : "a run did not finish within the timeout of " +
                                  formatSeconds(Run.options().Timeout.count());
  if (!Stalls.empty())
    Message += "\n" + joinFindings(Stalls);
  return llvm::make_error<AbandonedRun>(Message);
}

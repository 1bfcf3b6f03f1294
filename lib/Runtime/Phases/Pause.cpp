//===- Pause.cpp - Waits for the user -------------------------------------===//

#include "Runtime/Phases/Pause.h"

#include "Runtime/Ranks/Cluster.h"

#include <poll.h>
#include <unistd.h>

using namespace tb;

/// Byte by byte, so that the next pause finds the next line. False at the end
/// of the input.
static bool awaitLine(const RunOptions &How) {
  constexpr int MillisecondsBetweenLooks = 100;
  for (char Next = 0; Next != '\n' && !How.isAskedToStop();) {
    pollfd Input{STDIN_FILENO, POLLIN, 0};
    if (poll(&Input, 1, MillisecondsBetweenLooks) <= 0)
      continue;
    const ssize_t Count = read(STDIN_FILENO, &Next, 1);
    if (Count == 0 || (Count < 0 && errno != EINTR && errno != EAGAIN))
      return false;
  }
  return true;
}

Error tb::pauseIfAsked(const TestContext &Ctx, StringRef Purpose) {
  if (!Ctx.Settings.get(Option::Pause))
    return Error::success();
  if (Ctx.Ranks.rank() == 0) {
    if (Ctx.On.Audience)
      Ctx.On.Audience->pauses(
          formatv("{0}: press Enter to {1}", Ctx.T.Name, Purpose).str());
    if (!awaitLine(Ctx.How))
      Ctx.warn("'pause' did not wait, because standard input has ended");
  }
  if (Ctx.How.isInterrupted())
    return llvm::make_error<AbandonedRun>("interrupted");
  Ctx.Ranks.allowExtraTime(std::chrono::days(1));
  Error Failed = Ctx.Ranks.barrier("the end of a pause");
  Ctx.Ranks.allowExtraTime({});
  return Failed;
}

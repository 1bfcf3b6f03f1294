//===- Launch.cpp - Joins and leaves the job that a launcher has started --===//

#include "Launch/Launch.h"

#include "Basic/Output.h"
#include "Plan/PlanFile.h"
#include "Runtime/Gpu/GpuBackend.h"
#include "Runtime/Plugin.h"
#include "Runtime/Ranks/Messenger.h"
#include "Runtime/Wording.h"

#include "llvm/ADT/StringExtras.h"

#include <future>

using namespace tb;

namespace {

/// What the launcher says, before MPI can be asked.
struct Seat {
  unsigned Rank = 0;
  unsigned Size = 1;
};

} // namespace

static Seat findSeat() {
  static constexpr std::pair<const char *, const char *> Launchers[] = {
      {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
      {"PMI_RANK", "PMI_SIZE"},
      {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}};
  for (const auto &[Rank, Size] : Launchers)
    if (Seat Found; llvm::to_integer(std::getenv(Rank), Found.Rank) &&
                    llvm::to_integer(std::getenv(Size), Found.Size))
      return Found;
  return {};
}

unsigned tb::launchedRank() { return findSeat().Rank; }

/// MPI starts and ends by waiting for all ranks, with no deadline of its own.
void Launch::runOrGiveUp(StringRef Awaited, function_ref<void()> Call) const {
  std::promise<void> Returned;
  std::thread Watchdog([&, Over = Returned.get_future()] {
    if (Over.wait_for(Patience) == std::future_status::ready)
      return;
    PrintError(formatv("rank {0}: gave up after {1} of waiting for all ranks "
                       "to {2}",
                       findSeat().Rank, formatSeconds(Patience.count()),
                       Awaited)
                   .str());
    std::_Exit(StatusOfLoss);
  });
  Call();
  Returned.set_value();
  Watchdog.join();
}

Error Launch::join(RunOptions &How) {
  const Seat Own = findSeat();
  if (Own.Size <= 1)
    return Error::success();
  // A launcher poses as a terminal, even if its own output goes to a file.
  llvm::outs().enable_colors(false);
  Expected<void *> Entry = loadPlugin("libtbmpi.so", "tbMessenger",
                                      "join the other ranks", "libopenmpi-dev");
  if (!Entry)
    return Entry.takeError();
  Post = reinterpret_cast<decltype(tbMessenger) *>(*Entry)();
  // However short a run should be, ranks on a busy host are slow to start.
  constexpr Cluster::Seconds LeastToStart{30};
  Patience = std::max(How.Timeout + Cluster::Grace, LeastToStart);
  const char *Why = nullptr;
  runOrGiveUp("start MPI", [&] { Why = Post->join(); });
  Patience = How.Timeout + Cluster::Grace;
  if (Why)
    return failure("rank {0}: cannot start MPI: {1}", Own.Rank, Why);
  How.Ranks = &Ranks.emplace(*Post, How);
  if (Post->size() != Own.Size)
    return failure("the launcher has started {0} ranks, but MPI finds {1}; "
                   "srun may need --mpi=pmix",
                   Own.Size, Post->size());
  return Error::success();
}

void Launch::abort() {
  if (!Ranks->lastWords().empty())
    PrintError(Ranks->lastWords());
  else if (Ranks->rank() != 0) // Rank 0 ends the job once it has reported.
    std::this_thread::sleep_for(Patience);
  runOrGiveUp("end", [&] { Post->abort(StatusOfLoss); });
  std::_Exit(StatusOfLoss);
}

int Launch::leave(int Status) {
  if (!Ranks)
    return Status;
  if (Ranks->isLost())
    abort();
  if (Error Failed = Ranks->agreeOnStatus(Status).moveInto(Status)) {
    if (const std::string Why = toString(std::move(Failed)); Ranks->rank() == 0)
      PrintError(Why);
    abort();
  }
  runOrGiveUp("leave MPI", [&] { Post->leave(); });
  return Status;
}

/// Results that did not arrive are a failure, though a reader that has left,
/// as `head` does, needs no message.
bool Launch::closeOutput() const {
  llvm::outs().flush();
  const std::error_code Failed = llvm::outs().error();
  if (Failed && Failed != std::errc::broken_pipe)
    PrintError(toString(explainWrite("-", Failed)));
  llvm::outs().clear_error();
  llvm::errs().clear_error();
  return !Failed;
}

int Launch::end(int Status) {
  Status = leave(closeOutput() ? Status : StatusOfLoss);
  if (hasAbandonedGpuWork())
    std::_Exit(Status);
  return Status;
}

Expected<std::optional<Plan>> tb::handOutPlan(Cluster &Ranks, const Plan *Own) {
  if (Ranks.size() == 1)
    return std::nullopt;
  Expected<Packet> Shared =
      Ranks.meet("its plan", {}, [&](MutableArrayRef<Packet>) {
        return std::vector{Packet::fromBytes(Own ? encodePlan(*Own) : "")};
      });
  if (!Shared)
    return Shared.takeError();
  if (Ranks.rank() == 0 || Shared->bytes().empty())
    return std::nullopt;
  return decodePlan(Shared->bytes());
}

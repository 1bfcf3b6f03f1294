//===- Launch.h - Joins and leaves the job that a launcher has started ----===//

#ifndef TB_LAUNCH_LAUNCH_H
#define TB_LAUNCH_LAUNCH_H

#include "Plan/Plan.h"
#include "Runtime/Ranks/Cluster.h"

namespace tb {

class Launch {
public:
  using ErrorPrinter = void (*)(StringRef Message);

  /// The process ends with \p StatusOfLoss if a rank or output goes missing.
  Launch(int StatusOfLoss, ErrorPrinter PrintError)
      : StatusOfLoss(StatusOfLoss), PrintError(PrintError) {}

  /// Loads MPI only if a launcher says that it has started several ranks, and
  /// then tells \p How of them.
  Error join(RunOptions &How);

  /// Returns the \p Status of rank 0. If a rank is missing, has the launcher
  /// end them all instead. Call it once all output is written.
  int leave(int Status);

  /// The last act of `main`: flushes standard output, and leaves.
  int end(int Status);

private:
  bool closeOutput() const;
  void runOrGiveUp(StringRef Awaited, function_ref<void()> Call) const;
  [[noreturn]] void abort();

  const int StatusOfLoss;
  const ErrorPrinter PrintError;
  Messenger *Post = nullptr;
  std::optional<Cluster> Ranks;
  Cluster::Seconds Patience{};
};

/// The rank that a launcher has given this process, or 0. It needs no MPI.
unsigned launchedRank();

/// A meeting at which rank 0 gives \p Own to the others. It gets nothing
/// itself, and if it has no plan, neither do they.
Expected<std::optional<Plan>> handOutPlan(Cluster &Ranks, const Plan *Own);

} // namespace tb

#endif // TB_LAUNCH_LAUNCH_H

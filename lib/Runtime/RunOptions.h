//===- RunOptions.h - How a plan is to be run -----------------------------===//

#ifndef TB_RUNTIME_RUNOPTIONS_H
#define TB_RUNTIME_RUNOPTIONS_H

#include "Basic/Options.h"

#include <atomic>
#include <chrono>
#include <memory>

namespace tb {

class Cluster;
struct Program;
struct Test;

/// What makes one GPU queue wait for another.
enum class SyncMode {
  /// An event, which the device waits for.
  Events,
  /// The host, which submits a piece only once all it needs is complete.
  Host,
};

/// How a CPU thread goes through its share.
enum class CpuWalk { Auto, Straight, Near, Turns };

struct RunOptions {
  /// Of runTimeOptions(). A test's own setting outranks these, and they outrank
  /// the plan's defaults.
  Options Settings;
  /// A test with resizable transfers runs once for each, in bytes. Empty keeps
  /// the sizes that were compiled in.
  std::vector<uint64_t> Sizes;
  /// A regular expression; only the tests whose names it is found in are run.
  std::string TestPattern;
  /// How long one run of one test may last.
  std::chrono::duration<double> Timeout{60};
  /// Makes only the checked run, on a simulated copy of the plan's machine.
  bool Simulate = false;
  /// Picks the order in which the simulator runs its streams.
  uint64_t Seed = 0;
  SyncMode Sync = SyncMode::Events;
  /// Such as "x86-64-v3"; empty for the best that the plan and the CPU share.
  std::string CpuLevel;
  CpuWalk Walk = CpuWalk::Auto;
  /// The libfabric provider; empty for one that drives RDMA hardware.
  std::string Provider;
  /// The network interface of a provider such as tcp; empty to choose one.
  std::string Interface;
  /// Whether NICs reach GPU memory only by way of a copy in host memory.
  bool StagesThroughHost = false;
  /// All ranks of the job; null if this process is alone.
  Cluster *Ranks = nullptr;
  /// Gets a line whenever a piece of a checked run begins or ends.
  raw_ostream *Events = nullptr;
  /// Whether results hold the timeline of each checked run.
  bool Traces = false;
  /// Whether results hold the time of each iteration.
  bool KeepsSamples = false;
  /// Stops the run once it is true; a signal handler may set it.
  const std::atomic<bool> *Interrupt = nullptr;
  /// Set by a test that runs until it is interrupted, which is then its regular
  /// end and stops nothing halfway. Copies share it.
  std::shared_ptr<std::atomic<bool>> AwaitsInterrupt =
      std::make_shared<std::atomic<bool>>();

  bool isAskedToStop() const { return Interrupt && *Interrupt; }
  /// Whether work that is under way must be given up.
  bool isInterrupted() const { return isAskedToStop() && !*AwaitsInterrupt; }
  /// What holds for \p T, a test of \p Whole.
  Options settingsOf(const Program &Whole, const Test &T) const;
  /// Ranks, or else a cluster of one.
  Cluster &cluster() const;
  unsigned rank() const;
};

/// The options on which nothing in a plan depends, so that a run may set them.
ArrayRef<Option> runTimeOptions();

/// \p First, twice that and so on, then \p Last. Needs 0 < First <= Last.
std::vector<uint64_t> sweepSizes(uint64_t First, uint64_t Last);

} // namespace tb

#endif // TB_RUNTIME_RUNOPTIONS_H

//===- Simulation.h - Puts a run under the simulator's eyes ---------------===//
//
// The simulator sees the GPU runtime's calls by itself. What it cannot see is
// told to it here: which queue a call is for, the waits between queues that the
// host makes, and what CPU executors and the host read and write.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_ENGINE_SIMULATION_H
#define TB_RUNTIME_ENGINE_SIMULATION_H

#include "Runtime/Engine/Backend.h"
#include "Simulator/Control.h"

#include <map>

namespace tb {

class QueueAgents;

/// There is one simulator in a process, so only one of these may live.
class Simulation {
public:
  /// Loads the simulator, and has it pose as \p Target. docs/simulator.md lists
  /// the \p Options. \p Library is in the `lib` folder beside this program's,
  /// unless its path is absolute; by default it is $TB_SIMULATOR_LIBRARY, or
  /// else the one that stands in for HIP and HSA.
  static Expected<std::unique_ptr<Simulation>>
  start(const Machine &Target, StringRef Options = "", StringRef Library = "");

  /// What to load in place of the vendor's runtime.
  const std::string &libraryPath() const { return Path; }
  const TbSimControl &control() const { return Control; }

  /// What to use in place of \p Inner, as every back end of a simulated run
  /// must be. Its calls also fail with the simulator's findings.
  Backend &watch(Backend &Inner);

  /// Tells of an access that the calling thread makes itself.
  void reportAccess(const void *Address, uint64_t Bytes,
                    TbSimAccessKind Kind) const {
    TbSimInterval Whole = {0, Bytes};
    Control.Access(Address, &Whole, 1, Kind);
  }

  /// What was found since the last call, one line each.
  Error takeFindings() const;
  /// The findings, which are likely the cause, and then \p Outcome.
  Error explain(Error Outcome) const {
    return joinErrors(takeFindings(), std::move(Outcome));
  }

  /// The one observer of \p Run, which lives while anyone holds it.
  std::shared_ptr<QueueAgents> agentsOf(TestRun &Run);

  Simulation(std::string Path, const TbSimControl &Control)
      : Path(std::move(Path)), Control(Control) {}

private:
  std::string Path;
  const TbSimControl &Control;
  std::map<Backend *, std::unique_ptr<Backend>> Watched;
  std::weak_ptr<QueueAgents> LatestAgents;
};

} // namespace tb

#endif // TB_RUNTIME_ENGINE_SIMULATION_H

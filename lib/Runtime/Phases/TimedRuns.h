//===- TimedRuns.h - The runs that follow the checked one -----------------===//
//
// A timed run is `subiterations` repetitions of a test. They are made in
// bursts: chains of repetitions with no pause for the host between them. A
// burst is a whole fraction of a timed run, or with `enqueue` many timed runs.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_PHASES_TIMEDRUNS_H
#define TB_RUNTIME_PHASES_TIMEDRUNS_H

#include "Runtime/Measure/Executors.h"
#include "Runtime/Measure/RunTimes.h"
#include "Runtime/Phases/Validator.h"
#include "Runtime/Ranks/Pooling.h"

namespace tb {

/// Its functions return early once the data is wrong.
class TimedRuns {
public:
  /// \p Ready has made the checked run of \p Queues.
  TimedRuns(const TestContext &Ctx, const Schedule &Queues,
            const TestBuffers &Buffers, PreparedRun &Ready, Validator &Checks,
            const ExecutorGroups &Executors)
      : Ctx(Ctx), Queues(Queues), Buffers(Buffers), Ready(Ready),
        Checks(Checks), Executors(Executors) {}

  /// Makes the warm-ups, and the timed runs for \p Into.
  Error measure(Tally &Into);
  /// Shows the simulator what they would do beyond the checked run.
  Error rehearse();

private:
  uint64_t setting(Option Which) const { return Ctx.Settings.get(Which); }
  bool endsOnlyByInterrupt() const;
  Expected<uint64_t> chooseBurst() const;
  Error prepareBursts(uint64_t Repetitions);
  Expected<double> runBurst();
  void adopt(uint64_t Repetition);
  Error checkBurst(const Twine &Run);
  Error warmUp();
  Error timeAll(Tally &Into);
  Expected<bool> recordBurst(double Seconds, Tally &Into);
  Stop wish() const;
  void report(Phase Doing, uint64_t Done, uint64_t Total);

  const TestContext &Ctx;
  const Schedule &Queues;
  const TestBuffers &Buffers;
  PreparedRun &Ready;
  Validator &Checks;
  const ExecutorGroups &Executors;

  /// Each is 0 if it has no limit.
  const uint64_t Duration = setting(Option::Duration);
  const uint64_t Iterations = Duration ? 0 : setting(Option::Iterations);
  const uint64_t Subiterations = setting(Option::Subiterations);
  const bool Enqueues = setting(Option::Enqueue);

  /// The repetitions of a burst. If it is one, Ready makes it.
  uint64_t Burst = 1;
  std::optional<PreparedRun> Chain;
  Clock::time_point Began, NextReport;
};

} // namespace tb

#endif // TB_RUNTIME_PHASES_TIMEDRUNS_H

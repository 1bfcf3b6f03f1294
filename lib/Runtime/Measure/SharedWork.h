//===- SharedWork.h - Times the shares of statements, and moves them ------===//
//
// Only Portion::Indices ever changes, and no wait depends on it. So queues
// that are prepared stay valid, and look at their positions before each run.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_MEASURE_SHAREDWORK_H
#define TB_RUNTIME_MEASURE_SHAREDWORK_H

#include "Runtime/Engine/TestRun.h"
#include "Runtime/Measure/Balancer.h"
#include "Runtime/Measure/Statistics.h"

#include <map>

namespace tb {

/// Knows the shared and the staged statements of one rank. Call it only between
/// runs.
class SharedWork {
public:
  /// \p Queues is the schedule of \p Run. Both must outlive this.
  SharedWork(Schedule &Queues, TestRun &Run);

  /// Times each share in the last run, and makes its statement last until the
  /// last share has ended. \p Outcomes has one for each statement of the test.
  void timeStatements(MutableArrayRef<Outcome> Outcomes);
  /// Counts that run among the timed ones.
  void record();

  /// Moves the shares of balanced statements, by their times in that run.
  void rebalance();
  /// Likewise where nothing is timed, by times that are made up from \p Seed.
  void rebalanceAtRandom(uint64_t Seed);

  /// Nothing unless the statement has several executors, on this rank.
  std::vector<ShareResult> summarize(StatementId Id, bool WithRanks);

private:
  struct Member {
    QueueId Queue;
    uint32_t Command;
    Operation *Op;
  };
  /// What one executor does of a statement.
  struct ShareState {
    static constexpr size_t TimesKept = 1000;

    /// Each after those that it waits for.
    std::vector<Member> Members;
    /// In the last run.
    double Seconds = 0;
    /// Over the timed runs.
    Statistics Times{TimesKept};
    uint64_t Runs = 0;
    double IndicesInAll = 0;

    const Portion &part() const { return *Members.front().Op->Part; }
  };
  struct Split {
    /// By Portion::Share.
    std::map<uint32_t, ShareState> Shares;
    std::optional<Balancer> Scales;
  };

  double timeShare(const ShareState &Share, Clock::time_point First) const;

  TestRun &Run;
  std::map<StatementId, Split> Splits;
};

} // namespace tb

#endif // TB_RUNTIME_MEASURE_SHAREDWORK_H

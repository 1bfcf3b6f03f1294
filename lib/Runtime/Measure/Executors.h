//===- Executors.h - A test's work, executor by executor ------------------===//

#ifndef TB_RUNTIME_MEASURE_EXECUTORS_H
#define TB_RUNTIME_MEASURE_EXECUTORS_H

#include "Runtime/Engine/TestRun.h"
#include "Runtime/Results.h"

namespace tb {

class ExecutorGroups {
public:
  /// Fills Result.Executors from its rows, all but the times. All that is
  /// referred to must outlive this.
  ExecutorGroups(const Machine &Target, const Test &T, TestResult &Result);

  /// The seconds of each executor of this rank in the last run of \p Run, which
  /// began at \p Start; 0 for those of other ranks.
  void time(TestRun &Run, Clock::time_point Start,
            MutableArrayRef<double> Seconds) const;

  /// Adds the bytes of shared statements, once their rows have their shares.
  void addShares(bool WithRanks);

private:
  const Test &T;
  TestResult &Result;
  /// For each of the executors() of each statement that has a row, an index
  /// into Result.Executors.
  std::vector<SmallVector<size_t, 1>> Groups;
};

} // namespace tb

#endif // TB_RUNTIME_MEASURE_EXECUTORS_H

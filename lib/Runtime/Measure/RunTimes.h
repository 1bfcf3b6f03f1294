//===- RunTimes.h - The times of runs, from one to a summary --------------===//

#ifndef TB_RUNTIME_MEASURE_RUNTIMES_H
#define TB_RUNTIME_MEASURE_RUNTIMES_H

#include "Runtime/Measure/Expectations.h"
#include "Runtime/Measure/Statistics.h"

namespace tb {

/// The seconds of a test, then of each statement, then of each executor.
class RunTimes {
public:
  RunTimes(size_t Statements, size_t Executors)
      : Statements(Statements), All(1 + Statements + Executors) {}

  double &whole() { return All.front(); }
  MutableArrayRef<double> statements() { return all().slice(1, Statements); }
  MutableArrayRef<double> executors() {
    return all().drop_front(1 + Statements);
  }
  MutableArrayRef<double> all() { return All; }

private:
  size_t Statements;
  std::vector<double> All;
};

/// Adds up repetitions to timed runs, and timed runs to results.
class Tally {
public:
  explicit Tally(RunTimes Zero);

  /// \p Sum is that of \p Count more repetitions.
  void add(RunTimes &Sum, uint64_t Count);
  uint64_t openRepetitions() const { return Open; }
  /// Makes the mean of those one timed run.
  void closeRun();
  uint64_t runs() const { return Runs; }

  /// Needs a run. Gives \p Result and its rows and executors their times.
  Measurements summarize(TestResult &Result, bool KeepsSamples);

private:
  RunTimes OfOpen;
  uint64_t Open = 0, Runs = 0, RepetitionsInRun = 0;
  /// In the order of RunTimes::all().
  std::vector<Statistics> Series;
};

} // namespace tb

#endif // TB_RUNTIME_MEASURE_RUNTIMES_H

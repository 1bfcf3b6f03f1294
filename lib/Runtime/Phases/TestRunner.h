//===- TestRunner.h - Takes one test from allocation to verdict -----------===//

#ifndef TB_RUNTIME_PHASES_TESTRUNNER_H
#define TB_RUNTIME_PHASES_TESTRUNNER_H

#include "Runtime/Engine/Platform.h"
#include "Runtime/Runner.h"

namespace tb {

/// One test of a plan, at one size.
struct Job {
  size_t TestIndex = 0;
  /// Nothing keeps the sizes that were compiled in.
  std::optional<uint64_t> Size;
};

/// Fills \p Result with all that is known so far. Wrong data and unmet
/// expectations are results; an error says that the test could not be run to
/// its end.
Error runTest(const Plan &P, Job Which, const RunOptions &How,
              const Platform &On, PhaseReporter Report, TestResult &Result);

} // namespace tb

#endif // TB_RUNTIME_PHASES_TESTRUNNER_H

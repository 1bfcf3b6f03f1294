//===- Equivalents.h - Transfers that should be equally fast --------------===//

#ifndef TB_REPORT_EQUIVALENTS_H
#define TB_REPORT_EQUIVALENTS_H

#include "Runtime/Results.h"

namespace tb {

/// In seconds. A shorter transfer shows latency and jitter, not its path.
inline constexpr double ShortestToJudge = 100e-6;

struct Rated {
  const TestResult *Test = nullptr;
  const TransferResult *Transfer = nullptr;
  /// Their indices.
  std::pair<size_t, size_t> Row;
  /// In bytes a second, by median times: its own, and its equivalents'.
  double Rate = 0, Usual = 0;
  bool IsSlow = false;

  double share() const { return Rate / Usual; }
  bool uses(const Part &Sought) const;
};

using Equivalents = std::vector<Rated>;

/// Sorts the timed transfers of all tests into classes of two or more, and
/// marks the slow ones. The result points into \p All.
std::vector<Equivalents> findEquivalents(const Results &All);

} // namespace tb

#endif // TB_REPORT_EQUIVALENTS_H

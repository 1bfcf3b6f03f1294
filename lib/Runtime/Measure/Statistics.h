//===- Statistics.h - Summarises times in bounded memory ------------------===//

#ifndef TB_RUNTIME_MEASURE_STATISTICS_H
#define TB_RUNTIME_MEASURE_STATISTICS_H

#include "Runtime/Results.h"

namespace tb {

/// Mean, deviation and extremes are always exact. The median and the 99th
/// percentile are exact up to a number of samples, and beyond that come from a
/// uniform choice of that many.
class Statistics {
public:
  explicit Statistics(size_t MostKept) : MostKept(MostKept) {}

  void add(double Seconds);
  /// Needs a sample.
  Timing summarize() const;
  /// In their order, as long as all are kept.
  ArrayRef<double> kept() const { return Kept; }

private:
  size_t MostKept;
  std::vector<double> Kept;
  uint64_t Count = 0;
  Timing Running;
  double SquaredDistances = 0;
};

} // namespace tb

#endif // TB_RUNTIME_MEASURE_STATISTICS_H

//===- Rates.h - The figures that TransferBench derives from times --------===//
//
// Rates are in GB/s. Each is nothing where nothing was measured, as in the
// simulator.
//
//===----------------------------------------------------------------------===//

#ifndef TB_COMPAT_RATES_H
#define TB_COMPAT_RATES_H

#include "Runtime/Results.h"

namespace tb::compat {

struct ExecutorRow : ExecutorResult {
  /// Its bytes over its time, and the sum of the rates of its transfers.
  std::optional<double> Rate, SumOfRates;
};

/// By rank, kind and index.
std::vector<ExecutorRow> executorsOf(const TestResult &Test);

std::optional<double> rateOf(const TransferResult &Transfer);

/// The bytes of all transfers, and those over the host's time for the test.
uint64_t bytesOf(const TestResult &Test);
std::optional<double> aggregateRateOf(const TestResult &Test);

/// Of a pingpong.
std::optional<double> microsecondsPerLap(const TransferResult &Transfer);

} // namespace tb::compat

#endif // TB_COMPAT_RATES_H

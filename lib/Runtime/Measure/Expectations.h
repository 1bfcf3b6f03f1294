//===- Expectations.h - Judges `expect` statements ------------------------===//

#ifndef TB_RUNTIME_MEASURE_EXPECTATIONS_H
#define TB_RUNTIME_MEASURE_EXPECTATIONS_H

#include "Predict/Prediction.h"
#include "Runtime/Results.h"

namespace tb {

/// What the timed runs of a test gave.
struct Measurements {
  Timing Whole;
  /// One for each statement.
  std::vector<Timing> Statements;
};

/// \p Judge must have found the data of \p T right. Without \p Measured, an
/// expectation on a rate or on time is skipped, and so is one that needs what
/// \p Foreseen does not know.
ExpectResult judgeExpectation(const Expectation &E, const Program &Whole,
                              const Test &T, Checker &Judge,
                              const std::optional<Measurements> &Measured,
                              const Prediction &Foreseen);

} // namespace tb

#endif // TB_RUNTIME_MEASURE_EXPECTATIONS_H

//===- Validator.h - Checks a test's data as its options ask --------------===//

#ifndef TB_RUNTIME_PHASES_VALIDATOR_H
#define TB_RUNTIME_PHASES_VALIDATOR_H

#include "Runtime/Phases/PreparedRun.h"

namespace tb {

/// Wrong data fails the test on every rank; it is no error.
class Validator {
public:
  /// Both must outlive this.
  Validator(const TestContext &Ctx, TestBuffers &Buffers);

  Checker &judge() { return Judge; }
  Validate mode() const { return Ctx.Result.Validation; }
  bool isRepeatable() const { return IsRepeatable; }
  /// The host memory that its checks will need.
  uint64_t workingBytes() const;

  /// Once the buffers are allocated.
  void chooseHowToRead();
  /// Gives all buffers their first values.
  Error initialize() { return Judge.initialize(Buffers); }
  /// Likewise for those that a run changes.
  Error restore() { return Judge.restore(Buffers); }

  /// With `validate_source`, reads back what initialize() has written.
  Error checkSources();
  /// Compares what the last run of \p Done has left, unless `validate = never`.
  /// \p When goes before each finding.
  Error check(const PreparedRun &Done, StringRef When);

private:
  Error report(Expected<std::vector<Discrepancy>> Found, StringRef When);

  const TestContext &Ctx;
  TestBuffers &Buffers;
  Checker Judge;
  const bool IsRepeatable = Judge.isRepeatable();
};

} // namespace tb

#endif // TB_RUNTIME_PHASES_VALIDATOR_H

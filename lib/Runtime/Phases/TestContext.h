//===- TestContext.h - What all steps of one test refer to ----------------===//

#ifndef TB_RUNTIME_PHASES_TESTCONTEXT_H
#define TB_RUNTIME_PHASES_TESTCONTEXT_H

#include "Runtime/Engine/Platform.h"
#include "Runtime/Runner.h"

namespace tb {

struct TestContext {
  const Plan &P;
  const Test &T;
  const RunOptions &How;
  const Platform &On;
  PhaseReporter Report;
  TestResult &Result;

  Cluster &Ranks = How.cluster();
  const Options Settings = How.settingsOf(P.Source, T);

  bool hasFailed() const { return Result.Outcome == Status::Failed; }
  void warn(StringRef Message) const {
    if (!llvm::is_contained(Result.Warnings, Message))
      Result.Warnings.push_back(Message.str());
  }
};

} // namespace tb

#endif // TB_RUNTIME_PHASES_TESTCONTEXT_H

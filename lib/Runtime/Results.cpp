//===- Results.cpp - What a run measured and found ------------------------===//

#include "Runtime/Results.h"

using namespace tb;

void tb::addFault(TestResult &Result, Fault Cause, StringRef Finding) {
  Result.Outcome = Status::Failed;
  Result.Cause = std::max(Result.Cause, Cause);
  if (!Result.Reason.empty())
    Result.Reason += '\n';
  Result.Reason += Finding;
}

//===- DryRun.h - Trusts a plan as a run would, without its code ----------===//

#ifndef TB_TEST_FUZZ_DRYRUN_H
#define TB_TEST_FUZZ_DRYRUN_H

#include "Plan/Plan.h"

namespace tb::fuzz {

/// Has the reference interpret each small test, and visits every element that
/// an operation would touch. Ends the process if one is outside its buffer.
void dryRun(const Plan &P);

} // namespace tb::fuzz

#endif // TB_TEST_FUZZ_DRYRUN_H

//===- PlanFile.h - Reads and writes plan.bin -----------------------------===//

#ifndef TB_PLAN_PLANFILE_H
#define TB_PLAN_PLANFILE_H

#include "Plan/Plan.h"

namespace tb {

/// Equal plans give equal bytes.
std::string encodePlan(const Plan &P);

/// Refuses what is damaged, cut short or newer, and what verifyPlan() refuses.
Expected<Plan> decodePlan(StringRef Bytes);

/// As decodePlan(), with \p Path named in every error.
Expected<Plan> readPlan(StringRef Path);

} // namespace tb

#endif // TB_PLAN_PLANFILE_H

//===- FirstUses.h - Leads from a kernel back to its source lines ---------===//

#ifndef TB_LOWER_FIRSTUSES_H
#define TB_LOWER_FIRSTUSES_H

#include "Plan/Plan.h"

namespace tb {

/// For each step of each kernel, the first statement that it is for. Only a
/// plan from elsewhere can have a step with none.
std::vector<std::vector<const Statement *>> findFirstUses(const Plan &P);

} // namespace tb

#endif // TB_LOWER_FIRSTUSES_H

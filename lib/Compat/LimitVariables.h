//===- LimitVariables.h - The variables that are limits -------------------===//

#ifndef TB_COMPAT_LIMITVARIABLES_H
#define TB_COMPAT_LIMITVARIABLES_H

#include "Basic/InputLimits.h"

namespace tb::compat {

/// TB_MAX_STEPS for --max-steps.
std::string variableOf(const LimitInfo &Row);

/// An error names the variable.
Expected<InputLimits> readLimitVariables();

} // namespace tb::compat

#endif // TB_COMPAT_LIMITVARIABLES_H

//===- OptionVariables.h - The variables that are options -----------------===//
//
// Options.td names each. Most take the option's own values; this translates
// those that TransferBench numbers in another way.
//
//===----------------------------------------------------------------------===//

#ifndef TB_COMPAT_OPTIONVARIABLES_H
#define TB_COMPAT_OPTIONVARIABLES_H

#include "Basic/Options.h"

namespace tb::compat {

/// The options whose variables are set. An error names the variable.
Expected<Options> readOptionVariables();

/// The value in \p Settings, as the variable of \p Which would give it.
std::string spellAsVariable(Option Which, const Options &Settings);

/// The option's help, and what the numbers of a choice stand for.
std::string explainVariable(Option Which);

/// \p Message with variables for the flags of tbc and tbrun that have one.
std::string withoutFlags(std::string Message);

/// Likewise, and with CU_MASK for 'cu_mask', and so for every option.
std::string inVariables(std::string Message);

} // namespace tb::compat

#endif // TB_COMPAT_OPTIONVARIABLES_H

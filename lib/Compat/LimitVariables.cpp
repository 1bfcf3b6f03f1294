//===- LimitVariables.cpp - The variables that are limits -----------------===//

#include "Compat/LimitVariables.h"

#include "Compat/Environment.h"
#include "Compat/OptionVariables.h"

using namespace tb;

std::string compat::variableOf(const LimitInfo &Row) {
  std::string Name = "TB_" + Row.Flag.upper();
  std::ranges::replace(Name, '-', '_');
  return Name;
}

Expected<InputLimits> compat::readLimitVariables() {
  InputLimits Limits;
  for (const LimitInfo &Row : allLimits())
    if (const std::optional<StringRef> Text = readText(variableOf(Row)))
      if (Error Failed = Row.parse(*Text, Limits))
        return failure("{0}", withoutFlags(toString(std::move(Failed))));
  return Limits;
}

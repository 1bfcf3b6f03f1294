//===- OptionsInForce.cpp - What a plan makes of the variables ------------===//

#include "Compat/OptionsInForce.h"

#include "Compat/OptionVariables.h"

using namespace tb;
using namespace tb::compat;

static std::vector<std::string> spellAll(const Options &Settings) {
  std::vector<std::string> Values;
  for (const auto &[Index, Row] : llvm::enumerate(allOptions()))
    Values.push_back(
        Row.Variable.empty() ? "" : spellAsVariable(Option(Index), Settings));
  return Values;
}

OptionsInForce::OptionsInForce(const Program &Source)
    : Values(spellAll(Source.Defaults)) {
  const Options *Last = nullptr;
  for (const Test &T : Source.Tests)
    for (const Statement &S : T.Statements) {
      if (Last && *Last == S.Settings)
        continue;
      const std::vector<std::string> Own = spellAll(S.Settings);
      if (!std::exchange(Last, &S.Settings))
        Values = Own;
      for (auto [Common, Value] : llvm::zip_equal(Values, Own))
        if (Common != Value)
          Common = "varies";
    }
}

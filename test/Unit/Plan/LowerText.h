//===- LowerText.h - Plans that need no clang -----------------------------===//

#ifndef TB_TEST_UNIT_PLAN_LOWERTEXT_H
#define TB_TEST_UNIT_PLAN_LOWERTEXT_H

#include "Driver/Compiler.h"
#include "Lower/Lower.h"
#include "Machine/Counts.h"

#include <gmock/gmock.h>

namespace tb::test {

/// Its one module is made up.
inline Plan lowerText(StringRef Text, const CompilerSettings &Settings) {
  SourceManager Sources;
  DiagnosticEngine Diags(Sources);
  std::optional<Program> Checked =
      check(Sources.add("all.tb", Text), Settings, Diags);
  if (!Checked) {
    ADD_FAILURE() << Diags.diagnostics().front().Message << "\n" << Text.str();
    return {};
  }
  Plan Lowered = lower(std::move(*Checked), Settings.Target);
  Lowered.Modules.push_back({"gfx942", {0}, "code"});
  return Lowered;
}

} // namespace tb::test

#endif // TB_TEST_UNIT_PLAN_LOWERTEXT_H

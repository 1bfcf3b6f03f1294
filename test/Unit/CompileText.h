//===- CompileText.h - A plan from a string, for tests --------------------===//

#ifndef TB_TEST_UNIT_COMPILETEXT_H
#define TB_TEST_UNIT_COMPILETEXT_H

#include "Driver/Compiler.h"

namespace tb {

inline Expected<Plan> compileText(StringRef Text,
                                  const CompilerSettings &Settings) {
  SourceManager Sources;
  DiagnosticEngine Diags(Sources);
  return compileOrFail(Sources.add("<text>", Text), Settings, Diags);
}

} // namespace tb

#endif // TB_TEST_UNIT_COMPILETEXT_H

//===- Strays.h - Reports characters that make no token -------------------===//

#ifndef TB_PARSE_SCRIPT_STRAYS_H
#define TB_PARSE_SCRIPT_STRAYS_H

#include "Basic/Diagnostic.h"

namespace tb {

/// Each lookalike gets a fix-it, and a pair of curly quotes gets one error, so
/// that applying the fix-its of one run mends a pasted script.
class StrayReporter {
public:
  explicit StrayReporter(DiagnosticEngine &Diags) : Diags(Diags) {}

  /// Reports the first character of \p Token, whatever it is.
  void reportFirst(SourceRange Token);
  /// Reports the lookalikes in \p Token that have not been covered.
  void reportLookalikes(SourceRange Token);
  /// Returns false unless a curly quote was meant to close a string on the line
  /// of \p Token, which explains any mistake after it.
  bool reportCurlyEnd(SourceRange Token);
  /// Returns false unless the line of \p Token has HTML entities outside its
  /// strings. They make tokens, so the mistake shows only further on.
  bool reportEntities(SourceRange Token);

private:
  void report(SourceRange Where, char32_t Character);

  DiagnosticEngine &Diags;
  /// The end of the last character, or curly-quoted string, that was reported.
  uint32_t Covered = 0;
  /// The last line that reportEntities() has searched, and whether it had any.
  SourceRange Searched;
  bool HadEntities = false;
};

} // namespace tb

#endif // TB_PARSE_SCRIPT_STRAYS_H

//===- DiagnosticOutput.h - Where tbc's diagnostics go, and in which form -===//

#ifndef TB_TOOLS_TBC_DIAGNOSTICOUTPUT_H
#define TB_TOOLS_TBC_DIAGNOSTICOUTPUT_H

#include "Basic/Diagnostic.h"
#include "Basic/Position.h"

namespace tb {

/// Text goes to standard error. The other forms go to standard output, as one
/// document that also holds what else went wrong.
struct DiagnosticOutput {
  enum class Form { Text, Json, Sarif };
  Form Chosen = Form::Text;
  ColumnUnit Columns = ColumnUnit::Character;

  /// Prints text now, so that it comes before the output.
  void printEarly(const DiagnosticEngine &Diags) const;
  /// Prints the rest. Returns false if \p Failure is one, or printing fails.
  bool finish(const DiagnosticEngine &Diags, Error Failure) const;
};

} // namespace tb

#endif // TB_TOOLS_TBC_DIAGNOSTICOUTPUT_H

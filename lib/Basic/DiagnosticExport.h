//===- DiagnosticExport.h - Diagnostics for other programs to read --------===//

#ifndef TB_BASIC_DIAGNOSTICEXPORT_H
#define TB_BASIC_DIAGNOSTICEXPORT_H

#include "Basic/Diagnostic.h"
#include "Basic/Printable.h"

namespace tb {

/// Prints the JSON that docs/editors.md describes. \p Failure is what else went
/// wrong, which has no name and no place, or is empty.
void printDiagnosticsAsJson(raw_ostream &OS, const DiagnosticEngine &Diags,
                            StringRef Failure);

/// What a SARIF log says of the program that wrote it.
struct SarifTool {
  StringRef Name, Version;
  function_ref<std::string(const DiagnosticKind &)> Describe;
};

/// Likewise, as a log of SARIF 2.1.0.
void printDiagnosticsAsSarif(raw_ostream &OS, const DiagnosticEngine &Diags,
                             StringRef Failure, const SarifTool &Tool);

} // namespace tb

#endif // TB_BASIC_DIAGNOSTICEXPORT_H

//===- DiagnosticPrinter.h - Prints diagnostics as Clang does -------------===//

#ifndef TB_BASIC_DIAGNOSTICPRINTER_H
#define TB_BASIC_DIAGNOSTICPRINTER_H

#include "Basic/Diagnostic.h"
#include "Basic/Position.h"

namespace tb {

/// Prints each diagnostic as `file:line:column: error: message [name]`, then
/// its source line, a caret range, fix-its and notes. Colours follow \p OS.
void printDiagnostics(raw_ostream &OS, const DiagnosticEngine &Diags,
                      ColumnUnit Columns = ColumnUnit::Character);

/// What the editor that runs this program takes a column for. The stock compile
/// modes of Emacs and Vim disagree, and each marks the environment.
ColumnUnit columnsOfCaller();

/// File by file and line by line, as every form prints them. What tells of
/// diagnostics past the limit comes last.
std::vector<const Diagnostic *> inReadingOrder(const DiagnosticEngine &Diags);

} // namespace tb

#endif // TB_BASIC_DIAGNOSTICPRINTER_H

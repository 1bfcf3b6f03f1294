//===- Printer.h - Prints transfers as transfer lines ---------------------===//

#ifndef TB_SEMA_TRANSFER_PRINTER_H
#define TB_SEMA_TRANSFER_PRINTER_H

#include "Basic/Diagnostic.h"
#include "Basic/InputLimits.h"
#include "Machine/Machine.h"
#include "Parse/Transfer/AST.h"
#include "Program/Program.h"
#include "Sema/Transfer/Route.h"

namespace tb {

/// Of a transfer, or of half a pingpong.
TransferRoute routeOf(const Test &T, const Statement &S);

/// "C0G0 G0 G1".
std::string spellRoute(const TransferRoute &Route, bool WithRanks);

/// Prints a test of plain transfers as one advanced-mode line that
/// TransferBench runs, and any other test as a comment.
void printTransferLine(raw_ostream &OS, const Test &T, bool WithRanks);
/// Likewise each test.
void printTransfers(raw_ostream &OS, const Program &P, const Machine &Target);

/// Prints what the wildcards of \p Line expand to, in the same notation but
/// before any check: "line 3: (G0 G0 G1 4 0) (G1 G1 G0 4 0)".
void printExpansion(raw_ostream &OS, const ast::TransferLine &Line,
                    const Machine &Target, const InputLimits &Limits,
                    DiagnosticEngine &Diags);

} // namespace tb

#endif // TB_SEMA_TRANSFER_PRINTER_H

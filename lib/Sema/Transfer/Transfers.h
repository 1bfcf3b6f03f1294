//===- Transfers.h - Makes tests of transfer lines ------------------------===//

#ifndef TB_SEMA_TRANSFER_TRANSFERS_H
#define TB_SEMA_TRANSFER_TRANSFERS_H

#include "Basic/Diagnostic.h"
#include "Basic/InputLimits.h"
#include "Machine/Machine.h"
#include "Parse/Transfer/AST.h"
#include "Program/Program.h"

namespace tb {

struct ExpandedEntry;

/// Whether \p Target can run this transfer or pingpong; if not, reports why.
bool checkEntry(const ExpandedEntry &Entry, const Machine &Target,
                DiagnosticEngine &Diags);

/// Expands and checks \p Line, checkResources() included. \p Defaults are the
/// command line's options. Nothing after an error, or if the line is skipped.
std::optional<Test> analyzeTransferLine(const ast::TransferLine &Line,
                                        const Options &Defaults,
                                        const Machine &Target,
                                        const InputLimits &Limits,
                                        DiagnosticEngine &Diags);

/// Expands and checks \p Entry, and appends its transfers or pingpongs to \p T,
/// each with buffers of its own. \p Own holds the options of the statement and
/// its test; without a size among them, the transfers are resizable. False
/// after an error. The caller runs checkResources() once the test is whole.
bool appendTransfers(Test &T, const ast::TransferEntry &Entry,
                     const Options &Own, const Options &Defaults,
                     const Machine &Target, const InputLimits &Limits,
                     DiagnosticEngine &Diags);

/// For a statement of \p Bytes that sets no count: one thread block for each
/// 256 KiB, up to the GPU's compute units, and 1 on every other executor.
/// \p On must have passed checkExecutor().
unsigned defaultSubexecs(Executor On, uint64_t Bytes, const Machine &Target);

} // namespace tb

#endif // TB_SEMA_TRANSFER_TRANSFERS_H

//===- Expansion.h - Turns wildcards into devices -------------------------===//
//
// Expansion is a full cross product, in TransferBench's order: the implicit
// rank changes slowest, then the sources, the destinations and the executor. It
// asks the machine only what `*` and a bare `N` mean; whether a device exists
// is for Checks.h.
//
// Each function gives nothing after an error, and an empty list after warning
// that a wildcard matches nothing.
//
//===----------------------------------------------------------------------===//

#ifndef TB_SEMA_TRANSFER_EXPANSION_H
#define TB_SEMA_TRANSFER_EXPANSION_H

#include "Basic/Diagnostic.h"
#include "Basic/InputLimits.h"
#include "Machine/Machine.h"
#include "Parse/Transfer/AST.h"
#include "Sema/Transfer/Route.h"

namespace tb {

/// One transfer or pingpong of a line.
struct ExpandedEntry {
  const ast::TransferEntry *Written;
  TransferRoute Route;
  std::optional<TransferRoute> Pong;
};

/// The most that \p Entry expands to, found without expanding it. A transfer of
/// more than four devices counts once for every four.
uint64_t countTransfers(const ast::TransferEntry &Entry, const Machine &Target);

/// The result points into \p Line.
std::optional<std::vector<ExpandedEntry>>
expandLine(const ast::TransferLine &Line, const Machine &Target,
           const InputLimits &Limits, DiagnosticEngine &Diags);

/// Likewise, into \p Entry.
std::optional<std::vector<ExpandedEntry>>
expandEntry(const ast::TransferEntry &Entry, const Machine &Target,
            const InputLimits &Limits, DiagnosticEngine &Diags);

/// Item by item. An item without a rank is on every rank.
std::optional<std::vector<Mention<Memory>>>
expandMemories(ArrayRef<ast::MemoryPattern> List, const Machine &Target,
               const InputLimits &Limits, DiagnosticEngine &Diags);

/// Likewise. An `N` executor takes what it leaves out from \p Source and
/// \p Destination, the first of each that it is to touch.
std::optional<std::vector<Mention<Executor>>>
expandExecutors(ArrayRef<ast::ExecutorPattern> List, const Machine &Target,
                const InputLimits &Limits, DiagnosticEngine &Diags,
                std::optional<Memory> Source = {},
                std::optional<Memory> Destination = {});

} // namespace tb

#endif // TB_SEMA_TRANSFER_EXPANSION_H

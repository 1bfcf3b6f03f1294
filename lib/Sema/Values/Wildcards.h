//===- Wildcards.h - Device names in strings, within the limits -----------===//
//
// Parsing a string and expanding it cost far more than a step of evaluation, so
// each function here pays for its work, and before it is done where it can.
//
//===----------------------------------------------------------------------===//

#ifndef TB_SEMA_VALUES_WILDCARDS_H
#define TB_SEMA_VALUES_WILDCARDS_H

#include "Sema/Transfer/Expansion.h"
#include "Sema/Values/Context.h"

namespace tb::sema {

/// Each gives nothing after an error. \p Wanted says what a value that is no
/// string should have been.
std::optional<ast::TransferEntry> readEntry(Context &Ctx, const Value &Text);
std::optional<std::vector<ast::MemoryPattern>> readMemories(Context &Ctx,
                                                            const Value &Text);
std::optional<std::vector<ast::ExecutorPattern>>
readExecutors(Context &Ctx, const Value &Text, StringRef Wanted);

/// Pays for \p Count devices or transfers that are checked but not kept.
bool spendOnExpansion(Context &Ctx, size_t Count, SourceRange Where);

/// Counts what \p Entry will expand to as part of the program.
bool admitEntry(Context &Ctx, const ast::TransferEntry &Entry,
                SourceRange Where);
/// Likewise all the transfer lines of a file, before any is expanded.
void admitLines(Context &Ctx, const ast::Block &Statements);

} // namespace tb::sema

#endif // TB_SEMA_VALUES_WILDCARDS_H

//===- Parser.h - Reads transfer lines and device names -------------------===//

#ifndef TB_PARSE_TRANSFER_PARSER_H
#define TB_PARSE_TRANSFER_PARSER_H

#include "Basic/Diagnostic.h"
#include "Basic/InputLimits.h"
#include "Parse/Transfer/AST.h"
#include "Parse/Transfer/MappedText.h"

namespace tb {

/// Whether \p Line starts with an integer, after any indentation. Characters
/// that only look like a blank or a minus count, so that they get an error.
bool startsTransferLine(StringRef Line);

/// \p Line has no line feed, may end in a comment, and satisfies
/// startsTransferLine().
ast::TransferLine parseTransferLine(SourceRange Line, DiagnosticEngine &Diags,
                                    const InputLimits &Limits = {});

/// Reads a .cfg file. Text that is no transfer line, echo or comment is skipped
/// with a warning.
std::vector<ast::ConfigItem> parseConfigFile(FileId File,
                                             DiagnosticEngine &Diags,
                                             const InputLimits &Limits = {});

// The strings of a script. Each gives nothing after reporting an error.

/// "G0 -> G0 -> G1", or "(N G0 G1)+100(N G1 G0)".
std::optional<ast::TransferEntry> parseEntry(const MappedText &Text,
                                             DiagnosticEngine &Diags);
/// "G0 C*", with at least one item. Null memory is an error here.
std::optional<std::vector<ast::MemoryPattern>>
parseMemoryList(const MappedText &Text, DiagnosticEngine &Diags);
/// "G[0..3] C0", with at least one item.
std::optional<std::vector<ast::ExecutorPattern>>
parseExecutorList(const MappedText &Text, DiagnosticEngine &Diags);

} // namespace tb

#endif // TB_PARSE_TRANSFER_PARSER_H

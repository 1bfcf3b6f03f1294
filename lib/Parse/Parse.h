//===- Parse.h - Text to syntax tree --------------------------------------===//

#ifndef TB_PARSE_PARSE_H
#define TB_PARSE_PARSE_H

#include "Basic/Diagnostic.h"
#include "Basic/InputLimits.h"
#include "Parse/Ast.h"

namespace tb {

/// Reads a script, or only transfer lines if the file's name ends in ".cfg".
/// A statement with a mistake is reported and left out. The tree points into
/// the text that the source manager holds. From here on, \p Diags keeps to the
/// limit on diagnostics.
ast::File parse(FileId File, DiagnosticEngine &Diags,
                const InputLimits &Limits = {});

/// Reads only transfer lines, whatever the file's name.
ast::File parseLines(FileId File, DiagnosticEngine &Diags,
                     const InputLimits &Limits = {});

/// Reads \p Text as one expression. Null after reporting a mistake.
ast::ExprPtr parseExpression(SourceRange Text, DiagnosticEngine &Diags,
                             const InputLimits &Limits = {});

} // namespace tb

#endif // TB_PARSE_PARSE_H

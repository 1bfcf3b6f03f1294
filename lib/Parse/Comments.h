//===- Comments.h - What a comment hides ----------------------------------===//

#ifndef TB_PARSE_COMMENTS_H
#define TB_PARSE_COMMENTS_H

#include "Basic/Diagnostic.h"

namespace tb {

/// Reports each Unicode line separator that has more of its comment after it.
/// No lexer sees these, as comments are skipped.
void warnOfHiddenLineBreaks(FileId File, DiagnosticEngine &Diags);

} // namespace tb

#endif // TB_PARSE_COMMENTS_H

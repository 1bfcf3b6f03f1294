//===- Explanation.h - Why each diagnostic exists, with an example --------===//

#ifndef TB_EXPLAIN_EXPLANATION_H
#define TB_EXPLAIN_EXPLANATION_H

#include "Basic/Diagnostic.h"

namespace tb {

/// A row of a table in Tables/, where Explanation.td describes the columns.
struct Explanation {
  StringRef Name, Reason, Example, Follows;

  /// The reason, in lines of at most \p Width columns.
  std::string reason(size_t Width = SIZE_MAX) const;
};

ArrayRef<Explanation> allExplanations();
/// Null if no row has that name.
const Explanation *findExplanation(StringRef Name);

/// Prints what `tbc --explain` does.
Error explain(raw_ostream &OS, StringRef Name);

} // namespace tb

#endif // TB_EXPLAIN_EXPLANATION_H

//===- WithClause.h - The options that a statement takes ------------------===//

#ifndef TB_LANGUAGESERVER_WITHCLAUSE_H
#define TB_LANGUAGESERVER_WITHCLAUSE_H

#include "Parse/Tokens.h"

namespace tb::server {

struct OptionHelp {
  StringRef Name;
  /// Markdown.
  std::string Help;
  /// The strings that it accepts, if they can be listed.
  SmallVector<StringRef> Choices;
};

/// Those of the statement that begins with \p Clause, if the name of an option
/// is what comes next.
std::vector<OptionHelp> optionsAfter(ArrayRef<Token> Clause);

/// The option that \p Name names, if it follows \p Clause.
std::optional<OptionHelp> optionNamed(StringRef Name, ArrayRef<Token> Clause);

} // namespace tb::server

#endif // TB_LANGUAGESERVER_WITHCLAUSE_H

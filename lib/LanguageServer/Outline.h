//===- Outline.h - What a script declares, and where ----------------------===//
//
// It is read from tokens, not from the syntax tree: the statement under the
// cursor seldom parses, and one missing brace takes the rest out of the tree.
//
//===----------------------------------------------------------------------===//

#ifndef TB_LANGUAGESERVER_OUTLINE_H
#define TB_LANGUAGESERVER_OUTLINE_H

#include "Parse/Tokens.h"

namespace tb::server {

struct Declaration {
  enum class Kind : uint8_t {
    Constant,
    Function,
    Kernel,
    /// Of a function or a kernel.
    Parameter,
    /// Of a loop, a `forall`, a reduction or a `link`.
    Index,
    Array,
    Socket,
    Region,
    Geovar,
    Terminal,
    /// A `test` or a transfer line.
    Test,
  };
  Kind Form;
  StringRef Name;
  SourceRange Range;
  /// Its statement, without and with the block.
  SourceRange Head, Whole;
  /// The block or statement to which the name is confined.
  SourceRange Scope;
  /// The declaration in whose parentheses or block it stands.
  std::optional<size_t> Owner;
  bool IsTopLevel = false;

  /// Whether code can use it by its bare name.
  bool isVariable() const {
    return Form != Kind::Geovar && Form != Kind::Terminal && Form != Kind::Test;
  }
  /// Whether a path or a route can name it from outside its scope.
  bool isMember() const {
    return Form == Kind::Array || Form == Kind::Socket ||
           Form == Kind::Region || Form == Kind::Terminal;
  }
  /// Whether it has its value where \p Offset is.
  bool isBoundAt(uint32_t Offset) const;
};

struct TopLevelStatement {
  /// Not empty.
  ArrayRef<Token> Tokens;
  /// Whether a `}` is missing, so that its end is a guess.
  bool IsUnclosed = false;

  SourceRange range() const {
    return Tokens.front().Range.through(Tokens.back().Range);
  }
};

/// It points into the tokens that it was read from.
struct Outline {
  /// In the order of the text.
  std::vector<Declaration> Declarations;
  std::vector<TopLevelStatement> Statements;
  /// The paths of those imports that are plain strings.
  std::vector<Token> Imports;
};

/// \p Whole is the file of \p Tokens.
Outline readOutline(ArrayRef<Token> Tokens, SourceRange Whole);

/// Whether \p T ends a statement, or the part of one before or after a block.
bool endsClause(const Token &T);

/// How many `}` are missing at the end of \p Tokens.
size_t countUnclosed(ArrayRef<Token> Tokens);

/// The ends count, since a cursor stands between characters.
inline bool touches(SourceRange Range, uint32_t Offset) {
  return Range.Begin <= Offset && Offset <= Range.End;
}

} // namespace tb::server

#endif // TB_LANGUAGESERVER_OUTLINE_H

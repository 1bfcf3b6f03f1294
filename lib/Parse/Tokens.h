//===- Tokens.h - The words of a script -----------------------------------===//
//
// Unlike the syntax tree, tokens leave nothing out of a half-written file.
//
//===----------------------------------------------------------------------===//

#ifndef TB_PARSE_TOKENS_H
#define TB_PARSE_TOKENS_H

#include "Basic/Source.h"

namespace tb {

struct Token {
  enum class Kind : uint8_t {
    Name,
    /// A reserved word.
    Keyword,
    /// Characters in a string; or a whole string, if it is never closed.
    Text,
    /// A brace around a value in a string.
    Insert,
    /// Follows each statement. It may be empty, or share its place with a `}`.
    End,
    TransferLine,
    /// Punctuation, numbers and the rest.
    Other,
  };
  Kind Form = Kind::End;
  SourceRange Range;
  StringRef Text;

  /// Whether it is this word or punctuation.
  bool is(StringRef Spelling) const {
    return Text == Spelling &&
           (Form == Kind::Name || Form == Kind::Keyword || Form == Kind::Other);
  }
};

/// The tokens of a script, without its comments. The last is an End.
std::vector<Token> lex(FileId File, const SourceManager &Sources);

std::vector<std::string> reservedWords();

} // namespace tb

#endif // TB_PARSE_TOKENS_H

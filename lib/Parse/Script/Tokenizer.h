//===- Tokenizer.h - The tokens that the parser sees ----------------------===//
//
// The generated lexer knows no context. This adds the little that the language
// needs: which line feeds end a statement, which lines are taken whole, and
// which braces belong to a string.
//
//===----------------------------------------------------------------------===//

#ifndef TB_PARSE_SCRIPT_TOKENIZER_H
#define TB_PARSE_SCRIPT_TOKENIZER_H

#include "Basic/Source.h"

#include "Grammar/ScriptLexer.h"

#include <deque>

namespace tb {

/// Where the bytes of a lexer's input lie in their file.
struct TokenLocator {
  SourceRange Input;

  SourceRange of(const antlr4::Token *Token) const {
    return {Input.File, uint32_t(Input.Begin + Token->getStartIndex()),
            uint32_t(Input.Begin + Token->getStopIndex() + 1)};
  }
};

/// Thrown before the parser has seen much of a statement with too many tokens.
struct TooLong {
  /// The offset in the lexer's input at which it begins.
  size_t Begin;
};

/// Gives the tokens of a lexer, with one END after each statement and no
/// LINE_FEED. It reads one statement ahead.
class Tokenizer : public antlr4::TokenSource {
public:
  /// \p Lexer reads \p Text. With \p HasLines, a line that starts with an
  /// integer or with `##` is one token.
  Tokenizer(grammar::ScriptLexer &Lexer, StringRef Text, bool HasLines,
            int64_t MaxLength = INT64_MAX);

  /// Not to be called after it has given EOF.
  std::unique_ptr<antlr4::Token> nextToken() override;
  size_t getLine() const override { return Lexer.getLine(); }
  size_t getCharPositionInLine() override {
    return Lexer.getCharPositionInLine();
  }
  antlr4::CharStream *getInputStream() override {
    return Lexer.getInputStream();
  }
  std::string getSourceName() override { return Lexer.getSourceName(); }
  antlr4::TokenFactory<antlr4::CommonToken> *getTokenFactory() override {
    return Lexer.getTokenFactory();
  }

private:
  bool isInString() const { return !Lexer.modeStack.empty(); }
  bool isUnfinished() const;
  bool goesOnWith(size_t Type) const;

  void readStatement();
  std::unique_ptr<antlr4::Token> readToken();
  void beginLine(size_t Offset);
  void add(std::unique_ptr<antlr4::Token> Next);
  void endStatement(size_t Begin, size_t End);
  void abandonString(size_t End);
  void synthesize(size_t Type, size_t Begin, size_t End);
  void push(std::unique_ptr<antlr4::Token> Next);

  grammar::ScriptLexer &Lexer;
  StringRef Text;
  bool HasLines;
  int64_t MaxLength;
  /// Read, but not yet given out.
  std::deque<std::unique_ptr<antlr4::Token>> Tokens;
  size_t LastType = grammar::ScriptLexer::END;
  /// The tokens since the last END or brace of a block, and where they begin.
  int64_t Length = 0;
  size_t StatementBegin = 0;
  /// For each, whether it holds an `in`, as that of `list(i in r: i)` does.
  SmallVector<bool> OpenBrackets;
  unsigned OpenBlocks = 0;
  /// The first line feed since the last token. Only the next token tells
  /// whether it ends a statement.
  std::optional<size_t> LineFeed;
  /// Where in Tokens the outermost open string begins.
  size_t StringStart = 0;
};

} // namespace tb

#endif // TB_PARSE_SCRIPT_TOKENIZER_H

//===- Recognizer.h - One run of ANTLR over a line or string --------------===//
//
// ANTLR keeps every token and node of its input, which for a whole file is
// hundreds of bytes for each byte of text. So each line gets a run of its own.
// Only this folder includes this header.
//
//===----------------------------------------------------------------------===//

#ifndef TB_PARSE_TRANSFER_RECOGNIZER_H
#define TB_PARSE_TRANSFER_RECOGNIZER_H

#include "Basic/Diagnostic.h"
#include "Grammar/TransferLexer.h"
#include "Grammar/TransferParser.h"
#include "Parse/Transfer/Characters.h"
#include "Parse/Transfer/MappedText.h"

namespace tb {

using TransferSyntax = grammar::TransferParser;

/// The tokens [Begin, End) of one run.
struct TokenSpan {
  size_t Begin = 0;
  size_t End = 0;

  TokenSpan through(TokenSpan Last) const { return {Begin, Last.End}; }
};

/// A place where the text does not fit the grammar.
struct Mismatch {
  /// The field that it spoils, and the innermost rule within that.
  antlr4::ParserRuleContext *Field;
  antlr4::ParserRuleContext *Rule;
  size_t Token;
  /// The token with which that field begins.
  size_t Start = 0;
  /// The '[' of the list that it is in.
  std::optional<size_t> List;
  /// Whether the field is missing or is some other field. The rest of the text
  /// is then out of step, and is not read.
  bool IsOutOfStep = false;
  /// Whether an earlier mismatch may be the cause of that, by running two
  /// fields together. It is then not worth reporting.
  bool IsConsequence = false;
};

class Recognizer {
public:
  Recognizer(const MappedText &Text, DiagnosticEngine &Diags);

  /// Its rules never throw. A field that does not fit has its `exception` set,
  /// and the parser goes on with the next field.
  TransferSyntax &parser() { return Parser; }
  /// Those found since the last call.
  std::vector<Mismatch> takeMismatches() { return std::exchange(Found, {}); }

  size_t position() { return Tokens.index(); }
  size_t endOfText() { return Tokens.size() - 1; }
  bool atEnd() { return position() == endOfText(); }
  size_t type(size_t Token) { return Tokens.get(Token)->getType(); }
  /// Whether \p Token separates fields, or ends the text.
  bool endsField(size_t Token);
  /// The ']' that closes the list in which \p Token stands.
  std::optional<size_t> findClose(size_t Token);

  static TokenSpan span(const antlr4::Token *Token);
  static TokenSpan span(antlr4::tree::TerminalNode *Node);
  /// Without the gap at its end.
  TokenSpan span(antlr4::ParserRuleContext *Rule);
  TokenSpan withoutGap(TokenSpan Span);
  /// From \p Token to the end of its field.
  TokenSpan wordAt(size_t Token);
  /// From \p Token to the last token that is no gap.
  TokenSpan restFrom(size_t Token);

  StringRef text(TokenSpan Span);
  SourceRange range(TokenSpan Span);
  char32_t firstCharacter(size_t Token);

  template <typename... Ts>
  Diagnostic &report(TokenSpan Span, const DiagnosticKind &Kind,
                     const Ts &...Arguments) {
    Errors += Kind.Level == Severity::Error;
    return Diags.report(range(Span), Kind, Arguments...);
  }
  /// Adds the fix-it unless the text that it would replace was computed.
  void fixIt(Diagnostic &To, TokenSpan Span, const Twine &Replacement);
  /// Reports the typographic characters that stand before \p Token, each once.
  /// Returns the last report, or null.
  Diagnostic *reportLookalikes(size_t Token);
  unsigned errorCount() const { return Errors; }

private:
  class FieldRecovery;

  size_t byteOffset(size_t Token);

  const MappedText &Text;
  DiagnosticEngine &Diags;
  AsciiText Ascii;
  antlr4::ANTLRInputStream Input;
  grammar::TransferLexer Lexer;
  antlr4::CommonTokenStream Tokens;
  TransferSyntax Parser;
  std::vector<Mismatch> Found;
  /// The substitutions that reportLookalikes() has not come to.
  ArrayRef<AsciiText::Substitution> Unreported = Ascii.substitutions();
  unsigned Errors = 0;
};

} // namespace tb

#endif // TB_PARSE_TRANSFER_RECOGNIZER_H

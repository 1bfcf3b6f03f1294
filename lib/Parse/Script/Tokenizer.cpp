//===- Tokenizer.cpp - The tokens that the parser sees --------------------===//

#include "Parse/Script/Tokenizer.h"

#include "Parse/Transfer/Parser.h"

using namespace tb;
using antlr4::CommonToken;
using antlr4::Token;
using Lex = grammar::ScriptLexer;

namespace {

class Tokenizer {
public:
  Tokenizer(Lex &Lexer, StringRef Text, bool HasLines)
      : Lexer(Lexer), Text(Text), HasLines(HasLines) {}

  TokenList run() &&;

private:
  size_t lastType() const {
    return Tokens.empty() ? size_t(Lex::END) : Tokens.back()->getType();
  }
  bool isInString() const { return !Lexer.modeStack.empty(); }
  bool isUnfinished() const {
    return !OpenBrackets.empty() ||
           (lastType() >= Lex::COMMA && lastType() <= Lex::UNTIL);
  }

  bool goesOnWith(size_t Type) const;

  std::unique_ptr<Token> readToken();
  void beginLine(size_t Offset);
  void add(std::unique_ptr<Token> Next);
  void endStatement(size_t Begin, size_t End);
  void abandonString(size_t End);
  void synthesize(size_t Type, size_t Begin, size_t End);

  Lex &Lexer;
  StringRef Text;
  bool HasLines;
  TokenList Tokens;
  /// For each, whether it holds an `in`, as that of `list(i in r: i)` does.
  SmallVector<bool> OpenBrackets;
  unsigned OpenBlocks = 0;
  /// The first line feed since the last token. Only the next token tells
  /// whether it ends a statement.
  std::optional<size_t> LineFeed;
  /// Where in Tokens the outermost open string begins.
  size_t StringStart = 0;
};

} // namespace

/// Tokens that no unfinished statement can go on with. Ending it there keeps a
/// missing bracket or operand from swallowing the statements that follow.
static bool startsAfresh(size_t Type) {
  return (Type >= Lex::CODE && Type <= Lex::TRANSPORT) ||
         llvm::is_contained<size_t>(
             {Lex::ARRAY, Lex::ASSERT, Lex::EXPECT, Lex::FN, Lex::FOR,
              Lex::FORALL, Lex::IF, Lex::IMPORT, Lex::LET, Lex::LINK,
              Lex::PARAM, Lex::PRINT, Lex::RETURN, Lex::TEST, Lex::TRANSFER,
              Lex::RBRACE, Token::EOF},
             Type);
}

/// Whether a line that starts with \p Type belongs to the statement before it.
bool Tokenizer::goesOnWith(size_t Type) const {
  const bool IsFilter =
      Type == Lex::IF && !OpenBrackets.empty() && OpenBrackets.back();
  return Type == Lex::ELSE || IsFilter ||
         (isUnfinished() && !startsAfresh(Type));
}

void Tokenizer::synthesize(size_t Type, size_t Begin, size_t End) {
  Tokens.push_back(std::make_unique<CommonToken>(
      std::pair<antlr4::TokenSource *, antlr4::CharStream *>(
          &Lexer, Lexer.getInputStream()),
      Type, size_t(Token::DEFAULT_CHANNEL), Begin, End - 1));
}

void Tokenizer::endStatement(size_t Begin, size_t End) {
  OpenBrackets.clear();
  if (lastType() != Lex::END && lastType() != Lex::LBRACE)
    synthesize(Lex::END, Begin, End);
}

void Tokenizer::abandonString(size_t End) {
  const size_t Begin = Tokens[StringStart]->getStartIndex();
  Tokens.resize(StringStart);
  synthesize(Lex::UNCLOSED_STRING, Begin, End);
  OpenBrackets.clear();
  Lexer.modeStack.clear();
  Lexer.setMode(Lex::DEFAULT_MODE);
}

void Tokenizer::beginLine(size_t Offset) {
  if (!HasLines || isUnfinished())
    return;
  const StringRef Line = Text.substr(Offset).split('\n').first;
  if (startsTransferLine(Line) || (OpenBlocks == 0 && Line.starts_with("##")))
    Lexer.setMode(Lex::WholeLine);
}

void Tokenizer::add(std::unique_ptr<Token> Next) {
  const size_t Type = Next->getType();
  const size_t Begin = Next->getStartIndex();
  if (LineFeed && !goesOnWith(Type))
    endStatement(*LineFeed, *LineFeed);
  LineFeed.reset();

  if (Type == Lex::END)
    return endStatement(Begin, Begin + 1);
  if (Type == Lex::RBRACE && isInString()) {
    Lexer.popMode();
    return synthesize(Lex::INSERT_END, Begin, Begin + 1);
  }

  if (Type == Lex::QUOTE && Lexer.modeStack.size() == 1) {
    StringStart = Tokens.size();
  } else if (Type == Lex::LPAREN || Type == Lex::LBRACKET) {
    OpenBrackets.push_back(false);
  } else if (Type == Lex::IN && !OpenBrackets.empty()) {
    OpenBrackets.back() = true;
  } else if (Type == Lex::RPAREN || Type == Lex::RBRACKET) {
    if (!OpenBrackets.empty())
      OpenBrackets.pop_back();
  } else if (Type == Lex::LBRACE && !isInString()) {
    OpenBrackets.clear();
    ++OpenBlocks;
  } else if (Type == Lex::RBRACE) {
    endStatement(Begin, Begin + 1);
    OpenBlocks -= OpenBlocks > 0;
  } else if (Type == Token::EOF) {
    endStatement(Begin, Begin);
  }
  Tokens.push_back(std::move(Next));
}

/// `256MB/stages` begins like a rate, but is a division.
std::unique_ptr<Token> Tokenizer::readToken() {
  std::unique_ptr<Token> Next = Lexer.nextToken();
  if (Next->getType() != Lex::NUMBER)
    return Next;
  const auto [Number, Divisor] =
      Text.slice(Next->getStartIndex(), Next->getStopIndex() + 1).split('/');
  if (Divisor.size() > 1) {
    const size_t Slash = Next->getStartIndex() + Number.size();
    static_cast<CommonToken &>(*Next).setStopIndex(Slash - 1);
    Lexer.getInputStream()->seek(Slash);
  }
  return Next;
}

TokenList Tokenizer::run() && {
  beginLine(0);
  while (lastType() != Token::EOF) {
    std::unique_ptr<Token> Next = readToken();
    const size_t Begin = Next->getStartIndex();
    const bool IsLineFeed = Next->getType() == Lex::LINE_FEED;
    if (isInString() && (IsLineFeed || Next->getType() == Token::EOF))
      abandonString(Begin);
    if (IsLineFeed) {
      LineFeed = LineFeed.value_or(Begin);
      beginLine(Begin + 1);
    } else {
      add(std::move(Next));
    }
  }
  return std::move(Tokens);
}

TokenList tb::tokenize(Lex &Lexer, StringRef Text, bool HasLines) {
  return Tokenizer(Lexer, Text, HasLines).run();
}

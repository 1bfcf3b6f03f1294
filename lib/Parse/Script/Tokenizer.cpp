//===- Tokenizer.cpp - The tokens that the parser sees --------------------===//

#include "Parse/Script/Tokenizer.h"

#include "Parse/Transfer/Parser.h"

using namespace tb;
using antlr4::CommonToken;
using antlr4::Token;
using Lex = grammar::ScriptLexer;

Tokenizer::Tokenizer(Lex &Lexer, StringRef Text, bool HasLines,
                     int64_t MaxLength)
    : Lexer(Lexer), Text(Text), HasLines(HasLines), MaxLength(MaxLength) {
  beginLine(0);
}

bool Tokenizer::isUnfinished() const {
  return !OpenBrackets.empty() ||
         (LastType >= Lex::COMMA && LastType <= Lex::UNTIL);
}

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

void Tokenizer::push(std::unique_ptr<Token> Next) {
  LastType = Next->getType();
  if (Length == 0)
    StatementBegin = Next->getStartIndex();
  const bool Separates = LastType == Lex::END || LastType == Lex::LBRACE ||
                         LastType == Lex::RBRACE || LastType == Token::EOF;
  Length = Separates && !isInString() ? 0 : Length + 1;
  if (Length > MaxLength)
    throw TooLong{StatementBegin};
  Tokens.push_back(std::move(Next));
}

void Tokenizer::synthesize(size_t Type, size_t Begin, size_t End) {
  push(std::make_unique<CommonToken>(
      std::pair<antlr4::TokenSource *, antlr4::CharStream *>(
          &Lexer, Lexer.getInputStream()),
      Type, size_t(Token::DEFAULT_CHANNEL), Begin, End - 1));
}

void Tokenizer::endStatement(size_t Begin, size_t End) {
  OpenBrackets.clear();
  if (LastType != Lex::END && LastType != Lex::LBRACE)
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
  push(std::move(Next));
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

/// Stops outside strings, since a string that never ends takes tokens back.
void Tokenizer::readStatement() {
  // The line feed that ends a statement is known only with the next token.
  while (Tokens.empty() || isInString() || Length > 1) {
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
}

std::unique_ptr<Token> Tokenizer::nextToken() {
  if (Tokens.empty())
    readStatement();
  std::unique_ptr<Token> Next = std::move(Tokens.front());
  Tokens.pop_front();
  return Next;
}

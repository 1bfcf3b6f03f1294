//===- Recovery.cpp - Words syntax errors and skips past them -------------===//

#include "Parse/Script/Recovery.h"

#include "Basic/Diagnostics/Syntax.h"
#include "Basic/Text.h"

#include "Grammar/ScriptParser.h"

using namespace tb;
using antlr4::Parser;
using antlr4::Token;
using antlr4::misc::IntervalSet;
using Syntax = grammar::ScriptParser;

static const IntervalSet &wantedAt(Parser &P, size_t State) {
  return P.getATN().nextTokens(P.getATN().states[State]);
}

static bool has(const IntervalSet &Tokens, size_t Type) {
  return Tokens.contains(Type);
}

static std::string describeWanted(Parser &P, const IntervalSet &Wanted) {
  static constexpr std::pair<size_t, StringRef> Phrases[] = {
      {Syntax::LET, "a statement"}, {Syntax::NUMBER, "an expression"},
      {Syntax::NAME, "a name"},     {Syntax::END, "the end of the statement"},
      {Syntax::LBRACE, "'{'"},      {Syntax::INSERT_END, "'}'"},
      {Token::EOF, "nothing more"}};
  for (const auto &[Type, Phrase] : Phrases)
    if (has(Wanted, Type))
      return Phrase.str();
  std::vector<std::string> Spellings;
  for (const ssize_t Type : Wanted.toList())
    if (Type > 0)
      Spellings.push_back(P.getVocabulary().getDisplayName(Type));
  return joinAsProse(Spellings, "or");
}

std::string StatementRecovery::describeFound(const Token &Found) const {
  const SourceRange Range = Locate.of(&Found);
  if (Range.Begin == Locate.Input.End)
    return "the end of the input";
  if (Range.Begin == Range.End)
    return "the end of the line";
  if (Found.getType() == Syntax::QUOTE)
    return "a string";
  const StringRef Text = Diags.sources().text(Range);
  return ("'" + Text + "'").str();
}

/// The bracket in the current rule that \p Wanted would close.
static const Token *findOpener(Parser &P, const IntervalSet &Wanted) {
  static constexpr std::pair<size_t, size_t> Pairs[] = {
      {Syntax::LPAREN, Syntax::RPAREN},
      {Syntax::LBRACKET, Syntax::RBRACKET},
      {Syntax::LBRACE, Syntax::RBRACE}};
  for (const auto &[Open, Close] : Pairs)
    if (has(Wanted, Close))
      if (antlr4::tree::TerminalNode *Node = P.getContext()->getToken(Open, 0))
        return Node->getSymbol();
  return nullptr;
}

void StatementRecovery::reportUnexpected(Parser &P, const Token &Found,
                                         const IntervalSet &Wanted) {
  const size_t Type = Found.getType();
  // The very end may lie behind any number of blank lines and comments.
  const Token *Last = P.getTokenStream()->LT(-1);
  const SourceRange Range =
      Type == Token::EOF && Last ? Locate.of(Last).after() : Locate.of(&Found);
  const StringRef Text = Diags.sources().text(Range);
  const bool IsWord = Type <= Syntax::WITH && Type >= Syntax::ARRAY;
  if (Strays.reportCurlyEnd(Range) || Strays.reportEntities(Range))
    return;
  if (Type == Syntax::UNCLOSED_STRING) {
    Diags.report(Range, diag::err_unclosed_string);
  } else if (Type == Syntax::UNKNOWN) {
    Strays.reportFirst(Range);
  } else if (IsWord && has(Wanted, Syntax::NAME) &&
             !has(Wanted, Syntax::NUMBER)) {
    Diags.report(Range, diag::err_reserved_word, Text,
                 has(Wanted, Syntax::LET));
  } else {
    Diagnostic &D =
        Diags.report(Range, diag::err_expected, describeWanted(P, Wanted),
                     describeFound(Found));
    if (const Token *Opener = findOpener(P, Wanted))
      D.note(Locate.of(Opener), diag::note_opened_here,
             Diags.sources().text(Locate.of(Opener)));
  }
}

void StatementRecovery::reportError(
    Parser *P, const antlr4::RecognitionException &Mistake) {
  if (!std::exchange(IsUnwinding, true))
    reportUnexpected(*P, *Mistake.getOffendingToken(),
                     wantedAt(*P, Mistake.getOffendingState()));
}

/// Takes the rest of the statement, blocks included.
void StatementRecovery::skipStatement(Parser &P) {
  antlr4::TokenStream &Tokens = *P.getTokenStream();
  const bool IsTest = P.getContext()->getRuleIndex() == Syntax::RuleStatement &&
                      P.getContext()->getStart()->getType() == Syntax::TEST;
  for (unsigned Blocks = 0; Tokens.LA(1) != Token::EOF;) {
    const size_t Type = Tokens.LA(1);
    if (Type == Syntax::UNKNOWN)
      Strays.reportLookalikes(Locate.of(Tokens.LT(1)));
    // A title that is not closed has taken the `{` of its block.
    if (Type == Syntax::UNCLOSED_STRING && IsTest && Blocks == 0)
      Blocks +=
          Diags.sources().text(Locate.of(Tokens.LT(1))).rtrim().ends_with("{");
    Tokens.consume();
    if (Type == Syntax::END && Blocks == 0)
      return;
    Blocks += Type == Syntax::LBRACE;
    Blocks -= Type == Syntax::RBRACE && Blocks > 0;
  }
}

void StatementRecovery::recover(Parser *P, std::exception_ptr Mistake) {
  const antlr4::ParserRuleContext &Rule = *P->getContext();
  if (Rule.parent && Rule.getRuleIndex() != Syntax::RuleStatement)
    std::rethrow_exception(Mistake);
  IsUnwinding = false;
  skipStatement(*P);
}

Token *StatementRecovery::recoverInline(Parser *P) {
  throw antlr4::InputMismatchException(P);
}

/// A list of statements would end at a token that starts none, and take the
/// rest of the block or file with it.
void StatementRecovery::sync(Parser *P) {
  const size_t Rule = P->getContext()->getRuleIndex();
  if (Rule != Syntax::RuleFile && Rule != Syntax::RuleBlock)
    return;
  BetweenStatements();
  const IntervalSet &Statement = wantedAt(
      *P, P->getATN().ruleToStartState[Syntax::RuleStatement]->stateNumber);
  while (!Diags.hasStopped()) {
    const Token &Next = *P->getCurrentToken();
    if (has(Statement, Next.getType()) || Next.getType() == Token::EOF ||
        (Next.getType() == Syntax::RBRACE && Rule == Syntax::RuleBlock))
      return;
    reportUnexpected(*P, Next, Statement);
    skipStatement(*P);
  }
  throw TooManyErrors();
}

//===- StreamingParser.cpp - Parses a statement at a time -----------------===//

#include "Parse/Script/StreamingParser.h"

using namespace tb;
using antlr4::ParserRuleContext;

void ForgetfulTokenStream::forgetFrom(size_t First) {
  for (size_t At = First; At + 1 < index(); ++At)
    _tokens[At].reset();
}

StreamingParser::~StreamingParser() {
  for (OpenStatement &Abandoned : Open)
    Abandoned.Earlier.reset();
}

/// Every cycle in the grammar goes through an expression or a block.
void StreamingParser::checkDepth() {
  const int64_t OpenBlocks = Open.empty() ? 0 : std::ssize(Open) - 1;
  if (OpenBlocks + OpenExpressions >= MaxDepth)
    throw TooDeep{getCurrentToken()};
}

void StreamingParser::enterRule(ParserRuleContext *Rule, size_t State,
                                size_t Index) {
  if (Index == RuleBlock)
    checkDepth();
  ScriptParser::enterRule(Rule, State, Index);
  if (Index == RuleStatement)
    Open.push_back(
        {static_cast<StatementContext *>(Rule), std::exchange(_tracker, {})});
}

void StreamingParser::enterRecursionRule(ParserRuleContext *Rule, size_t State,
                                         size_t Index, int Precedence) {
  checkDepth();
  ++OpenExpressions;
  ScriptParser::enterRecursionRule(Rule, State, Index, Precedence);
}

void StreamingParser::unrollRecursionContexts(ParserRuleContext *Parent) {
  --OpenExpressions;
  ScriptParser::unrollRecursionContexts(Parent);
}

void StreamingParser::finishStatement() {
  if (Open.empty() || Open.back().Rule->parent != getContext())
    return;
  StatementContext &Rule = *Open.back().Rule;
  if (!Rule.exception)
    Builder.addStatement(Rule);

  // The END of the statement before this one is no longer needed either.
  const size_t First = Rule.start->getTokenIndex();
  Tokens.forgetFrom(
      First > 0 && Tokens.get(First - 1)->getType() == END ? First - 1 : First);
  Rule.exception = nullptr;
  Rule.children = {};
  _tracker.reset();
  _tracker = std::move(Open.back().Earlier);
  Open.pop_back();
}

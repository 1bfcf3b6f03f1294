//===- StreamingParser.h - Parses a statement at a time -------------------===//
//
// ANTLR keeps every token and every node until the end of the file, which is
// several hundred bytes for each token. This hands each statement to the
// AstBuilder as soon as it ends, at any depth, and frees what ANTLR made of it.
//
//===----------------------------------------------------------------------===//

#ifndef TB_PARSE_SCRIPT_STREAMINGPARSER_H
#define TB_PARSE_SCRIPT_STREAMINGPARSER_H

#include "Parse/Script/AstBuilder.h"

namespace tb {

/// Thrown where going on could overflow the stack.
struct TooDeep {
  const antlr4::Token *At;
};

class ForgetfulTokenStream : public antlr4::CommonTokenStream {
public:
  using CommonTokenStream::CommonTokenStream;

  /// Frees the tokens from \p First on, but for the last that was consumed.
  void forgetFrom(size_t First);
};

class StreamingParser : public grammar::ScriptParser {
public:
  StreamingParser(ForgetfulTokenStream &Tokens, AstBuilder &Builder,
                  int64_t MaxDepth)
      : ScriptParser(&Tokens), Tokens(Tokens), Builder(Builder),
        MaxDepth(MaxDepth) {}
  ~StreamingParser() override;

  /// To be called between the statements of a block or of the file.
  void finishStatement();

  using ScriptParser::enterRecursionRule;
  void enterRule(antlr4::ParserRuleContext *Rule, size_t State,
                 size_t Index) override;
  void enterRecursionRule(antlr4::ParserRuleContext *Rule, size_t State,
                          size_t Index, int Precedence) override;
  void unrollRecursionContexts(antlr4::ParserRuleContext *Parent) override;

private:
  struct OpenStatement {
    StatementContext *Rule;
    /// Owns the nodes that were there before it, and Rule itself.
    antlr4::tree::ParseTreeTracker Earlier;
  };

  void checkDepth();

  ForgetfulTokenStream &Tokens;
  AstBuilder &Builder;
  int64_t MaxDepth;
  /// Outermost first.
  std::vector<OpenStatement> Open;
  int64_t OpenExpressions = 0;
};

} // namespace tb

#endif // TB_PARSE_SCRIPT_STREAMINGPARSER_H

//===- AstBuilder.h - ANTLR's parse tree to the syntax tree ---------------===//

#ifndef TB_PARSE_SCRIPT_ASTBUILDER_H
#define TB_PARSE_SCRIPT_ASTBUILDER_H

#include "Basic/Diagnostic.h"
#include "Basic/InputLimits.h"
#include "Parse/Ast.h"
#include "Parse/Script/Strays.h"
#include "Parse/Script/Tokenizer.h"
#include "llvm/ADT/DenseMap.h"

#include "Grammar/ScriptParser.h"

namespace tb {

/// Also reports what the grammar lets through for the sake of a better message.
class AstBuilder {
public:
  using Syntax = grammar::ScriptParser;

  AstBuilder(TokenLocator Locate, DiagnosticEngine &Diags,
             const InputLimits &Limits)
      : Locate(Locate), Diags(Diags), Limits(Limits) {}

  /// Adds a statement that has parsed to its block or to the file. Those in
  /// its own blocks must have been added.
  void addStatement(Syntax::StatementContext &Rule);
  ast::Block takeTopLevel() { return std::move(TopLevel); }
  /// Null for null.
  ast::ExprPtr expression(Syntax::ExpressionContext *Rule);

private:
  using StmtNode = decltype(ast::Stmt::Node);
  using ExprNode = decltype(ast::Expr::Node);

  SourceRange rangeOf(const antlr4::ParserRuleContext *Rule) const {
    return Locate.of(Rule->start).through(Locate.of(Rule->stop));
  }
  StringRef textOf(SourceRange Range) const {
    return Diags.sources().text(Range);
  }
  ast::Name name(const Syntax::NameContext *Rule) const {
    return Rule ? ast::Name{textOf(rangeOf(Rule)), rangeOf(Rule)} : ast::Name{};
  }
  template <typename Rule>
  std::vector<ast::Named> namedList(const std::vector<Rule *> &Rules) {
    std::vector<ast::Named> List;
    for (Rule *Item : Rules)
      List.push_back({name(Item->name()), expression(Item->expression())});
    return List;
  }

  // BuildStatements.cpp
  std::optional<StmtNode> action(Syntax::ActionContext *Rule);
  std::optional<StmtNode> transferLine(Syntax::ActionContext *Rule);
  std::optional<StmtNode> plain(Syntax::PlainContext *Rule);
  ast::Block block(Syntax::BlockContext *Rule);
  ast::Function function(Syntax::FunctionContext *Rule);
  ast::Test test(Syntax::TestContext *Rule);
  ast::If choice(Syntax::ChoiceContext *Rule);
  ast::Link link(Syntax::LinkContext *Rule);
  ast::Assignment assignment(Syntax::BindersContext *Indices,
                             Syntax::ExpressionsContext *Destinations,
                             Syntax::StoreContext *Store);
  std::vector<ast::Named> settings(Syntax::SettingsContext *Rule);
  void checkPlace(const Syntax::StatementContext &Rule);

  // BuildLayouts.cpp
  StmtNode layout(Syntax::LayoutContext *Rule);
  ast::Kernel kernel(Syntax::KernelContext *Rule);
  ast::Region region(Syntax::RegionContext *Rule);

  // BuildExpressions.cpp
  ast::ExprList
  expressions(const std::vector<Syntax::ExpressionContext *> &Rules);
  ExprNode operation(Syntax::ExpressionContext *Rule);
  ast::ExprPtr primary(Syntax::PrimaryContext *Rule);
  ExprNode atom(Syntax::PrimaryContext *Rule);
  ExprNode call(Syntax::CallContext *Rule);
  ast::Chain chain(Syntax::BinaryContext *Rule);
  ast::String string(Syntax::PrimaryContext *Rule);
  ast::List list(Syntax::PrimaryContext *Rule);

  TokenLocator Locate;
  DiagnosticEngine &Diags;
  StrayReporter Strays{Diags};
  const InputLimits &Limits;
  ast::Block TopLevel;
  /// Those that their statements have not yet taken, by the index of the `{`.
  llvm::DenseMap<size_t, ast::Block> Blocks;
  int64_t ExpressionDepth = 0;
};

} // namespace tb

#endif // TB_PARSE_SCRIPT_ASTBUILDER_H

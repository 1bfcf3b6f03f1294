//===- BuildStatements.cpp - Statements of the syntax tree ----------------===//

#include "Basic/Diagnostics/Syntax.h"
#include "Parse/Script/AstBuilder.h"
#include "Parse/Transfer/Parser.h"

using namespace tb;

using Syntax = AstBuilder::Syntax;

/// The block that the statement \p Rule stands in; null at the top level.
static const Syntax::BlockContext *
blockAround(const antlr4::tree::ParseTree &Rule) {
  return dynamic_cast<const Syntax::BlockContext *>(Rule.parent);
}

static bool isInFunction(const Syntax::StatementContext &Rule) {
  for (const auto *Outer = Rule.parent; Outer; Outer = Outer->parent) {
    if (dynamic_cast<const Syntax::FunctionContext *>(Outer) ||
        dynamic_cast<const Syntax::KernelContext *>(Outer))
      return true;
    if (dynamic_cast<const Syntax::TestContext *>(Outer) ||
        dynamic_cast<const Syntax::RegionContext *>(Outer))
      return false;
  }
  return false;
}

void AstBuilder::addStatement(Syntax::StatementContext &Rule) {
  checkPlace(Rule);
  std::optional<StmtNode> Node = action(Rule.action());
  if (!Node)
    return;
  const Syntax::BlockContext *Around = blockAround(Rule);
  (Around ? Blocks[Around->start->getTokenIndex()] : TopLevel)
      .push_back({rangeOf(Rule.action()), std::move(*Node)});
}

ast::Block AstBuilder::block(Syntax::BlockContext *Rule) {
  if (!Rule)
    return {};
  ast::Block Body = std::move(Blocks[Rule->start->getTokenIndex()]);
  Blocks.erase(Rule->start->getTokenIndex());
  return Body;
}

void AstBuilder::checkPlace(const Syntax::StatementContext &Rule) {
  const size_t Type = Rule.start->getType();
  const SourceRange Range = Locate.of(Rule.start);
  if ((Type == Syntax::IMPORT || Type == Syntax::PARAM) && blockAround(Rule))
    Diags.report(Range, diag::err_not_at_top_level, textOf(Range));
  if (Type == Syntax::RETURN && !isInFunction(Rule))
    Diags.report(Range, diag::err_return_outside_fn);
}

std::optional<AstBuilder::StmtNode>
AstBuilder::action(Syntax::ActionContext *Rule) {
  if (auto *R = dynamic_cast<Syntax::PlainContext *>(Rule))
    return plain(R);
  if (dynamic_cast<Syntax::TransferLineContext *>(Rule))
    return transferLine(Rule);
  if (dynamic_cast<Syntax::EchoContext *>(Rule))
    return ast::Echo{textOf(rangeOf(Rule))};
  if (auto *R = dynamic_cast<Syntax::ImportFileContext *>(Rule))
    return ast::Import{expression(R->expression())};
  if (auto *R = dynamic_cast<Syntax::ConstantContext *>(Rule))
    return ast::Constant{R->PARAM() != nullptr, name(R->name()),
                         expression(R->expression())};
  if (auto *R = dynamic_cast<Syntax::FunctionContext *>(Rule))
    return function(R);
  if (auto *R = dynamic_cast<Syntax::ReturnValueContext *>(Rule))
    return ast::Return{expression(R->expression())};
  if (auto *R = dynamic_cast<Syntax::LoopContext *>(Rule))
    return ast::For{name(R->name()), expression(R->expression()),
                    block(R->block())};
  if (auto *R = dynamic_cast<Syntax::ChoiceContext *>(Rule))
    return choice(R);
  if (auto *R = dynamic_cast<Syntax::AssertionContext *>(Rule))
    return ast::Assert{expression(R->condition), expression(R->message)};
  if (auto *R = dynamic_cast<Syntax::TestContext *>(Rule))
    return test(R);
  if (auto *R = dynamic_cast<Syntax::TransferContext *>(Rule))
    return ast::Transfer{expression(R->expression()), settings(R->settings())};
  if (auto *R = dynamic_cast<Syntax::ArrayContext *>(Rule))
    return ast::Array{name(R->name()), primary(R->primary()),
                      expressions(R->expressions()->expression()),
                      expression(R->memory), expression(R->initial)};
  if (auto *R = dynamic_cast<Syntax::LinkContext *>(Rule))
    return link(R);
  if (auto *R = dynamic_cast<Syntax::ForallContext *>(Rule))
    return assignment(R->binders(), R->expressions(), R->store());
  if (auto *R = dynamic_cast<Syntax::PrintContext *>(Rule))
    return ast::Print{expressions(R->expressions()->expression())};
  if (auto *R = dynamic_cast<Syntax::OfLayoutContext *>(Rule))
    return layout(R->layout());
  return ast::Expect{
      expression(dynamic_cast<Syntax::ExpectContext &>(*Rule).expression())};
}

std::optional<AstBuilder::StmtNode>
AstBuilder::transferLine(Syntax::ActionContext *Rule) {
  const SourceRange Line = rangeOf(Rule);
  if (blockAround(*Rule->parent)) {
    Diags.report(Line, diag::err_transfer_line_in_block);
    return std::nullopt;
  }
  return parseTransferLine(Line, Diags, Limits);
}

std::optional<AstBuilder::StmtNode>
AstBuilder::plain(Syntax::PlainContext *Rule) {
  if (Rule->store())
    return assignment(nullptr, Rule->expressions(), Rule->store());
  ast::ExprList Values = expressions(Rule->expressions()->expression());
  if (Values.size() == 1 && std::holds_alternative<ast::Call>(Values[0]->Node))
    return ast::Perform{std::move(Values[0])};
  // `a &lt; b` parses as `a & lt` and then `b`.
  if (!Strays.reportEntities(rangeOf(Rule)))
    Diags.report(rangeOf(Rule), diag::err_unused_expression);
  return std::nullopt;
}

ast::Function AstBuilder::function(Syntax::FunctionContext *Rule) {
  return {name(Rule->name()), namedList(Rule->parameter()),
          block(Rule->block())};
}

ast::Test AstBuilder::test(Syntax::TestContext *Rule) {
  return {expression(Rule->expression()), settings(Rule->settings()),
          block(Rule->block())};
}

ast::If AstBuilder::choice(Syntax::ChoiceContext *Rule) {
  ast::If If;
  for (Syntax::BranchContext *Branch : Rule->branch())
    If.Branches.push_back(
        {expression(Branch->expression()), block(Branch->block())});
  If.Else = block(Rule->block());
  return If;
}

ast::Link AstBuilder::link(Syntax::LinkContext *Rule) {
  const std::vector<Syntax::NameContext *> Names = Rule->name();
  ast::Link Link{name(Names.front()), {}, expression(Rule->expression())};
  for (const Syntax::NameContext *Index : llvm::drop_begin(Names))
    Link.Indices.push_back(name(Index));
  return Link;
}

ast::Assignment AstBuilder::assignment(Syntax::BindersContext *Indices,
                                       Syntax::ExpressionsContext *Destinations,
                                       Syntax::StoreContext *Store) {
  return {Indices ? namedList(Indices->binder()) : std::vector<ast::Named>(),
          expressions(Destinations->expression()), expression(Store->value),
          expression(Store->executor), settings(Store->settings())};
}

std::vector<ast::Named> AstBuilder::settings(Syntax::SettingsContext *Rule) {
  return Rule ? namedList(Rule->setting()) : std::vector<ast::Named>();
}

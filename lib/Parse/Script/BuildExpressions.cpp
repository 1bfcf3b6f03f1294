//===- BuildExpressions.cpp - Expressions of the syntax tree --------------===//

#include "Basic/Diagnostics/Syntax.h"
#include "Basic/Table.h"
#include "Parse/Script/AstBuilder.h"
#include "Parse/Script/Literals.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace tb;

template <typename Op>
static Op findOperator(ArrayRef<StringRef> Spellings, StringRef Text) {
  return *findRow<Op>(Spellings, [&](StringRef Row) { return Row == Text; });
}

ast::ExprPtr AstBuilder::expression(Syntax::ExpressionContext *Rule) {
  if (!Rule)
    return nullptr;
  if (auto *Atom = dynamic_cast<Syntax::AtomContext *>(Rule))
    return primary(Atom->primary());

  // The parser reads `a[0][0]...` in a loop, so its own limit does not see it.
  const llvm::SaveAndRestore Deeper(ExpressionDepth, ExpressionDepth + 1);
  if (ExpressionDepth > Limits.Nesting) {
    Diags.report(Locate.of(Rule->start), diag::err_nested_too_deeply,
                 Limits.Nesting);
    return std::make_unique<ast::Expr>(rangeOf(Rule), ast::Literal{});
  }
  return std::make_unique<ast::Expr>(rangeOf(Rule), operation(Rule));
}

ast::ExprList
AstBuilder::expressions(const std::vector<Syntax::ExpressionContext *> &Rules) {
  ast::ExprList List;
  for (Syntax::ExpressionContext *Rule : Rules)
    List.push_back(expression(Rule));
  return List;
}

AstBuilder::ExprNode AstBuilder::operation(Syntax::ExpressionContext *Rule) {
  if (auto *R = dynamic_cast<Syntax::BinaryContext *>(Rule))
    return chain(R);
  if (auto *R = dynamic_cast<Syntax::CallContext *>(Rule))
    return call(R);
  if (auto *R = dynamic_cast<Syntax::SubscriptContext *>(Rule))
    return ast::Subscript{expression(R->expression()),
                          expressions(R->expressions()->expression())};
  if (auto *R = dynamic_cast<Syntax::MemberContext *>(Rule))
    return ast::Member{expression(R->expression()), name(R->name())};
  if (auto *R = dynamic_cast<Syntax::UnaryContext *>(Rule))
    return ast::Unary{findOperator<ast::UnaryOp>(ast::UnarySpellings,
                                                 textOf(Locate.of(R->op))),
                      expression(R->expression())};
  auto &R = dynamic_cast<Syntax::ConditionalContext &>(*Rule);
  return ast::Conditional{expression(R.expression(0)),
                          expression(R.expression(1)),
                          expression(R.expression(2))};
}

ast::Chain AstBuilder::chain(Syntax::BinaryContext *Rule) {
  SmallVector<Syntax::BinaryContext *> Spine = {Rule};
  while (auto *Left =
             dynamic_cast<Syntax::BinaryContext *>(Spine.back()->expression(0)))
    Spine.push_back(Left);

  ast::Chain Chain{expression(Spine.back()->expression(0))};
  for (Syntax::BinaryContext *Step : llvm::reverse(Spine)) {
    const SourceRange Op = Locate.of(Step->op);
    Chain.Steps.push_back(
        {findOperator<ast::BinaryOp>(ast::BinarySpellings, textOf(Op)), Op,
         expression(Step->expression(1))});
  }
  return Chain;
}

AstBuilder::ExprNode AstBuilder::call(Syntax::CallContext *Rule) {
  ast::ExprPtr Callee = expression(Rule->expression(0));
  if (Syntax::BindersContext *Indices = Rule->binders())
    return ast::Reduction{
        std::move(Callee), namedList(Indices->binder()),
        expression(Rule->expression(1)),
        Rule->filter() ? expression(Rule->filter()->expression()) : nullptr};

  ast::Call Call{std::move(Callee)};
  if (Syntax::ArgumentsContext *Arguments = Rule->arguments())
    Call.Arguments = namedList(Arguments->argument());
  for (size_t I = 1; I < Call.Arguments.size(); ++I)
    if (Call.Arguments[I].Label.Text.empty() &&
        !Call.Arguments[I - 1].Label.Text.empty())
      Diags.report(Call.Arguments[I].Value->Range,
                   diag::err_positional_after_named);
  return Call;
}

ast::ExprPtr AstBuilder::primary(Syntax::PrimaryContext *Rule) {
  if (Rule->start->getType() != Syntax::LPAREN)
    return std::make_unique<ast::Expr>(rangeOf(Rule), atom(Rule));
  ast::ExprPtr Inner = expression(Rule->expression(0));
  Inner->Range = rangeOf(Rule);
  return Inner;
}

AstBuilder::ExprNode AstBuilder::atom(Syntax::PrimaryContext *Rule) {
  switch (Rule->start->getType()) {
  case Syntax::NUMBER:
    return readNumber(rangeOf(Rule), Diags);
  case Syntax::TRUE:
    return ast::Literal{true};
  case Syntax::FALSE:
    return ast::Literal{false};
  case Syntax::NOWHERE:
    return ast::Literal{};
  case Syntax::QUOTE:
    return string(Rule);
  case Syntax::LBRACKET:
    return list(Rule);
  case Syntax::AT:
    return ast::GeovarUse{name(Rule->name())};
  default:
    return name(Rule->name());
  }
}

ast::String AstBuilder::string(Syntax::PrimaryContext *Rule) {
  ast::String String;
  for (Syntax::PieceContext *Piece : Rule->piece()) {
    const SourceRange Range = rangeOf(Piece);
    if (Piece->expression())
      String.Pieces.push_back({Range, "", expression(Piece->expression())});
    else
      String.Pieces.push_back({Range, readStringText(Range, Diags)});
  }
  return String;
}

/// Warns of `[0 -2, 4]`: a sign with a space before it and none after it.
static void warnOfMissingComma(const ast::Expr &Item, DiagnosticEngine &Diags) {
  const auto *Chain = std::get_if<ast::Chain>(&Item.Node);
  const bool IsInBrackets =
      Chain && Item.Range.Begin != Chain->First->Range.Begin;
  if (!Chain || IsInBrackets)
    return;
  SourceRange Before = Chain->First->Range;
  for (const auto &[Op, OpRange, Operand] : Chain->Steps) {
    const bool IsMinus = Op == ast::BinaryOp::Subtract;
    if ((IsMinus || Op == ast::BinaryOp::Add) && Before.End < OpRange.Begin &&
        OpRange.End == Operand->Range.Begin)
      Diags.report(OpRange, diag::warn_missing_comma, IsMinus)
          .fixIt(Before.after(), ",");
    Before = Operand->Range;
  }
}

ast::List AstBuilder::list(Syntax::PrimaryContext *Rule) {
  ast::List List{expressions(Rule->expression())};
  for (const ast::ExprPtr &Item : List.Items)
    warnOfMissingComma(*Item, Diags);
  return List;
}

//===- Expressions.cpp - Evaluates expressions ----------------------------===//

#include "Basic/Diagnostics/Script.h"
#include "Basic/Diagnostics/Statement.h"
#include "Sema/Interpreter/Interpreter.h"
#include "Sema/Observer.h"
#include "Sema/Values/Operators.h"
#include "Sema/Values/Sequences.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace tb;
using namespace tb::sema;

bool Interpreter::descend(SourceRange Where) {
  return Ctx.checkLimit(++Depth, Ctx.Limits.depth(), Where,
                        diag::err_depth_limit) &&
         Ctx.spendSteps(1, Where);
}

Value Interpreter::evaluate(const ast::Expr &E) {
  const llvm::SaveAndRestore Level(Depth);
  if (!descend(E.Range))
    return Invalid{};
  const LaunchId Earlier = std::exchange(Influence, 0);
  Value V = std::visit(
      [&](const auto &Node) { return evaluate(Node, E.Range); }, E.Node);
  V.Written = E.Range;
  if (!V.Launch && V.isValid())
    V.Launch = Influence;
  Influence = Earlier ? Earlier : V.Launch;
  if (SemaObserver *Observer = Ctx.Settings.Observer)
    Observer->sawValue(E.Range, V);
  return V;
}

std::optional<Value> Interpreter::evaluateIfGiven(const ast::ExprPtr &E) {
  return E ? std::optional<Value>(evaluate(*E)) : std::nullopt;
}

std::vector<Value> Interpreter::evaluateAll(const ast::ExprList &List) {
  std::vector<Value> Values;
  Values.reserve(List.size());
  for (const ast::ExprPtr &E : List)
    Values.push_back(evaluate(*E));
  return Values;
}

std::optional<bool> Interpreter::evaluateCondition(const ast::Expr &E) {
  const Value V = evaluate(E);
  const bool *Truth = Ctx.require<bool>(V, "a bool");
  return Truth ? std::optional(*Truth) : std::nullopt;
}

Value Interpreter::evaluate(const ast::Literal &E, SourceRange Where) {
  Value V = std::visit(
      []<typename T>(T Content) -> Value {
        if constexpr (std::same_as<T, std::monostate>)
          return Null{};
        else
          return Content;
      },
      E.Value);
  if (V.is<double>()) {
    const StringRef Text = Ctx.Diags.sources().text(Where).rtrim(") \t\n");
    V.Seconds = int8_t(Text.ends_with("/s") ? -1 : int(Text.ends_with("s")));
  }
  return V;
}

/// As `G0` and `R1G0` do.
static bool looksLikeDevice(StringRef Name) {
  const StringRef Letters = Name.rtrim("0123456789");
  return Letters != Name && llvm::isUpper(Letters.back()) &&
         (Letters.size() == 1 || Letters.front() == 'R') &&
         findMemoryKind(Letters.back());
}

Value Interpreter::evaluate(const ast::Name &E, SourceRange) {
  if (const Scope::Binding *Found = Names->find(E.Text))
    return Found->Content;
  const std::vector<StringRef> Known = Names->visibleNames();
  Diagnostic &D = Ctx.reportUnknown(E, diag::err_unknown_name, Known);
  if (looksLikeDevice(E.Text))
    D.note(E.Range, diag::note_device_needs_quotes, E.Text);
  // Looking for a near name is slow, and a generated file may need it often.
  Ctx.spendSteps(8 * Known.size(), E.Range);
  return Invalid{};
}

Value Interpreter::evaluate(const ast::String &E, SourceRange Where) {
  MappedText Text(Where);
  bool IsValid = true;
  for (const auto &[Range, Plain, Insert] : E.Pieces) {
    if (Insert)
      IsValid &= appendText(Ctx, Text, evaluate(*Insert), Range);
    else if (Plain.size() == Range.End - Range.Begin)
      Text.appendVerbatim(Plain, Range);
    else
      Text.appendComputed(Plain, Range);
  }
  IsValid &= Ctx.spendSteps(Text.text().size() / 32, Where);
  return IsValid ? Value(std::move(Text)) : Invalid{};
}

Value Interpreter::evaluate(const ast::List &E, SourceRange Where) {
  std::vector<Value> Items = evaluateAll(E.Items);
  Influence = 0;
  return makeList(Ctx, std::move(Items), Where);
}

Value Interpreter::evaluate(const ast::Unary &E, SourceRange Where) {
  return applyUnary(Ctx, E.Op, evaluate(*E.Operand), Where);
}

static bool isLogical(ast::BinaryOp Op) {
  return Op == ast::BinaryOp::And || Op == ast::BinaryOp::Or;
}

/// Whether \p Left alone gives the result of \p Op. An Invalid one does, since
/// the right side may be what it guards against.
static bool shortCircuits(ast::BinaryOp Op, const Value &Left) {
  if (!isLogical(Op))
    return false;
  return !Left.isValid() ||
         (Left.is<bool>() && Left.get<bool>() == (Op == ast::BinaryOp::Or));
}

Value Interpreter::evaluateChain(const ast::Expr &First,
                                 ArrayRef<ast::Chain::Step> Steps) {
  Value Left = evaluate(First);
  LaunchId SoFar = Left.Launch;
  for (const auto &[Op, OpRange, Operand] : Steps) {
    if (!shortCircuits(Op, Left)) {
      // The left of `&&` and `||` decides whether calls on the right are made.
      Value Decider(Nothing{}, Left.Written), Right;
      Decider.Launch = isLogical(Op) ? SoFar : 0;
      executeUnder(Decider, {}, [&] {
        Right = evaluate(*Operand);
        return true;
      });
      SoFar = SoFar ? SoFar : Right.Launch;
      // An array is not `null`, whatever extents it gets at launch.
      if ((Left.isData() && Right.is<Null>()) ||
          (Left.is<Null>() && Right.isData()))
        Influence = SoFar = 0;
      Left = applyBinary(Ctx, Op, std::move(Left), std::move(Right), OpRange);
    }
    Left.Written = First.Range.through(Operand->Range);
  }
  return Left;
}

Value Interpreter::evaluate(const ast::Chain &E, SourceRange) {
  return evaluateChain(*E.First, E.Steps);
}

Value Interpreter::evaluate(const ast::Conditional &E, SourceRange) {
  const Value Condition = evaluate(*E.Condition);
  const bool *Truth = Ctx.require<bool>(Condition, "a bool");
  Value Chosen;
  if (Truth)
    executeUnder(Condition, {}, [&] {
      Chosen = evaluate(*Truth ? *E.Then : *E.Else);
      return true;
    });
  return decidedBy(Condition, std::move(Chosen));
}

Value Interpreter::evaluate(const ast::Member &E, SourceRange Where) {
  const Value Base = evaluateOwner(*E.Base);
  if (Base.is<Region>() || Base.is<RegionPath>())
    return evaluatePath(Base, E.Field, Where);
  if (Base.is<TheMachine>())
    return queryMachine(Ctx, E.Field);
  if (Base.isValid())
    Ctx.reportUnknown(E.Field, diag::err_unknown_member, {}, describe(Base));
  return Invalid{};
}

Value Interpreter::evaluate(const ast::Subscript &E, SourceRange) {
  Value Base = evaluate(*E.Base);
  const std::vector<Value> Indices = evaluateAll(E.Indices);
  const bool IsSlice = Indices.front().is<Range>();
  if (IsSlice || Base.is<ArrayView>())
    Influence = IsSlice ? Indices.front().Launch : 0;
  const bool PicksItem = Base.is<List>() && !IsSlice;
  Value Chosen = applySubscripts(Ctx, std::move(Base), Indices);
  return PicksItem && Chosen.isValid()
             ? decidedBy(Indices.front(), std::move(Chosen))
             : Chosen;
}

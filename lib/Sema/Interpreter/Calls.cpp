//===- Calls.cpp - Calls, casts and reductions ----------------------------===//

#include "Basic/Diagnostics/Script.h"
#include "Basic/Diagnostics/Statement.h"
#include "Sema/Interpreter/LayoutRun.h"
#include "Sema/Values/Lists.h"
#include "Sema/Values/Sequences.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace tb;
using namespace tb::sema;
using Extras = BuiltinInfo::Extras;

namespace {

struct Signature {
  StringRef Name;
  SmallVector<StringRef, 4> Parameters;
  Extras Accepts = Extras::None;
  /// How many of the last parameters may be left out.
  size_t Optional = 0;
};

/// The arguments of a call, sorted by parameter.
struct BoundArguments {
  /// Nothing where the call gives none.
  SmallVector<std::optional<Value>, 4> Values;
  SmallVector<Argument, 0> Extra;
};

/// What `list(i in r: ...)` has so far.
struct ListBuilder {
  Context &Ctx;
  SourceRange Where;
  std::vector<Value> Items;

  bool add(Value Next) {
    return Items.emplace_back(std::move(Next)).isValid() &&
           Ctx.checkLimit(Items.size(), Ctx.Limits.ValueSize, Where,
                          diag::err_value_size_limit);
  }
  /// A list of operands is none itself.
  static bool holdsOperand() { return false; }
};

} // namespace

static std::optional<BoundArguments>
bindArguments(Context &Ctx, const Signature &Callee,
              MutableArrayRef<Argument> Given) {
  const size_t Count = Callee.Parameters.size();
  BoundArguments Bound;
  Bound.Values.resize(Count);
  for (auto [Position, A] : llvm::enumerate(Given)) {
    const bool IsNamed = !A.Label.Text.empty();
    const size_t Slot = IsNamed ? llvm::find(Callee.Parameters, A.Label.Text) -
                                      Callee.Parameters.begin()
                                : Position;
    if (Slot < Count && !Bound.Values[Slot]) {
      Bound.Values[Slot] = std::move(A.Content);
      continue;
    }
    if (Callee.Accepts == (IsNamed ? Extras::Named : Extras::Positional)) {
      Bound.Extra.push_back(std::move(A));
      continue;
    }
    if (Slot < Count)
      Ctx.fail(A.Label.Range, diag::err_given_twice, A.Label.Text);
    else if (IsNamed)
      Ctx.reportUnknown(A.Label, diag::err_unknown_argument, Callee.Parameters,
                        Callee.Name);
    else
      Ctx.fail(A.Content.Written, diag::err_too_many_arguments, Callee.Name,
               Count, Given.size());
    return std::nullopt;
  }
  return Bound;
}

Value Interpreter::call(const Closure &Callee, MutableArrayRef<Argument> Given,
                        SourceRange Where, bool IsKernel) {
  const ast::Function &Code = *Callee.Code;
  Signature Shape{Code.Declared.Text};
  for (const ast::Named &Parameter : Code.Parameters)
    Shape.Parameters.push_back(Parameter.Label.Text);
  std::optional<BoundArguments> Bound = bindArguments(Ctx, Shape, Given);
  if (!Bound)
    return Invalid{};
  for (const auto &[Parameter, V] : llvm::zip(Code.Parameters, Bound->Values))
    if (!V && !Parameter.Value)
      return Ctx.fail(Where, diag::err_missing_argument, Shape.Name,
                      Parameter.Label.Text);

  const llvm::SaveAndRestore Deeper(CallDepth, CallDepth + 1);
  if (!Ctx.checkLimit(CallDepth, Ctx.Limits.Recursion, Where,
                      diag::err_call_depth_limit))
    return Invalid{};
  const OnTrail Step(Ctx, {TrailStep::Kind::Call, Where, Shape.Name});
  const llvm::SaveAndRestore Inside(Names, Callee.Around->makeInner());
  const llvm::SaveAndRestore Decider(Control);
  for (auto [Index, Parameter, V] :
       llvm::enumerate(Code.Parameters, Bound->Values)) {
    if (!V)
      V = evaluate(*Parameter.Value);
    if (IsKernel)
      Running->bindParameter(Index, *V);
    if (!declare(Parameter.Label, std::move(*V)))
      return Invalid{};
  }
  const bool IsSound = executeBlock(Code.Body);
  Value Outcome = std::exchange(Returned, std::nullopt).value_or(Nothing{});
  Influence = 0;
  return IsSound ? std::move(Outcome) : Invalid{};
}

/// For a callee whose parameters have no defaults.
static Value callWithAll(Context &Ctx, const Signature &Callee,
                         MutableArrayRef<Argument> Given, SourceRange Where,
                         function_ref<Value(const BuiltinCall &)> Evaluate) {
  std::optional<BoundArguments> Bound = bindArguments(Ctx, Callee, Given);
  if (!Bound)
    return Invalid{};
  SmallVector<Value, 4> Values;
  for (auto [Parameter, V] : llvm::zip(Callee.Parameters, Bound->Values)) {
    if (!V && Values.size() + Callee.Optional < Callee.Parameters.size())
      return Ctx.fail(Where, diag::err_missing_argument, Callee.Name,
                      Parameter);
    Values.push_back(std::move(V).value_or(Nothing{}));
  }
  return Evaluate({Ctx, Where, Values, Bound->Extra});
}

/// Calls a Builtin, or an element type, which casts.
static Value callPredefined(Context &Ctx, const Value &Callee,
                            MutableArrayRef<Argument> Given,
                            SourceRange Where) {
  if (const auto *Type = Callee.getIf<ElementType>())
    return callWithAll(Ctx, {info(*Type).Name, {"x"}}, Given, Where,
                       [&](const BuiltinCall &Call) {
                         return applyCast(Ctx, *Type,
                                          std::move(Call.Values[0]));
                       });
  const BuiltinInfo &Info = *Callee.get<Builtin>().Info;
  Signature Shape{Info.Name, {}, Info.Accepts};
  Info.Parameters.split(Shape.Parameters, ' ');
  for (StringRef &Parameter : Shape.Parameters)
    Shape.Optional += Parameter.consume_back("?");
  return callWithAll(Ctx, Shape, Given, Where, Info.Evaluate);
}

bool Interpreter::evaluateArguments(const ast::Call &E,
                                    llvm::SmallVectorImpl<Argument> &Given) {
  bool AreValid = true;
  for (const auto &[Label, Operand] : E.Arguments) {
    Given.push_back({Label, evaluate(*Operand)});
    AreValid &= Given.back().Content.isValid();
  }
  return AreValid;
}

Value Interpreter::evaluate(const ast::Call &E, SourceRange Where) {
  const Value Callee = evaluate(*E.Callee);
  SmallVector<Argument, 3> Given;
  const bool AreValid = evaluateArguments(E, Given);
  if (Callee.Launch)
    return rejectLaunch(Callee, Callee.is<ElementType>()
                                    ? LaunchUse::Type
                                    : LaunchUse::Statements);
  if (Callee.is<Builtin>() || Callee.is<ElementType>()) {
    // As in `sum(from[0..<n])`.
    const Value Items = Given.size() == 1 && Given[0].Content.isSequence()
                            ? Given[0].Content
                            : Invalid{};
    Value Outcome =
        AreValid ? callPredefined(Ctx, Callee, Given, Where) : Invalid{};
    // The extents of an array may come at launch, but its type does not.
    if (Outcome.is<ElementType>())
      Influence = 0;
    return Items.Launch && Outcome.isOperand()
               ? rejectLaunch(Items, LaunchUse::Operands)
               : std::move(Outcome);
  }
  const auto *Function = Ctx.require<Closure>(Callee, "a function");
  Value Outcome =
      Function && AreValid ? call(*Function, Given, Where) : Invalid{};
  if (!Outcome.isValid())
    skipUnknownCode();
  return Outcome;
}

template <typename Collector>
bool Interpreter::reduceOver(ArrayRef<ast::Named> Indices,
                             const ast::Reduction &E, Collector &Total) {
  // Decider says how often Action runs, and so how many operands there are.
  auto RunUnder = [&](const Value &Decider, function_ref<bool()> Action) {
    if (!executeUnder(Decider, {}, Action))
      return false;
    if (!Decider.Launch || !Total.holdsOperand())
      return true;
    rejectLaunch(Decider, LaunchUse::Operands);
    return false;
  };
  auto AddBody = [&] { return Total.add(evaluate(*E.Body)); };
  if (Indices.empty() && !E.Filter)
    return AddBody();
  if (Indices.empty()) {
    const Value Condition = evaluate(*E.Filter);
    const bool *Keeps = Ctx.require<bool>(Condition, "a bool");
    return Keeps && RunUnder(Condition, [&] { return !*Keeps || AddBody(); });
  }
  const ast::Named &Index = Indices.front();
  if (!Index.Value) {
    Ctx.fail(Index.Label.Range, diag::err_reduction_without_range,
             Index.Label.Text);
    return false;
  }
  const Value Items = evaluate(*Index.Value);
  auto AddInner = [&] { return reduceOver(Indices.drop_front(), E, Total); };
  return RunUnder(Items, [&] { return forEach(Index.Label, Items, AddInner); });
}

Value Interpreter::evaluateContraction(const ast::Reduction &E,
                                       SourceRange Where) {
  const llvm::SaveAndRestore Inside(Names, Names->makeInner());
  const llvm::SaveAndRestore Pure(IsInFormula, true);
  llvm::SaveAndRestore First(OpenIndices);
  SmallVector<ForallIndex, 2> Indices;
  if (!declareIndices(E.Indices, Indices))
    return Invalid{};
  return contract(Ctx, Indices, First.get(), evaluate(*E.Body), Where);
}

Value Interpreter::evaluate(const ast::Reduction &E, SourceRange Where) {
  const Value Callee = evaluate(*E.Callee);
  const auto *Function = Callee.getIf<Builtin>();
  if (Function && buildsList(*Function->Info)) {
    ListBuilder Built{Ctx, Where};
    return reduceOver(E.Indices, E, Built)
               ? makeList(Ctx, std::move(Built.Items), Where)
               : Invalid{};
  }
  if (!Function || !Function->Info->Reduces)
    return Ctx.reject(Callee, "'sum', 'min', 'max' or 'list'");
  if (Function->Info->Reduces == Opcode::Add && !E.Filter &&
      llvm::any_of(E.Indices,
                   [](const ast::Named &Index) { return !Index.Value; }))
    return evaluateContraction(E, Where);
  Reducer Total(Ctx, *Function->Info->Reduces, Where);
  return reduceOver(E.Indices, E, Total) ? std::move(Total).finish()
                                         : Invalid{};
}

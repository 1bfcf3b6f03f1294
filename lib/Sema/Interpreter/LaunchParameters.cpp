//===- LaunchParameters.cpp - What they may decide ------------------------===//
//
// Each tile's kernel is evaluated with the values that it really has. A value
// also remembers a launch parameter that it came from, so that a use which
// would need another variant is an error whichever way it turns out.
//
//===----------------------------------------------------------------------===//

#include "Sema/Interpreter/LayoutRun.h"

using namespace tb;
using namespace tb::sema;

Invalid Interpreter::rejectLaunch(const Value &V, LaunchUse Use) {
  Running->reportLaunchUse(V.Launch, V.Written, Use);
  return {};
}

/// Whether \p Body, or a branch or loop in it, has a statement of these kinds.
template <typename... Kinds> static bool holds(const ast::Block &Body);

template <typename... Kinds> static bool holds(const ast::For &S) {
  return holds<Kinds...>(S.Body);
}

template <typename... Kinds> static bool holds(const ast::If &S) {
  return holds<Kinds...>(S.Else) ||
         llvm::any_of(S.Branches, [](const ast::If::Branch &B) {
           return holds<Kinds...>(B.Body);
         });
}

template <typename... Kinds> static bool holds(const ast::Block &Body) {
  return llvm::any_of(Body, [](const ast::Stmt &S) {
    if (const auto *Loop = std::get_if<ast::For>(&S.Node))
      return holds<Kinds...>(*Loop);
    if (const auto *Choice = std::get_if<ast::If>(&S.Node))
      return holds<Kinds...>(*Choice);
    return (std::holds_alternative<Kinds>(S.Node) || ...);
  });
}

bool Interpreter::executeUnder(const Value &Decider,
                               ArrayRef<const ast::Block *> Decided,
                               function_ref<bool()> Action) {
  if (!Decider.Launch)
    return Action();
  bool MayReturn = false;
  for (const ast::Block *Body : Decided) {
    if (holds<ast::Assignment, ast::Array, ast::Sockets>(*Body)) {
      rejectLaunch(Decider, LaunchUse::Statements);
      return false;
    }
    MayReturn |= holds<ast::Return>(*Body);
  }
  const Value Outer = std::exchange(Control, Decider);
  const bool IsSound = Action();
  // What follows a possible `return` is decided too, until the call ends.
  if (!MayReturn)
    Control = Outer;
  return IsSound;
}

Value Interpreter::decidedBy(const Value &Decider, Value V) {
  if (!Decider.Launch)
    return V;
  if (V.is<DataExpr>() || V.is<SocketExpr>() || V.is<Null>())
    return rejectLaunch(Decider, LaunchUse::Operands);
  V.Launch = Decider.Launch;
  return V;
}

Value Interpreter::evaluateOption(ast::Name Name, const ast::Expr &E) {
  const Value V = evaluate(E);
  const bool MakesVariant = llvm::is_contained<std::optional<Option>>(
      {Option::Block, Option::Unroll, Option::Word, Option::Nontemporal,
       Option::SingleTeam, Option::WaveOrder, Option::SubexecKind},
      findOption(Name.Text));
  return V.Launch && MakesVariant ? rejectLaunch(V, LaunchUse::Shape) : V;
}

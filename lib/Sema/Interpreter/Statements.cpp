//===- Statements.cpp - Declarations and control flow ---------------------===//

#include "Basic/Diagnostics/Script.h"
#include "Sema/Interpreter/Interpreter.h"
#include "Sema/Observer.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace tb;
using namespace tb::sema;

bool Interpreter::execute(const ast::Stmt &S) {
  const llvm::SaveAndRestore Level(Depth);
  const bool IsSound =
      descend(S.Range) &&
      std::visit([&](const auto &Node) { return execute(Node, S.Range); },
                 S.Node);
  if (!IsSound && Current)
    Current->noteFailure();
  return IsSound;
}

bool Interpreter::executeBlock(const ast::Block &Body) {
  if (Current)
    Current->beginBlock();
  bool IsSound = true;
  for (const ast::Stmt &S : Body) {
    IsSound &= execute(S);
    // After a mistake, a function that went on might recurse without end.
    if (!IsSound && CallDepth > 0) {
      skipUnknownCode();
      break;
    }
    if (Returned || Ctx.isHalted())
      break;
  }
  if (Current)
    Current->endBlock();
  return IsSound;
}

bool Interpreter::executeInNewScope(const ast::Block &Body) {
  const llvm::SaveAndRestore Inside(Names, Names->makeInner());
  return executeBlock(Body);
}

bool Interpreter::forEach(ast::Name Variable, const Value &Items,
                          function_ref<bool()> Round) {
  if (!Items.isSequence()) {
    Ctx.reject(Items, "a range or a list");
    return false;
  }
  if (!Ctx.checkLimit(Items.itemCount(), Ctx.Limits.Rounds, Items.Written,
                      diag::err_round_limit))
    return false;
  for (int64_t I = 0; I < Items.itemCount() && !Returned; ++I) {
    const llvm::SaveAndRestore Level(Depth);
    const llvm::SaveAndRestore Inside(Names, Names->makeInner());
    Value Item = Items.item(I);
    Item.Launch = Item.Launch ? Item.Launch : Items.Launch;
    Names->declare(Variable, Item);
    if (SemaObserver *Observer = Ctx.Settings.Observer)
      Observer->sawValue(Variable.Range, Item);
    const OnTrail Step(
        Ctx, {TrailStep::Kind::Round, Variable.Range, Variable.Text, Item, I});
    if (!descend(Items.Written) || !Round())
      return false;
  }
  return true;
}

bool Interpreter::declare(ast::Name Name, Value Content) {
  if (SemaObserver *Observer = Ctx.Settings.Observer)
    Observer->sawValue(Name.Range, Content);
  const bool IsValid = Content.isValid();
  const Scope::Binding *Earlier = Names->declare(Name, std::move(Content));
  if (Earlier)
    Ctx.Diags.report(Name.Range, diag::err_redeclared, Name.Text)
        .note(Earlier->Declared, diag::note_declared_here, Name.Text);
  return IsValid && !Earlier;
}

/// Fails a statement of which an unknown part has not run.
bool Interpreter::skipUnknownCode() {
  if (Current)
    Current->noteUnknownWrites();
  return false;
}

bool Interpreter::execute(const ast::Constant &S, SourceRange) {
  Value V = evaluate(*S.Value);
  if (V.is<Nothing>())
    V = Ctx.reject(V, "a value");
  if (S.IsParam)
    V = Defined.resolve(S.Declared, std::move(V),
                        [&](const ast::Expr &E) { return evaluate(E); });
  return declare(S.Declared, std::move(V));
}

const Scope *Interpreter::captureScope(SourceRange Where) {
  // The scope stays for good, so it counts like a part of the program.
  if (Captured.empty() || Captured.back() != Names) {
    Captured.push_back(Names);
    Ctx.growProgram(1, Where);
  }
  return Names.get();
}

bool Interpreter::execute(const ast::Function &S, SourceRange Where) {
  return declare(S.Declared, Closure{&S, captureScope(Where)});
}

bool Interpreter::execute(const ast::Return &S, SourceRange) {
  Value V = evaluateIfGiven(S.Value).value_or(Nothing{});
  return Returned.emplace(decidedBy(Control, std::move(V))).isValid();
}

/// The statements on data that a run of \p Body is sure to add. One that is not
/// \p InFunction cannot be left early.
static int64_t countSureStatements(const ast::Block &Body, bool InFunction) {
  int64_t Count = 0;
  for (const ast::Stmt &S : Body) {
    const bool MayReturn = std::holds_alternative<ast::Return>(S.Node) ||
                           std::holds_alternative<ast::If>(S.Node) ||
                           std::holds_alternative<ast::For>(S.Node);
    if (InFunction && MayReturn)
      return 0;
    Count += std::holds_alternative<ast::Assignment>(S.Node) ||
             std::holds_alternative<ast::Transfer>(S.Node);
  }
  return Count;
}

bool Interpreter::execute(const ast::For &S, SourceRange) {
  const Value Items = evaluate(*S.Items);
  // A loop that cannot fit is refused before its first round.
  if (Current && Items.isSequence() && Items.itemCount() > 0 &&
      Items.itemCount() <= Ctx.Limits.Rounds) {
    const int64_t Sure = countSureStatements(S.Body, CallDepth > 0);
    if (!Ctx.hasRoomFor(std::min(Items.itemCount(), int64_t(INT32_MAX)) * Sure,
                        isInKernel(), Items.Written))
      return false;
  }
  auto Round = [&] { return executeBlock(S.Body); };
  return executeUnder(Items, &S.Body,
                      [&] { return forEach(S.Variable, Items, Round); }) ||
         skipUnknownCode();
}

bool Interpreter::executeBranches(ArrayRef<ast::If::Branch> Branches,
                                  const ast::Block &Else) {
  while (!Branches.empty()) {
    const ast::If::Branch &First = Branches.consume_front();
    const Value Condition = evaluate(*First.Condition);
    const bool *Truth = Ctx.require<bool>(Condition, "a bool");
    if (!Truth)
      return skipUnknownCode();
    if (Condition.Launch) {
      SmallVector<const ast::Block *> Decided = {&First.Body, &Else};
      for (const ast::If::Branch &Later : Branches)
        Decided.push_back(&Later.Body);
      const llvm::SaveAndRestore Level(Depth);
      return descend(Condition.Written) &&
             executeUnder(Condition, Decided, [&] {
               return *Truth ? executeInNewScope(First.Body)
                             : executeBranches(Branches, Else);
             });
    }
    if (*Truth)
      return executeInNewScope(First.Body);
  }
  return Else.empty() || executeInNewScope(Else);
}

bool Interpreter::execute(const ast::If &S, SourceRange) {
  return executeBranches(S.Branches, S.Else);
}

bool Interpreter::execute(const ast::Assert &S, SourceRange) {
  const std::optional<bool> Truth = evaluateCondition(*S.Condition);
  if (Truth != false)
    return Truth.has_value();
  const Value Message = evaluateIfGiven(S.Message).value_or(Invalid{});
  const auto *Text = Ctx.require<MappedText>(Message, "a string");
  Ctx.fail(S.Condition->Range, diag::err_assertion_failed, Text != nullptr,
           Text ? Text->text() : "");
  // What follows was written on the assumption that it holds.
  Ctx.halt();
  return false;
}

bool Interpreter::execute(const ast::Perform &S, SourceRange) {
  return evaluate(*S.Value).isValid();
}

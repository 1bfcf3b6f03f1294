//===- Sockets.cpp - Arithmetic on messages yet to come -------------------===//

#include "Sema/Values/Sockets.h"

#include "Basic/Diagnostics/Script.h"

using namespace tb;
using namespace tb::sema;

/// Returns how many items that has made.
static int64_t append(SocketExpr &Whole, Value V) {
  if (auto *Own = V.getIfUnshared<SocketExpr>(); Own && Whole.Items.empty()) {
    Whole = std::move(*Own);
    return 0;
  }
  if (const auto *Part = V.getIf<SocketExpr>()) {
    llvm::append_range(Whole.Items, Part->Items);
    return std::ssize(Part->Items);
  }
  Whole.Items.push_back({std::move(V)});
  return 1;
}

SocketExpr sema::toSocketExpr(Value V) {
  SocketExpr Result;
  append(Result, std::move(V));
  return Result;
}

Value sema::postpone(Context &Ctx, Term Operation, Value Left,
                     std::optional<Value> Right) {
  for (const Value *V : {&Left, Right ? &*Right : &Left})
    if (!V->isNumber() && !V->isOperand())
      return Ctx.reject(*V, "array data or a number");
  const SourceRange Where = (Right ? *Right : Left).Written;
  SocketExpr Result;
  Result.Items.reserve(3);
  int64_t Made = 1 + append(Result, std::move(Left));
  if (Right)
    Made += append(Result, std::move(*Right));
  Result.Items.push_back({Invalid{}, Operation});
  constexpr int64_t StepsPerItem = 4;
  if (!Ctx.spendSteps(StepsPerItem * Made, Where) ||
      !Ctx.checkLimit(Result.Items.size(), Ctx.Limits.Terms, Where,
                      diag::err_term_limit))
    return Invalid{};
  return Result;
}

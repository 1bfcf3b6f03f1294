//===- Data.cpp - Builds formulas from arithmetic on views ----------------===//

#include "Sema/Values/Data.h"

#include "Basic/Diagnostics/Script.h"
#include "Basic/Diagnostics/Statement.h"
#include "Sema/Values/Numbers.h"
#include "Sema/Values/Sockets.h"

#include <numeric>

using namespace tb;
using namespace tb::sema;

ElementType sema::typeOfData(const Value &V) {
  return V.is<ArrayView>() ? V.get<ArrayView>().Type
                           : V.get<DataExpr>().Terms.type();
}

/// Steps bound memory, and a source takes many times that of a term.
static int64_t stepsToCopy(const DataExpr &Data) {
  constexpr int64_t StepsPerSource = 6;
  return std::ssize(Data.Terms.Terms) +
         StepsPerSource * std::ssize(Data.Sources);
}

std::optional<DataExpr> sema::toData(Context &Ctx, Value V, ElementType Type) {
  if (V.isNumber()) {
    const std::optional<ElementBits> Bits =
        encodeNumber(Ctx, V, computeType(Type));
    if (!Bits)
      return std::nullopt;
    return DataExpr{Formula::sum(Type, 0), {}, {*Bits}};
  }
  if (!V.isData()) {
    Ctx.reject(V, "array data or a number");
    return std::nullopt;
  }
  if (typeOfData(V) != Type) {
    Ctx.fail(V.Written, diag::err_type_mismatch, info(typeOfData(V)).Name,
             info(Type).Name);
    return std::nullopt;
  }
  if (const auto *View = V.getIf<ArrayView>())
    return DataExpr{Formula::sum(Type, 1), {{*View, V.Written}}};
  // Growing a long sum in place keeps its cost linear.
  if (auto *Own = V.getIfUnshared<DataExpr>())
    return std::move(*Own);
  if (!Ctx.spendSteps(stepsToCopy(V.get<DataExpr>()), V.Written))
    return std::nullopt;
  return V.get<DataExpr>();
}

static Value finish(Context &Ctx, DataExpr Data, Term Last, SourceRange Where) {
  Data.Terms.Terms.push_back(Last);
  if (!Ctx.checkLimit(Data.Terms.Terms.size(), Ctx.Limits.Terms, Where,
                      diag::err_term_limit))
    return Invalid{};
  return Data;
}

static Value appendTerm(Context &Ctx, Value V, Term Last) {
  const SourceRange Where = V.Written;
  const ElementType Type = typeOfData(V);
  std::optional<DataExpr> Data = toData(Ctx, std::move(V), Type);
  return Data ? finish(Ctx, std::move(*Data), Last, Where) : Invalid{};
}

Value sema::applyToData(Context &Ctx, Opcode Op, Value V) {
  if (V.awaitsMessage())
    return postpone(Ctx, {Op}, std::move(V));
  const ElementType Type = typeOfData(V);
  if (Op == Opcode::Sqrt && !isFloat(Type))
    return Ctx.fail(V.Written, diag::err_sqrt_of_integers, info(Type).Name);
  return appendTerm(Ctx, std::move(V), {Op, Type});
}

Value sema::castData(Context &Ctx, Value V, ElementType Type) {
  if (V.awaitsMessage())
    return postpone(Ctx, {Opcode::Cast, Type}, std::move(V));
  // A computation in f16 or bf16 is held in f32, so there the cast rounds.
  if (typeOfData(V) == Type && (V.is<ArrayView>() || computeType(Type) == Type))
    return V;
  return appendTerm(Ctx, std::move(V), {Opcode::Cast, Type});
}

Value sema::applyToData(Context &Ctx, Opcode Op, Value Left, Value Right) {
  if (Left.awaitsMessage() || Right.awaitsMessage())
    return postpone(Ctx, {Op}, std::move(Left), std::move(Right));
  const ElementType Type = typeOfData(Left.isData() ? Left : Right);
  const SourceRange Where = Right.Written;
  std::optional<DataExpr> A = toData(Ctx, std::move(Left), Type);
  std::optional<DataExpr> B = toData(Ctx, std::move(Right), Type);
  if (!A || !B || !Ctx.spendSteps(stepsToCopy(*B), Where))
    return Invalid{};
  for (Term T : B->Terms.Terms) {
    if (arity(T.Op) == 0 || T.Op == Opcode::Sum)
      T.Index += T.Op == Opcode::Source ? A->Sources.size() : A->Scalars.size();
    A->Terms.Terms.push_back(T);
  }
  llvm::move(B->Sources, std::back_inserter(A->Sources));
  llvm::append_range(A->Scalars, B->Scalars);
  return finish(Ctx, std::move(*A), {Op, Type}, Where);
}

bool sema::appendElement(Context &Ctx, std::vector<uint8_t> &Bytes,
                         const Value &V, ElementType Type) {
  const std::optional<ElementBits> Bits = encodeNumber(Ctx, V, Type);
  for (unsigned Byte = 0; Bits && Byte < info(Type).Bytes; ++Byte)
    Bytes.push_back(uint8_t(*Bits >> 8 * Byte));
  return Bits.has_value();
}

static bool appendElements(Context &Ctx, std::vector<uint8_t> &Bytes,
                           const Value &V, ElementType Type,
                           ArrayRef<int64_t> Shape) {
  if (!V.isSequence()) {
    Ctx.reject(V, "a list");
    return false;
  }
  const int64_t Count = V.itemCount();
  const bool IsNested = Shape.size() > 1 && Count > 0 && V.item(0).isSequence();
  const int64_t Needed = IsNested ? Shape.front()
                                  : std::reduce(Shape.begin(), Shape.end(),
                                                int64_t(1), std::multiplies());
  if (Count != Needed) {
    Ctx.fail(V.Written, diag::err_list_length, Count, Needed, Needed == 1);
    return false;
  }
  if (!Ctx.spendSteps(Count, V.Written))
    return false;
  for (int64_t I = 0; I < Count; ++I)
    if (!(IsNested
              ? appendElements(Ctx, Bytes, V.item(I), Type, Shape.drop_front())
              : appendElement(Ctx, Bytes, V.item(I), Type)))
      return false;
  return true;
}

std::optional<std::vector<uint8_t>> sema::encodeList(Context &Ctx,
                                                     const Value &V,
                                                     ElementType Type,
                                                     ArrayRef<int64_t> Shape) {
  std::vector<uint8_t> Bytes;
  if (!appendElements(Ctx, Bytes, V, Type, Shape) ||
      !Ctx.addListedBytes(Bytes.size(), V.Written))
    return std::nullopt;
  return Bytes;
}

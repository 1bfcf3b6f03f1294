//===- Operators.cpp - Operators on any kind of value ---------------------===//

#include "Sema/Values/Operators.h"

#include "Basic/Diagnostics/Script.h"
#include "Sema/Values/Data.h"
#include "Sema/Values/Forall.h"
#include "Sema/Values/Numbers.h"
#include "Sema/Values/Sequences.h"
#include "Sema/Values/Views.h"

using namespace tb;
using namespace tb::sema;
using ast::BinaryOp;
using ast::UnaryOp;

template <typename T, size_t N>
static std::optional<T> lookUp(const std::pair<BinaryOp, T> (&Table)[N],
                               BinaryOp Op) {
  for (const auto &[Key, Meaning] : Table)
    if (Key == Op)
      return Meaning;
  return std::nullopt;
}

std::optional<Comparison> sema::comparisonOf(BinaryOp Op) {
  static constexpr std::pair<BinaryOp, Comparison> Table[] = {
      {BinaryOp::Equal, Comparison::Equal},
      {BinaryOp::NotEqual, Comparison::NotEqual},
      {BinaryOp::Less, Comparison::Less},
      {BinaryOp::LessEqual, Comparison::LessEqual},
      {BinaryOp::Greater, Comparison::Greater},
      {BinaryOp::GreaterEqual, Comparison::GreaterEqual}};
  return lookUp(Table, Op);
}

static std::optional<Opcode> opcodeOf(BinaryOp Op) {
  static constexpr std::pair<BinaryOp, Opcode> Table[] = {
      {BinaryOp::Add, Opcode::Add},
      {BinaryOp::Subtract, Opcode::Subtract},
      {BinaryOp::Multiply, Opcode::Multiply},
      {BinaryOp::Divide, Opcode::Divide}};
  return lookUp(Table, Op);
}

Value sema::applyUnary(Context &Ctx, UnaryOp Op, Value V, SourceRange Where) {
  const bool IsArithmetic = V.isNumber() || V.isOperand() || V.is<Affine>();
  if (!V.isValid() || (Op == UnaryOp::Plus && IsArithmetic))
    return V;
  if (Op == UnaryOp::Not && V.is<bool>())
    return !V.get<bool>();
  if (Op == UnaryOp::Complement && V.is<int64_t>())
    return ~V.get<int64_t>();
  if (Op != UnaryOp::Negate || !IsArithmetic)
    return Ctx.fail(Where, diag::err_wrong_operands, spelling(Op), describe(V));
  if (V.isOperand())
    return applyToData(Ctx, Opcode::Negate, std::move(V));
  if (V.is<double>())
    return -V.get<double>();
  return applyBinary(Ctx, BinaryOp::Subtract, Value(int64_t(0), Where),
                     std::move(V), Where);
}

/// Nothing if the two cannot be compared.
static std::optional<bool> areEqual(Context &Ctx, const Value &A,
                                    const Value &B) {
  if (A.isNumber() && B.isNumber())
    return std::is_eq(compareNumbers(A, B));
  if (A.isSequence() && B.isSequence()) {
    std::optional<bool> Same = A.itemCount() == B.itemCount();
    for (int64_t I = 0;
         Same == true && I < A.itemCount() && Ctx.spendSteps(1, A.Written); ++I)
      Same = areEqual(Ctx, A.item(I), B.item(I));
    return Same;
  }
  if (A.is<Null>() || B.is<Null>())
    return A.hasKindOf(B);
  if (!A.hasKindOf(B))
    return std::nullopt;
  if (A.is<bool>())
    return A.get<bool>() == B.get<bool>();
  if (A.is<ElementType>())
    return A.get<ElementType>() == B.get<ElementType>();
  if (const auto *Text = A.getIf<MappedText>())
    return Ctx.spendSteps(Text->text().size() / 64, A.Written) &&
           Text->text() == B.get<MappedText>().text();
  return std::nullopt;
}

bool sema::isSameConstant(Context &Ctx, const Value &A, const Value &B) {
  return areEqual(Ctx, A, B).value_or(false);
}

static std::optional<Value> compare(Context &Ctx, Comparison Relation,
                                    const Value &A, const Value &B) {
  if (Relation == Comparison::Equal || Relation == Comparison::NotEqual) {
    if (const std::optional<bool> Same = areEqual(Ctx, A, B))
      return *Same == (Relation == Comparison::Equal);
    return std::nullopt;
  }
  if (!A.isNumber() || !B.isNumber())
    return std::nullopt;
  const std::partial_ordering Order = compareNumbers(A, B);
  if (std::is_eq(Order))
    return Relation == Comparison::LessEqual ||
           Relation == Comparison::GreaterEqual;
  return std::is_lt(Order) ==
         (Relation == Comparison::Less || Relation == Comparison::LessEqual);
}

static std::optional<Value> applyToBools(BinaryOp Op, bool A, bool B) {
  if (Op == BinaryOp::And || Op == BinaryOp::BitAnd)
    return A && B;
  if (Op == BinaryOp::Or || Op == BinaryOp::BitOr)
    return A || B;
  if (Op == BinaryOp::BitXor)
    return A != B;
  return std::nullopt;
}

static std::optional<Value> scalePredicted(BinaryOp Op, const Value &Left,
                                           const Value &Right) {
  if (Op == BinaryOp::Multiply && Left.isNumber())
    return scalePredicted(Op, Right, Left);
  if (!Right.isNumber() || (Op != BinaryOp::Multiply && Op != BinaryOp::Divide))
    return std::nullopt;
  const double Factor = Left.get<Predicted>().Factor;
  return Predicted{Op == BinaryOp::Multiply ? Factor * Right.asFloat()
                                            : Factor / Right.asFloat()};
}

/// Value::Seconds of a result, from those of its operands.
static int combineUnits(BinaryOp Op, int Left, int Right) {
  if (Op == BinaryOp::Multiply)
    return Left + Right;
  if (Op == BinaryOp::Divide)
    return Left - Right;
  return Left != 0 ? Left : Right;
}

/// Nothing if \p Op has no meaning for them.
static std::optional<Value> applyToConstants(Context &Ctx, BinaryOp Op,
                                             const Value &Left,
                                             const Value &Right) {
  if (const std::optional<Comparison> Relation = comparisonOf(Op))
    return compare(Ctx, *Relation, Left, Right);
  if (Left.is<bool>() && Right.is<bool>())
    return applyToBools(Op, Left.get<bool>(), Right.get<bool>());
  if (Left.isNumber() && Right.isNumber() && Op != BinaryOp::And &&
      Op != BinaryOp::Or) {
    std::optional<Value> Result = applyToNumbers(Ctx, Op, Left, Right);
    if (Result)
      Result->Seconds = int8_t(combineUnits(Op, Left.Seconds, Right.Seconds));
    return Result;
  }
  if (const auto *Divisor = Right.getIf<Measurement>();
      Divisor && Divisor->Form == Expectation::Kind::Time && !Divisor->Bytes &&
      Op == BinaryOp::Divide && Left.isNumber() && Left.asFloat() >= 0)
    return Measurement{Expectation::Kind::Time, Left.asFloat()};
  if (Left.is<Predicted>() || Right.is<Predicted>())
    return scalePredicted(Op, Left, Right);
  if (Op == BinaryOp::Add && Left.isSequence() && Right.isSequence())
    return joinSequences(Ctx, Left, Right);
  if (Op == BinaryOp::Add && Left.is<MappedText>() && Right.is<MappedText>()) {
    MappedText Text(Left.Written.through(Right.Written));
    const bool Fits = appendText(Ctx, Text, Left, Left.Written) &&
                      appendText(Ctx, Text, Right, Right.Written);
    return Fits ? Value(std::move(Text)) : Invalid{};
  }
  return std::nullopt;
}

Value sema::applyBinary(Context &Ctx, BinaryOp Op, Value Left, Value Right,
                        SourceRange Where) {
  if (!Left.isValid() || !Right.isValid())
    return Invalid{};
  if (Left.is<Affine>() || Right.is<Affine>())
    return applyToIndices(Ctx, Op, Left, Right, Where);
  if (Left.isOperand() || Right.isOperand())
    if (const std::optional<Opcode> Code = opcodeOf(Op))
      return applyToData(Ctx, *Code, std::move(Left), std::move(Right));
  if (std::optional<Value> Result = applyToConstants(Ctx, Op, Left, Right))
    return std::move(*Result);
  return Ctx.fail(Where, diag::err_wrong_operands, spelling(Op),
                  describe(Left) + " and " + describe(Right));
}

/// Subscripts each item of the list \p Items.
static Value subscriptEach(Context &Ctx, const Value &Items,
                           ArrayRef<Value> Indices) {
  if (!Items.isValid())
    return Invalid{};
  std::vector<Value> Results;
  for (Value Item : Items.get<List>().Items) {
    Item.Written = Items.Written;
    Results.push_back(applySubscripts(Ctx, std::move(Item), Indices));
  }
  return makeList(Ctx, std::move(Results), Items.Written);
}

Value sema::applySubscripts(Context &Ctx, Value Base, ArrayRef<Value> Indices) {
  for (; !Indices.empty(); Indices = Indices.drop_front()) {
    if (Base.is<ArrayView>())
      return subscriptView(Ctx, Base, Indices);
    if (!Base.isSequence())
      return Ctx.reject(Base, "a list or an array");
    const std::optional<Range> Which = selectPositions(
        Ctx, Indices.front(), Base.itemCount(), /*OfView=*/false);
    if (!Which)
      return Invalid{};
    const SourceRange Written = Base.Written;
    const bool IsPath = Base.is<List>() && Base.get<List>().IsPath;
    Base = Indices.front().is<Range>() ? sliceSequence(Ctx, Base, *Which)
                                       : Base.item(Which->First);
    Base.Written = Written;
    if (IsPath && Indices.front().is<Range>())
      return subscriptEach(Ctx, Base, Indices.drop_front());
  }
  return Base;
}

//===- Checks.cpp - `print` and `expect` ----------------------------------===//

#include "Basic/Diagnostics/Statement.h"
#include "Sema/Proof/Proofs.h"
#include "Sema/Tests/TestBuilder.h"
#include "Sema/Values/Data.h"
#include "Sema/Values/Views.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/SaveAndRestore.h"

#include <cmath>

using namespace tb;
using namespace tb::sema;

/// That of the first source which is more than a single element.
static SmallVector<int64_t, 1> shapeOf(const DataExpr &Data) {
  for (const Operand &Source : Data.Sources)
    if (!Source.Elements.Axes.empty())
      return shapeOf(Source.Elements);
  return {};
}

static SmallVector<Operand *> sourcesOf(ArrayRef<DataExpr *> Sides) {
  SmallVector<Operand *> Sources;
  for (DataExpr *Side : Sides)
    llvm::append_range(Sources, llvm::make_pointer_range(Side->Sources));
  return Sources;
}

/// \p V as a check can read it. Nothing after an error.
static std::optional<DataExpr> toObservable(Context &Ctx, Value V,
                                            ElementType Type) {
  if (const auto *Data = V.getIf<DataExpr>(); Data && Data->Terms.contracts()) {
    Ctx.fail(V.Written, diag::err_contraction_in_check);
    return std::nullopt;
  }
  return toData(Ctx, std::move(V), Type);
}

Observation TestBuilder::observe(DataExpr Data, ArrayRef<int64_t> Shape) {
  Observation O;
  O.Shape.assign(Shape);
  for (const Operand &Source : Data.Sources) {
    O.IsOld.push_back(Source.IsOld);
    // A check speaks of the end of the run, wherever it stands.
    if (findUnwritten(Source) &&
        Ctx.spendSteps(Ctx.Trail.size(), Source.Written))
      LateReads.push_back({Source, Ctx.Trail});
  }
  O.Reads = toComputation(std::move(Data));
  return O;
}

/// Item \p Index of a sequence; anything else stands for each item.
static Value itemOf(const Value &V, int64_t Index) {
  Value Item = V.isSequence() ? V.item(Index) : V;
  Item.Written = V.Written;
  return Item;
}

static std::string subscript(int64_t Index) { return formatv("[{0}]", Index); }

bool TestBuilder::addPrint(Value Shown, const std::string &Item) {
  if (Shown.isTable())
    return llvm::all_of(llvm::seq(Shown.itemCount()), [&](int64_t I) {
      return addPrint(itemOf(Shown, I), Item + subscript(I));
    });
  const SourceRange Where = Shown.Written;
  if (const auto *Own = Shown.getIf<Measurement>(); Own && Own->Bytes) {
    Built.Rates.push_back({textOf(Where), *Own->Bytes});
    return Ctx.growProgram(1, Where);
  }
  ElementType Type = Shown.is<double>() ? ElementType::F64 : ElementType::I64;
  if (Shown.isData())
    Type = typeOfData(Shown);
  std::optional<DataExpr> Data = toObservable(Ctx, std::move(Shown), Type);
  if (!Data)
    return false;
  const SmallVector<int64_t, 1> Shape = ::shapeOf(*Data);
  if (!matchLengths(sourcesOf(&*Data), 0))
    return false;
  Built.Prints.push_back({originOf(Where), textOf(Where) + Item,
                          observe(std::move(*Data), Shape)});
  return Ctx.growProgram(1, Where);
}

/// \p Items in a buffer of its own, with the type and shape of \p Other.
std::optional<DataExpr> TestBuilder::listAsData(const Value &Items,
                                                const DataExpr &Other) {
  Buffer B{"", originOf(Items.Written), std::nullopt, Other.Terms.type(),
           ::shapeOf(Other)};
  std::optional<std::vector<uint8_t>> Bytes =
      encodeList(Ctx, Items, B.Type, B.Shape);
  if (!Bytes)
    return std::nullopt;
  if (Bytes->empty())
    return toData(Ctx, int64_t(0), B.Type);
  B.Shape = {B.length()};
  B.Initial = {Contents::Kind::Listed, 0, std::move(*Bytes)};
  const ArrayView Whole = viewWhole(Built.Buffers.size(), B);
  Built.Buffers.push_back(std::move(B));
  return toData(Ctx, Value(Whole, Items.Written), Whole.Type);
}

bool TestBuilder::compareData(Expectation &E, Value Left, Value Right) {
  const bool IsSwapped = !Left.isData();
  if (IsSwapped)
    std::swap(Left, Right);
  const ElementType Type = typeOfData(Left);
  std::optional<DataExpr> A = toObservable(Ctx, std::move(Left), Type);
  if (!A)
    return false;
  std::optional<DataExpr> B = Right.isSequence()
                                  ? listAsData(Right, *A)
                                  : toObservable(Ctx, std::move(Right), Type);
  if (!B)
    return false;
  SmallVector<int64_t, 1> Shape = ::shapeOf(*A);
  if (Shape.empty())
    Shape = ::shapeOf(*B);
  if (!matchLengths(sourcesOf({&*A, &*B}), 0))
    return false;
  E.Left = observe(std::move(*A), Shape);
  E.Right = observe(std::move(*B), Shape);
  if (IsSwapped)
    std::swap(E.Left, E.Right);
  return true;
}

static Comparison mirror(Comparison Relation) {
  static constexpr Comparison Mirrors[] = {
      Comparison::Equal,        Comparison::NotEqual, Comparison::Greater,
      Comparison::GreaterEqual, Comparison::Less,     Comparison::LessEqual};
  return Mirrors[unsigned(Relation)];
}

bool TestBuilder::compareMeasurement(Expectation &E, const Value &Left,
                                     const Value &Right) {
  if (!Left.is<Measurement>()) {
    E.Relation = mirror(E.Relation);
    return compareMeasurement(E, Right, Left);
  }
  const auto *Multiple = Right.getIf<Predicted>();
  if (Multiple && (!std::isfinite(Multiple->Factor) || Multiple->Factor <= 0)) {
    Ctx.reject(Right, "a finite multiple of 'predicted' above 0");
    return false;
  }
  if (!Multiple && !Right.isNumber()) {
    Ctx.reject(Right, "a number such as 40GB/s or 20us");
    return false;
  }
  if (E.Relation == Comparison::Equal || E.Relation == Comparison::NotEqual) {
    Ctx.fail(E.Written.Range, diag::err_measurement_equality);
    return false;
  }
  E.Form = Left.get<Measurement>().Form;
  E.Limit = Multiple ? Multiple->Factor : Right.asFloat();
  E.IsOfPredicted = Multiple != nullptr;
  const bool IsTime =
      E.Form == Expectation::Kind::Time && !Left.get<Measurement>().Bytes;
  if (Right.Seconds == (IsTime ? -1 : 1)) {
    Ctx.fail(Right.Written, diag::err_bound_in_wrong_unit, IsTime);
    return false;
  }
  // Every rate and time is a float, and `bandwidth >= 40` would always pass.
  if (Right.is<int64_t>() && E.Limit != 0)
    Ctx.Diags.report(Right.Written, diag::warn_bound_without_unit,
                     Right.get<int64_t>(), IsTime);
  // A higher rate of the same bytes is a shorter time.
  if (const std::optional<double> Bytes = Left.get<Measurement>().Bytes) {
    if (E.Limit <= 0) {
      Ctx.reject(Right, "a rate above 0");
      return false;
    }
    E.Limit = (Multiple ? 1 : *Bytes) / E.Limit;
    E.Relation = mirror(E.Relation);
  }
  if (E.Form == Expectation::Kind::Bandwidth ||
      E.Form == Expectation::Kind::BandwidthSum)
    Blocks.back().Rates.push_back(Built.Expectations.size());
  return true;
}

bool TestBuilder::compareTables(SourceRange Claim, const Value &Left,
                                Comparison Relation, const Value &Right,
                                const std::string &Item) {
  const Value &Table = Left.isTable() ? Left : Right;
  const Value &Other = Left.isTable() ? Right : Left;
  const int64_t Count = Table.itemCount();
  if (Relation == Comparison::NotEqual) {
    Ctx.reject(Table, "the array of one tile to compare with '!='");
    return false;
  }
  if (Other.isSequence() && Other.itemCount() != Count) {
    Ctx.fail(Other.Written, diag::err_list_length, Other.itemCount(), Count,
             Count == 1);
    return false;
  }
  return llvm::all_of(llvm::seq(Count), [&](int64_t I) {
    return addExpectation(Claim, itemOf(Left, I), Relation, itemOf(Right, I),
                          Item + subscript(I));
  });
}

bool TestBuilder::addExpectation(SourceRange Claim, Value Left,
                                 Comparison Relation, Value Right,
                                 const std::string &Item) {
  if (!Left.isValid() || !Right.isValid())
    return false;
  if (Left.isTable() || Right.isTable())
    return compareTables(Claim, Left, Relation, Right, Item);
  Expectation E{Expectation::Kind::Data, originOf(Claim),
                textOf(Claim) + (Item.empty() ? "" : ", for " + Item),
                Relation};
  bool IsSound = false;
  if (Left.is<Measurement>() || Right.is<Measurement>())
    IsSound = compareMeasurement(E, Left, Right);
  else if (Left.isData() || Right.isData())
    IsSound = compareData(E, std::move(Left), std::move(Right));
  else
    Ctx.fail(Claim, diag::err_expect_without_subject);
  if (IsSound && E.Form == Expectation::Kind::Data &&
      Relation == Comparison::Equal && Ctx.spendSteps(Ctx.Trail.size(), Claim))
    Equalities.push_back({Built.Expectations.size(), Ctx.Trail});
  if (IsSound)
    Built.Expectations.push_back(std::move(E));
  return IsSound && Ctx.growProgram(1, Claim);
}

bool TestBuilder::proveEqualities() {
  if (Equalities.empty())
    return true;
  proof::Prover Judge(Built);
  for (const auto &[Position, Trail] : Equalities) {
    const llvm::SaveAndRestore Then(Ctx.Trail, Trail);
    // One wrong index spoils the result of every tile; the first says it all.
    if (!proof::prove(Judge, Built, Built.Expectations[Position], Ctx.Diags))
      return false;
  }
  return true;
}

void TestBuilder::beginBlock() {
  Blocks.push_back({StatementId(Built.Statements.size())});
}

void TestBuilder::endBlock() {
  const Block Ended = Blocks.pop_back_val();
  for (const size_t Position : Ended.Rates) {
    Expectation &E = Built.Expectations[Position];
    if (!Ctx.spendSteps(Built.Statements.size() - Ended.First, E.Written.Range))
      return;
    for (StatementId Id = Ended.First; Id < Built.Statements.size(); ++Id)
      if (Built.Statements[Id].bytes() > 0)
        E.Covers.push_back(Id);
    if (E.Covers.empty() && !HasFailed) {
      Ctx.fail(E.Written.Range, diag::err_expect_covers_nothing);
      noteFailure();
    }
  }
}

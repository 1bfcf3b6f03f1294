//===- Builtins.cpp - The predefined names --------------------------------===//

#include "Sema/Values/Builtins.h"

#include "Basic/Diagnostics/Script.h"
#include "Sema/Tests/Settings.h"
#include "Sema/Values/Data.h"
#include "Sema/Values/Grid.h"
#include "Sema/Values/Lists.h"
#include "Sema/Values/Numbers.h"
#include "Sema/Values/Operators.h"
#include "Sema/Values/Region.h"
#include "Sema/Values/Sequences.h"
#include "Sema/Values/Views.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <cmath>

using namespace tb;
using namespace tb::sema;

static constexpr StringRef NumberOrData = "array data or a number";

bool Reducer::add(Value Next) {
  const bool IsSubscript = Op == Opcode::Add && Next.is<Affine>();
  if (!Next.isNumber() && !Next.isOperand() && !IsSubscript)
    Result = Ctx.reject(Next, NumberOrData);
  else if (!Result)
    return Result.emplace(std::move(Next)).isValid();
  else if (Op == Opcode::Add)
    Result = applyBinary(Ctx, ast::BinaryOp::Add, std::move(*Result),
                         std::move(Next), Where);
  else if (Result->isOperand() || Next.isOperand())
    Result = applyToData(Ctx, Op, std::move(*Result), std::move(Next));
  else if (std::is_lt(compareNumbers(Next, *Result)) == (Op == Opcode::Min))
    Result = std::move(Next);
  Result->Written = Where;
  return Result->isValid();
}

Value Reducer::finish() && {
  if (Result)
    return std::move(*Result);
  if (Op == Opcode::Add)
    return int64_t(0);
  return Ctx.fail(Where, diag::err_empty_reduction,
                  Op == Opcode::Min ? "min" : "max");
}

/// `min(a, b, ...)`, or `min(list)`.
template <Opcode Op> static Value reduce(const BuiltinCall &Call) {
  Reducer Result(Call.Ctx, Op, Call.Written);
  Value &First = Call.Values[0];
  if (const auto *Rates = First.getIf<Measurement>();
      Op == Opcode::Add && Rates &&
      Rates->Form == Expectation::Kind::Bandwidth && Call.Extras.empty())
    return Measurement{Expectation::Kind::BandwidthSum};
  if (First.isSequence() && Call.Extras.empty()) {
    const int64_t Count = First.itemCount();
    if (!Call.Ctx.checkLimit(Count, Call.Ctx.Limits.Rounds, First.Written,
                             diag::err_round_limit) ||
        !Call.Ctx.spendSteps(Count, First.Written))
      return Invalid{};
    for (int64_t I = 0; I < Count; ++I) {
      Value Item = First.item(I);
      Item.Written = First.Written;
      if (!Result.add(std::move(Item)))
        return Invalid{};
    }
  } else if (!Result.add(std::move(First))) {
    return Invalid{};
  }
  for (const Argument &Next : Call.Extras)
    if (!Result.add(Next.Content))
      return Invalid{};
  return std::move(Result).finish();
}

static Value length(const BuiltinCall &Call) {
  const Value &V = Call.Values[0];
  if (V.isSequence())
    return V.itemCount();
  if (const auto *R = V.getIf<Region>())
    return R->Tiles->size();
  if (const auto *Text = V.getIf<MappedText>())
    return int64_t(Text->text().size());
  if (const auto *A = V.getIf<ArrayView>(); A && !A->Elements.Axes.empty())
    return A->Elements.Axes.front().Extent;
  return Call.Ctx.reject(V, "a list, a string or an array");
}

static Value sizeOf(const BuiltinCall &Call) {
  const Value &V = Call.Values[0];
  if (const auto *Type = V.getIf<ElementType>())
    return int64_t(info(*Type).Bytes);
  if (const auto *A = V.getIf<ArrayView>())
    return A->Elements.length() * int64_t(info(A->Type).Bytes);
  return Call.Ctx.reject(V, "an element type or an array");
}

static Value typeOf(const BuiltinCall &Call) {
  const Value &V = Call.Values[0];
  return V.isData() ? Value(typeOfData(V)) : Call.Ctx.reject(V, "array data");
}

static Value absolute(const BuiltinCall &Call) {
  Value &V = Call.Values[0];
  if (V.isOperand())
    return applyToData(Call.Ctx, Opcode::Abs, std::move(V));
  if (!V.isNumber())
    return Call.Ctx.reject(V, NumberOrData);
  return std::signbit(V.asFloat())
             ? applyUnary(Call.Ctx, ast::UnaryOp::Negate, V, Call.Written)
             : V;
}

static Value squareRoot(const BuiltinCall &Call) {
  Value &V = Call.Values[0];
  if (V.isOperand())
    return applyToData(Call.Ctx, Opcode::Sqrt, std::move(V));
  if (!V.isNumber())
    return Call.Ctx.reject(V, NumberOrData);
  if (V.asFloat() < 0)
    return Call.Ctx.fail(V.Written, diag::err_out_of_domain,
                         "the argument of 'sqrt'", "at least 0", spell(V));
  return std::sqrt(V.asFloat());
}

static Value logarithm(const BuiltinCall &Call) {
  const Value &V = Call.Values[0];
  if (!V.isNumber())
    return Call.Ctx.reject(V, "a number");
  if (V.asFloat() <= 0)
    return Call.Ctx.fail(V.Written, diag::err_out_of_domain,
                         "the argument of 'log2'", "above 0", spell(V));
  if (const auto *Integer = V.getIf<int64_t>())
    return int64_t(llvm::Log2_64(*Integer));
  return std::log2(V.get<double>());
}

static Value part(const BuiltinCall &Call) {
  const Value &Whole = Call.Values[0];
  const auto *A = Whole.getIf<ArrayView>();
  if (!A || A->Elements.Axes.empty())
    return Call.Ctx.reject(Whole, "an array");
  const std::optional<int64_t> Count =
      Call.Ctx.requireInteger(Call.Values[2], "the number of parts", 1);
  const std::optional<int64_t> Index =
      Count ? Call.Ctx.requireInteger(Call.Values[1], "the part", 0, *Count - 1)
            : std::nullopt;
  if (!Index)
    return Invalid{};
  const Span Piece =
      Span{0, A->Elements.Axes.front().Extent}.part(*Index, *Count);
  return subscriptView(Call.Ctx, Whole,
                       Value(Range{Piece.Begin, Piece.size()}));
}

static Value old(const BuiltinCall &Call) {
  Value &V = Call.Values[0];
  if (V.isTable()) {
    List Olds = V.get<List>();
    for (Value &Item : Olds.Items) {
      Item.Written = V.Written;
      Item = old({Call.Ctx, Call.Written, Item});
      if (!Item.isValid() || !Call.Ctx.spendSteps(1, V.Written))
        return Invalid{};
    }
    return Olds;
  }
  if (!V.isData())
    return Call.Ctx.reject(V, "array data");
  const ElementType Type = typeOfData(V);
  std::optional<DataExpr> Data = toData(Call.Ctx, std::move(V), Type);
  if (!Data)
    return Invalid{};
  for (Operand &Source : Data->Sources)
    Source.IsOld = true;
  return std::move(*Data);
}

/// "k=0x4" for an integer, and the text that `{}` gives for anything else.
static std::optional<std::string> formatArgument(Context &Ctx,
                                                 const Argument &A) {
  const std::string Lead = A.Label.Text.str() + "=";
  if (const auto *Integer = A.Content.getIf<int64_t>())
    return Lead + (*Integer < 0 ? "-0x" : "0x") +
           llvm::utohexstr(llvm::AbsoluteValue(*Integer), /*LowerCase=*/true);
  MappedText Text;
  if (!appendText(Ctx, Text, A.Content, A.Content.Written))
    return std::nullopt;
  return Lead + Text.text().str();
}

template <bool IsProgram> static Value linkSource(const BuiltinCall &Call) {
  const auto *Name = Call.Ctx.require<MappedText>(Call.Values[0], "a path");
  if (!Name)
    return Invalid{};
  llvm::SmallString<128> Path;
  if (llvm::sys::path::is_relative(Name->text()))
    Path = llvm::sys::path::parent_path(
        Call.Ctx.Diags.sources().name(Call.Written.File));
  llvm::sys::path::append(Path, Name->text());

  LinkSource Source{Path.str().str(), IsProgram};
  for (const Argument &A : Call.Extras) {
    std::optional<std::string> Text = formatArgument(Call.Ctx, A);
    if (!Text)
      return Invalid{};
    Source.Arguments.push_back(std::move(*Text));
  }
  return Source;
}

/// `option("unroll", 2)`: the flag of that name, or else the fallback.
static Value givenOption(const BuiltinCall &Call) {
  const Value &Name = Call.Values[0];
  const auto *Text = Call.Ctx.require<MappedText>(
      Name, "the name of an option, such as \"unroll\"");
  const std::optional<Option> Which =
      Text ? requireOption(Call.Ctx, {Text->text(), Name.Written})
           : std::nullopt;
  if (!Which)
    return Invalid{};
  const Options &Flags = Call.Ctx.Settings.Defaults;
  const OptionInfo &Row = info(*Which);
  if (!Flags.has(*Which))
    return Call.Values[1];
  if (Row.Type == OptionType::Flag)
    return Flags.get(*Which) != 0;
  if (Row.Type != OptionType::Choice && Row.Type != OptionType::Text)
    return Flags.get(*Which);
  MappedText Word(Call.Written);
  Word.appendComputed(Row.Type == OptionType::Text
                          ? Flags.text(*Which).str()
                          : Row.format(Flags.get(*Which)),
                      Call.Written);
  return Word;
}

using Extras = BuiltinInfo::Extras;
static constexpr BuiltinInfo Functions[] = {
    {"len", "x", length},
    {"sizeof", "x", sizeOf},
    {"typeof", "x", typeOf},
    {"abs", "x", absolute},
    {"sqrt", "x", squareRoot},
    {"log2", "x", logarithm},
    {"sum", "x", reduce<Opcode::Add>, Extras::Positional, Opcode::Add},
    {"min", "x", reduce<Opcode::Min>, Extras::Positional, Opcode::Min},
    {"max", "x", reduce<Opcode::Max>, Extras::Positional, Opcode::Max},
    {"part", "a i n", part},
    {"old", "x", old},
    {"option", "name fallback", givenOption},
    {"grid", "w h executors fold?", makeGrid},
    {"file", "path", linkSource<false>},
    {"program", "path", linkSource<true>, Extras::Named}};

Value sema::applyCast(Context &Ctx, ElementType Type, Value V) {
  if (V.isOperand())
    return castData(Ctx, std::move(V), Type);
  return V.isNumber() ? castNumber(Ctx, V, Type) : Ctx.reject(V, NumberOrData);
}

Scope::Ptr sema::makePredefinedScope(const Context &Ctx) {
  auto Names = std::make_shared<Scope>(nullptr);
  for (const BuiltinInfo &Info : Functions)
    Names->declare({Info.Name}, Builtin{&Info});
  for (const auto &[Index, Info] : llvm::enumerate(allElementTypes()))
    Names->declare({Info.Name}, ElementType(Index));
  declareListFunctions(*Names);
  declareSelections(*Names);
  declareRegionBuilders(*Names);
  Names->declare({"pattern"}, Pattern{});
  Names->declare({"machine"}, TheMachine{});
  Names->declare({"size"}, Ctx.Settings.Defaults.get(Option::Size));
  Names->declare({"bandwidth"}, Measurement{Expectation::Kind::Bandwidth});
  Names->declare({"aggregate"}, Measurement{Expectation::Kind::Aggregate});
  Names->declare({"predicted"}, Predicted{});
  Names->declare({"time"}, Measurement{Expectation::Kind::Time});
  return Names;
}

//===- Lists.cpp - Functions on lists and strings -------------------------===//

#include "Sema/Values/Lists.h"

#include "Basic/Diagnostics/Script.h"
#include "Basic/Text.h"
#include "Sema/Values/Numbers.h"
#include "Sema/Values/Operators.h"
#include "Sema/Values/Sequences.h"

using namespace tb;
using namespace tb::sema;

/// The bytes [Begin, End) of \p Whole, which still know where they came from.
static Value substring(const MappedText &Whole, size_t Begin, size_t End) {
  const SourceRange From = Whole.rangeOf(Begin, End);
  MappedText Part(From);
  if (Whole.isVerbatim(Begin, End))
    Part.appendVerbatim(Whole.text().slice(Begin, End), From);
  else
    Part.appendComputed(Whole.text().slice(Begin, End), From);
  return {std::move(Part), From};
}

static Value toList(const BuiltinCall &Call) {
  const Value &V = Call.Values[0];
  const auto *Text = V.getIf<MappedText>();
  if (!Text)
    return V.isSequence() ? V : Call.Ctx.reject(V, "a list or a string");
  const StringRef Bytes = Text->text();
  if (!Call.Ctx.spendSteps(Bytes.size(), V.Written))
    return Invalid{};
  std::vector<Value> Characters;
  for (size_t Begin = 0, End = 1; Begin < Bytes.size(); Begin = End++) {
    // The later bytes of a character in UTF-8 are 10xxxxxx.
    while (End < Bytes.size() && (Bytes[End] & 0xC0) == 0x80)
      ++End;
    Characters.push_back(substring(*Text, Begin, End));
  }
  return makeList(Call.Ctx, std::move(Characters), Call.Written);
}

static Value flatten(const BuiltinCall &Call) {
  std::vector<Value> Lists, Items;
  if (!appendItems(Call.Ctx, Lists, Call.Values[0]))
    return Invalid{};
  for (const Value &Inner : Lists)
    if (!appendItems(Call.Ctx, Items, Inner))
      return Invalid{};
  return makeList(Call.Ctx, std::move(Items), Call.Written);
}

static Value reverseItems(const BuiltinCall &Call) {
  std::vector<Value> Items;
  if (!appendItems(Call.Ctx, Items, Call.Values[0]))
    return Invalid{};
  std::ranges::reverse(Items);
  return makeList(Call.Ctx, std::move(Items), Call.Written);
}

static Value sortItems(const BuiltinCall &Call) {
  std::vector<Value> Items;
  if (!appendItems(Call.Ctx, Items, Call.Values[0]))
    return Invalid{};
  for (const Value &Item : Items)
    if (!Item.isNumber())
      return Call.Ctx.reject(Item, "a number");
  llvm::sort(Items, [](const Value &A, const Value &B) {
    return std::is_lt(compareNumbers(A, B));
  });
  return makeList(Call.Ctx, std::move(Items), Call.Written);
}

static Value contains(const BuiltinCall &Call) {
  const Value &Whole = Call.Values[0], &Sought = Call.Values[1];
  if (const auto *Text = Whole.getIf<MappedText>()) {
    const auto *Part = Call.Ctx.require<MappedText>(Sought, "a string");
    if (!Part || !Call.Ctx.spendSteps(Text->text().size(), Call.Written))
      return Invalid{};
    return Text->text().contains(Part->text());
  }
  if (!Whole.isSequence())
    return Call.Ctx.reject(Whole, "a list or a string");
  for (int64_t I = 0; I < Whole.itemCount(); ++I) {
    if (!Call.Ctx.spendSteps(1, Call.Written))
      return Invalid{};
    if (isSameConstant(Call.Ctx, Whole.item(I), Sought))
      return true;
  }
  return false;
}

static Value joinItems(const BuiltinCall &Call) {
  const Value &Between = Call.Values[1];
  std::vector<Value> Items;
  if (!appendItems(Call.Ctx, Items, Call.Values[0]) ||
      (!Between.is<Nothing>() &&
       !Call.Ctx.require<MappedText>(Between, "a string")))
    return Invalid{};
  MappedText Text(Call.Written);
  for (const auto &[Position, Item] : llvm::enumerate(Items))
    if ((Position > 0 && !Between.is<Nothing>() &&
         !appendText(Call.Ctx, Text, Between, Between.Written)) ||
        !appendText(Call.Ctx, Text, Item, Item.Written))
      return Invalid{};
  return Text;
}

static Value splitText(const BuiltinCall &Call) {
  const auto *Text = Call.Ctx.require<MappedText>(Call.Values[0], "a string");
  const auto *At = Call.Ctx.require<MappedText>(Call.Values[1], "a string");
  if (!Text || !At)
    return Invalid{};
  const StringRef Bytes = Text->text();
  if (!llvm::isASCII(At->text()))
    return Call.Ctx.reject(Call.Values[1], "ASCII characters");
  if (!Call.Ctx.spendSteps(Bytes.size(), Call.Written))
    return Invalid{};
  std::vector<Value> Words;
  size_t Begin = Bytes.find_first_not_of(At->text());
  while (Begin != StringRef::npos) {
    const size_t End =
        std::min(Bytes.find_first_of(At->text(), Begin), Bytes.size());
    Words.push_back(substring(*Text, Begin, End));
    Begin = Bytes.find_first_not_of(At->text(), End);
  }
  return makeList(Call.Ctx, std::move(Words), Call.Written);
}

static Value toInteger(const BuiltinCall &Call) {
  const Value &V = Call.Values[0];
  const auto *Text = Call.Ctx.require<MappedText>(V, "a string");
  if (!Text)
    return Invalid{};
  int64_t Whole = 0;
  if (!Text->text().getAsInteger(10, Whole))
    return Whole;
  if (const std::optional<int64_t> Bytes = parseBytes(Text->text()))
    return *Bytes;
  return Call.Ctx.fail(V.Written, diag::err_out_of_domain, "this string",
                       "a whole number such as \"12\" or \"4K\"", spell(V));
}

static LaunchId findLaunch(const Value &V) {
  if (const auto *Inner = V.getIf<List>(); Inner && !V.Launch)
    for (const Value &Item : Inner->Items)
      if (const LaunchId Found = findLaunch(Item))
        return Found;
  return V.Launch;
}

/// A list depends on a launch parameter only if its length does. These
/// functions look at its items too.
template <Value (*Function)(const BuiltinCall &)>
static Value readingItems(const BuiltinCall &Call) {
  Value Result = Function(Call);
  if (Result.isValid())
    Result.Launch = findLaunch(Call.Values[0]);
  return Result;
}

static constexpr BuiltinInfo Functions[] = {
    {"list", "x", toList},
    {"flatten", "lists", readingItems<flatten>},
    {"reverse", "items", reverseItems},
    {"sort", "items", readingItems<sortItems>},
    {"contains", "whole part", readingItems<contains>},
    {"join", "items separator?", readingItems<joinItems>},
    {"split", "text separators", splitText},
    {"integer", "text", toInteger}};

bool sema::buildsList(const BuiltinInfo &Callee) {
  return Callee.Evaluate == toList;
}

void sema::declareListFunctions(Scope &Names) {
  for (const BuiltinInfo &Info : Functions)
    Names.declare({Info.Name}, Builtin{&Info});
}

//===- Sequences.cpp - Lists and strings, within the limits ---------------===//

#include "Sema/Values/Sequences.h"

#include "Basic/Diagnostics/Script.h"

using namespace tb;
using namespace tb::sema;

static bool checkSize(Context &Ctx, int64_t Size, SourceRange Where) {
  return Ctx.checkLimit(Size, Ctx.Limits.ValueSize, Where,
                        diag::err_value_size_limit);
}

Value sema::makeList(Context &Ctx, std::vector<Value> Items,
                     SourceRange Where) {
  List Result{std::move(Items)};
  for (const Value &Item : Result.Items) {
    if (!Item.isValid())
      return Invalid{};
    if (Item.is<Nothing>())
      return Ctx.reject(Item, "a value");
    ++Result.Weight;
    if (const auto *Inner = Item.getIf<List>()) {
      Result.Weight += Inner->Weight;
      Result.Depth = std::max(Result.Depth, Inner->Depth + 1);
    }
  }
  // Lists are compared, printed and freed by recursion, hence the limit of
  // depth. The steps bound the memory of all lists together.
  constexpr int64_t StepsPerList = 4;
  if (!checkSize(Ctx, Result.Weight, Where) ||
      !Ctx.checkLimit(Result.Depth, Ctx.Limits.Nesting, Where,
                      diag::err_list_depth_limit) ||
      !Ctx.spendSteps(StepsPerList + std::ssize(Result.Items), Where))
    return Invalid{};
  return Result;
}

static bool appendSome(Context &Ctx, std::vector<Value> &Items,
                       const Value &Sequence, Range Which) {
  if (!checkSize(Ctx, Which.Count, Sequence.Written) ||
      !Ctx.spendSteps(Which.Count, Sequence.Written))
    return false;
  for (int64_t I = 0; I < Which.Count; ++I)
    Items.push_back(Sequence.item(Which.First + I));
  return true;
}

bool sema::appendItems(Context &Ctx, std::vector<Value> &Items,
                       const Value &Sequence) {
  if (!Sequence.isSequence()) {
    Ctx.reject(Sequence, "a list");
    return false;
  }
  return appendSome(Ctx, Items, Sequence, {0, Sequence.itemCount()});
}

Value sema::joinSequences(Context &Ctx, const Value &Left, const Value &Right) {
  std::vector<Value> Items;
  if (!appendItems(Ctx, Items, Left) || !appendItems(Ctx, Items, Right))
    return Invalid{};
  return makeList(Ctx, std::move(Items), Left.Written.through(Right.Written));
}

Value sema::sliceSequence(Context &Ctx, const Value &Sequence, Range Which) {
  if (const auto *R = Sequence.getIf<Range>())
    return Range{R->First + Which.First, Which.Count};
  std::vector<Value> Items;
  if (!appendSome(Ctx, Items, Sequence, Which))
    return Invalid{};
  return makeList(Ctx, std::move(Items), Sequence.Written);
}

bool sema::appendText(Context &Ctx, MappedText &Text, const Value &V,
                      SourceRange From) {
  if (V.isSequence()) {
    for (int64_t I = 0; I < V.itemCount(); ++I) {
      if (I > 0)
        Text.appendComputed(" ", From);
      if (!Ctx.spendSteps(1, From) || !appendText(Ctx, Text, V.item(I), From))
        return false;
    }
    return true;
  }

  const size_t Before = Text.text().size();
  if (const auto *Inner = V.getIf<MappedText>()) {
    Text.append(*Inner);
  } else if (V.isNumber() || V.is<bool>() || V.is<ElementType>()) {
    Text.appendComputed(spell(V), From);
  } else {
    Ctx.reject(V, "a number, bool, string, type or list");
    return false;
  }
  return checkSize(Ctx, Text.text().size(), From) &&
         Ctx.spendSteps(Text.text().size() - Before, From);
}

//===- Selections.cpp - Subsets, in order and at random -------------------===//
//
// Random values are hashed from their seeds. A generator would have state, so
// that test 5,000 of a sweep could be built only after the 4,999 before it.
//
//===----------------------------------------------------------------------===//

#include "Basic/Diagnostics/Script.h"
#include "Sema/Values/Lists.h"
#include "Sema/Values/Sequences.h"

#include <numeric>
#include <set>

using namespace tb;
using namespace tb::sema;

/// How many ways there are to take \p Taken of \p Among; UINT64_MAX if more.
static uint64_t countWays(uint64_t Among, uint64_t Taken) {
  unsigned __int128 Ways = Taken <= Among;
  for (uint64_t I = 0; Ways != 0 && I < std::min(Taken, Among - Taken); ++I) {
    Ways = Ways * (Among - I) / (I + 1);
    if (Ways >= UINT64_MAX)
      return UINT64_MAX;
  }
  return Ways;
}

/// The positions in subset \p Number of those of \p Size, in dictionary order.
static std::vector<size_t> findSubset(size_t Among, size_t Size,
                                      uint64_t Number) {
  std::vector<size_t> Positions;
  for (size_t At = 0; Positions.size() < Size; ++At) {
    const uint64_t With =
        countWays(Among - At - 1, Size - Positions.size() - 1);
    if (Number < With)
      Positions.push_back(At);
    else
      Number -= With;
  }
  return Positions;
}

/// Moves to the next subset of the same size. False after the last.
static bool advanceSubset(std::vector<size_t> &Positions, size_t Among) {
  for (size_t Tail = 1; Tail <= Positions.size(); ++Tail) {
    const auto First = Positions.end() - Tail;
    if (*First + Tail < Among) {
      std::iota(First, Positions.end(), *First + 1);
      return true;
    }
  }
  return false;
}

template <typename Positions>
static Value pick(const BuiltinCall &Call, const Positions &Which) {
  if (!Call.Ctx.spendSteps(Which.size() + 1, Call.Written))
    return Invalid{};
  std::vector<Value> Items;
  Items.reserve(Which.size());
  for (const size_t At : Which)
    Items.push_back(Call.Values[0].item(At));
  Value Picked = makeList(Call.Ctx, std::move(Items), Call.Written);
  Picked.Written = Call.Written;
  return Picked;
}

/// Argument \p Position, which may be left out.
static std::optional<int64_t> countAt(const BuiltinCall &Call, size_t Position,
                                      StringRef What, int64_t Default) {
  const Value &V = Call.Values[Position];
  return V.is<Nothing>() ? Default : Call.Ctx.requireInteger(V, What, 0);
}

static Value subsets(const BuiltinCall &Call) {
  std::vector<Value> Items, Found;
  const auto Least = countAt(Call, 1, "'least'", 0);
  const auto Most = countAt(Call, 2, "'most'", Least.value_or(0));
  const auto Skip = countAt(Call, 3, "'skip'", 0);
  const auto Limit = countAt(Call, 4, "'limit'", INT64_MAX);
  if (!appendItems(Call.Ctx, Items, Call.Values[0]) || !Least || !Most ||
      !Skip || !Limit)
    return Invalid{};

  uint64_t ToSkip = *Skip;
  int64_t Weight = 0;
  auto IsFull = [&] { return std::ssize(Found) == *Limit; };
  const size_t Largest = std::min<size_t>(*Most, Items.size());
  for (size_t Size = *Least; Size <= Largest && !IsFull(); ++Size) {
    if (const uint64_t Ways = countWays(Items.size(), Size); ToSkip >= Ways) {
      ToSkip -= Ways;
      continue;
    }
    std::vector<size_t> Positions =
        findSubset(Items.size(), Size, std::exchange(ToSkip, 0));
    do {
      Weight += int64_t(Size) + 1;
      if (!Call.Ctx.checkLimit(Weight, Call.Ctx.Limits.ValueSize, Call.Written,
                               diag::err_value_size_limit) ||
          !Found.emplace_back(pick(Call, Positions)).isValid())
        return Invalid{};
    } while (!IsFull() && advanceSubset(Positions, Items.size()));
  }
  return makeList(Call.Ctx, std::move(Found), Call.Written);
}

namespace {
/// SplitMix64. Scripts keep their seeds, so its results must never change.
class RandomStream {
public:
  void mixIn(uint64_t Seed) { State = next() ^ Seed; }
  uint64_t below(uint64_t Bound) {
    return static_cast<unsigned __int128>(next()) * Bound >> 64;
  }

private:
  uint64_t next() {
    uint64_t Bits = State += 0x9E3779B97F4A7C15;
    Bits = (Bits ^ Bits >> 30) * 0xBF58476D1CE4E5B9;
    Bits = (Bits ^ Bits >> 27) * 0x94D049BB133111EB;
    return Bits ^ Bits >> 31;
  }

  uint64_t State = 0;
};
} // namespace

/// From the last parameter and all arguments after it.
static std::optional<RandomStream> seedStream(const BuiltinCall &Call) {
  RandomStream Stream;
  auto MixIn = [&](const Value &V) {
    const auto *Seed = Call.Ctx.require<int64_t>(V, "an integer as a seed");
    if (Seed)
      Stream.mixIn(*Seed);
    return Seed != nullptr;
  };
  if (MixIn(Call.Values.back()) &&
      llvm::all_of(Call.Extras,
                   [&](const Argument &A) { return MixIn(A.Content); }))
    return Stream;
  return std::nullopt;
}

static Value randomBelow(const BuiltinCall &Call) {
  const auto Bound = Call.Ctx.requireInteger(Call.Values[0], "the bound", 1);
  std::optional<RandomStream> Stream = seedStream(Call);
  return Bound && Stream ? Value(int64_t(Stream->below(*Bound))) : Invalid{};
}

static Value sample(const BuiltinCall &Call) {
  const Value &Items = Call.Values[0];
  if (!Items.isSequence())
    return Call.Ctx.reject(Items, "a list");
  const int64_t Among = Items.itemCount();
  const auto Count =
      Call.Ctx.requireInteger(Call.Values[1], "the count", 0, Among);
  std::optional<RandomStream> Stream = seedStream(Call);
  if (!Count || !Stream ||
      !Call.Ctx.checkLimit(*Count, Call.Ctx.Limits.ValueSize, Call.Written,
                           diag::err_value_size_limit))
    return Invalid{};
  // Floyd's method: one draw for each item taken, and every subset as likely.
  std::set<size_t> Taken;
  for (int64_t Last = Among - *Count; Last < Among; ++Last)
    if (!Taken.insert(Stream->below(Last + 1)).second)
      Taken.insert(Last);
  return pick(Call, Taken);
}

static constexpr BuiltinInfo Functions[] = {
    {"subsets", "items least most? skip? limit?", subsets},
    {"random", "bound seed", randomBelow, BuiltinInfo::Extras::Positional},
    {"sample", "items count seed", sample, BuiltinInfo::Extras::Positional}};

void sema::declareSelections(Scope &Names) {
  for (const BuiltinInfo &Info : Functions)
    Names.declare({Info.Name}, Builtin{&Info});
}

//===- Text.cpp - Numbers and names as users read and write them ----------===//

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

#include <cmath>
#include <limits>

using namespace tb;

std::string tb::formatBytes(uint64_t Bytes) {
  if (Bytes < 1024)
    return formatv("{0} byte{1}", Bytes, Bytes == 1 ? "" : "s");
  static constexpr const char *Units[] = {"KiB", "MiB", "GiB",
                                          "TiB", "PiB", "EiB"};
  const unsigned Power = llvm::Log2_64(Bytes) / 10;
  const std::string Number =
      formatv("{0:f2}", double(Bytes) / double(uint64_t{1} << (10 * Power)));
  return (StringRef(Number).rtrim('0').rtrim('.') + " " + Units[Power - 1])
      .str();
}

std::optional<int64_t> tb::parseBytes(StringRef Text) {
  const StringRef Number =
      Text.take_while([](char C) { return llvm::isDigit(C) || C == '.'; });
  const std::string Suffix = Text.drop_front(Number.size()).upper();
  StringRef Unit = Suffix;
  unsigned Shift = 0;
  if (const size_t Power = StringRef("KMGT").find(Unit.take_front());
      !Unit.empty() && Power != StringRef::npos) {
    Shift = 10 * (Power + 1);
    Unit = Unit.drop_front();
  }
  if (!Unit.empty() && Unit != "B" && (Unit != "IB" || Shift == 0))
    return std::nullopt;

  // Exact arithmetic on all the digits, so that "0.1K" is refused, not rounded.
  const auto [Whole, Fraction] = Number.split('.');
  uint64_t Digits = 0;
  if (Whole.empty() || Number.ends_with(".") || Fraction.size() > 18 ||
      StringRef((Whole + Fraction).str()).getAsInteger(10, Digits))
    return std::nullopt;
  __uint128_t Bytes = __uint128_t{Digits} << Shift;
  for (size_t Place = 0; Place < Fraction.size(); ++Place, Bytes /= 10)
    if (Bytes % 10 != 0)
      return std::nullopt;
  if (Bytes > uint64_t{std::numeric_limits<int64_t>::max()})
    return std::nullopt;
  return int64_t(Bytes);
}

std::string tb::abbreviate(int64_t Count) {
  for (const auto &[Shift, Suffix] : {std::pair(30, "G"), {20, "M"}, {10, "K"}})
    if (Count % (int64_t{1} << Shift) == 0)
      return std::to_string(Count >> Shift) + Suffix;
  return std::to_string(Count);
}

std::optional<double> tb::parseSeconds(StringRef Text) {
  double PerSecond = 1;
  for (const auto &[Unit, Count] :
       {std::pair("ns", 1e9), {"us", 1e6}, {"ms", 1e3}, {"s", 1.0}})
    if (Text.consume_back(Unit)) {
      PerSecond = Count;
      break;
    }
  double Number = 0;
  if (Text.getAsDouble(Number) || !std::isfinite(Number))
    return std::nullopt;
  return Number / PerSecond;
}

Expected<double> tb::parseTimeLimit(StringRef Name, StringRef Text) {
  constexpr int MaxSeconds = 1'000'000;
  const std::optional<double> Seconds = parseSeconds(Text);
  if (!Seconds || *Seconds <= 0 || *Seconds > MaxSeconds)
    return failure("{0} must be a number of seconds above 0 and at most {1}, "
                   "such as 20, 20s or 500ms, not '{2}'",
                   Name, MaxSeconds, Text);
  return *Seconds;
}

static std::string withUnit(double Value, StringRef Unit) {
  return formatv("{0} {1}", llvm::format("%.6g", Value), Unit);
}

std::string tb::formatSeconds(double Seconds) {
  if (Seconds < 1e-6)
    return withUnit(Seconds * 1e9, "ns");
  if (Seconds < 1e-3)
    return withUnit(Seconds * 1e6, "us");
  return Seconds < 1 ? withUnit(Seconds * 1e3, "ms") : withUnit(Seconds, "s");
}

std::string tb::joinAsProse(ArrayRef<std::string> Items,
                            StringRef Conjunction) {
  if (Items.size() < 2)
    return llvm::join(Items, "");
  return formatv("{0} {1} {2}", llvm::join(Items.drop_back(), ", "),
                 Conjunction, Items.back());
}

std::optional<StringRef> tb::nearestName(StringRef Typo,
                                         ArrayRef<StringRef> Candidates) {
  std::optional<StringRef> Nearest;
  // Two edits cover swapped letters; longer names may be further off.
  unsigned Bound =
      std::max<size_t>(Typo.size() < 4 ? 1 : 2, Typo.size() / 3) + 1;
  for (StringRef Candidate : Candidates) {
    const unsigned Distance = Typo.edit_distance_insensitive(Candidate);
    if (Distance < Bound) {
      Bound = Distance;
      Nearest = Candidate;
    }
  }
  return Nearest;
}

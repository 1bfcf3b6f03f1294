//===- Options.cpp - Settings for `with` and the command line -------------===//

#include "Basic/Options.h"

#include "Basic/Table.h"
#include "Basic/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <cmath>

using namespace tb;

static constexpr OptionInfo Table[] = {
#include "Basic/Options.inc"
};

ArrayRef<OptionInfo> tb::allOptions() { return Table; }

const OptionInfo &tb::info(Option Which) { return Table[unsigned(Which)]; }

std::optional<Option> tb::findOption(StringRef Name) {
  return findRow<Option>(
      Table, [&](const OptionInfo &Row) { return Row.Name == Name; });
}

static std::vector<std::string> wordsOf(StringRef Choices) {
  std::vector<std::string> Words;
  for (StringRef Word : llvm::split(Choices, ' '))
    Words.push_back(Word.str());
  return Words;
}

std::string OptionInfo::flag() const {
  std::string Flag = Name.str();
  llvm::replace(Flag, '_', '-');
  return Flag;
}

static bool addsUpTo100(StringRef Percentages) {
  unsigned Sum = 0;
  for (StringRef Each : llvm::split(Percentages, ',')) {
    uint8_t Percent = 0;
    if (Each.getAsInteger(10, Percent))
      return false;
    Sum += Percent;
  }
  return Sum == 100;
}

bool OptionInfo::acceptsText(StringRef Text) const {
  return Type == OptionType::Text &&
         llvm::Regex(("^(" + Form + ")$").str()).match(Text) &&
         (this != &info(Option::FillCompress) || addsUpTo100(Text));
}

bool OptionInfo::accepts(int64_t Value) const {
  return Type != OptionType::Text && Value >= Min && Value <= Max &&
         Value % MultipleOf == 0 &&
         (!IsPowerOfTwo || llvm::isPowerOf2_64(Value));
}

std::optional<int64_t> OptionInfo::parse(StringRef Text) const {
  std::optional<int64_t> Value;
  if (int64_t Number = 0; !Text.getAsInteger(10, Number)) {
    Value = Number;
  } else if (Type == OptionType::Bytes) {
    Value = parseBytes(Text);
  } else if (Type == OptionType::Seconds) {
    if (const std::optional<double> Time = parseSeconds(Text))
      Value = fromSeconds(*Time);
  } else if (!Choices.empty()) {
    const std::vector<std::string> Words = wordsOf(Choices);
    Value = llvm::find(Words, Text) - Words.begin();
  }
  return Value && accepts(*Value) ? Value : std::nullopt;
}

std::optional<int64_t> OptionInfo::fromSeconds(double Time) const {
  // A product such as 30 * 100ms may be off in its last bit.
  const double Whole = std::round(Time);
  if (Type == OptionType::Seconds && Whole >= double(Min) &&
      Whole <= double(Max) && std::abs(Time - Whole) <= Whole * 1e-14)
    return int64_t(Whole);
  return std::nullopt;
}

std::string OptionInfo::format(int64_t Value) const {
  return !Choices.empty() ? wordsOf(Choices)[Value] : std::to_string(Value);
}

std::string OptionInfo::describeValues() const {
  if (Type == OptionType::Text)
    return Example.str();
  if (!Choices.empty())
    return joinAsProse(wordsOf(Choices), "or");
  if (Type == OptionType::Bytes)
    return formatv("a multiple of {0} bytes from {1} to {2}", MultipleOf, Min,
                   formatBytes(Max));
  if (Type == OptionType::Seconds)
    return formatv("a whole number of seconds from {0} to {1}", Min, Max);
  if (Max - Min == MultipleOf)
    return formatv("{0} or {1}", Min, Max);
  return formatv("a {0} from {1} to {2}",
                 IsPowerOfTwo ? "power of two" : "number", Min, Max);
}

bool Options::Setting::isValid() const {
  return Text.empty() ? info(Which).accepts(Value)
                      : info(Which).acceptsText(Text);
}

std::string Options::Setting::format() const {
  return Text.empty() ? info(Which).format(Value) : Text;
}

bool Options::parse(Option Which, StringRef Text) {
  if (info(Which).acceptsText(Text)) {
    set({Which, 0, Text.str()});
    return true;
  }
  const std::optional<int64_t> Value = info(Which).parse(Text);
  if (Value)
    set(Which, *Value);
  return Value.has_value();
}

void Options::set(Setting New) {
  const auto At = llvm::partition_point(
      Settings, [&](const Setting &S) { return S.Which < New.Which; });
  if (At != Settings.end() && At->Which == New.Which)
    *At = std::move(New);
  else
    Settings.insert(At, std::move(New));
}

StringRef Options::text(Option Which) const {
  for (const Setting &S : Settings)
    if (S.Which == Which)
      return S.Text;
  return {};
}

std::optional<int64_t> Options::find(Option Which) const {
  for (const Setting &S : Settings)
    if (S.Which == Which)
      return S.Value;
  return std::nullopt;
}

Options Options::over(const Options &Outer) const {
  Options Merged = Outer;
  for (const Setting &S : Settings)
    Merged.set(S);
  return Merged;
}

std::string Options::str() const {
  std::vector<std::string> Parts;
  for (const Setting &S : Settings)
    Parts.push_back(info(S.Which).Name.str() + " = " + S.format());
  return llvm::join(Parts, ", ");
}

//===- Environment.cpp - The variables that configure tbbench -------------===//

#include "Compat/Environment.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace tb;

std::optional<StringRef> compat::readText(StringRef Variable) {
  const StringRef Text = StringRef(std::getenv(Variable.str().c_str())).trim();
  return Text.empty() ? std::nullopt : std::optional(Text);
}

std::optional<int64_t> compat::parseNumber(StringRef Text) {
  Text = Text.trim();
  int64_t Unit = 1;
  for (const auto &[Index, Suffix] : llvm::enumerate(std::array{"K", "M", "G"}))
    if (Unit == 1 && Text.consume_back_insensitive(Suffix))
      Unit <<= 10 * (Index + 1);
  Text.consume_front("+");
  int64_t Value = 0;
  if (Text.getAsInteger(10, Value) || llvm::MulOverflow(Value, Unit, Value))
    return std::nullopt;
  return Value;
}

Expected<int64_t> compat::readNumber(StringRef Variable, int64_t Default) {
  const std::optional<StringRef> Text = readText(Variable);
  if (!Text)
    return Default;
  if (const std::optional<int64_t> Value = parseNumber(*Text))
    return *Value;
  return failure("{0} must be a whole number, not '{1}'", Variable, *Text);
}

Expected<std::vector<int64_t>> compat::readList(StringRef Variable) {
  std::vector<int64_t> Values;
  const std::optional<StringRef> Text = readText(Variable);
  if (!Text)
    return Values;
  for (const StringRef Item : llvm::split(Text->rtrim(','), ',')) {
    const std::optional<int64_t> Value = parseNumber(Item);
    if (!Value)
      return failure("{0} must be whole numbers between commas, not '{1}'",
                     Variable, *Text);
    Values.push_back(*Value);
  }
  return Values;
}

//===- Settings.cpp - What to pose as, and which faults to inject ---------===//

#include "Simulator/Settings.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;
using namespace tb::sim;

bool CallSelector::picks(StringRef Called, uint64_t OfThatName,
                         uint64_t OfAll) const {
  if (Number == 0 || (!Name.empty() && Name != Called))
    return false;
  uint64_t Count = Name.empty() ? OfAll : OfThatName;
  return Count == Number || (IncludesLater && Count > Number);
}

template <class T>
static Error parseNumber(StringRef Key, StringRef Text, T &Result) {
  if (Text.getAsInteger(10, Result))
    return failure("'{0}' needs a whole number, not '{1}'", Key, Text);
  return Error::success();
}

/// Reads "N" or "name:N", with or without a "+" after it.
static Error parseSelector(StringRef Key, StringRef Text,
                           CallSelector &Result) {
  StringRef Number = Text;
  Result = {.IncludesLater = Number.consume_back("+")};
  if (Number.contains(':')) {
    Result.Name = Number.split(':').first;
    Number = Number.split(':').second;
  }
  if (Number.getAsInteger(10, Result.Number) || Result.Number == 0)
    return failure("'{0}' needs a call, as in 3, hipMalloc:3 or 3+, not '{1}'",
                   Key, Text);
  return Error::success();
}

static Error parseSetting(StringRef Setting, Settings &Result) {
  auto [Key, Value] = Setting.split('=');
  if (Key == "seed")
    return parseNumber(Key, Value, Result.Seed);
  if (Key == "gpus")
    return parseNumber(Key, Value, Result.Gpus.emplace());
  if (Key == "fail")
    return parseSelector(Key, Value, Result.Fail);
  if (Key == "skip")
    return parseSelector(Key, Value, Result.Skip);
  if (Key == "stall")
    return parseSelector(Key, Setting == Key ? "1" : Value, Result.Stall);
  if (Key == "rocm") {
    if (Value.getAsInteger(10, Result.Rocm) || Result.Rocm < 5 ||
        Result.Rocm > 7)
      return failure("'rocm' must be 5, 6 or 7, not '{0}'", Value);
  } else if (Key == "arch" && !Value.empty()) {
    Result.Arch = Value;
  } else if (Key == "without" && !Value.empty()) {
    Result.MissingSymbols.emplace_back(Value);
  } else if (Setting == "trace") {
    Result.Traces = true;
  } else if (Setting == "launches") {
    Result.LogsLaunches = true;
  } else if (Setting == "leaks") {
    Result.ReportsLeaks = true;
  } else {
    return failure("no setting '{0}'; there are seed=, rocm=, gpus=, arch=, "
                   "without=, fail=, skip=, stall, trace, launches and leaks",
                   Setting);
  }
  return Error::success();
}

Error Settings::parse(StringRef Text) {
  for (StringRef Setting : llvm::split(Text, ','))
    if (!Setting.empty())
      if (Error Problem = parseSetting(Setting, *this))
        return Problem;
  return Error::success();
}

//===- OptionVariables.cpp - The variables that are options ---------------===//

#include "Compat/OptionVariables.h"

#include "Basic/Text.h"
#include "Compat/Environment.h"
#include "Compat/LimitVariables.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;
using namespace tb::compat;

/// The number by which the variable picks choice \p Index.
static int64_t numberOf(Option Which, int64_t Index) {
  if (Which == Option::KernelChoice)
    return Index - 1;
  if (Which == Option::Validate && Validate(Index) == Validate::Never)
    return -1;
  return Index;
}

static Options::Setting translate(Option Which, int64_t Number) {
  if (info(Which).Type == OptionType::Flag)
    return {Which, Number != 0};
  if (Which == Option::Iterations && Number < 0)
    return {Option::Duration, -std::max(Number, -INT64_MAX)};
  if (Which == Option::KernelChoice)
    return {Which, std::min(Number, INT64_MAX - 1) + 1};
  if (Which == Option::Validate && Number != 0)
    return {Which, int64_t(Number < 0 ? Validate::Never : Validate::Always)};
  return {Which, Number};
}

static std::string describeValues(Option Which) {
  const OptionInfo &Row = info(Which);
  if (Row.Type != OptionType::Choice)
    return Row.describeValues();
  std::vector<std::string> Choices;
  for (int64_t Index = 0; Index <= Row.Max; ++Index)
    Choices.push_back(
        formatv("{0} ({1})", numberOf(Which, Index), Row.format(Index)));
  return joinAsProse(Choices, "or");
}

static Error read(Option Which, StringRef Text, Options &Into) {
  const OptionInfo &Row = info(Which);
  if (Row.Type == OptionType::Text) {
    if (Into.parse(Which, Text))
      return Error::success();
  } else if (Expected<int64_t> Number = readNumber(Row.Variable, 0); !Number) {
    return Number.takeError();
  } else if (Options::Setting New = translate(Which, *Number); New.isValid()) {
    Into.set(std::move(New));
    return Error::success();
  }
  return failure("{0} must be {1}, not '{2}'", Row.Variable,
                 describeValues(Which), Text);
}

Expected<Options> compat::readOptionVariables() {
  Options Given;
  for (const auto &[Index, Row] : llvm::enumerate(allOptions()))
    if (const std::optional<StringRef> Text = readText(Row.Variable))
      if (Error Failed = read(Option(Index), *Text, Given))
        return Failed;
  return Given;
}

std::string compat::spellAsVariable(Option Which, const Options &Settings) {
  if (info(Which).Type == OptionType::Text)
    return Settings.text(Which).str();
  if (Which == Option::Iterations && Settings.get(Option::Duration) > 0)
    return std::to_string(-Settings.get(Option::Duration));
  return std::to_string(numberOf(Which, Settings.get(Which)));
}

std::string compat::explainVariable(Option Which) {
  const OptionInfo &Row = info(Which);
  if (Row.Type == OptionType::Choice)
    return formatv("{0}: {1}", Row.Help, describeValues(Which));
  if (Which == Option::Iterations)
    return (Row.Help + "; if negative, seconds").str();
  return Row.Help.str();
}

static void substitute(std::string &Text, const Twine &Old, StringRef New) {
  Text = llvm::join(llvm::split(Text, Old.str()), New);
}

std::string compat::withoutFlags(std::string Message) {
  static constexpr std::pair<StringRef, StringRef> Flags[] = {
      {"--clang or ", ""},
      {"--machine", "TB_MACHINE"},
      {"--nearest-nic=", "CLOSEST_NIC: "},
      {"--nic-filter", "TB_NIC_FILTER"},
      {"--provider", "TB_PROVIDER"},
      {"--simulate", "TB_SIMULATE=1"},
      {" tbrun ...", " tbbench ..."}};
  for (const auto &[Flag, Variable] : Flags)
    substitute(Message, Flag, Variable);
  for (const LimitInfo &Row : allLimits())
    substitute(Message, "--" + Row.Flag, variableOf(Row));
  return Message;
}

std::string compat::inVariables(std::string Message) {
  for (const OptionInfo &Row : allOptions())
    if (!Row.Variable.empty())
      substitute(Message, "'" + Row.Name + "'", Row.Variable);
  return withoutFlags(std::move(Message));
}

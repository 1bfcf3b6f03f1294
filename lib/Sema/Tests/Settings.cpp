//===- Settings.cpp - The options of a `with` clause ----------------------===//

#include "Sema/Tests/Settings.h"

#include "Basic/Diagnostics/Script.h"
#include "Basic/Diagnostics/Statement.h"
#include "Basic/Text.h"

using namespace tb;
using namespace tb::sema;

std::optional<Option> sema::requireOption(Context &Ctx, ast::Name Name,
                                          ArrayRef<StringRef> Others) {
  if (const std::optional<Option> Which = findOption(Name.Text))
    return Which;
  auto Known = llvm::to_vector(llvm::map_range(
      allOptions(), [](const OptionInfo &Row) { return Row.Name; }));
  llvm::append_range(Known, Others);
  std::vector<std::string> Listed(Others.begin(), Others.end());
  Listed.emplace_back("those that 'tbc --help' lists");
  Ctx.reportUnknown(Name, diag::err_unknown_option, Known, joinAsProse(Listed));
  return std::nullopt;
}

/// Nothing unless \p V is one of the option's values.
static std::optional<int64_t> convertToNumber(Option Which, const Value &V) {
  const OptionInfo &Row = info(Which);
  if (const auto *Integer = V.getIf<int64_t>();
      Integer && Row.accepts(*Integer))
    return *Integer;
  if (V.is<double>() && V.Seconds == 1)
    return Row.fromSeconds(V.get<double>());
  if (const auto *Word = V.getIf<MappedText>();
      Word && Row.Type == OptionType::Choice)
    return Row.parse(Word->text());
  if (Row.Type == OptionType::Flag && V.is<bool>())
    return V.get<bool>();
  if (Which == Option::Nontemporal && V.is<bool>())
    return int64_t(V.get<bool>() ? Nontemporal::Both : Nontemporal::None);
  return std::nullopt;
}

static std::optional<Options::Setting> convert(Option Which, const Value &V) {
  if (const auto *Text = V.getIf<MappedText>();
      Text && info(Which).acceptsText(Text->text()))
    return Options::Setting{Which, 0, std::string(Text->text())};
  if (const std::optional<int64_t> Number = convertToNumber(Which, V))
    return Options::Setting{Which, *Number};
  return std::nullopt;
}

/// Names the type of all but an integer, since the float 1 is spelled like one.
static std::string describeRefused(const Value &V) {
  if (V.is<double>() && V.Seconds == 1)
    return "the time " + spell(V) + "s";
  return V.is<int64_t>() ? spell(V) : describe(V);
}

bool sema::setOption(Context &Ctx, Options &Settings, OptionScope On,
                     ast::Name Name, const Value &V,
                     ArrayRef<StringRef> Others) {
  const std::optional<Option> Which = requireOption(Ctx, Name, Others);
  if (!Which)
    return false;
  const OptionInfo &Row = info(*Which);
  const std::optional<Options::Setting> Setting = convert(*Which, V);
  if (Row.Scope > On) {
    Ctx.fail(Name.Range, diag::err_option_out_of_scope, Name.Text,
             Row.Scope == OptionScope::Test);
  } else if (Settings.has(*Which)) {
    Ctx.fail(Name.Range, diag::err_given_twice, Name.Text);
  } else if (Setting) {
    Settings.set(*Setting);
    return true;
  } else if (V.isValid()) {
    Ctx.fail(V.Written, diag::err_out_of_domain, ("'" + Name.Text + "'").str(),
             Row.describeValues(), describeRefused(V));
  }
  return false;
}

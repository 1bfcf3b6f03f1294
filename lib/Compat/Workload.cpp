//===- Workload.cpp - Makes plans of a file, a line or a preset -----------===//

#include "Compat/Workload.h"

#include "Basic/Diagnostics/Script.h"
#include "Basic/Stack.h"
#include "Compat/Environment.h"
#include "Compat/OptionVariables.h"
#include "Driver/Presets.h"
#include "Sema/Observer.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;
using namespace tb::compat;

static Expected<std::string> readValue(const PresetVariable &Row,
                                       StringRef Text) {
  if (Row.Takes == PresetVariable::Form::Text)
    return Text.str();
  if (Row.Takes == PresetVariable::Form::Number) {
    Expected<int64_t> Number = readNumber(Row.Name, 0);
    if (!Number)
      return Number.takeError();
    return std::to_string(*Number);
  }
  Expected<std::vector<int64_t>> Items = readList(Row.Name);
  if (!Items)
    return Items.takeError();
  return formatv("[{0}]", llvm::make_range(Items->begin(), Items->end()));
}

namespace {

class ParameterWatch : public SemaObserver {
public:
  ParameterWatch(const SourceManager &Sources, Parameters &Params)
      : Sources(Sources), Params(Params) {}

  void sawValue(SourceRange Where, const sema::Value &V) override {
    if (Where.isValid() && Sources.text(Where.File)
                               .take_front(Where.Begin)
                               .rtrim(" \t")
                               .ends_with("param"))
      Params.set(Sources.text(Where), spellAsVariable(V));
  }
  bool isCancelled() const override { return false; }
  void sawGeovar(ast::Name, sema::Point, const sema::Value &) override {}
  void sawTransfers(SourceRange, const Test &, ArrayRef<Statement>) override {}
  void sawExecutors(SourceRange, ArrayRef<Mention<Executor>>) override {}

private:
  static std::string spellAsVariable(const sema::Value &V) {
    if (const auto *Text = V.getIf<MappedText>())
      return Text->text().str();
    if (!V.isValid())
      return "";
    // A range, unlike a list, may have any length.
    constexpr int64_t LongestRange = 1024;
    if (!V.isSequence() ||
        (V.is<sema::Range>() && V.itemCount() > LongestRange))
      return spell(V);
    std::vector<std::string> Items;
    for (int64_t Index = 0; Index < V.itemCount(); ++Index)
      Items.push_back(spellAsVariable(V.item(Index)));
    return llvm::join(Items, ",");
  }

  const SourceManager &Sources;
  Parameters &Params;
};

/// Gives each `param` the value of its variable. Numbers are read as for a
/// preset, and any other value as -D reads it.
class ParameterSupply final : public ParameterWatch {
public:
  using ParameterWatch::ParameterWatch;

  std::optional<std::string> supply(StringRef Param,
                                    const sema::Value &Default) override {
    const std::optional<StringRef> Text = readText(Param);
    if (!Text)
      return std::nullopt;
    if (const auto Number = parseNumber(*Text); Number && Default.is<bool>())
      return *Number != 0 ? "true" : "false";
    Expected<std::string> Value =
        readValue({.Name = Param, .Takes = formOf(Default)}, *Text);
    if (Value)
      return std::move(*Value);
    Errors.push_back(toString(Value.takeError()));
    return std::nullopt;
  }

  std::vector<std::string> takeErrors() { return std::move(Errors); }

private:
  static PresetVariable::Form formOf(const sema::Value &Default) {
    using enum PresetVariable::Form;
    if (Default.is<int64_t>())
      return Number;
    const bool HasNumbers = Default.isSequence() && Default.itemCount() > 0 &&
                            Default.item(0).is<int64_t>();
    return HasNumbers ? List : Text;
  }

  std::vector<std::string> Errors;
};

} // namespace

/// On a stack that is as deep as the limits need.
static Error compileInto(Round &Made, FileId File,
                         const CompilerSettings &Settings,
                         const Machinery &With, DiagnosticEngine &Diags) {
  Error Failed = callWithStack(Settings.Front.Limits.stackBytes(), [&] {
    return With.Compile(File, Settings, Diags).moveInto(Made.Runnable);
  });
  Made.PathsRead = Diags.sources().pathsRead();
  return Failed;
}

/// Hands out what \p Diags holds, before any errors that \p Made has, and
/// returns where in \p File the first line with an error begins.
static std::optional<uint32_t> collect(const DiagnosticEngine &Diags,
                                       FileId File, bool IsScript, Round &Made,
                                       PendingWarnings &Warnings) {
  const SourceManager &Sources = Diags.sources();
  std::multimap<uint32_t, std::string> Errors;
  for (Diagnostic Found : Diags.diagnostics()) {
    // A script may have set the option itself.
    if (!IsScript)
      Found.Message = inVariables(Found.Message);
    const bool IsInFile = Found.Range.File == File;
    if (Found.Level == Severity::Error && Found.Kind != &diag::err_no_tests)
      Errors.emplace(IsInFile ? Sources.lineAround(Found.Range).Begin : 0,
                     describe(Found, Sources));
    else if (Found.Level != Severity::Error)
      Warnings.add(describe(Found, Sources),
                   IsInFile ? Sources.lineNumber(Found.Range) : 0);
    else if (Made.Errors.empty())
      Warnings.add("there is no test to run");
  }
  const auto Messages = llvm::make_second_range(Errors);
  Made.Errors.insert(Made.Errors.begin(), Messages.begin(), Messages.end());
  return Errors.empty() ? std::nullopt : std::optional(Errors.begin()->first);
}

Expected<Round> compat::compileInput(const Arguments &Asked,
                                     CompilerSettings Settings,
                                     const Machinery &With,
                                     PendingWarnings &Warnings,
                                     Parameters &Params) {
  SourceManager Sources;
  DiagnosticEngine Diags(Sources);
  Expected<FileId> File =
      Asked.Wanted == Arguments::Action::RunFile
          ? Sources.load(Asked.Input, Settings.Front.Limits.FileSize)
          : Sources.add("cmdline", Asked.Input);
  if (!File)
    return File.takeError();
  ParameterSupply Supply(Sources, Params);
  const bool IsScript = Asked.namesScript();
  Settings.TakesOnlyLines = !IsScript;
  if (IsScript)
    Settings.Front.Observer = &Supply;
  Round Made;
  if (Error Failed = compileInto(Made, *File, Settings, With, Diags))
    return Failed;
  if (std::vector<std::string> Errors = Supply.takeErrors(); !Errors.empty())
    return Round{.Errors = std::move(Errors)};
  uint32_t SoundBytes =
      collect(Diags, *File, IsScript, Made, Warnings).value_or(0);
  if (IsScript)
    return Made;

  for (bool WasCutShort = Diags.hasStopped(); SoundBytes != 0;) {
    DiagnosticEngine Again(Sources);
    const FileId Start = Sources.add(
        Sources.name(*File), Sources.text(*File).take_front(SoundBytes));
    if (Error Failed = compileInto(Made, Start, Settings, With, Again))
      return Failed;
    // Only the limit on errors leaves more to be said of these lines.
    if (!WasCutShort)
      break;
    SoundBytes = collect(Again, Start, IsScript, Made, Warnings).value_or(0);
    WasCutShort = Again.hasStopped();
  }
  return Made;
}

Expected<std::vector<std::string>>
compat::readDefinitions(const Preset &Chosen) {
  std::vector<std::string> Definitions;
  for (const PresetVariable &Row : Chosen.Variables) {
    const std::optional<StringRef> Text = readText(Row.Name);
    if (!Text)
      continue;
    Expected<std::string> Value = readValue(Row, *Text);
    if (!Value)
      return Value.takeError();
    Definitions.push_back((Row.Name + "=" + *Value).str());
  }
  return Definitions;
}

Expected<Round> compat::compilePreset(const Preset &Chosen,
                                      CompilerSettings Settings,
                                      const Machinery &With,
                                      PendingWarnings &Warnings,
                                      Parameters &Params) {
  SourceManager Sources;
  DiagnosticEngine Diags(Sources);
  Expected<std::string> Path = findPreset(Chosen.Name);
  Expected<FileId> File = Path ? Sources.load(*Path) : Path.takeError();
  if (!File)
    return File.takeError();
  ParameterWatch Watch(Sources, Params);
  Settings.Front.Observer = &Watch;
  // A preset ends, and its variables may ask for as many transfers as fit.
  constexpr int64_t StepsPerOperation = 1024;
  if (InputLimits &Limits = Settings.Front.Limits; !readText("TB_MAX_STEPS"))
    Limits.Steps =
        std::max(Limits.Steps, StepsPerOperation * Limits.Operations);
  Round Made;
  if (Error Failed = compileInto(Made, *File, Settings, With, Diags))
    return Failed;
  for (const Diagnostic &Found : Diags.diagnostics())
    if (Found.Kind == &diag::err_no_tests)
      Made.Errors.push_back(
          formatv("{0} has nothing to run on this machine with these variables",
                  Chosen.Name));
    else if (Found.Level == Severity::Error)
      Made.Errors.push_back(inVariables(describeBriefly(Found, Sources)));
    else
      Warnings.add(inVariables(Found.Message));
  if (!Made.Runnable)
    return Made;
  if (const auto Lack = findMisfit(Chosen, *Made.Runnable, Params))
    return Round{.Errors = {formatv(
                     "the table of {0} cannot show what its script makes: {1}\n"
                     "restore '{2}' and its imports; to run a changed script, "
                     "give the path "
                     "of a copy in place of '{0}'",
                     Chosen.Name, *Lack, *Path)}};
  return Made;
}

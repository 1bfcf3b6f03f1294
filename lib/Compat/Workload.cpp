//===- Workload.cpp - Makes plans of a file, a line or a preset -----------===//

#include "Compat/Workload.h"

#include "Basic/Diagnostics/Script.h"
#include "Compat/Environment.h"
#include "Compat/OptionVariables.h"
#include "Driver/Presets.h"
#include "Sema/Observer.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;
using namespace tb::compat;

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
    if (!V.isSequence())
      return spell(V);
    std::vector<std::string> Items;
    for (int64_t Index = 0; Index < V.itemCount(); ++Index)
      Items.push_back(spellAsVariable(V.item(Index)));
    return llvm::join(Items, ",");
  }

  const SourceManager &Sources;
  Parameters &Params;
};

} // namespace

static bool isScript(StringRef Path) { return Path.ends_with(".tb"); }

/// Hands out what \p Diags holds, and returns where in \p File the first
/// line with an error begins.
static std::optional<uint32_t> collect(const DiagnosticEngine &Diags,
                                       FileId File, Round &Made,
                                       PendingWarnings &Warnings) {
  const SourceManager &Sources = Diags.sources();
  std::multimap<uint32_t, std::string> Errors;
  for (Diagnostic Found : Diags.diagnostics()) {
    // A script may have set the option itself.
    if (!isScript(Sources.name(File)))
      Found.Message = inVariables(Found.Message);
    const bool IsInFile = Found.Range.File == File;
    if (Found.Level == Severity::Error && Found.Kind != &diag::err_no_tests)
      Errors.emplace(IsInFile ? Sources.lineAround(Found.Range).Begin : 0,
                     describe(Found, Sources));
    else if (Found.Level == Severity::Error)
      Warnings.add("there is no test to run");
    else
      Warnings.add(describe(Found, Sources),
                   IsInFile ? Sources.lineNumber(Found.Range) : 0);
  }
  llvm::append_range(Made.Errors, llvm::make_second_range(Errors));
  return Errors.empty() ? std::nullopt : std::optional(Errors.begin()->first);
}

Expected<Round> compat::compileLines(const Arguments &Asked,
                                     CompilerSettings Settings,
                                     const Machinery &With,
                                     PendingWarnings &Warnings) {
  SourceManager Sources;
  DiagnosticEngine Diags(Sources);
  const bool IsFile = Asked.Wanted == Arguments::Action::RunFile;
  Expected<FileId> File =
      IsFile ? Sources.load(Asked.Input) : Sources.add("cmdline", Asked.Input);
  if (!File)
    return File.takeError();
  Settings.TakesOnlyLines = !isScript(Sources.name(*File));
  Round Made;
  if (Error Failed =
          With.Compile(*File, Settings, Diags).moveInto(Made.Runnable))
    return Failed;
  const uint32_t SoundBytes = collect(Diags, *File, Made, Warnings).value_or(0);
  if (SoundBytes == 0 || !Settings.TakesOnlyLines)
    return Made;

  // All that there is to say of these lines has been collected.
  DiagnosticEngine Repeated(Sources);
  const FileId Sound = Sources.add(Sources.name(*File),
                                   Sources.text(*File).take_front(SoundBytes));
  if (Error Failed =
          With.Compile(Sound, Settings, Repeated).moveInto(Made.Runnable))
    return Failed;
  return Made;
}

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
  Settings.Front.Limits.Steps =
      StepsPerOperation * Settings.Front.Limits.Operations;
  Round Made;
  if (Error Failed =
          With.Compile(*File, Settings, Diags).moveInto(Made.Runnable))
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
  return Made;
}

//===- Plans.cpp - Compiles, loads and saves plans ------------------------===//

#include "Api/Boundary.h"
#include "Basic/Embedding.h"
#include "Basic/Installation.h"
#include "Basic/Output.h"
#include "Basic/Position.h"
#include "Driver/Compiler.h"
#include "Driver/Presets.h"
#include "Driver/Targets.h"
#include "Launch/Target.h"
#include "Plan/PlanFile.h"

using namespace tb;

static Expected<InputLimits> limitsOf(const tbc::CompileOptions &With) {
  InputLimits Limits;
  for (const auto &[Name, Value] : With.Limits)
    if (Error E = setLimitByName(Name, Value, Limits))
      return E;
  return Limits;
}

static Expected<CompilerSettings> settingsFor(const tbc::CompileOptions &With,
                                              const InputLimits &Limits) {
  CompilerSettings Settings{
      .Front = {.ImportFolders = With.ImportFolders,
                .LibraryFolder = sharedPath()},
      .Back = {.ForSimulator = With.ForSimulator, .Clang = With.Clang}};
  Settings.Front.Limits = Limits;
  for (const auto &[Name, Value] : With.Definitions) {
    if (Name.empty() || StringRef(Name).contains('='))
      return failure("'{0}' cannot be the name of a parameter", Name);
    Settings.Front.Definitions.push_back(formatv("{0}={1}", Name, Value));
  }
  if (With.Ranks && (*With.Ranks == 0 || *With.Ranks > MaxRanks))
    return failure("Ranks must be from 1 to {0}, not {1}", MaxRanks,
                   *With.Ranks);
  if (Error E = readOptions(With.Options, Settings.Front.Defaults))
    return E;
  if (Error E = findGpuTargets(With.Archs).moveInto(Settings.Back.GpuTargets))
    return E;
  if (Error E = loadTarget({.Spec = With.Machine, .Ranks = With.Ranks})
                    .moveInto(Settings.Target))
    return E;
  retarget(Settings.Target, Settings.Back.GpuTargets);
  return Settings;
}

static tbc::Severity publish(Severity Level) {
  switch (Level) {
  case Severity::Note:
    return tbc::Severity::Note;
  case Severity::Warning:
    return tbc::Severity::Warning;
  case Severity::Error:
    return tbc::Severity::Error;
  }
  llvm_unreachable("unknown severity");
}

static tbc::Diagnostic publish(const Diagnostic &Own,
                               const SourceManager &Sources) {
  tbc::Diagnostic Public{publish(Own.Level), Own.Kind->Name,
                         adviseSettings(Own.Message, Embedder::Library)};
  if (Own.Range.isValid()) {
    const Position At = positionOf(Sources, Own.Range, ColumnUnit::Character);
    Public.File = Sources.name(Own.Range.File);
    Public.Line = At.Line;
    Public.Column = At.Column;
  }
  for (const Diagnostic &Note : Own.Notes)
    Public.Notes.push_back(publish(Note, Sources));
  return Public;
}

static Expected<Plan> compileSource(FileId File,
                                    const tbc::CompileOptions &With,
                                    const InputLimits &Limits,
                                    DiagnosticEngine &Diags) {
  Expected<CompilerSettings> Settings = settingsFor(With, Limits);
  if (!Settings)
    return Settings.takeError();
  return compileOrFail(File, *Settings, Diags);
}

static tbc::PlanResult
obtainPlan(function_ref<Expected<Plan>(DiagnosticEngine &)> Make,
           size_t LeastStackBytes = 0) {
  tbc::PlanResult Result;
  Result.Error = toString(callApart(
      [&]() -> Error {
        SourceManager Sources;
        DiagnosticEngine Diags(Sources);
        Expected<Plan> Made = Make(Diags);
        for (const Diagnostic &Each : Diags.diagnostics())
          Result.Diagnostics.push_back(publish(Each, Sources));
        if (Made)
          Result.Value = tbc::Plan::Contents::wrap(std::move(*Made));
        return Made.takeError();
      },
      LeastStackBytes));
  Result.Error = adviseSettings(Result.Error, Embedder::Library);
  return Result;
}

using SourceReader =
    function_ref<Expected<FileId>(SourceManager &, const InputLimits &)>;

static tbc::PlanResult compileFrom(SourceReader Read,
                                   const tbc::CompileOptions &With) {
  Expected<InputLimits> Limits = limitsOf(With);
  if (!Limits)
    return {.Error = toString(Limits.takeError())};
  const auto Make = [&](DiagnosticEngine &Diags) {
    Expected<FileId> File = Read(Diags.sources(), *Limits);
    return File ? compileSource(*File, With, *Limits, Diags) : File.takeError();
  };
  return obtainPlan(Make, Limits->stackBytes());
}

/// To the programs, "-" is a standard stream, which here belongs to the host.
static StringRef asFile(StringRef Path) { return Path == "-" ? "./-" : Path; }

tbc::PlanResult tbc::compile(const std::string &Text,
                             const CompileOptions &With) {
  const auto Read = [&](SourceManager &Sources, const InputLimits &) {
    return Sources.add("<text>", Text);
  };
  return compileFrom(Read, With);
}

tbc::PlanResult tbc::compileFile(const std::string &Path,
                                 const CompileOptions &With) {
  const auto Read = [&](SourceManager &Sources, const InputLimits &Limits) {
    return Sources.load(asFile(Path), Limits.FileSize);
  };
  return compileFrom(Read, With);
}

tbc::PlanResult tbc::compilePreset(const std::string &Name,
                                   const CompileOptions &With) {
  Expected<std::string> Path = findPreset(Name);
  return Path ? compileFile(*Path, With)
              : PlanResult{.Error = toString(Path.takeError())};
}

tbc::PlanResult tbc::loadPlan(const std::string &Path) {
  return obtainPlan([&](DiagnosticEngine &) { return readPlan(asFile(Path)); });
}

std::optional<std::string> tbc::savePlan(const Plan &Saved,
                                         const std::string &Path) {
  if (Error Failed = callApart([&] {
        return writeOutput(asFile(Path), encodePlan(Plan::Contents::of(Saved)));
      }))
    return toString(std::move(Failed));
  return std::nullopt;
}

//===- Conductor.cpp - Compiles and runs what the arguments name ----------===//

#include "Compat/Conductor.h"

#include "Basic/Installation.h"
#include "Basic/Output.h"
#include "Compat/Environment.h"
#include "Compat/OptionVariables.h"
#include "Compat/Relay.h"
#include "Compat/ResultTable.h"
#include "Launch/Launch.h"
#include "Runtime/Cpu/CpuKernels.h"

using namespace tb;
using namespace tb::compat;

/// How much longer than usual the other ranks wait while rank 0 compiles.
static constexpr std::chrono::minutes CompileTime{10};

static constexpr StringRef UnrollVariable = "GFX_UNROLL";

static ArrayRef<PresetVariable> variablesOf(const Preset *Chosen) {
  return Chosen ? ArrayRef(Chosen->Variables) : ArrayRef<PresetVariable>();
}

static bool takes(const Preset *Chosen, StringRef Variable) {
  return llvm::any_of(variablesOf(Chosen), [&](const PresetVariable &Row) {
    return Row.Name == Variable;
  });
}

/// TransferBench unrolls further on two architectures, and the floors that
/// suites have for those were set so.
static void chooseUnroll(const Machine &Target, Options &Defaults) {
  if (!Defaults.has(Option::Unroll) && !Target.Gpus.empty() &&
      llvm::is_contained({"gfx906", "gfx90a"}, Target.Gpus.front().Arch))
    Defaults.set(Option::Unroll, 8);
}

Conductor::Conductor(raw_ostream &OS, const Arguments &Asked,
                     const Configuration &Set, const Machinery &With,
                     std::atomic<bool> &Stop)
    : Asked(Asked), Set(Set), With(With), Stop(Stop),
      Run{.OS = OS,
          .Style = Set.Style,
          .ShowsIterations = Set.ShowsIterations,
          .Percentiles = Set.Percentiles,
          .IsSimulated = Set.How.Simulate,
          .Bytes = Asked.Bytes.value_or(Asked.Chosen
                                            ? Asked.Chosen->DefaultBytes
                                            : info(Option::Size).Default)} {}

/// Without a SIZE, a script may choose its own.
Options Conductor::givenOptions() const {
  Options Given = Set.Defaults;
  if (Asked.Bytes)
    Given.set(Option::Size,
              int64_t(Run.Bytes ? Run.Bytes : Set.SweptSizes.back()));
  return Given;
}

Error Conductor::prepare(Machine Target) {
  Work = {.Compile = {std::move(Target)}, .How = Set.How};
  if (Run.Bytes == 0)
    Work.How.Sizes = Set.SweptSizes;

  SemaOptions &Front = Work.Compile.Front;
  Front.LibraryFolder = sharedPath();
  Front.Limits = Set.Limits;
  Front.Defaults = givenOptions();
  if (!takes(Asked.Chosen, UnrollVariable))
    chooseUnroll(Work.Compile.Target, Front.Defaults);

  // The plan never leaves the job, so it needs only the code that will run.
  CompileOptions &Back = Work.Compile.Back;
  Back.ForSimulator = Work.How.Simulate;
  if (!Work.How.Ranks)
    Back.CpuLevels = {supportedCpuLevels().front()};
  Back.Remark = [this](const Twine &Text) { Warnings.add(Text.str()); };

  if (!Asked.Chosen)
    return Error::success();
  return readDefinitions(*Asked.Chosen).moveInto(Front.Definitions);
}

/// A log must replace neither an input nor the other log.
Error Conductor::checkLogs(std::set<std::string> Inputs) const {
  SmallVector<std::pair<StringRef, StringRef>> Logs = {
      {"TB_DUMP_CFG_FILE", Set.DumpPath}};
  if (Asked.Chosen && Run.Params.has(Asked.Chosen->LogVariable)) {
    const StringRef Variable = Asked.Chosen->LogVariable;
    const StringRef Path = Run.Params.text(Variable);
    if (!Path.empty() && isReplacedByWriting(Path) &&
        isSameFile(Path, Set.DumpPath))
      return failure("TB_DUMP_CFG_FILE and {0} both name '{1}'", Variable,
                     Path);
    Logs.emplace_back(Variable, Path);
  }
  Inputs.insert(Set.Machine.Spec);
  for (const auto &[Variable, Path] : Logs)
    if (const std::string *Read = findClash(Path, Inputs))
      return failure("{0} would overwrite the input, '{1}'", Variable, *Read);
  return Error::success();
}

Error Conductor::openDump() {
  if (Set.DumpPath.empty() || Dump)
    return Error::success();
  const std::error_code Failed = Dump.emplace(Set.DumpPath).fault();
  if (!Failed)
    return Error::success();
  Dump.reset();
  return failure("cannot write TB_DUMP_CFG_FILE, '{0}': {1}", Set.DumpPath,
                 Failed.message());
}

Expected<Round> Conductor::compileFileOrLine() {
  Expected<Round> Made =
      compileInput(Asked, Work.Compile, With, Warnings, Run.Params);
  Options &Defaults = Work.Compile.Front.Defaults;
  if (!Made || !Run.Params.has(UnrollVariable) || Defaults == givenOptions())
    return Made;
  // As in a preset, the default of that `param` outranks the GPU's.
  Defaults = givenOptions();
  return compileInput(Asked, Work.Compile, With, Warnings, Run.Params);
}

Expected<Round> Conductor::compile() {
  if (!Definitions)
    return Round();
  if (!Asked.Chosen)
    return compileFileOrLine();
  CompilerSettings Settings = Work.Compile;
  llvm::append_range(Settings.Front.Definitions, *Definitions);
  return compilePreset(*Asked.Chosen, std::move(Settings), With, Warnings,
                       Run.Params);
}

/// A round without a plan tells the other ranks that the job is over.
Expected<Round> Conductor::obtainRound() {
  Cluster &Ranks = Work.How.cluster();
  if (Ranks.isAbandoned())
    return Round();
  if (Work.How.Ranks)
    Ranks.allowExtraTime(CompileTime);
  Round Next;
  auto Obtain = [&]() -> Error {
    if (Ranks.rank() != 0)
      return handOutPlan(Ranks, nullptr).moveInto(Next.Runnable);
    if (Error Failed = compile().moveInto(Next))
      return Failed;
    if (Error Clash = checkLogs(Next.PathsRead))
      return Clash;
    if (Error Failed = openDump())
      return Failed;
    return handOutPlan(Ranks, Next.Runnable ? &*Next.Runnable : nullptr)
        .takeError();
  };
  if (Error Failed = Ranks.settle("its plan", Obtain()))
    return Failed;
  return Next;
}

int Conductor::follow() {
  Expected<Round> Next = obtainRound();
  for (Listener Nobody; Next && Next->Runnable; Next = obtainRound())
    With.Run(*Next->Runnable, Work.How, Nobody);
  consumeError(Next.takeError());
  return ExitFailure;
}

/// "a2a", "my.tb" or "cmdline".
StringRef Conductor::workName() const {
  if (Asked.Chosen)
    return Asked.Chosen->Name;
  return Asked.Wanted == Arguments::Action::RunFile ? StringRef(Asked.Input)
                                                    : "cmdline";
}

void Conductor::warnOfIdleVariables(const OptionsInForce &InForce) const {
  auto Warn = [&](const auto &Message) { printWarning(Run.OS, Message.str()); };
  if (readText("USE_FINE_GRAIN") && !Run.Params.has("USE_FINE_GRAIN"))
    Warn(formatv("USE_FINE_GRAIN has no effect on {0}; {1}", workName(),
                 Asked.Chosen ? "the argument 'envvars' lists the variables "
                                "that choose its memory"
                              : "fine-grained memory is F, and on the host B"));

  const ArrayRef<PresetVariable> Own = variablesOf(Asked.Chosen);
  const Options &Defaults = Work.Compile.Front.Defaults;
  for (const Options::Setting &Given : Set.Defaults.settings()) {
    const StringRef Variable = info(Given.Which).Variable;
    // A preset that drops a variable beforehand gives its own reason.
    if (Variable.empty() || !Defaults.has(Given.Which) ||
        InForce.text(Given.Which) == spellAsVariable(Given.Which, Defaults))
      continue;
    const auto *Instead = llvm::find_if(Own, [&](const PresetVariable &Row) {
      return Row.Sweeps == Given.Which;
    });
    if (Instead != Own.end())
      Warn(formatv("{0} has no effect, because {1} takes {2}", Variable,
                   workName(), Instead->Name));
    else
      Warn(formatv("{0} has no effect where {1} sets '{2}' itself", Variable,
                   workName(), info(Given.Which).Name));
  }
}

/// The banner shows what the plan has made of the variables, so it follows the
/// compilation.
void Conductor::begin() {
  const OptionsInForce InForce(Run.Running.Source);
  if (!Set.HidesVariables)
    printVariables(Run, InForce, Asked.Chosen, workName());
  warnOfIdleVariables(InForce);
  if (!Asked.Chosen && Run.Style.IsCsv)
    Run.OS << "Test#,Transfer#,NumBytes,Src,Exe,Dst,CUs,BW(GB/s),Time(ms),"
              "SrcAddr,DstAddr\n";
  Output =
      Asked.Chosen ? Asked.Chosen->MakePrinter(Run) : makeTablePrinter(Run);
}

/// Returns \p Status if there are \p Errors, and otherwise 0.
int Conductor::refuse(ArrayRef<std::string> Errors, int Status) {
  for (const std::string &Message : Errors)
    printError(Run.OS, Message);
  return Errors.empty() ? 0 : Status;
}

int Conductor::lead() {
  int Status = 0;
  while (true) {
    Expected<Round> Next = obtainRound();
    if (!Next)
      return refuse(inVariables(toString(Next.takeError())), ExitFailure);
    Definitions.reset();
    if (Next->Runnable) {
      Run.Running = std::move(*Next->Runnable);
      if (!Output)
        begin();
      if (!Relay(Run, *Output, Work.How, Stop, Warnings,
                 Dump ? &*Dump : nullptr)
               .run(With))
        Status = ExitFailure;
      else if (auto More = Output->nextRound(); !More.empty())
        Definitions = std::move(More);
    }
    if (Status == 0)
      Status = refuse(Next->Errors, Asked.Chosen ? Asked.Chosen->StatusOfRefusal
                                                 : ExitFailure);
    if (!Next->Runnable)
      return Status == 0 && Output ? Output->finish() : Status;
  }
}

int Conductor::run(Machine Target) {
  int StatusOfRefusal = ExitFailure;
  Error Failed = prepare(std::move(Target));
  if (!Failed && Asked.Chosen && Asked.Chosen->Prepare) {
    Failed = Asked.Chosen->Prepare(Work);
    StatusOfRefusal = Asked.Chosen->StatusOfRefusal;
  }
  if (Error Any = Set.How.cluster().settle("its settings", std::move(Failed)))
    return refuse(toString(std::move(Any)), StatusOfRefusal);
  if (Work.How.rank() != 0)
    return follow();

  const int Status = lead();
  Warnings.print(Run.OS);
  if (!Dump || !Dump->fault())
    return Status;
  return refuse("cannot write TB_DUMP_CFG_FILE: " + Dump->fault().message(),
                ExitFailure);
}

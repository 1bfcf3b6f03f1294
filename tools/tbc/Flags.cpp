//===- Flags.cpp - The command line of tbc --------------------------------===//

#include "Flags.h"

#include "Basic/ChoiceFlag.h"
#include "Basic/CommandLine.h"
#include "Basic/DiagnosticPrinter.h"
#include "Basic/Installation.h"
#include "Basic/Output.h"
#include "Basic/Text.h"
#include "Driver/Presets.h"
#include "Driver/Targets.h"
#include "Explain/Explanation.h"
#include "llvm/Support/WithColor.h"

using namespace tb;
namespace cl = llvm::cl;

static cl::OptionCategory InputFlags("Input and output");
static cl::OptionCategory DiagnosticFlags("Diagnostics");
static cl::OptionCategory TargetFlags("The machine and its kernels");
static cl::OptionCategory LimitFlags("Limits");
static cl::OptionCategory DefaultFlags("The options of `with`, as defaults");

static cl::opt<std::string> Input(cl::Positional,
                                  cl::desc("<FILE, or - for standard input>"),
                                  cl::cat(InputFlags));
static cl::list<std::string>
    Lines("e", cl::desc("Compile this line instead of a file; may be repeated"),
          cl::value_desc("text"), cl::cat(InputFlags));
static cl::opt<std::string>
    Preset("preset",
           cl::desc("Compile a script that comes with tbc, such as allreduce"),
           cl::value_desc("name"), cl::cat(InputFlags));
static cl::opt<std::string> Output(
    "o",
    cl::desc(
        "Where to write; by default plan.bin, or standard output with --emit"),
    cl::value_desc("file"), cl::cat(InputFlags));
// For tbrun, which cannot know what its input imports.
static cl::list<std::string> CallersOutputs("caller-writes", cl::ReallyHidden,
                                            cl::cat(InputFlags));
static cl::opt<bool> Check("check",
                           cl::desc("Report mistakes and do nothing else"),
                           cl::cat(InputFlags));

static ChoiceFlag<Stage> Emit(
    "emit", cl::desc("Print a stage instead of writing a plan"),
    cl::cat(InputFlags),
    cl::values(
        clEnumValN(Stage::Machine, "machine",
                   "The devices and links; needs no input"),
        clEnumValN(Stage::Ast, "ast", "The syntax tree"),
        clEnumValN(Stage::Expansion, "expansion",
                   "Each transfer line without wildcards, unchecked"),
        clEnumValN(Stage::Transfers, "transfers",
                   "Each test as a line that TransferBench runs"),
        clEnumValN(Stage::Program, "program", "Buffers and statements"),
        clEnumValN(Stage::Tiles, "tiles",
                   "Each tile with its executor and variant"),
        clEnumValN(Stage::Routes, "routes",
                   "Each route with its executors and links"),
        clEnumValN(Stage::Svg, "svg", "A picture of the tiles and routes"),
        clEnumValN(Stage::Graph, "graph", "Operations and their dependencies"),
        clEnumValN(Stage::Plan, "plan", "Queues, waits and kernels"),
        clEnumValN(Stage::Prediction, "prediction",
                   "Expected rates, and what limits them"),
        clEnumValN(Stage::Variants, "variants", "One line for each kernel"),
        clEnumValN(Stage::Hip, "hip",
                   "The source of the GPU kernels, or else the CPU's"),
        clEnumValN(Stage::Cpu, "cpu", "The source of the CPU kernels"),
        clEnumValN(Stage::Asm, "asm", "The instructions of the kernels"),
        clEnumValN(Stage::Resources, "resources",
                   "Registers and occupancy of the GPU kernels")));
namespace {
enum class Form { Text, Json };
} // namespace
static ChoiceFlag<Form> Format(
    "format", cl::desc("The form of --emit=prediction"),
    cl::values(clEnumValN(Form::Text, "text", "For people (default)"),
               clEnumValN(Form::Json, "json", "As the results of tbrun")),
    cl::cat(InputFlags));
static cl::list<std::string> Definitions("D", cl::Prefix,
                                         cl::desc("Set a `param`"),
                                         cl::value_desc("name=value"),
                                         cl::cat(InputFlags));
static cl::list<std::string>
    ImportFolders("I", cl::Prefix,
                  cl::desc("Look for imports in this folder too"),
                  cl::value_desc("folder"), cl::cat(InputFlags));
static cl::opt<bool> AllowLink("allow-link",
                               cl::desc("Let `link` run programs"),
                               cl::cat(InputFlags));
static cl::opt<std::string>
    LinkTimeout("link-timeout",
                cl::desc("How long a program of `link` may run (default 60)"),
                cl::value_desc("seconds"), cl::cat(InputFlags));

static cl::list<std::string> WarningFlags(
    "W", cl::Prefix,
    cl::desc("-Werror, -Wno-NAME, -Werror=NAME or -Wno-error=NAME"),
    cl::value_desc("warning"), cl::cat(DiagnosticFlags));
static cl::opt<bool>
    Verify("verify",
           cl::desc("Compare diagnostics with the expected-error comments"),
           cl::cat(DiagnosticFlags));
static cl::opt<std::string>
    Explain("explain",
            cl::desc("Give the reason for a diagnostic, and an example"),
            cl::value_desc("name"), cl::cat(DiagnosticFlags));
using DiagnosticForm = DiagnosticOutput::Form;
static ChoiceFlag<DiagnosticForm> Diagnostics(
    "diagnostics", cl::desc("The form of diagnostics"),
    cl::values(clEnumValN(DiagnosticForm::Text, "text",
                          "On standard error (default)"),
               clEnumValN(DiagnosticForm::Json, "json", "On standard output"),
               clEnumValN(DiagnosticForm::Sarif, "sarif",
                          "SARIF 2.1.0, on standard output")),
    cl::cat(DiagnosticFlags));
static ChoiceFlag<ColumnUnit> Columns(
    "diagnostic-columns", cl::desc("What a column counts in text diagnostics"),
    cl::init(columnsOfCaller()),
    cl::values(
        clEnumValN(ColumnUnit::Character, "character", "Code points (default)"),
        clEnumValN(ColumnUnit::Byte, "byte", "Bytes of UTF-8 (default in Vim)"),
        clEnumValN(ColumnUnit::Screen, "screen",
                   "Cells, with tabs to every eighth (default in Emacs)"),
        clEnumValN(ColumnUnit::Utf16, "utf-16", "Code units, as in VS Code")),
    cl::cat(DiagnosticFlags));

static cl::opt<std::string> MachineSpec(
    "machine", cl::init("host"),
    cl::desc("host; mi250x, mi300x, mi355x or h100; a machine file; hwloc, "
             "NCCL or RCCL XML; or counts such as numa=2,gpus=4"),
    cl::value_desc("machine"), cl::cat(TargetFlags));
static cl::opt<unsigned> Ranks("ranks", cl::desc("The number of such nodes"),
                               cl::value_desc("n"), cl::cat(TargetFlags));
static cl::opt<std::string>
    NicFilter("nic-filter", cl::desc("Use only the NICs whose names match"),
              cl::value_desc("regex"), cl::cat(TargetFlags));
static cl::list<std::string>
    NearestNics("nearest-nic", cl::CommaSeparated,
                cl::desc("Override the nearest NICs of these GPUs"),
                cl::value_desc("0=2,1=mlx5_2+mlx5_3"), cl::cat(TargetFlags));
static cl::list<std::string>
    Archs("arch", cl::CommaSeparated,
          cl::desc("GPU targets; by default the machine's"),
          cl::value_desc("gfx942,sm_90"), cl::cat(TargetFlags));
static cl::list<std::string>
    CpuLevels("cpu-levels", cl::CommaSeparated,
              cl::desc("CPU targets; by default all of this host's kind"),
              cl::value_desc("x86-64-v3"), cl::cat(TargetFlags));
static cl::opt<bool>
    NoSimulator("no-simulator",
                cl::desc("Leave out the code that `tbrun --simulate` needs"),
                cl::cat(TargetFlags));
static cl::opt<std::string>
    Clang("clang", cl::desc("The clang that compiles the kernels"),
          cl::value_desc("path"), cl::cat(TargetFlags));

static const OptionFlags Defaults(DefaultFlags);

static const cl::extrahelp Manual(R"(
EXAMPLES:
  tbc ring.tb -o plan.bin                Compile a script for this host
  tbc ring.tb --machine=mi300x --check   Only look for mistakes, on a model
  tbc -e '1 4 (C0->C0->C0)' --emit=cpu   Print the kernel of one transfer

EXIT STATUS:
  0  Success, perhaps with warnings
  1  The input has errors or cannot be compiled, or the output cannot be written
  2  The command line is wrong

ENVIRONMENT:
  TB_CLANG                 The clang to use, unless --clang names one
  CONDA_PREFIX, ROCM_PATH  Where else to look for clang
  TB_COMPILE_TIMEOUT       How long each clang may take (default 600s)
  TB_CACHE_DIR             Where compiled kernels are kept (default ~/.cache/tbc)
  TB_CACHE_SIZE            How much is kept there (default 256M)
  TMPDIR                   Where clang and the programs of `link` work
  NO_COLOR                 If not empty, messages have no colour
)");

namespace {
struct LimitFlag {
  LimitFlag(const LimitInfo &Row) : Row(Row) {}

  const LimitInfo &Row;
  std::string Help = Row.describe();
  cl::opt<std::string> Given{Row.Flag, cl::desc(Help), cl::value_desc("n"),
                             cl::cat(LimitFlags)};
};
} // namespace
static std::deque<LimitFlag> Limits(allLimits().begin(), allLimits().end());

static Error readLimits(InputLimits &Into) {
  for (const LimitFlag &Flag : Limits)
    if (Flag.Given.getNumOccurrences() > 0)
      if (Error Failure = Flag.Row.parse(Flag.Given, Into))
        return Failure;
  return Error::success();
}

static Error readAction(Invocation &Call) {
  const bool Emits = Emit.getNumOccurrences() > 0;
  if (Check && (Emits || !Output.empty()))
    return failure("--check writes nothing, so it cannot go with {0}",
                   Emits ? "--emit" : "-o");
  if (Emits)
    Call.Wanted = Invocation::Action::Emit;
  else if (Check || (Verify && Output.empty()))
    Call.Wanted = Invocation::Action::Check;
  if (Format.getNumOccurrences() > 0 && Emit != Stage::Prediction)
    return failure("--format is only for --emit=prediction");
  Call.Emitted = Emit;
  Call.EmitsJson = Format == Form::Json;
  Call.Verify = Verify;
  Call.Output = !Output.empty() ? Output.getValue() : Emits ? "-" : "plan.bin";
  if (Diagnostics != DiagnosticForm::Text && Call.Output == "-")
    return failure("--diagnostics takes standard output, so the output needs a "
                   "file; give -o FILE");
  return Error::success();
}

static Error readExplanation(Invocation &Call) {
  if (!Input.empty() || !Lines.empty() || !Preset.empty() || !Output.empty() ||
      Diagnostics != DiagnosticForm::Text)
    return failure("--explain only prints text, so it takes no input, -o or "
                   "--diagnostics");
  Call.Wanted = Invocation::Action::Explain;
  Call.Output = "-";
  llvm::raw_string_ostream OS(Call.Explanation);
  return explain(OS, Explain);
}

static Error readInput(Invocation &Call) {
  Call.Written = CallersOutputs;
  if (Call.Wanted != Invocation::Action::Check)
    Call.Written.push_back(Call.Output);
  if (Error Clash = checkNotRead(Call.Written, {Input, MachineSpec}))
    return Clash;

  if (Preset.getNumOccurrences() > 0) {
    if (!Input.empty() || !Lines.empty())
      return failure("there are two inputs, --preset and {0}; give one",
                     Input.empty() ? "-e" : "'" + Input + "'");
    return findPreset(Preset).moveInto(Call.Input);
  }
  const bool NeedsInput =
      Call.Wanted != Invocation::Action::Emit || Emit != Stage::Machine;
  if (Input.empty() && Lines.empty() && NeedsInput)
    return failure(
        "no input; give a file, - for standard input, or -e TEXT (see --help)");
  if (!Input.empty() && !Lines.empty())
    return failure("there are two inputs, '{0}' and -e; give one",
                   Input.getValue());
  Call.Input = Input;
  if (Input.empty())
    Call.Text = llvm::join(Lines, "\n");
  return Error::success();
}

static Error readFrontSettings(SemaOptions &Front) {
  for (StringRef Definition : Definitions)
    if (!Definition.contains('=') || Definition.starts_with("="))
      return failure("-D takes NAME=VALUE, not '{0}'", Definition);
  if (LinkTimeout.getNumOccurrences() > 0)
    if (Error Failure = parseTimeLimit("--link-timeout", LinkTimeout)
                            .moveInto(Front.LinkSeconds))
      return Failure;
  Front.Definitions = Definitions;
  Front.ImportFolders = ImportFolders;
  Front.LibraryFolder = sharedPath();
  Front.Links = Check       ? LinkPrograms::Skip
                : AllowLink ? LinkPrograms::Run
                            : LinkPrograms::Refuse;
  if (Error Failure = readLimits(Front.Limits))
    return Failure;
  return Defaults.read().moveInto(Front.Defaults);
}

static Error readTargets(Invocation &Call) {
  Call.Chosen.Spec = MachineSpec;
  Call.Chosen.NicFilter = NicFilter;
  Call.Chosen.NearestNics = NearestNics;
  if (Ranks.getNumOccurrences() > 0)
    Call.Chosen.Ranks = Ranks;
  if (Call.Chosen.Ranks && (Ranks == 0 || Ranks > MaxRanks))
    return failure("--ranks must be from 1 to {0}, not {1}", MaxRanks,
                   Ranks.getValue());
  CompileOptions &Back = Call.Settings.Back;
  Back.CpuLevels = CpuLevels;
  Back.ForSimulator = !NoSimulator;
  Back.Clang = Clang;
  Back.Remark = [](const Twine &Text) {
    llvm::WithColor::note(llvm::errs(), "tbc") << Text << '\n';
  };
  return findGpuTargets(Archs).moveInto(Back.GpuTargets);
}

static Error readAll(Invocation &Call, DiagnosticEngine &Diags) {
  if (Explain.getNumOccurrences() > 0)
    return readExplanation(Call);
  for (const std::string &Flag : WarningFlags)
    if (Error Failure = Diags.applyWarningFlag(Flag))
      return Failure;
  if (Error Failure = readAction(Call))
    return Failure;
  if (Error Failure = readInput(Call))
    return Failure;
  if (Error Failure = readFrontSettings(Call.Settings.Front))
    return Failure;
  return readTargets(Call);
}

/// What parseCommandLine printed, without the program's name before each line.
static Error asFailure(StringRef Complaints) {
  std::vector<StringRef> Messages;
  for (StringRef Line : llvm::split(Complaints.trim(), '\n')) {
    Line.consume_front("tbc: ");
    Line.consume_front("error: ");
    Messages.push_back(Line);
  }
  return failure("{0}", Complaints.empty() ? "the command line is wrong"
                                           : llvm::join(Messages, "\n"));
}

std::optional<Invocation> tb::readFlags(int Argc, const char *const *Argv,
                                        DiagnosticEngine &Diags) {
  std::string Complaints;
  llvm::raw_string_ostream Collected(Complaints);
  const bool IsParsed = parseCommandLine(
      Argc, Argv, "compiles transfer lines and scripts into a plan for tbrun\n",
      TB_VERSION,
      {&InputFlags, &DiagnosticFlags, &TargetFlags, &LimitFlags, &DefaultFlags},
      Collected);
  Invocation Call{.Diagnostics = {Diagnostics, Columns}};
  if (!IsParsed && Diagnostics == DiagnosticForm::Text) {
    llvm::errs() << Complaints;
    return std::nullopt;
  }
  Error Failure = IsParsed ? readAll(Call, Diags) : asFailure(Complaints);
  if (!Failure)
    return Call;
  Call.Diagnostics.finish(Diags, std::move(Failure));
  return std::nullopt;
}

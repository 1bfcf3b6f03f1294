//===- Flags.cpp - tbrun's command line -----------------------------------===//

#include "Flags.h"
#include "Basic/ChoiceFlag.h"
#include "Basic/CommandLine.h"
#include "Basic/InputLimits.h"
#include "Basic/Output.h"
#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <cmath>
#include <deque>

using namespace tb;
namespace cl = llvm::cl;
using Flag = cl::opt<std::string>;

static cl::OptionCategory Running("Running");
static cl::OptionCategory Compiling("Source input, which tbc compiles");

static Flag Input(cl::Positional, cl::desc("<plan.bin, FILE.tb or FILE.cfg>"),
                  cl::cat(Running));
static ChoiceFlag<Format> OutputFormat(
    "format", cl::desc("The form of the results"), cl::init(Format::Table),
    cl::values(clEnumValN(Format::Table, "table", "for people (default)"),
               clEnumValN(Format::Json, "json", "one object with everything"),
               clEnumValN(Format::Csv, "csv", "a row for each measurement")),
    cl::cat(Running));
static const std::string SizeHelp =
    helpOf(info(Option::Size)) + "; 1K..1G sweeps";
static Flag Size("size", cl::desc(SizeHelp), cl::value_desc("bytes"),
                 cl::cat(Running));
static OptionFlags Settings(Running, runTimeOptions());
static Flag TestPattern("test",
                        cl::desc("Run only the tests whose names match"),
                        cl::value_desc("regex"), cl::cat(Running));
static Flag
    Timeout("timeout",
            cl::desc("How long one run of a test may last (default 60)"),
            cl::value_desc("seconds"), cl::cat(Running));
static cl::opt<bool> Simulate(
    "simulate",
    cl::desc("Check the data on a simulated copy of the plan's machine"),
    cl::cat(Running));
static cl::opt<uint64_t>
    Seed("seed",
         cl::desc("Picks the order in which the simulator runs its streams"),
         cl::value_desc("n"), cl::cat(Running));
static ChoiceFlag<SyncMode>
    Sync("sync", cl::desc("What makes one GPU wait for another"),
         cl::init(SyncMode::Events),
         cl::values(clEnumValN(SyncMode::Events, "events",
                               "events on the devices (default)"),
                    clEnumValN(SyncMode::Host, "host",
                               "the host, which is slower and safer")),
         cl::cat(Running));
static Flag CpuLevel(
    "cpu-level",
    cl::desc("The CPU code to run, such as x86-64-v3 (default: the best)"),
    cl::value_desc("level"), cl::cat(Running));
static ChoiceFlag<CpuWalk> Walk(
    "cpu-walk", cl::desc("How a CPU thread goes through its share"),
    cl::init(CpuWalk::Auto),
    cl::values(clEnumValN(CpuWalk::Auto, "auto",
                          "as suits this processor (default)"),
               clEnumValN(CpuWalk::Straight, "straight", "from first to last"),
               clEnumValN(CpuWalk::Near, "near",
                          "likewise, but prefetch only a little ahead"),
               clEnumValN(CpuWalk::Turns, "turns", "several parts in turn")),
    cl::cat(Running));
static Flag Provider(
    "provider",
    cl::desc("The libfabric provider behind NIC executors, such as verbs, tcp "
             "or shm (default: RDMA hardware)"),
    cl::value_desc("name"), cl::cat(Running));
static Flag Interface(
    "interface",
    cl::desc(
        "The network interface of the tcp provider (default on one host: lo)"),
    cl::value_desc("name"), cl::cat(Running));
static cl::opt<bool> StageThroughHost(
    "stage-through-host",
    cl::desc("Copy GPU memory to and from the host for the NICs"),
    cl::cat(Running));
static cl::opt<bool>
    Events("events",
           cl::desc("Say when each piece of a checked run begins and ends"),
           cl::cat(Running));
static Flag HtmlFile("html", cl::desc("Also write the results as one web page"),
                     cl::value_desc("file"), cl::cat(Running));
static Flag
    TraceFile("trace",
              cl::desc("Write each checked run as a timeline for Perfetto"),
              cl::value_desc("file"), cl::cat(Running));
static Flag
    BaselineFile("baseline",
                 cl::desc("Fail what is slower than in these earlier results"),
                 cl::value_desc("file.json"), cl::cat(Running));
static Flag Tolerance(
    "tolerance",
    cl::desc("How much slower than the baseline is allowed (default 5)"),
    cl::value_desc("percent"), cl::init("5"), cl::cat(Running));
static cl::opt<bool>
    Describe("describe",
             cl::desc("Write this machine as a file for 'tbc --machine'"),
             cl::cat(Running));
static cl::opt<bool>
    Measure("measure",
            cl::desc("With --describe: measure its rates too, for predictions"),
            cl::cat(Running));

static cl::list<std::string>
    Text("e", cl::desc("Run this line instead of a file; may be repeated"),
         cl::value_desc("text"), cl::cat(Compiling));
static Flag
    Preset("preset",
           cl::desc("Run a script that comes with tbc, such as allreduce"),
           cl::value_desc("name"), cl::cat(Compiling));
static cl::opt<bool> AllowLink("allow-link",
                               cl::desc("Let 'link' run programs"),
                               cl::cat(Compiling));
static Flag CompileTimeout("compile-timeout",
                           cl::desc("How long tbc may take (default 600)"),
                           cl::value_desc("seconds"), cl::init("600"),
                           cl::cat(Compiling));

static const cl::extrahelp Manual(R"(
EXAMPLES:
  tbrun plan.bin                                Run a plan from tbc
  tbrun -e '1 4 (C0->C0->C0)' --size=1K..1M     Compile one transfer, and sweep its size
  tbrun --preset=allreduce --machine=mi300x --size=1M --simulate
                                                Check a collective's data without GPUs

EXIT STATUS:
  0  Every test passed
  1  Compiling, running or writing the results failed, or the run was interrupted
  2  The command line is wrong
  3  The data was wrong
  4  An 'expect' failed, or a test was slower than its baseline

ENVIRONMENT:
  TB_HIP_LIBRARY        The HIP runtime to load
  ROCM_PATH             Where to look for it first otherwise
  TB_CUDA_LIBRARY       The CUDA driver to load (default libcuda.so.1)
  TB_SIMULATOR_LIBRARY  The simulator to load
  NO_COLOR              If not empty, messages have no colour
  Source input is also subject to the variables that 'tbc --help' lists.
)");

/// The flags whose values only tbc looks at.
static std::deque<cl::list<std::string>> Forwarded;
/// A flag only refers to its name and its help.
static std::deque<std::string> FlagTexts;

static void declareForwardedFlags() {
  const auto Forward = [](StringRef Name, StringRef Value, StringRef Help) {
    Forwarded.emplace_back(
        Name, cl::desc(Help), cl::value_desc(Value), cl::cat(Compiling),
        Name.size() == 1 ? cl::Prefix : cl::NormalFormatting);
  };
  Forward("D", "name=value", "Set a parameter");
  Forward("I", "folder", "Look for imports here too");
  Forward("W", "warning", "-Werror, -Wno-NAME and so on");
  Forward(
      "diagnostics", "form",
      "The form of diagnostics, all on standard error: text, json or sarif");
  Forward("diagnostic-columns", "unit",
          "What a column counts: character, byte, screen or utf-16");
  Forward(
      "machine", "machine",
      "host, a model such as mi300x, counts such as numa=2,gpus=4, or a file");
  Forward("arch", "targets", "GPU targets, such as gfx942");
  Forward("ranks", "n", "The number of nodes");
  Forward("nic-filter", "regex", "Use only the NICs whose names match");
  Forward("nearest-nic", "gpu=nic", "Override the nearest NICs of GPUs");
  Forward("clang", "path", "The compiler for kernels");
  Forward("link-timeout", "seconds",
          "How long a 'link' program may run (default 60)");
  for (const LimitInfo &Row : allLimits())
    Forward(Row.Flag, "n", FlagTexts.emplace_back(Row.describe()));
  for (const OptionInfo &Row : allOptions())
    if (!cl::getRegisteredOptions().contains(Row.flag())) {
      Forward(FlagTexts.emplace_back(Row.flag()), valueNameOf(Row),
              FlagTexts.emplace_back(helpOf(Row)));
      Forwarded.back().setValueExpectedFlag(valueExpectedBy(Row));
    }
}

bool tb::parseFlags(int Argc, const char *const *Argv) {
  declareForwardedFlags();
  return parseCommandLine(
      Argc, Argv, "Runs a plan, checks its data and reports its rates\n",
      TB_VERSION, {&Running, &Compiling});
}

Format tb::chosenFormat() { return OutputFormat; }

static bool isGiven(const cl::Option &Which) {
  return Which.getNumOccurrences() > 0;
}

static Error readSeconds(const Flag &From,
                         std::chrono::duration<double> &Into) {
  if (From.empty() && !isGiven(From))
    return Error::success();
  Expected<double> Seconds = parseTimeLimit(("--" + From.ArgStr).str(), From);
  if (!Seconds)
    return Seconds.takeError();
  Into = std::chrono::duration<double>(*Seconds);
  return Error::success();
}

static Error readSizes(std::vector<uint64_t> &Into) {
  if (!isGiven(Size))
    return Error::success();
  const OptionInfo &Row = info(Option::Size);
  const StringRef Given = Size;
  const auto [From, To] =
      Given.contains("..") ? Given.split("..") : std::pair(Given, Given);
  const std::optional<int64_t> First = Row.parse(From), Last = Row.parse(To);
  if (!First || !Last)
    return failure("--size must be {0}, or a sweep such as 1K..1G, not '{1}'",
                   Row.describeValues(), Given);
  if (*First > *Last)
    return failure("a sweep goes upwards; did you mean --size={0}..{1}?", To,
                   From);
  Into = sweepSizes(*First, *Last);
  return Error::success();
}

static Error readRunOptions(RunOptions &How) {
  How.TestPattern = TestPattern;
  How.Simulate = Simulate;
  How.Seed = Seed;
  How.Sync = Sync;
  How.CpuLevel = CpuLevel;
  How.Walk = Walk;
  How.Provider = Provider;
  How.Interface = Interface;
  How.StagesThroughHost = StageThroughHost;
  How.Events = Events ? &llvm::errs() : nullptr;
  if (std::string Why;
      !TestPattern.empty() && !llvm::Regex(TestPattern).isValid(Why))
    return failure("--test='{0}' is no regular expression: {1}",
                   How.TestPattern, Why);
  if (Error Failed = Settings.read().moveInto(How.Settings))
    return Failed;
  if (Error Failed = readSeconds(Timeout, How.Timeout))
    return Failed;
  return readSizes(How.Sizes);
}

/// A report must not take the place of another file that the run needs.
static Error checkReportPath(const Flag &Report) {
  const StringRef Path = Report;
  if (!isGiven(Report))
    return Error::success();
  if (Path.empty() || Path == "-")
    return failure("--{0} needs the name of a file", Report.ArgStr);
  for (const Flag *Other : {&Input, &BaselineFile, &HtmlFile, &TraceFile})
    if (Other != &Report && isSameFile(Path, *Other))
      return failure(
          "--{0} would overwrite '{1}', which is also {2}", Report.ArgStr, Path,
          Other == &Input ? "the input" : "given to --" + Other->ArgStr.str());
  return Error::success();
}

static Error readBaseline(Request &Asked) {
  if (!isGiven(BaselineFile))
    return isGiven(Tolerance) ? failure("--tolerance needs --baseline")
                              : Error::success();
  if (BaselineFile.empty())
    return failure("--baseline needs the name of a file");
  if (Simulate)
    return failure("--baseline compares times, and --simulate measures none");
  StringRef Number = Tolerance;
  Number.consume_back("%");
  double Percent = 0;
  if (Number.getAsDouble(Percent) || std::isnan(Percent) || Percent < 0 ||
      Percent >= 100)
    return failure(
        "--tolerance must be a percentage from 0 to below 100, not '{0}'",
        Tolerance.getValue());
  Asked.BaselinePath = BaselineFile;
  Asked.Tolerance = Percent / 100;
  return Error::success();
}

static Error readReports(Request &Asked) {
  for (const Flag *Report : {&HtmlFile, &TraceFile})
    if (Error Failed = checkReportPath(*Report))
      return Failed;
  Asked.Files = {HtmlFile, TraceFile};
  Asked.How.Traces = isGiven(TraceFile);
  return readBaseline(Asked);
}

static std::string spellFlag(const cl::Option &Which) {
  return (Which.ArgStr.size() == 1 ? "-" : "--") + Which.ArgStr.str();
}

/// The flag that comes first on the command line among those that \p Matches.
static const cl::Option *
findGiven(function_ref<bool(const cl::Option &)> Matches) {
  const cl::Option *First = nullptr;
  for (const cl::Option *Each :
       llvm::make_second_range(cl::getRegisteredOptions()))
    if (isGiven(*Each) && Matches(*Each) &&
        (!First || Each->getPosition() < First->getPosition()))
      First = Each;
  return First;
}

static std::vector<std::string> compilerArguments(const RunOptions &How) {
  std::vector<std::string> Arguments;
  for (const cl::list<std::string> &Each : Forwarded)
    for (const std::string &Value : Each)
      Arguments.push_back(spellFlag(Each) +
                          (Each.ArgStr.size() == 1 ? "" : "=") + Value);
  if (AllowLink)
    Arguments.emplace_back("--allow-link");
  for (const Flag *Report : {&HtmlFile, &TraceFile})
    if (isGiven(*Report))
      Arguments.push_back("--caller-writes=" + *Report);
  // A script can read options. Of several sizes, the largest must fit.
  for (const Options::Setting &Each : How.Settings.settings())
    Arguments.push_back(
        formatv("--{0}={1}", info(Each.Which).flag(), Each.format()));
  if (!How.Sizes.empty())
    Arguments.push_back(formatv("--size={0}", How.Sizes.back()));
  if (!How.Simulate)
    Arguments.emplace_back("--no-simulator");
  if (isGiven(Preset)) {
    Arguments.push_back("--preset=" + Preset);
    return Arguments;
  }
  Arguments.emplace_back(isGiven(Text) ? "-e" : "--");
  Arguments.push_back(isGiven(Text) ? llvm::join(Text, "\n")
                                    : Input.getValue());
  return Arguments;
}

static Expected<Request> readDescribeRequest() {
  const cl::Option *Other = findGiven([](const cl::Option &Each) {
    const bool TunesMeasuring =
        Measure &&
        llvm::is_contained<StringRef>(
            {"size", "iterations", "warmups", "timeout"}, Each.ArgStr);
    return &Each != &Describe && &Each != &Measure && !TunesMeasuring &&
           (&Each != &OutputFormat || OutputFormat != Format::Json);
  });
  if (Other || isGiven(Input))
    return failure("--describe describes this machine, and takes no {0}",
                   Other ? spellFlag(*Other) : "file");
  Request Asked{.Describes = true, .Measures = Measure};
  if (Error Failed = readRunOptions(Asked.How))
    return Failed;
  if (Asked.How.Sizes.size() > 1)
    return failure("--measure takes one --size, not a sweep");
  if (Error Failed = readSeconds(CompileTimeout, Asked.CompileTimeout))
    return Failed;
  return Asked;
}

Expected<Request> tb::readRequest() {
  if (Describe)
    return readDescribeRequest();
  if (Measure)
    return failure("--measure needs --describe");
  if (Input.empty() && !isGiven(Text) && !isGiven(Preset))
    return failure(
        "no input; try 'tbrun plan.bin', 'tbrun FILE.tb' or 'tbrun --help'");
  if (isGiven(Input) && isGiven(Text))
    return failure("give a file or -e, not both");
  if (isGiven(Preset) && (isGiven(Input) || isGiven(Text)))
    return failure("--preset is the input, so give no file and no -e");

  Request Asked;
  if (Error Failed = readRunOptions(Asked.How))
    return Failed;
  if (Error Failed = readReports(Asked))
    return Failed;
  if (Error Failed = readSeconds(CompileTimeout, Asked.CompileTimeout))
    return Failed;
  const StringRef Path = Input;
  if (isGiven(Text) || isGiven(Preset) || Path == "-" ||
      Path.ends_with_insensitive(".tb") || Path.ends_with_insensitive(".cfg")) {
    Asked.CompilerArguments = compilerArguments(Asked.How);
    return Asked;
  }
  if (const cl::Option *Misplaced = findGiven([](const cl::Option &Each) {
        return llvm::is_contained(Each.Categories, &Compiling);
      }))
    return failure("{0} is for compiling a .tb or .cfg file, and '{1}' is "
                   "taken for a plan",
                   spellFlag(*Misplaced), Path);
  Asked.PlanPath = Path;
  return Asked;
}

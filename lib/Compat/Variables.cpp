//===- Variables.cpp - What the common variables ask for ------------------===//

#include "Compat/Variables.h"

#include "Basic/Text.h"
#include "Compat/Environment.h"
#include "Compat/LimitVariables.h"
#include "Compat/OptionVariables.h"
#include "Report/Figures.h"

#include "llvm/ADT/StringExtras.h"

#include <unistd.h>

using namespace tb;
using namespace tb::compat;

namespace {

/// A common variable that is not a row of Options.td.
struct Variable {
  enum class Effect {
    /// The banner always shows it.
    Shown,
    /// The banner shows it if it is set.
    Quiet,
    /// Help says why it has none.
    None,
    /// It starts ranks over sockets, which mpirun does here.
    Sockets,
  };
  Effect Has;
  StringRef Name, Default, Help;
  /// The bounds of a number; both are 0 if it takes any, or text.
  int64_t Min = 0, Max = 0;
};

} // namespace

using enum Variable::Effect;
static constexpr StringRef NoTdm = "there is no T executor";
static constexpr StringRef NoStorage = "there is no storage";
static constexpr StringRef NoPods = "only NICs reach another rank's memory";

// clang-format off
static constexpr Variable Others[] = {
  {Shown, "SAMPLING_FACTOR", "1", "Sizes for each power of two if SIZE is 0", 1, 1024},
  {Shown, "SWEEP_MIN_POW2", "10", "The least power of two if SIZE is 0", 2, 47},
  {Shown, "SWEEP_MAX_POW2", "29", "The greatest power of two if SIZE is 0", 2, 47},
  {Quiet, "HIDE_ENV", "0", "Whether to leave out the variables"},
  {Quiet, "OUTPUT_TO_CSV", "0", "Whether commas separate the cells of tables"},
  {Shown, "SHOW_BORDERS", "1", "Whether tables have borders"},
  {Shown, "SHOW_ITERATIONS", "0", "Whether each timed run gets a row"},
  {Shown, "SHOW_PERCENTILES", "", "Percentiles that get a row, such as 50,99"},
  {Quiet, "GPU_MAX_HW_QUEUES", "", "Hardware queues of a GPU; if unset, as many as needed", 1, 1024},
  {Quiet, "CLOSEST_NIC", "", "The nearest NIC of each GPU, such as 0,0,1,1"},
  {Quiet, "TB_NIC_FILTER", "", "Only NICs whose names match this are used"},
  {Quiet, "TB_DUMP_CFG_FILE", "", "A file that gets a line for each test that ran"},
  {Quiet, "TB_VERBOSE", "0", "Whether each step of a checked run is logged"},
  {Quiet, "TB_MACHINE", "host", "The machine: a model such as mi300x, a file, or counts"},
  {Quiet, "TB_SIMULATE", "0", "Whether to check data in the simulator, and time nothing"},
  {Quiet, "TB_PROVIDER", "", "The libfabric provider; if unset, one for RDMA, or shm in the simulator"},
  {Quiet, "TB_TIMEOUT", "60s", "How long one run of a test may take"},
  {None, "TDM_BLOCK_SIZE", "256", NoTdm},
  {None, "TDM_BLOCK_ORDER", "0", NoTdm},
  {None, "TDM_LDS_BYTES", "0", NoTdm},
  {None, "TB_FORCE_SINGLE_POD", "0", NoPods},
  {None, "TB_PAUSE", "0", "USE_INTERACTIVE=1 pauses instead"},
  {None, "TB_DUMP_LINES", "0", "wrong data is reported with its offset and values"},
  {None, "TB_WALLCLOCK_RATE", "", "the GPU runtime gives the rate of the clock"},
  {None, "TB_SHOW_ALL_NUMA", "1", "NUMA nodes without cores always have a number"},
  {None, "TB_STORAGE_PATHS", "", NoStorage},
  {None, "TB_STORAGE_ALLOW_OVERWRITE", "0", NoStorage},
  {None, "TB_STORAGE_ALLOW_BLOCK_WRITE", "0", NoStorage},
  {None, "TB_STORAGE_TIMED_SYNC", "", NoStorage},
  {None, "TB_HIPFILE_SKIP_BUF_REGISTER", "0", NoStorage},
  {Sockets, "TB_NUM_RANKS", "1"},
  {Sockets, "TB_RANK", "0"},
  {Sockets, "TB_MASTER_ADDR"},
  {Sockets, "TB_MASTER_IFACE"},
  {Sockets, "TB_MASTER_PORT", "29500"},
  {Sockets, "TB_SINGLE_LOG"},
  {Sockets, "TB_SEND_USLEEP", "0"},
};
// clang-format on

static const Variable &rowOf(StringRef Name) {
  return *std::ranges::find(Others, Name, &Variable::Name);
}

static std::string textOf(StringRef Name) {
  return readText(Name).value_or(rowOf(Name).Default).str();
}

/// Needs checkNumbers() to have passed.
static int64_t numberOf(StringRef Name) {
  return parseNumber(textOf(Name)).value_or(0);
}

static Error checkNumbers() {
  for (const Variable &Row : Others) {
    if (Row.Max == 0 && !parseNumber(Row.Default))
      continue;
    Expected<int64_t> Value = readNumber(Row.Name, Row.Min);
    if (!Value)
      return Value.takeError();
    if (Row.Max != 0 && (*Value < Row.Min || *Value > Row.Max))
      return failure("{0} must be a number from {1} to {2}, not '{3}'",
                     Row.Name, Row.Min, Row.Max, textOf(Row.Name));
  }
  if (numberOf("SWEEP_MIN_POW2") > numberOf("SWEEP_MAX_POW2"))
    return failure("SWEEP_MIN_POW2 is {0}, which is above SWEEP_MAX_POW2",
                   textOf("SWEEP_MIN_POW2"));
  return Error::success();
}

static std::vector<uint64_t> sweptSizes() {
  const uint64_t Multiple = info(Option::Size).MultipleOf;
  const uint64_t Steps = numberOf("SAMPLING_FACTOR");
  const uint64_t Last = uint64_t(1) << numberOf("SWEEP_MAX_POW2");
  std::vector<uint64_t> Sizes;
  for (uint64_t Power = uint64_t(1) << numberOf("SWEEP_MIN_POW2");
       Power <= Last; Power *= 2)
    for (uint64_t Step = 0; Step < Steps; ++Step)
      Sizes.push_back(llvm::alignDown(Power + Step * Power / Steps, Multiple));
  Sizes.erase(llvm::unique(Sizes), Sizes.end());
  return Sizes;
}

static Error readLists(Configuration &Into) {
  if (Error Failed = readList("SHOW_PERCENTILES").moveInto(Into.Percentiles))
    return Failed;
  for (const int64_t Percent : Into.Percentiles)
    if (Percent < 1 || Percent > 99)
      return failure("SHOW_PERCENTILES must be from 1 to 99, not {0}", Percent);
  Expected<std::vector<int64_t>> Nics = readList("CLOSEST_NIC");
  if (!Nics)
    return Nics.takeError();
  for (const auto &[Gpu, Nic] : llvm::enumerate(*Nics))
    Into.Machine.NearestNics.push_back(formatv("{0}={1}", Gpu, Nic));
  return Error::success();
}

/// Ours that are set. All that begin with TB_ are, though other libraries read
/// some of them.
static std::set<StringRef> variablesToForward() {
  std::set<StringRef> Names;
  for (char **Entry = environ; *Entry; ++Entry)
    if (const StringRef Text = *Entry; Text.starts_with("TB_"))
      Names.insert(Text.split('=').first);
  for (const OptionInfo &Row : allOptions())
    Names.insert(Row.Variable);
  for (const Preset &Each : allPresets())
    for (const PresetVariable &Row : Each.Variables)
      Names.insert(Row.Name);
  for (const Variable &Row : Others)
    if (Row.Has == Shown || Row.Has == Quiet)
      Names.insert(Row.Name);
    else
      Names.erase(Row.Name);
  std::erase_if(Names, [](StringRef Name) { return !readText(Name); });
  return Names;
}

/// Open MPI gives ranks on other hosts only the variables that -x names.
static std::string adviceOnRanks(StringRef Command) {
  std::string Forwarded;
  for (const StringRef Name : variablesToForward())
    Forwarded += ("-x " + Name + " ").str();
  return formatv("ranks are started by MPI, not over sockets; on one node, run "
                 "'mpirun -np {0} --host HOST,... {1}{2}'",
                 std::max<int64_t>(numberOf("TB_NUM_RANKS"), 2), Forwarded,
                 Command);
}

static std::vector<std::string> findIdleVariables(StringRef Command) {
  std::vector<std::string> Warnings;
  for (const Variable &Row : Others)
    if ((Row.Has == None || Row.Has == Sockets) &&
        textOf(Row.Name) != Row.Default)
      Warnings.push_back(
          formatv("{0} has no effect: {1}", Row.Name,
                  Row.Has == None ? Row.Help.str() : adviceOnRanks(Command)));
  return Warnings;
}

Expected<Configuration> compat::readVariables(StringRef Command) {
  if (Error Failed = checkNumbers())
    return Failed;
  if (numberOf("TB_NUM_RANKS") > 1)
    return failure("TB_NUM_RANKS must be unset: {0}", adviceOnRanks(Command));
  Configuration Read{.Machine = {.Spec = textOf("TB_MACHINE"),
                                 .NicFilter = textOf("TB_NIC_FILTER")},
                     .Style = {.IsCsv = numberOf("OUTPUT_TO_CSV") != 0,
                               .HasBorders = numberOf("SHOW_BORDERS") != 0},
                     .HidesVariables = numberOf("HIDE_ENV") != 0,
                     .ShowsIterations = numberOf("SHOW_ITERATIONS") != 0,
                     .SweptSizes = sweptSizes(),
                     .DumpPath = textOf("TB_DUMP_CFG_FILE"),
                     .Warnings = findIdleVariables(Command)};
  if (Error Failed = readLists(Read))
    return Failed;
  if (Error Failed = readOptionVariables().moveInto(Read.Defaults))
    return Failed;
  if (Error Failed = readLimitVariables().moveInto(Read.Limits))
    return Failed;
  Expected<double> Timeout = parseTimeLimit("TB_TIMEOUT", textOf("TB_TIMEOUT"));
  if (!Timeout)
    return Timeout.takeError();
  Read.How.Timeout = std::chrono::duration<double>(*Timeout);
  Read.How.Simulate = numberOf("TB_SIMULATE") != 0;
  Read.How.Provider =
      readText("TB_PROVIDER").value_or(Read.How.Simulate ? "shm" : "");
  Read.How.Events = numberOf("TB_VERBOSE") ? &llvm::errs() : nullptr;
  Read.How.KeepsSamples = Read.ShowsIterations || !Read.Percentiles.empty();
  return Read;
}

static void printRow(raw_ostream &OS, const TableStyle &Style, StringRef Name,
                     StringRef Value, StringRef Help) {
  if (Style.IsCsv)
    OS << formatv("{0},{1},{2}\n", Name, Value, Help);
  else
    OS << formatv("{0,-20} = {1,12} : {2}\n", Name,
                  Value.empty() ? "unset" : Value, Help);
}

/// Those that have an effect.
static void printCommon(raw_ostream &OS, const TableStyle &Style,
                        const OptionsInForce &InForce, bool IsManual) {
  std::map<std::string, std::pair<std::string, std::string>> Rows;
  for (const auto &[Index, Row] : llvm::enumerate(allOptions()))
    if (!Row.Variable.empty())
      Rows[Row.Variable.str()] = {InForce.text(Option(Index)).str(),
                                  explainVariable(Option(Index))};
  for (const LimitInfo &Row : allLimits()) {
    const std::string Name = variableOf(Row);
    if (const std::optional<StringRef> Text = readText(Name); IsManual || Text)
      Rows[Name] = {IsManual ? std::to_string(Row.Default) : Text->str(),
                    ("Limit: " + Row.Help).str()};
  }
  for (const Variable &Row : Others)
    if (Row.Has == Shown ||
        (Row.Has == Quiet && (IsManual || readText(Row.Name))))
      Rows[Row.Name.str()] = {IsManual ? Row.Default.str() : textOf(Row.Name),
                              Row.Help.str()};
  for (const auto &[Name, Row] : Rows)
    printRow(OS, Style, Name, Row.first, Row.second);
}

static std::vector<PresetVariable> variablesOf(const Parameters &Script) {
  std::vector<PresetVariable> Rows;
  for (const StringRef Name : Script.names())
    Rows.push_back({Name, "A param of the script"});
  return Rows;
}

void compat::printVariables(const Session &Run, const OptionsInForce &InForce,
                            const Preset *Chosen, StringRef Name) {
  Run.OS << (Run.Style.IsCsv ? "EnvVar,Value,Description\n"
                             : "[Common]   (HIDE_ENV=1 leaves this out)\n");
  printCommon(Run.OS, Run.Style, InForce, /*IsManual=*/false);
  const std::vector<PresetVariable> Own =
      Chosen ? Chosen->Variables : variablesOf(Run.Params);
  if (!Own.empty() && !Run.Style.IsCsv)
    Run.OS << "\n[" << printable(Name) << "]\n";
  for (const PresetVariable &Row : Own)
    printRow(Run.OS, Run.Style, Row.Name, printable(Run.Params.text(Row.Name)),
             Row.Help);
  if (!Run.Style.IsCsv)
    Run.OS << '\n';
}

void compat::listVariables(raw_ostream &OS) {
  OS << "[Common]   (with their defaults)\n";
  printCommon(OS, {}, {}, /*IsManual=*/true);
  OS << "\n[Without effect]\n";
  for (const Variable &Row : Others)
    if (Row.Has == None || Row.Has == Sockets)
      OS << formatv("{0,-28} : {1}\n", Row.Name,
                    Row.Has == None ? Row.Help : "mpirun starts the ranks");
  for (const Preset &Each : allPresets()) {
    OS << "\n[" << Each.Name << "]\n";
    for (const PresetVariable &Row : Each.Variables)
      OS << formatv("{0,-20} : {1}\n", Row.Name, Row.Help);
  }
}

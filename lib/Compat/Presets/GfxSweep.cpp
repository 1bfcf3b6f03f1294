//===- GfxSweep.cpp - Kernel settings by sub-executors --------------------===//

#include "Compat/Preset.h"
#include "Compat/Rates.h"

using namespace tb;
using namespace tb::compat;

namespace {
/// One setting that is swept.
struct Axis {
  Option Which;
  StringRef Column, Label;
  /// Of its figure.
  size_t Width;

  /// As its variable counts: GFX_KERNEL begins at -1.
  int64_t valueIn(const Options &Settings) const {
    return Settings.get(Which) - (Which == Option::KernelChoice ? 1 : 0);
  }
};

/// Whose rate counts, numbered as TIMING_MODE is.
enum class Timed { Test, Executor, Transfer };

class GfxSweepPrinter : public Printer {
public:
  explicit GfxSweepPrinter(const Session &Run);

  void add(const Test &Source, const TestResult &Result) override;
  int finish() override;

private:
  StringRef clockName() const {
    return std::array{"Aggregate-CPU", "HIP-event",
                      "GPU wallclock"}[size_t(Mode)];
  }
  std::optional<double> figureOf(const TestResult &Result) const;
  void printColumnNames() const;
  void printBest() const;

  const Session &Run;
  Timed Mode;
  /// For each count of sub-executors.
  std::vector<Tally> Columns;
  size_t Done = 0;
  std::optional<double> BestRate;
  Options Best;
};
} // namespace

static constexpr Axis Axes[] = {
    {Option::WaveOrder, "WvO", "WaveOrder", 2},
    {Option::Word, "WSz", "WordSize", 2},
    {Option::Nontemporal, "TpM", "Temporal Mode", 2},
    {Option::Block, "BlkS", "BlockSize", 4},
    {Option::Unroll, "UnR", "Unroll", 2},
    {Option::KernelChoice, "KrN", "Kernel", 2}};

static void printRule(raw_ostream &OS) { OS << std::string(87, '=') << '\n'; }

static Timed chooseMode(int64_t Asked, ArrayRef<Statement> Transfers) {
  if (Asked >= 0)
    return Timed(Asked);
  if (Transfers.size() == 1)
    return Timed::Transfer;
  return llvm::all_equal(llvm::map_range(
             Transfers, [](const Statement &S) { return S.On; }))
             ? Timed::Executor
             : Timed::Test;
}

GfxSweepPrinter::GfxSweepPrinter(const Session &Run)
    : Run(Run), Mode(chooseMode(Run.Params.number("TIMING_MODE"),
                                Run.Running.Source.Tests.front().Statements)),
      Columns(Run.Params.list("NUM_SUB_EXECS").size()) {
  Run.OS << formatv(
      "GFX sweep: ({0} bytes per Transfer). All values are {1}-timed GB/s\n",
      Run.Bytes, clockName());
  printRule(Run.OS);
  const Test &First = Run.Running.Source.Tests.front();
  for (const auto &[Number, Transfer] : llvm::enumerate(First.Statements)) {
    std::string Route = First.route(Transfer, Run.Running.Target.Ranks > 1);
    llvm::erase(Route, ' ');
    Run.OS << formatv("Transfer {0,5}: ({1})\n", Number, Route);
  }
  printRule(Run.OS);
  printColumnNames();
  for (const int64_t Count : Run.Params.list("NUM_SUB_EXECS"))
    Run.OS << formatv("{0}  SE {1,0+3}", Run.Style.separator(), Count);
  Run.OS << '\n';
}

void GfxSweepPrinter::printColumnNames() const {
  for (const Axis &Each : Axes)
    Run.OS << formatv(
        "{0} {1} ", &Each == Axes ? "" : std::string(1, Run.Style.separator()),
        Each.Column);
}

std::optional<double>
GfxSweepPrinter::figureOf(const TestResult &Result) const {
  if (Mode == Timed::Test)
    return aggregateRateOf(Result);
  Tally Rates;
  if (Mode == Timed::Executor)
    for (const ExecutorRow &Each : executorsOf(Result))
      Rates.add(Each.Rate);
  else
    for (const TransferResult &Each : Result.Transfers)
      Rates.add(rateOf(Each));
  return Rates.max();
}

void GfxSweepPrinter::add(const Test &Source, const TestResult &Result) {
  const Options &Settings = Source.Statements.front().Settings;
  const size_t Column = Done++ % Columns.size();
  if (Column == 0)
    for (const Axis &Each : Axes)
      Run.OS << (&Each == Axes ? "" : std::string(1, Run.Style.separator()))
             << ' '
             << alignedLeft(
                    alignedRight(Twine(Each.valueIn(Settings)), Each.Width),
                    Each.Column.size() + 1);

  const std::optional<double> Rate = figureOf(Result);
  Run.OS << Run.Style.separator() << fixed(Rate, 8, 2)
         << (Column + 1 == Columns.size() ? "\n" : "");
  Columns[Column].add(Rate);
  if (Rate > BestRate) {
    BestRate = Rate;
    Best = Settings;
  }
}

void GfxSweepPrinter::printBest() const {
  printRule(Run.OS);
  Run.OS << formatv("Highest bandwidth found: {0} GB/s ({1}-timed)\n",
                    fixed(BestRate, 7, 2), clockName());
  std::string Variables;
  for (const Axis &Each : Axes) {
    const std::string Setting =
        formatv("{0}={1}", info(Each.Which).Variable, Each.valueIn(Best));
    Run.OS << formatv("          {0,-13}: {1,7}  [{2}]\n", Each.Label,
                      Each.valueIn(Best), Setting);
    Variables += Setting + " ";
  }
  const int64_t Subexecs = Best.get(Option::Subexecs);
  Run.OS << formatv("          NumSubExec   : {0,7}\n", Subexecs)
         << "Command to run best result:\n"
         << formatv("{0}tbbench cmdline {1} \"{2} {3} {4}\"\n", Variables,
                    Run.Bytes, Run.Params.number("NUM_TRANSFERS"), Subexecs,
                    Run.Params.text("GFX_TRANSFER"));
}

int GfxSweepPrinter::finish() {
  printColumnNames();
  for (const Tally &Column : Columns)
    Run.OS << Run.Style.separator() << fixed(Column.max(), 8, 2);
  Run.OS << '\n';
  if (BestRate)
    printBest();
  return 0;
}

static void needs(Fit &Needs) {
  Needs.list("NUM_SUB_EXECS");
  Needs.number("TIMING_MODE", -1, int64_t(Timed::Transfer));
}

Preset compat::gfxsweepPreset() {
  using Form = PresetVariable::Form;
  return {
      .Name = "gfxsweep",
      .Summary = "Some transfers under every setting of the GPU kernel",
      .Variables =
          {{"BLOCKSIZES", "Values of GFX_BLOCK_SIZE", Form::List,
            Option::Block},
           {"GFX_TRANSFER", "The transfers as in a line", Form::Text},
           {"KERNELS", "Values of GFX_KERNEL", Form::List,
            Option::KernelChoice},
           {"NUM_SUB_EXECS", "Counts of thread blocks", Form::List},
           {"NUM_TRANSFERS", "How many GFX_TRANSFER holds"},
           {"TEMPORAL_MODES", "Values of GFX_TEMPORAL", Form::List,
            Option::Nontemporal},
           {"TIMING_MODE",
            "The rate of 0 the test; 1 an executor; 2 a transfer; -1 chooses"},
           {"UNROLLS", "Values of GFX_UNROLL", Form::List, Option::Unroll},
           {"WAVE_ORDERS", "Values of GFX_WAVE_ORDER", Form::List,
            Option::WaveOrder},
           {"WORDSIZES", "Values of GFX_WORD_SIZE", Form::List, Option::Word}},
      .MakePrinter = makePrinter<GfxSweepPrinter>,
      .Needs = needs};
}

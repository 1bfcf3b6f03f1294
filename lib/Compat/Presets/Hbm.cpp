//===- Hbm.cpp - The best rate at which each GPU reads --------------------===//

#include "Compat/Presets/Common.h"
#include "Compat/Presets/Phrases.h"

using namespace tb;
using namespace tb::compat;

namespace {
/// One GPU under one setting.
struct Reading {
  /// Sub-executors, block, unroll and bytes of an access.
  std::array<int64_t, 4> Shape;
  /// The maximum, mean and minimum, numbered as CRITERIA is.
  std::array<std::optional<double>, 3> Rates;
};

class HbmPrinter : public Printer {
public:
  explicit HbmPrinter(const Session &Run);

  void add(const Test &Source, const TestResult &Result) override;
  int finish() override;

private:
  void addGpu(const Options &Settings, const TransferResult &Transfer,
              const Samples &Times);

  const Session &Run;
  int64_t Details;
  /// By rank and GPU.
  std::map<Executor, Reading> Best;
};
} // namespace

HbmPrinter::HbmPrinter(const Session &Run)
    : Run(Run), Details(Run.Params.number("SHOW_DETAILS")) {
  warnIfSet(Run, "NUM_BUFFERS", "every run reads the same buffer");
  warnIfSet(Run, "PREWARM_MSEC", "NUM_WARMUPS counts the untimed runs");
  if (Details > 0)
    Run.OS << "GPU ## | #SE | BKSZ | UR | EB | TOTALBYTES | #STEP | MAX GB/s | "
              "AVG GB/s | MIN GB/s\n";
  else
    Run.OS << formatv("Testing on {0} bytes ({1} configs per GPU): ", Run.Bytes,
                      Run.Running.Source.Tests.size() /
                          Run.Params.list("GPU_INDICES").size());
}

void HbmPrinter::addGpu(const Options &Settings, const TransferResult &Transfer,
                        const Samples &Times) {
  const int64_t Block = Settings.get(Option::Block),
                Unroll = Settings.get(Option::Unroll),
                Access = 4 * Settings.get(Option::Word);
  const Executor On = Transfer.Devices.On;
  const std::string Lead = formatv(
      "{0}{1} | {2,3} | {3,4} | {4,2} | {5,2} | {6,10} | {7,5}",
      Run.Running.Target.Ranks > 1 ? formatv("R{0} ", On.Rank).str() : "",
      deviceLabel("GPU", On.Index), Transfer.Subexecs, Block, Unroll, Access,
      Transfer.Bytes,
      llvm::divideCeil(Transfer.Bytes,
                       Transfer.Subexecs * Block * Unroll * Access));

  // Unlike other presets, this one takes the mean of the rates of the runs.
  Tally Rates;
  for (const double Seconds : Times) {
    const std::optional<double> Rate =
        gigabytesPerSecond(Transfer.Bytes, Timing{.Mean = Seconds});
    Rates.add(Rate);
    if (Details > 1)
      Run.OS << Lead << " | " << fixed(Rate, 8, 3) << '\n';
  }
  const Reading Now{{Transfer.Subexecs, Block, Unroll, Access},
                    {Rates.max(), Rates.mean(), Rates.min()}};
  if (Details > 0) {
    Run.OS << Lead;
    for (const std::optional<double> Rate : Now.Rates)
      Run.OS << " | " << fixed(Rate, 8, 3);
    Run.OS << '\n';
  }

  const size_t Criterion = Run.Params.number("CRITERIA");
  Reading &SoFar = Best.try_emplace(On, Now).first->second;
  if (Now.Rates[Criterion] > SoFar.Rates[Criterion])
    SoFar = Now;
}

void HbmPrinter::add(const Test &Source, const TestResult &Result) {
  Run.OS << (Details > 0 ? "" : ".");
  for (const ExecutorResult &Gpu : Result.Executors) {
    const TransferResult &Transfer = Result.Transfers[Gpu.Transfers.front()];
    addGpu(Source.Statements.front().Settings, Transfer,
           Run.Params.number("USE_WALLCLOCK") != 0 ? Transfer.Iterations
                                                   : Gpu.Iterations);
  }
}

int HbmPrinter::finish() {
  const bool ShowsShape = Run.Params.number("SHOW_EXTRA") != 0;
  std::vector<std::string> Header = {"Rank", "GPU", "MaxBw (GB/s)",
                                     "AvgBw (GB/s)", "MinBw (GB/s)"};
  if (ShowsShape)
    Header.insert(Header.end(), {"#SE", "Blocksize", "Unroll", "EBytes"});
  TextTable Table;
  for (const size_t Column : {size_t(0), size_t(2), size_t(5), Header.size()})
    Table.addBarBefore(Column);
  Table.addRule();
  Table.addRow(std::move(Header));

  std::optional<uint32_t> LastRank;
  for (const auto &[On, Found] : Best) {
    if (std::exchange(LastRank, On.Rank) != On.Rank)
      Table.addRule();
    std::vector<std::string> Cells = {std::to_string(On.Rank),
                                      std::to_string(On.Index)};
    for (const std::optional<double> Rate : Found.Rates)
      Cells.push_back(fixed(Rate, 8, 2));
    // Without times, no setting is the best.
    if (ShowsShape)
      for (const int64_t Value : Found.Shape)
        Cells.push_back(Found.Rates.front() ? std::to_string(Value) : "N/A");
    Table.addRow(std::move(Cells));
  }
  Table.addRule();
  Run.OS << (Details > 0 ? "" : "\n");
  Table.print(Run.OS, Run.Style);
  return 0;
}

static void needs(Fit &Needs) {
  Needs.list("GPU_INDICES");
  Needs.number("CRITERIA", 0, 2);
  Needs.eachTest("give its sub-executors", [](const Test &, Fit::Rows All) {
    return llvm::all_of(
        All, [](const TransferResult &Row) { return Row.Subexecs > 0; });
  });
}

static Error keepSamples(Job &Next) {
  Next.How.KeepsSamples = true;
  return Error::success();
}

Preset compat::hbmPreset() {
  using Form = PresetVariable::Form;
  return {
      .Name = "hbm",
      .Summary = "The best rate at which each GPU reads its own memory",
      .Variables =
          {{"BLOCKSIZES", "Lanes in a thread block", Form::List, Option::Block},
           {"CRITERIA",
            "The best has the highest 0 maximum; 1 mean; 2 minimum"},
           {"ELEM_BYTES", "Bytes of one access", Form::List, Option::Word},
           {"GPU_INDICES", "The GPUs to measure", Form::List},
           MemoryVariable,
           {"NUM_ITERATIONS", "Timed runs of each setting"},
           {"NUM_SUB_EXECS", "Counts of thread blocks", Form::List},
           {"SHOW_DETAILS", "1 lists every setting; 2 every run too"},
           {"SHOW_EXTRA", "Whether the best setting is named"},
           {"TEMPORAL_MASK", "Loads 1 use the caches; 2 bypass them; 3 do each",
            Form::Number, Option::Nontemporal},
           {"UNROLLS", "Accesses that a lane keeps in flight", Form::List,
            Option::Unroll},
           {"USE_WALLCLOCK", "Timed by 1 the kernel's clock; 0 events"}},
      .MakePrinter = makePrinter<HbmPrinter>,
      .Needs = needs,
      .Prepare = keepSamples,
      .DefaultBytes = uint64_t(1) << 30};
}

//===- A2a.cpp - The matrices of a2a and a2a_n ----------------------------===//

#include "Compat/Presets/Common.h"
#include "Compat/Presets/Numbers.h"
#include "Compat/Rates.h"
#include "Compat/ResultTable.h"

#include "llvm/ADT/Sequence.h"

using namespace tb;
using namespace tb::compat;

using Figures = std::vector<std::optional<double>>;
/// A row for each sender, and a column for each receiver.
using Matrix = std::vector<Figures>;

/// Appends the columns STotal and Actual, and the row RTotal. A GPU is done
/// only when its slowest transfer is, so Actual has them all at that rate.
static void addTotals(Matrix &Rates) {
  std::vector<Tally> Columns(Rates.front().size() + 2);
  for (Figures &Row : Rates) {
    Tally Sent;
    for (const std::optional<double> Rate : Row)
      Sent.add(Rate);
    const std::optional<double> Slowest = Sent.min();
    Row.push_back(Sent.sum());
    Row.push_back(Slowest ? std::optional(*Slowest * double(Sent.count()))
                          : std::nullopt);
    for (auto [Column, Rate] : llvm::zip_equal(Columns, Row))
      Column.add(Rate);
  }
  Figures &Received = Rates.emplace_back();
  for (const Tally &Column : Columns)
    Received.push_back(Column.sum());
}

static std::vector<std::string> cellsOf(std::vector<std::string> Labels,
                                        const Figures &Row, unsigned Decimals) {
  for (const std::optional<double> Rate : Row)
    Labels.push_back(fixed(Rate, 0, Decimals));
  return Labels;
}

static std::vector<std::string> headingOf(std::vector<std::string> Labels,
                                          size_t Gpus, bool HasRing) {
  for (size_t Gpu = 0; Gpu < Gpus; ++Gpu)
    Labels.push_back(deviceLabel("GPU", Gpu));
  if (HasRing)
    Labels.emplace_back("NIC");
  Labels.insert(Labels.end(), {"STotal", "Actual"});
  return Labels;
}

static std::string rowLabel(size_t Row, size_t Gpus) {
  return Row == Gpus ? "RTotal" : deviceLabel("GPU", Row);
}

static void printSummary(raw_ostream &OS, const TestResult &Result,
                         StringRef Clock) {
  Tally Rates;
  for (const TransferResult &Transfer : Result.Transfers)
    Rates.add(rateOf(Transfer));
  const std::string Timed = formatv("({0} Timed)", Clock);
  auto Print = [&](StringRef What, StringRef By, std::optional<double> Rate) {
    OS << formatv("{0,-9} bandwidth {1}: {2} GB/s\n", What,
                  alignedRight(By, Timed.size()), fixed(Rate, 8, 3));
  };
  Print("Average", Timed, Rates.mean());
  Print("Aggregate", Timed, Rates.sum());
  Print("Aggregate", "(CPU Timed)", aggregateRateOf(Result));
}

namespace {
class A2aPrinter final : public Printer {
public:
  explicit A2aPrinter(const Session &Run);
  void add(const Test &Source, const TestResult &Result) override;

private:
  Matrix matrixOf(ArrayRef<TransferResult> OfOneRank) const;
  void addRowsOverRanks(TextTable &Table, ArrayRef<Matrix> Ranks,
                        size_t Row) const;
  void printTable(ArrayRef<Matrix> Ranks, const TestResult &Result) const;

  const Session &Run;
  size_t Gpus = Run.Params.number("NUM_GPU_DEVICES");
  bool HasRing = Run.Params.number("NUM_QUEUE_PAIRS") > 0;
};

class NicA2aPrinter final : public Printer {
public:
  explicit NicA2aPrinter(const Session &Run);
  void add(const Test &Source, const TestResult &Result) override;

private:
  const Session &Run;
  size_t Gpus = Run.Params.number("NUM_GPU_DEVICES");
};
} // namespace

A2aPrinter::A2aPrinter(const Session &Run) : Run(Run) {
  static constexpr StringRef Memories[] = {"default", "fine-grained",
                                           "uncached", "managed"};
  const Parameters &P = Run.Params;
  const StringRef Engine = P.number("USE_DMA_EXEC") ? "DMA" : "GFX";
  Run.OS << formatv("GPU-{0} All-To-All benchmark:\n"
                    "==============================\n"
                    "[{1} bytes per Transfer] [{0}:{2}] [{3} Read(s) {4} "
                    "Write(s)] [MemType:{5} GPU] [NIC QueuePairs:{6}] "
                    "[#Ranks:{7}]\n",
                    Engine, Run.Bytes, P.number("NUM_SUB_EXEC"),
                    P.number("READS"), P.number("WRITES"),
                    Memories[P.number("MEM_TYPE")], P.number("NUM_QUEUE_PAIRS"),
                    Run.Running.Target.Ranks);
}

/// A transfer that only reads or only writes does not name both of its GPUs, so
/// the script's own list places them. Those after it are the ring of NICs.
Matrix A2aPrinter::matrixOf(ArrayRef<TransferResult> OfOneRank) const {
  const std::vector<uint64_t> Pairs = numbersIn(Run.Params.text("PAIRS"));
  Matrix Rates(Gpus, Figures(Gpus + HasRing));
  for (const auto &[Index, Transfer] : llvm::enumerate(OfOneRank)) {
    if (2 * Index < Pairs.size())
      Rates[Pairs[2 * Index]][Pairs[2 * Index + 1]] = rateOf(Transfer);
    else
      Rates[Transfer.Devices.On.Index].back() = rateOf(Transfer);
  }
  addTotals(Rates);
  return Rates;
}

/// The highest figures of each cell, the mean of all ranks, and the lowest.
void A2aPrinter::addRowsOverRanks(TextTable &Table, ArrayRef<Matrix> Ranks,
                                  size_t Row) const {
  Matrix Sorted(Ranks.size());
  Figures Means;
  for (const size_t Column : llvm::seq(Ranks.front()[Row].size())) {
    Figures Cell;
    Tally All;
    for (const Matrix &Rates : Ranks)
      All.add(Cell.emplace_back(Rates[Row][Column]));
    llvm::sort(Cell);
    for (auto [Place, Rate] : llvm::zip_equal(Sorted, Cell))
      Place.push_back(Rate);
    Means.push_back(All.mean());
  }
  auto Add = [&](StringRef Kind, size_t Place, const Figures &Shown) {
    const std::string Label =
        Kind.str() + (Place == 0 ? "" : std::to_string(Place + 1));
    Table.addRow(cellsOf({rowLabel(Row, Gpus), Label}, Shown, 2));
  };
  const auto Places = llvm::seq<size_t>(Run.Params.number("NUM_RESULTS"));
  for (const size_t Place : Places)
    Add("MAX", Place, Sorted[Ranks.size() - 1 - Place]);
  Add("AVG", 0, Means);
  for (const size_t Place : llvm::reverse(Places))
    Add("MIN", Place, Sorted[Place]);
}

void A2aPrinter::printTable(ArrayRef<Matrix> Ranks,
                            const TestResult &Result) const {
  std::vector<std::string> Corner = {"SRC\\DST"};
  if (Ranks.size() > 1)
    Corner.emplace_back("Ranks");
  const size_t Totals = Corner.size() + Gpus + HasRing;

  TextTable Table;
  for (const size_t Column :
       {size_t(0), Corner.size(), Totals, Totals + 1, Totals + 2})
    Table.addBarBefore(Column);
  Table.addRule();
  Table.addRow(headingOf(Corner, Gpus, HasRing));
  for (size_t Row = 0; Row <= Gpus; ++Row) {
    if (Row == 0 || Row == Gpus || Ranks.size() > 1)
      Table.addRule();
    if (Ranks.size() > 1)
      addRowsOverRanks(Table, Ranks, Row);
    else
      Table.addRow(cellsOf({rowLabel(Row, Gpus)}, Ranks.front()[Row], 2));
  }
  Table.addRule();
  std::vector<std::string> Last(Totals);
  Last.insert(Last.end(), {"CPU Timed:", fixed(aggregateRateOf(Result), 0, 2)});
  Table.addRow(std::move(Last));
  Table.addRule();
  Table.print(Run.OS, Run.Style);
}

void A2aPrinter::add(const Test &Source, const TestResult &Result) {
  if (Run.Params.number("SHOW_DETAILS"))
    printResultTable(Run, 1, Source, Result);
  const ArrayRef<TransferResult> All = Result.Transfers;
  const size_t PerRank = All.size() / Run.Running.Target.Ranks;
  std::vector<Matrix> Ranks;
  for (size_t First = 0; First < All.size(); First += PerRank)
    Ranks.push_back(matrixOf(All.slice(First, PerRank)));
  printTable(Ranks, Result);
  printSummary(Run.OS, Result, "GPU");
}

NicA2aPrinter::NicA2aPrinter(const Session &Run) : Run(Run) {
  Run.OS << formatv("GPU-RDMA All-To-All benchmark:\n"
                    "==============================\n"
                    "[{0} bytes per Transfer] [NIC QueuePairs:{1}]\n",
                    Run.Bytes, Run.Params.number("NUM_QUEUE_PAIRS"));
}

void NicA2aPrinter::add(const Test &Source, const TestResult &Result) {
  printResultTable(Run, 1, Source, Result);
  Matrix Rates(Gpus, Figures(Gpus));
  for (const TransferResult &Transfer : Result.Transfers)
    Rates[Transfer.Devices.Sources.front().Index]
         [Transfer.Devices.Destinations.front().Index] = rateOf(Transfer);
  addTotals(Rates);
  // Here the last row ends with the least and the greatest Actual.
  Tally Actuals;
  for (const Figures &Row : llvm::drop_end(Rates))
    Actuals.add(Row.back());
  Rates.back().back() = Actuals.min();
  Rates.back().push_back(Actuals.max());

  TextTable Table;
  Table.alignLeft(0);
  Table.addRow(headingOf({"SRC\\DST"}, Gpus, /*HasRing=*/false));
  for (size_t Row = 0; Row <= Gpus; ++Row)
    Table.addRow(cellsOf({rowLabel(Row, Gpus)}, Rates[Row], 3));
  Run.OS << formatv("\nSummary: [{0} bytes per Transfer]\n", Run.Bytes)
         << std::string(58, '=') << '\n';
  Table.print(Run.OS, Run.Style);
  Run.OS << '\n';
  printSummary(Run.OS, Result, "Tx Thread");
}

static void needsOfA2a(Fit &Needs) {
  const uint64_t Gpus = Needs.gpus(), Ranks = Needs.target().Ranks;
  Needs.number("READS");
  Needs.number("WRITES");
  Needs.number("MEM_TYPE", 0, 3);
  Needs.number("NUM_RESULTS", 0, int64_t(Ranks));
  const std::vector<uint64_t> Pairs = numbersIn(Needs.text("PAIRS"));
  Needs.require(
      Pairs.size() % 2 == 0 &&
          llvm::all_of(Pairs, [&](uint64_t Gpu) { return Gpu < Gpus; }),
      "PAIRS must list pairs of GPUs below NUM_GPU_DEVICES");
  const uint64_t Ring = Needs.number("NUM_QUEUE_PAIRS") > 0 ? Gpus : 0;
  Needs.eachTest("have a transfer for each of PAIRS, and for the ring of NICs",
                 [&](const Test &, Fit::Rows All) {
                   return All.size() == Ranks * (Pairs.size() / 2 + Ring);
                 });
  Needs.eachTransfer(
      "have an executor below NUM_GPU_DEVICES",
      [&](const DeviceRoute &Route) { return Route.On.Index < Gpus; });
}

Preset compat::a2aPreset() {
  return {.Name = "a2a",
          .Summary = "Every GPU copies to every other, all at once",
          .Variables = {DirectVariable,
                        LocalVariable,
                        ModeVariable,
                        {"GFX_UNROLL", "Accesses that a lane keeps in flight"},
                        MemoryVariable,
                        GpuCountVariable,
                        {"NUM_QUEUE_PAIRS",
                         "Above 0: NICs copy around a ring meanwhile"},
                        {"NUM_RESULTS",
                         "The best and worst ranks beside their mean"},
                        {"NUM_SUB_EXEC", "Thread blocks of one transfer"},
                        {"SHOW_DETAILS", "1: shows every transfer too"},
                        {"USE_DMA_EXEC", "1: copies by DMA"},
                        RemoteReadVariable,
                        {"USE_TDM_EXEC", "Must be 0"}},
          .MakePrinter = makePrinter<A2aPrinter>,
          .Needs = needsOfA2a};
}

static void needsOfNicA2a(Fit &Needs) {
  const uint64_t Gpus = Needs.gpus();
  Needs.onlyCopies();
  Needs.eachTransfer("join GPUs below NUM_GPU_DEVICES",
                     [&](const DeviceRoute &Route) {
                       return Route.Sources.front().Index < Gpus &&
                              Route.Destinations.front().Index < Gpus;
                     });
}

Preset compat::nearestNicA2aPreset() {
  return {.Name = "a2a_n",
          .Summary = "Every GPU copies to every GPU through the nearest NICs",
          .Variables = {MemoryVariable,
                        GpuCountVariable,
                        {"NUM_QUEUE_PAIRS", "Queue pairs of one transfer"}},
          .MakePrinter = makePrinter<NicA2aPrinter>,
          .Needs = needsOfNicA2a,
          .StatusOfRefusal = 2};
}

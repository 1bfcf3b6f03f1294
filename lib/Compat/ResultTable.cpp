//===- ResultTable.cpp - The table of one test ----------------------------===//

#include "Compat/ResultTable.h"

#include "Compat/Rates.h"
#include "Sema/Transfer/Printer.h"

#include <cmath>

using namespace tb;
using namespace tb::compat;

// Blanks count: a rate of four digits touches the bar before it, which changes
// the fields that a script finds.

static std::string rateCell(std::optional<double> Rate) {
  return fixed(Rate, 8, 3) + " GB/s ";
}

static std::optional<double> millisecondsOf(const std::optional<Timing> &Time) {
  return Time ? std::optional(Time->Mean * 1e3) : std::nullopt;
}

static std::string timeCell(std::optional<double> Milliseconds) {
  return fixed(Milliseconds, 8, 3) + " ms ";
}

static std::string countCell(uint64_t Count, StringRef Unit) {
  return formatv("{0,12} {1,-6}", Count, Unit);
}

static StringRef kindLabel(ExecutorKind Kind) {
  switch (Kind) {
  case ExecutorKind::Cpu:
    return "CPU";
  case ExecutorKind::Kernel:
    return "GPU";
  case ExecutorKind::Dma:
    return "DMA";
  case ExecutorKind::BatchedDma:
    return "BMA";
  case ExecutorKind::NamedNic:
  case ExecutorKind::NearestNic:
    return "NIC";
  }
  llvm_unreachable("unknown executor");
}

/// The order of TransferBench, which has batched DMA after the NICs.
static auto placeOf(const ExecutorRow &Row) {
  return std::tuple(Row.On.Rank, Row.On.Kind == ExecutorKind::BatchedDma,
                    Row.On);
}

/// Between the two nearest of \p Sorted.
static double percentile(ArrayRef<double> Sorted, int64_t Percent) {
  const double At = double(Percent) * double(Sorted.size() - 1) / 100;
  return std::lerp(Sorted[size_t(At)], Sorted[size_t(std::ceil(At))],
                   At - std::floor(At));
}

namespace {

class ResultTable {
public:
  ResultTable(const Session &Run, const TestResult &Test)
      : Run(Run), Test(Test), HasRanks(Run.Running.Target.Ranks > 1) {}

  TextTable build() &&;

private:
  std::string spell(ArrayRef<Memory> Memories) const;
  std::string spell(const DeviceRoute &Route, StringRef Subexecs = "") const;

  void addExecutor(const ExecutorRow &Doer);
  void addTransfer(size_t Index);
  void addSample(const Twine &Label, const TransferResult &Of, double Seconds);
  void addIterations(const TransferResult &Of);
  void addPercentiles(const TransferResult &Of);
  void addAggregate(std::optional<double> Slowest);

  const Session &Run;
  const TestResult &Test;
  const bool HasRanks;
  TextTable Table;
};

class TablePrinter : public Printer {
public:
  explicit TablePrinter(const Session &Run) : Run(Run) {}

  void add(const Test &Source, const TestResult &Result) override {
    printResultTable(Run, ++Count, Source, Result);
  }
  bool takesInterjections() const override { return true; }

private:
  const Session &Run;
  size_t Count = 0;
};

} // namespace

/// GB/s, or for a pingpong the microseconds of a lap.
static std::optional<double> paceOf(const TransferResult &Of, double Seconds) {
  return Of.Laps ? Seconds * 1e6 / double(Of.Laps)
                 : gigabytesPerSecond(Of.Bytes, Timing{.Mean = Seconds});
}

static std::string paceCell(const TransferResult &Of,
                            std::optional<double> Pace) {
  return Of.Laps ? fixed(Pace, 8, 3) + " us   " : rateCell(Pace);
}

std::string ResultTable::spell(ArrayRef<Memory> Memories) const {
  std::string Text = Memories.empty() ? "N" : "";
  for (const Memory &Where : Memories)
    Text += Where.str(HasRanks);
  return Text;
}

std::string ResultTable::spell(const DeviceRoute &Route,
                               StringRef Subexecs) const {
  Executor On = Route.On;
  On.Slot = On.Subslot = 0;
  return formatv("{0} -> {1}{2} -> {3}", spell(Route.Sources), On.str(HasRanks),
                 Subexecs, spell(Route.Destinations));
}

void ResultTable::addExecutor(const ExecutorRow &Doer) {
  const std::string Rank =
      HasRanks ? formatv("Rank {0} ", Doer.On.Rank).str() : "";
  std::string Sum = " " + fixed(Doer.SumOfRates, 7, 3) + " GB/s (sum)";
  if (HasRanks)
    Sum += " [" + Doer.Host + "]";
  Table.addRule();
  Table.addRow({formatv(" Executor: {0}{1} ", Rank,
                        deviceLabel(kindLabel(Doer.On.Kind), Doer.On.Index)),
                rateCell(Doer.Rate), timeCell(millisecondsOf(Doer.Seconds)),
                countCell(Doer.Bytes, "bytes"), Sum});
  Table.addRule();
  for (const size_t Index : Doer.Transfers)
    addTransfer(Index);
}

void ResultTable::addTransfer(size_t Index) {
  const TransferResult &Row = Test.Transfers[Index];
  const std::string Time = timeCell(millisecondsOf(Row.Seconds));
  if (Row.PongDevices)
    Table.addRow(
        {formatv("PingPong {0,-4} ", Index),
         paceCell(Row, microsecondsPerLap(Row)), Time,
         countCell(Row.Laps, "laps"),
         " " + spell(Row.Devices) + " <+> " + spell(*Row.PongDevices)});
  else
    Table.addRow(
        {formatv("Transfer {0,-4} ", Index), rateCell(rateOf(Row)), Time,
         countCell(Row.Bytes, "bytes"),
         " " + spell(Row.Devices, ":" + std::to_string(Row.Subexecs))});
  if (!Row.Seconds || Row.Iterations.empty())
    return;
  if (Run.ShowsIterations)
    addIterations(Row);
  addPercentiles(Row);
}

void ResultTable::addSample(const Twine &Label, const TransferResult &Of,
                            double Seconds) {
  Table.addRow({(Label + " ").str(), paceCell(Of, paceOf(Of, Seconds)),
                timeCell(Seconds * 1e3)});
}

/// Fastest first. Deviations are from the figures of the transfer's own row.
void ResultTable::addIterations(const TransferResult &Of) {
  std::vector<std::pair<double, size_t>> Sorted;
  for (const auto &[Index, Seconds] : llvm::enumerate(Of.Iterations))
    Sorted.emplace_back(Seconds, Index + 1);
  llvm::sort(Sorted);

  const double Mean = Of.Seconds->Mean;
  Tally TimeSquares, PaceSquares;
  for (const auto &[Seconds, Number] : Sorted) {
    addSample(formatv("Iter {0,0+3}   ", Number), Of, Seconds);
    TimeSquares.add(std::pow((Seconds - Mean) * 1e3, 2));
    if (const auto Pace = paceOf(Of, Seconds), Usual = paceOf(Of, Mean);
        Pace && Usual)
      PaceSquares.add(std::pow(*Pace - *Usual, 2));
  }
  auto Root = [](const Tally &Squares) {
    const std::optional<double> Variance = Squares.mean();
    return Variance ? std::optional(std::sqrt(*Variance)) : std::nullopt;
  };
  Table.addRow({"StandardDev ", paceCell(Of, Root(PaceSquares)),
                timeCell(Root(TimeSquares))});
  Table.addRule();
}

void ResultTable::addPercentiles(const TransferResult &Of) {
  Samples Sorted = Of.Iterations;
  llvm::sort(Sorted);
  for (const int64_t Percent : Run.Percentiles)
    addSample("p" + Twine(Percent), Of, percentile(Sorted, Percent));
}

void ResultTable::addAggregate(std::optional<double> Slowest) {
  const std::optional<double> Whole = millisecondsOf(Test.Seconds);
  std::optional<double> Overhead;
  if (Whole && Slowest)
    Overhead = *Whole - *Slowest;
  Table.addRule();
  Table.addRow({"Aggregate (CPU) ", rateCell(aggregateRateOf(Test)),
                timeCell(Whole), countCell(bytesOf(Test), "bytes"),
                " Overhead " + fixed(Overhead, 0, 3) + " ms"});
}

TextTable ResultTable::build() && {
  constexpr size_t RouteColumn = 4;
  for (size_t Column = 1; Column <= RouteColumn; ++Column)
    Table.addBarBefore(Column);
  Table.alignLeft(RouteColumn);
  Table.dropMargins();

  std::vector<ExecutorRow> Executors = executorsOf(Test);
  std::ranges::sort(Executors, {}, placeOf);
  Tally Times;
  for (const ExecutorRow &Doer : Executors) {
    addExecutor(Doer);
    Times.add(millisecondsOf(Doer.Seconds));
  }
  if (llvm::none_of(Test.Transfers,
                    [](const TransferResult &Row) { return Row.Laps != 0; }))
    addAggregate(Times.max());
  Table.addRule();
  return std::move(Table);
}

void compat::printResultTable(const Session &Run, size_t Number,
                              const Test &Source, const TestResult &Result) {
  if (!Run.Style.IsCsv)
    Run.OS << "Test " << Number << ":\n";
  ResultTable(Run, Result).build().print(Run.OS, Run.Style);
  if (Source.Settings.over(Run.Running.Source.Defaults).get(Option::Duration))
    Run.OS << "# Iters Run:" << Run.Style.separator() << Result.Iterations
           << '\n';
}

std::unique_ptr<Printer> compat::makeTablePrinter(const Session &Run) {
  return std::make_unique<TablePrinter>(Run);
}

std::string compat::advancedLine(const Test &Source, bool WithRanks) {
  std::string Line;
  llvm::raw_string_ostream OS(Line);
  printTransferLine(OS, Source, WithRanks);
  return StringRef(Line).rtrim().str();
}

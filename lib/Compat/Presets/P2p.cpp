//===- P2p.cpp - The matrices of p2p --------------------------------------===//

#include "Compat/Presets/Common.h"
#include "Compat/Presets/DeviceList.h"
#include "Compat/Rates.h"

#include <cmath>

using namespace tb;
using namespace tb::compat;

static constexpr unsigned CellWidth = 10, LabelWidth = 12;

using Figure = std::optional<double>;

static Figure rateAt(const TransferResult &Copy, double Timing::*Which) {
  if (!Copy.Seconds)
    return std::nullopt;
  return gigabytesPerSecond(Copy.Bytes, Timing{(*Copy.Seconds).*Which});
}

/// Of the rates of the iterations from the rate of their mean time.
static Figure deviationOf(const TransferResult &Copy) {
  const Figure Rate = rateOf(Copy);
  Tally Squares;
  for (const double Seconds : Copy.Iterations)
    if (const Figure Each = gigabytesPerSecond(Copy.Bytes, Timing{Seconds});
        Each && Rate)
      Squares.add((*Each - *Rate) * (*Each - *Rate));
  const Figure Variance = Squares.mean();
  return Variance ? Figure(std::sqrt(*Variance)) : std::nullopt;
}

namespace {
/// One of the two matrices. A row is printed once a later one has a result.
class Matrix {
public:
  Matrix(const Session &Run, bool IsTwoWay)
      : Run(Run), Devices(Run.Params), IsTwoWay(IsTwoWay), Row(Devices.size()) {
  }

  void add(ArrayRef<TransferResult> Copies);
  void finish();

private:
  /// The copy to a column's device, then that from it; none for a skipped pair.
  using Cell = std::vector<TransferResult>;

  void printHeading();
  void printRowsBefore(size_t End);
  void printDirection(size_t Direction);
  void printLine(StringRef Mark, function_ref<Figure(const Cell &)> FigureOf);
  void printCells(StringRef Label, function_ref<std::string(size_t)> TextOf);
  void printAverages();

  const Session &Run;
  DeviceList Devices;
  bool IsTwoWay;
  /// The row that is being filled.
  size_t Source = 0;
  std::vector<Cell> Row;
  /// By whether the row, and then the column, is a GPU.
  Tally Averages[2][2];
};

class P2pPrinter final : public Printer {
public:
  explicit P2pPrinter(const Session &Run);

  void add(const Test &, const TestResult &Result) override {
    if (Result.Transfers.size() == 2)
      close(OneWay);
    (OneWay ? OneWay : TwoWay)->add(Result.Transfers);
  }
  int finish() override {
    close(OneWay);
    close(TwoWay);
    return 0;
  }

private:
  static void close(std::unique_ptr<Matrix> &Open) {
    if (Open)
      std::exchange(Open, nullptr)->finish();
  }

  std::unique_ptr<Matrix> OneWay, TwoWay;
};
} // namespace

void Matrix::add(ArrayRef<TransferResult> Copies) {
  const DeviceRoute &Route = Copies.front().Devices;
  const size_t From = Devices.positionOf(Route.Sources.front());
  const size_t To = Devices.positionOf(Route.Destinations.front());
  printRowsBefore(From);
  Row[To] = Copies;
  if (From != To)
    for (const TransferResult &Copy : Copies)
      Averages[Devices.isGpu(From)][Devices.isGpu(To)].add(rateOf(Copy));
}

void Matrix::finish() {
  printRowsBefore(Devices.size());
  if (!Run.Style.IsCsv)
    printAverages();
}

void Matrix::printHeading() {
  const bool Pulls = Run.Params.number("USE_REMOTE_READ") != 0;
  Run.OS << formatv(
      "{0}directional copy peak bandwidth GB/s [{1}] (GPU-Executor: {2})\n",
      IsTwoWay ? "Bi" : "Uni",
      Pulls ? "Remote read / Local write" : "Local read / Remote write",
      Run.Params.number("USE_GPU_DMA") ? "DMA" : "GFX");
  const StringRef OneWayCorner = Pulls ? "SRC\\EXE+DST" : "SRC+EXE\\DST";
  printCells(IsTwoWay ? "SRC\\DST" : OneWayCorner,
             [&](size_t Column) { return Devices.label(Column); });
}

void Matrix::printRowsBefore(size_t End) {
  for (; Source < End; ++Source) {
    if (Source == 0)
      printHeading();
    else if (IsTwoWay)
      Run.OS << '\n';
    if (Devices.startsGpus(Source))
      Run.OS << '\n';
    printDirection(0);
    if (IsTwoWay) {
      printDirection(1);
      printLine("<->", [](const Cell &Copies) {
        Tally Both;
        for (const TransferResult &Copy : Copies)
          Both.add(rateOf(Copy));
        return Both.count() == 2 ? Both.sum() : std::nullopt;
      });
    }
    Row.assign(Devices.size(), {});
  }
}

void Matrix::printDirection(size_t Direction) {
  printLine(Direction == 0 ? " ->" : "<- ",
            [&](const Cell &Copies) { return rateOf(Copies[Direction]); });
  if (!Run.ShowsIterations)
    return;
  printLine("min", [&](const Cell &Copies) {
    return rateAt(Copies[Direction], &Timing::Max);
  });
  printLine("max", [&](const Cell &Copies) {
    return rateAt(Copies[Direction], &Timing::Min);
  });
  printLine(" sd",
            [&](const Cell &Copies) { return deviationOf(Copies[Direction]); });
}

void Matrix::printLine(StringRef Mark,
                       function_ref<Figure(const Cell &)> FigureOf) {
  printCells(Devices.label(Source) + ' ' + Mark.str(), [&](size_t Column) {
    return fixed(Row[Column].empty() ? Figure() : FigureOf(Row[Column]), 0, 2);
  });
}

void Matrix::printCells(StringRef Label,
                        function_ref<std::string(size_t)> TextOf) {
  const StringRef End = Run.Style.IsCsv ? "," : "";
  Run.OS << alignedRight(Label, LabelWidth) << End;
  for (size_t Column = 0; Column < Devices.size(); ++Column)
    Run.OS << (Devices.startsGpus(Column) ? "   " : "")
           << alignedRight(TextOf(Column), CellWidth) << End;
  Run.OS << '\n';
}

void Matrix::printAverages() {
  const StringRef Label =
      IsTwoWay ? "Averages (During  BiDir):" : "Averages (During UniDir):";
  Run.OS.indent(Label.size()) << "  CPU->CPU  CPU->GPU  GPU->CPU  GPU->GPU\n"
                              << Label;
  for (const auto &FromOneKind : Averages)
    for (const Tally &Rates : FromOneKind)
      Run.OS << fixed(Rates.mean(), CellWidth, 2);
  Run.OS << "\n\n";
}

P2pPrinter::P2pPrinter(const Session &Run) {
  const int64_t Mode = Run.Params.number("P2P_MODE");
  if (Mode != 2)
    OneWay = std::make_unique<Matrix>(Run, /*IsTwoWay=*/false);
  if (Mode != 1)
    TwoWay = std::make_unique<Matrix>(Run, /*IsTwoWay=*/true);
  Run.OS << "Bytes Per Direction" << Run.Style.separator() << Run.Bytes << '\n';
}

static void needs(Fit &Needs) {
  DeviceList::needCopies(Needs, /*FromOne=*/true);
  const int64_t Mode = Needs.number("P2P_MODE");
  size_t Fewest = Mode == 2 ? 2 : 1;
  const size_t Most = Mode == 1 ? 1 : 2;
  Needs.eachTest("have one copy, or in the later tests two, as P2P_MODE allows",
                 [&](const Test &, Fit::Rows All) {
                   return All.size() >= std::exchange(Fewest, All.size()) &&
                          All.size() <= Most;
                 });
}

Preset compat::p2pPreset() {
  return {.Name = "p2p",
          .Summary = "Copies between each pair of NUMA nodes and GPUs",
          .Variables = {CpuMemoryVariable,
                        GpuMemoryVariable,
                        CpuCountVariable,
                        {"NUM_CPU_SE", "Threads of one copy"},
                        GpuCountVariable,
                        {"NUM_GPU_SE", "Thread blocks of one copy"},
                        {"P2P_MODE", "0 both; 1 one way; 2 both ways at once"},
                        {"USE_GPU_DMA", "1: GPUs copy by DMA"},
                        {"USE_GPU_TDM", "Must be 0"},
                        RemoteReadVariable},
          .MakePrinter = makePrinter<P2pPrinter>,
          .Needs = needs};
}

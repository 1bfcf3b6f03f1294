//===- Scaling.cpp - The tables of scaling and schmoo ---------------------===//
//
// Both have a row for each number of thread blocks.
//
//===----------------------------------------------------------------------===//

#include "Compat/Presets/Common.h"
#include "Compat/Presets/DeviceList.h"
#include "Compat/Rates.h"

using namespace tb;
using namespace tb::compat;

namespace {
class ScalingPrinter final : public Printer {
public:
  explicit ScalingPrinter(const Session &Run);
  void add(const Test &, const TestResult &Result) override;
  int finish() override;

private:
  struct Column {
    /// In the row that is being filled.
    std::optional<double> Rate;
    std::optional<double> Best;
    unsigned BlocksOfBest = 0;
  };
  void printRow();

  const Session &Run;
  DeviceList Devices{Run.Params};
  std::vector<Column> Columns{Devices.size()};
  unsigned Blocks = Run.Params.number("SWEEP_MIN");
};

class SchmooPrinter final : public Printer {
public:
  explicit SchmooPrinter(const Session &Run);
  void add(const Test &, const TestResult &Result) override;

private:
  const Session &Run;
  std::vector<std::optional<double>> Row;
};
} // namespace

ScalingPrinter::ScalingPrinter(const Session &Run) : Run(Run) {
  Run.OS << formatv("GPU-GFX Scaling benchmark:\n"
                    "==========================\n"
                    "[{0} bytes per Transfer] [from GPU {1}] [GB/s]\n\nNumCUs",
                    Run.Bytes, Run.Params.number("LOCAL_IDX"));
  for (size_t Position = 0; Position < Devices.size(); ++Position) {
    std::string Label = Devices.label(Position);
    llvm::erase(Label, ' ');
    Run.OS << formatv("{0}{1,7}     ", Run.Style.separator(), Label);
  }
  Run.OS << '\n';
}

void ScalingPrinter::printRow() {
  Run.OS << formatv("{0,4}  ", Blocks);
  for (Column &Target : Columns)
    Run.OS << Run.Style.separator()
           << fixed(std::exchange(Target.Rate, std::nullopt), 7, 2) << "     ";
  Run.OS << '\n';
}

void ScalingPrinter::add(const Test &, const TestResult &Result) {
  const TransferResult &Copy = Result.Transfers.front();
  if (Copy.Subexecs != Blocks)
    printRow();
  Blocks = Copy.Subexecs;
  Column &Target = Columns[Devices.positionOf(Copy.Devices.Destinations[0])];
  Target.Rate = rateOf(Copy);
  if (Target.Rate > Target.Best) {
    Target.Best = Target.Rate;
    Target.BlocksOfBest = Blocks;
  }
}

int ScalingPrinter::finish() {
  printRow();
  Run.OS << " Best ";
  for (const Column &Target : Columns)
    Run.OS << Run.Style.separator() << fixed(Target.Best, 7, 2)
           << (Target.Best ? formatv("({0,3})", Target.BlocksOfBest).str()
                           : "     ");
  Run.OS << '\n';
  return 0;
}

static constexpr StringRef SchmooColumns[] = {"Local Read",   "Local Write",
                                              "Local Copy",   "Remote Read",
                                              "Remote Write", "Remote Copy"};

/// "G01->G00->N00".
static std::string shortRouteOf(const Test &T) {
  auto Name = [](const auto &Device) {
    return formatv("{0}{1,0+2}", info(Device.Kind).Letter, Device.Index).str();
  };
  auto Side = [&](ArrayRef<View> Views) {
    return Views.empty() ? "N00" : Name(*T.Buffers[Views[0].Buffer].Where);
  };
  const Statement &S = T.Statements.front();
  return Side(S.Reads.Sources) + "->" + Name(S.On) + "->" +
         Side(S.Destinations);
}

SchmooPrinter::SchmooPrinter(const Session &Run) : Run(Run) {
  const StringRef Bar = Run.Style.IsCsv ? "," : "|";
  std::string Names = "       ", Routes = "  #CUs ", Rule = "|------";
  for (const auto &[Name, T] :
       llvm::zip(SchmooColumns, Run.Running.Source.Tests)) {
    Names += formatv("{0} {1,-12}", Bar, Name);
    Routes += Bar.str() + shortRouteOf(T);
    Rule += "|-------------";
  }
  Run.OS << formatv("Bytes to transfer: {0} Local GPU: {1} Remote GPU: {2}\n",
                    Run.Bytes, Run.Params.number("LOCAL_IDX"),
                    Run.Params.number("REMOTE_IDX"));
  if (Run.Style.IsCsv)
    Run.OS << Names << '\n' << Routes << '\n';
  else
    Run.OS << Names << "|\n" << Routes << "|\n" << Rule << "|\n";
}

void SchmooPrinter::add(const Test &, const TestResult &Result) {
  Row.push_back(rateOf(Result.Transfers.front()));
  if (Row.size() < std::size(SchmooColumns))
    return;
  Run.OS << formatv("{0,6}", Result.Transfers.front().Subexecs);
  for (const std::optional<double> Rate : std::exchange(Row, {}))
    Run.OS << ' ' << Run.Style.separator() << fixed(Rate, 12, 3);
  Run.OS << '\n';
}

static constexpr PresetVariable Worker{"LOCAL_IDX",
                                       "The GPU that does the work"},
    Fewest{"SWEEP_MIN", "The fewest thread blocks"},
    Most{"SWEEP_MAX", "The most thread blocks"};

static void needsOfScaling(Fit &Needs) {
  DeviceList::needCopies(Needs, /*FromOne=*/false);
}

Preset compat::scalingPreset() {
  return {.Name = "scaling",
          .Summary = "One GPU copies to each device with more and more blocks",
          .Variables = {CpuMemoryVariable, GpuMemoryVariable, Worker,
                        CpuCountVariable, GpuCountVariable, Most, Fewest},
          .MakePrinter = makePrinter<ScalingPrinter>,
          .Needs = needsOfScaling};
}

Preset compat::schmooPreset() {
  return {.Name = "schmoo",
          .Summary =
              "Local and remote reads, writes and copies, by count of blocks",
          .Variables = {GpuMemoryVariable,
                        Worker,
                        {"REMOTE_IDX", "Its peer"},
                        Most,
                        Fewest,
                        {"USE_FINE_GRAIN", "1: the same as GPU_MEM_TYPE=1"}},
          .MakePrinter = makePrinter<SchmooPrinter>,
          .StatusOfRefusal = 2};
}

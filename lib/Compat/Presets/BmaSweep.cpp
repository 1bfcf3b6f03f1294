//===- BmaSweep.cpp - Sizes by ways to reach all GPUs ---------------------===//

#include "Compat/Presets/Common.h"
#include "Compat/Rates.h"

using namespace tb;
using namespace tb::compat;

namespace {
class BmaSweepPrinter : public Printer {
public:
  explicit BmaSweepPrinter(const Session &Run);

  void add(const Test &, const TestResult &Result) override;
  int finish() override;

private:
  const Session &Run;
  size_t Destinations;
  TextTable Table;
  size_t Columns = 0;
  std::vector<std::string> Row;
};
} // namespace

BmaSweepPrinter::BmaSweepPrinter(const Session &Run)
    : Run(Run), Destinations(Run.Running.Source.Tests.front()
                                 .Statements.front()
                                 .Destinations.size()) {
  std::vector<std::string> Header = {"Bytes", "DMA"};
  for (const size_t Column : {0, 1, 2})
    Table.addBarBefore(Column);
  for (const auto &[Method, Counts] :
       {std::pair("BMA", "NUM_SUB_EXECS"), std::pair("GFX", "GFX_SUB_EXECS")}) {
    for (const int64_t Count : Run.Params.list(Counts))
      Header.push_back(formatv("{0}({1,0+2})", Method, Count));
    Table.addBarBefore(Header.size());
  }
  Columns = Header.size();
  Table.addRule();
  Table.addRow(std::move(Header));
  Table.addRule();
  Run.OS << formatv("GPU {0} sends to {1} GPU(s) at once\n",
                    Run.Params.number("EXE_INDEX"), Destinations)
         << (Run.Style.IsCsv ? "" : "Executing: ");
}

void BmaSweepPrinter::add(const Test &, const TestResult &Result) {
  const TransferResult &Transfer = Result.Transfers.front();
  if (Row.empty()) {
    Row.push_back(std::to_string(Transfer.Bytes));
    Run.OS << (Run.Style.IsCsv ? "" : ".");
  }
  std::optional<double> Rate = rateOf(Transfer);
  if (Rate && Transfer.Devices.On.Kind != ExecutorKind::Kernel)
    *Rate *= double(Destinations);
  Row.push_back(fixed(Rate, 6, 2));
  if (Row.size() == Columns)
    Table.addRow(std::exchange(Row, {}));
}

int BmaSweepPrinter::finish() {
  Run.OS << (Run.Style.IsCsv ? "" : "\n");
  Table.addRule();
  Table.print(Run.OS, Run.Style);
  Run.OS << formatv("In GB/s. DMA and BMA count the bytes once for each of {0} "
                    "destination(s)\n",
                    Destinations);
  return 0;
}

Preset compat::bmasweepPreset() {
  using Form = PresetVariable::Form;
  return {
      .Name = "bmasweep",
      .Summary = "One GPU to all others, by DMA, batched DMA and a kernel",
      .Variables = {{"EXE_INDEX", "The GPU that sends"},
                    {"GFX_SUB_EXECS", "Counts of thread blocks", Form::List},
                    GpuMemoryVariable,
                    {"LOCAL_COPY", "Whether it sends to itself too"},
                    GpuCountVariable,
                    {"NUM_SUB_EXECS",
                     "Counts of batch items for each destination", Form::List}},
      .MakePrinter = makePrinter<BmaSweepPrinter>};
}

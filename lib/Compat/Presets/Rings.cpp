//===- Rings.cpp - The rate of each edge, ring by ring --------------------===//

#include "Compat/Presets/Common.h"
#include "Compat/Presets/Phrases.h"
#include "Compat/Rates.h"
#include "llvm/ADT/Sequence.h"

using namespace tb;
using namespace tb::compat;

/// More rings than fit go below.
static constexpr size_t MaxColumns = 24;

namespace {
using Column = std::vector<std::string>;

class RingsPrinter : public Printer {
public:
  explicit RingsPrinter(const Session &Run)
      : Run(Run), Size(Run.Params.number("RING_SIZE")),
        Carriers{Run.Params.number("USE_DMA_EXEC") != 0 ? "DMA" : "GFX"} {
    if (Run.Params.number("NUM_QUEUE_PAIRS") > 0)
      Carriers.emplace_back("NIC");
  }

  void add(const Test &Source, const TestResult &Result) override;

private:
  void printHeading(const TestResult &Result, size_t Rings) const;
  void describeRing(size_t Ring, ArrayRef<TransferResult> Edges,
                    std::vector<Column> &Columns) const;
  void addPage(TextTable &Table, ArrayRef<Column> Columns) const;

  const Session &Run;
  size_t Size;
  /// Each edge is a transfer by each of them.
  SmallVector<StringRef, 2> Carriers;
};
} // namespace

void RingsPrinter::printHeading(const TestResult &Result, size_t Rings) const {
  const TransferResult &First = Result.Transfers.front();
  Run.OS << formatv("GPU-{0} Rings benchmark:\n", Carriers.front())
         << std::string(30, '=') << '\n'
         << formatv("[{0} bytes per Transfer] [{1}:{2}] [MemType:{3}] [NIC "
                    "QueuePairs:{4}] [#Ranks:{5}]\n",
                    First.Bytes, Carriers.front(), First.Subexecs,
                    memoryTypeName(First.Devices.Sources.front().Kind),
                    Run.Params.number("NUM_QUEUE_PAIRS"),
                    Run.Running.Target.Ranks)
         << formatv("{0} ring(s) of {1} GPUs at once, in GB/s:\n", Rings, Size);
}

void RingsPrinter::describeRing(size_t Ring, ArrayRef<TransferResult> Edges,
                                std::vector<Column> &Columns) const {
  const std::string Title = formatv("Ring{0,0+2}", Ring);
  Column Devices = {Title, "Device"};
  for (const size_t Edge : llvm::seq(Size)) {
    const Memory From = Edges[Edge * Carriers.size()].Devices.Sources.front();
    Devices.push_back(Run.Running.Target.Ranks > 1
                          ? formatv("R{0,0+2}:{1}", From.Rank, From.Index).str()
                          : std::to_string(From.Index));
  }
  Devices.insert(Devices.end(), {"MIN", "AVG", "MAX", "SUM"});
  Columns.push_back(std::move(Devices));

  for (const auto &[Which, Carrier] : llvm::enumerate(Carriers)) {
    Column &Rates = Columns.emplace_back(Column{Title, Carrier.str() + " BW"});
    Tally All;
    for (const size_t Edge : llvm::seq(Size)) {
      const std::optional<double> Rate =
          rateOf(Edges[Edge * Carriers.size() + Which]);
      All.add(Rate);
      Rates.push_back(fixed(Rate, 7, 2));
    }
    for (const std::optional<double> Figure :
         {All.min(), All.mean(), All.max(), All.sum()})
      Rates.push_back(fixed(Figure, 7, 2));
  }
}

void RingsPrinter::addPage(TextTable &Table, ArrayRef<Column> Columns) const {
  for (size_t At = 0; At <= Columns.size(); At += Carriers.size() + 1)
    Table.addBarBefore(At);
  for (const size_t Row : llvm::seq(Columns.front().size())) {
    if (Row == 0 || Row == 2 || Row == Size + 2 || Row == Size + 5)
      Table.addRule();
    std::vector<std::string> Cells;
    for (const Column &Each : Columns)
      Cells.push_back(Each[Row]);
    Table.addRow(std::move(Cells));
  }
  Table.addRule();
}

void RingsPrinter::add(const Test &Source, const TestResult &Result) {
  const size_t PerRing = Size * Carriers.size();
  const size_t Rings = Result.Transfers.size() / PerRing;
  printHeading(Result, Rings);
  printDetailsIfAsked(Run, Source, Result);

  std::vector<Column> Columns;
  for (const size_t Ring : llvm::seq(Rings))
    describeRing(Ring,
                 ArrayRef(Result.Transfers).slice(Ring * PerRing, PerRing),
                 Columns);
  TextTable Table;
  for (size_t First = 0; First < Columns.size(); First += MaxColumns)
    addPage(Table, ArrayRef(Columns).drop_front(First).take_front(MaxColumns));
  Table.print(Run.OS, Run.Style);
  printCpuAggregate(Run, Result);
}

static void needs(Fit &Needs) {
  Needs.onlyCopies();
  const uint64_t Size = Needs.number("RING_SIZE", 1);
  const uint64_t Carriers = Needs.number("NUM_QUEUE_PAIRS") > 0 ? 2 : 1;
  Needs.eachTest("have whole rings of RING_SIZE",
                 [&](const Test &, Fit::Rows All) {
                   return All.size() % (Size * Carriers) == 0;
                 });
}

Preset compat::ringsPreset() {
  return {
      .Name = "rings",
      .Summary = "GPUs copy to their next neighbours in rings",
      .Variables = {MemoryVariable,
                    GpuCountVariable,
                    {"NUM_QUEUE_PAIRS", "Above 0; NICs carry each edge too"},
                    {"NUM_SUB_EXEC",
                     "Thread blocks of each transfer; 0 for all"},
                    {"RING_SIZE", "GPUs in a ring"},
                    {"SHOW_DETAILS", "Whether every transfer is listed"},
                    {"STRIDE", "The step by which GPUs are reordered"},
                    {"USE_DMA_EXEC", "Whether DMA engines do the copies"},
                    RemoteReadVariable},
      .MakePrinter = makePrinter<RingsPrinter>,
      .Needs = needs};
}

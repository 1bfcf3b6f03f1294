//===- NicRings.cpp - A column for each NIC's ring ------------------------===//

#include "Compat/Presets/NicEnds.h"
#include "Compat/Presets/Phrases.h"
#include "Compat/Rates.h"
#include "llvm/ADT/Sequence.h"

using namespace tb;
using namespace tb::compat;

namespace {
using Row = std::vector<std::string>;

/// The transfers are listed ring by ring, and within a ring by source rank.
class NicRingsPrinter : public Printer {
public:
  explicit NicRingsPrinter(const Session &Run)
      : Run(Run), Ranks(Run.Running.Target.Ranks),
        IsRead(Run.Params.number("USE_RDMA_READ") != 0) {}

  void add(const Test &Source, const TestResult &Result) override;

private:
  void addHeader(TextTable &Table, ArrayRef<TransferResult> Transfers) const;
  void addFigures(TextTable &Table, ArrayRef<TransferResult> Transfers) const;

  const Session &Run;
  size_t Ranks;
  bool IsRead;
};
} // namespace

void NicRingsPrinter::addHeader(TextTable &Table,
                                ArrayRef<TransferResult> Transfers) const {
  Row Memories = {"", ""}, Nics = {"", ""}, Names = {"Rank", "Name"};
  std::optional<Memory> Last;
  for (size_t First = 0; First < Transfers.size(); First += Ranks) {
    const NicEnd End = endsOf(Transfers[First], IsRead).From;
    const bool IsNew = std::exchange(Last, End.Near) != End.Near;
    if (IsNew)
      Table.addBarBefore(Memories.size());
    Memories.push_back(IsNew ? ownerLabel(End.Near) : "");
    Nics.push_back(deviceLabel("NIC", End.Nic));
    Names.push_back(nicName(Run, End));
  }
  Table.addBarBefore(Memories.size());
  Nics.emplace_back("TOTAL");
  Names.emplace_back("(GB/s)");
  for (const Row &Each : {Memories, Nics, Names})
    Table.addRow(Each);
  Table.addRule();
}

void NicRingsPrinter::addFigures(TextTable &Table,
                                 ArrayRef<TransferResult> Transfers) const {
  const size_t Rings = Transfers.size() / Ranks;
  // The last is that of the totals.
  std::vector<Tally> Columns(Rings + 1);
  for (const size_t Rank : llvm::seq(Ranks)) {
    // A read runs on the rank after its source.
    const size_t RunHere = IsRead ? (Rank + Ranks - 1) % Ranks : Rank;
    Row Cells = {std::to_string(Rank), Transfers[RunHere].RanAt.Host};
    Tally Total;
    for (const auto &[Ring, Column] : llvm::enumerate(Columns)) {
      const std::optional<double> Figure =
          Ring < Rings ? rateOf(Transfers[Ring * Ranks + Rank]) : Total.sum();
      Total.add(Figure);
      Column.add(Figure);
      Cells.push_back(fixed(Figure, 0, 2));
    }
    Table.addRow(std::move(Cells));
  }
  Table.addRule();
  for (const auto &[Label, Figure] :
       {std::pair("MAX", &Tally::max), std::pair("AVG", &Tally::mean),
        std::pair("MIN", &Tally::min)}) {
    Row Cells = {"", formatv("{0} (GB/s)", Label)};
    for (const Tally &Column : Columns)
      Cells.push_back(fixed((Column.*Figure)(), 0, 2));
    Table.addRow(std::move(Cells));
  }
}

void NicRingsPrinter::add(const Test &Source, const TestResult &Result) {
  const TransferResult &First = Result.Transfers.front();
  Run.OS << "NIC Rings benchmark\n"
         << std::string(30, '=') << '\n'
         << formatv("{0} ring(s) of RDMA {1} at once, through {2} ranks, on "
                    "{3} memory\n",
                    Result.Transfers.size() / Ranks,
                    IsRead ? "reads" : "writes", Ranks,
                    memoryTypeName(First.Devices.Sources.front().Kind))
         << formatv("[{0} bytes per Transfer] [NIC QueuePairs:{1}] [GB/s]\n\n",
                    First.Bytes, First.Subexecs);
  printDetailsIfAsked(Run, Source, Result);

  TextTable Table;
  Table.alignLeft(1);
  addHeader(Table, Result.Transfers);
  addFigures(Table, Result.Transfers);
  Table.print(Run.OS, Run.Style);
  Run.OS << '\n';
  printCpuAggregate(Run, Result);
}

static void needs(Fit &Needs) {
  needNicCopies(Needs);
  Needs.eachTest("have whole rings through all ranks",
                 [&](const Test &, Fit::Rows All) {
                   return All.size() % Needs.target().Ranks == 0;
                 });
}

Preset compat::nicringsPreset() {
  return {.Name = "nicrings",
          .Summary = "A ring through all ranks for each NIC",
          .Variables = commonNicVariables(),
          .MakePrinter = makePrinter<NicRingsPrinter>,
          .Needs = needs};
}

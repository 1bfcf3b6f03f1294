//===- NicPeerToPeer.cpp - The rate between each two NICs -----------------===//

#include "Compat/Presets/Common.h"
#include "Compat/Presets/NicEnds.h"
#include "Compat/Presets/Phrases.h"
#include "Compat/Rates.h"
#include "llvm/ADT/Sequence.h"

using namespace tb;
using namespace tb::compat;

/// How many of the fastest pairs, and of the slowest, the summary names.
static constexpr size_t SummaryLength = 10;

namespace {
using Row = std::vector<std::string>;

struct Pair : NicEnds {
  std::optional<double> Rate;
};

class NicPeerToPeerPrinter : public Printer {
public:
  explicit NicPeerToPeerPrinter(const Session &Run)
      : Run(Run), Nics(Run.Running.Target.Nics.size()),
        AllNics(Nics * Run.Running.Target.Ranks),
        IsRead(Run.Params.number("USE_REMOTE_READ") != 0),
        Pairs(AllNics * AllNics) {
    Run.OS << "Unidirectional copy peak bandwidth GB/s (NIC RDMA Using Nearest "
              "Device)\n";
  }

  void add(const Test &, const TestResult &Result) override;
  int finish() override;

private:
  TextTable makeMatrix() const;
  TextTable makeList() const;
  void printSummary() const;

  const Session &Run;
  size_t Nics, AllNics;
  bool IsRead;
  /// By the source's rank and NIC, and then by the destination's.
  std::vector<Pair> Pairs;
  size_t Done = 0;
};
} // namespace

void NicPeerToPeerPrinter::add(const Test &, const TestResult &Result) {
  auto Number = [&](const NicEnd &End) { return End.Rank * Nics + End.Nic; };
  for (const TransferResult &Transfer : Result.Transfers) {
    const NicEnds Ends = endsOf(Transfer, IsRead);
    Pairs[Number(Ends.From) * AllNics + Number(Ends.Into)] = {Ends,
                                                              rateOf(Transfer)};
  }
  Done += Result.Transfers.size();
  llvm::errs() << formatv("Completed {0}/{1} pairs\n", Done, Pairs.size());
}

TextTable NicPeerToPeerPrinter::makeMatrix() const {
  TextTable Table;
  Row Ranks = {matrixCorner(IsRead), "", ""}, Names = {"", "NIC Device", ""},
      Memories = {"", "", "Mem Device"};
  for (const Pair &Each : ArrayRef(Pairs).take_front(AllNics)) {
    if (Each.Into.Nic == 0)
      Table.addBarBefore(Ranks.size());
    Ranks.push_back(Each.Into.Nic == 0 ? deviceLabel("Rank", Each.Into.Rank)
                                       : "");
    Names.push_back(nicName(Run, Each.Into));
    Memories.push_back(ownerLabel(Each.Into.Near));
  }
  for (const size_t Column : {size_t(0), size_t(1), Ranks.size()})
    Table.addBarBefore(Column);
  Table.addRule();
  Table.addRow(std::move(Ranks));
  Table.addRule();
  Table.addRow(std::move(Names));
  Table.addRow(std::move(Memories));

  for (size_t First = 0; First < Pairs.size(); First += AllNics) {
    const NicEnd &From = Pairs[First].From;
    if (From.Nic == 0)
      Table.addRule();
    Row Cells = {From.Nic == 0 ? deviceLabel("Rank", From.Rank) : "",
                 nicName(Run, From), ownerLabel(From.Near)};
    for (const Pair &Each : ArrayRef(Pairs).slice(First, AllNics))
      Cells.push_back(fixed(Each.Rate, 0, 2));
    Table.addRow(std::move(Cells));
  }
  Table.addRule();
  return Table;
}

TextTable NicPeerToPeerPrinter::makeList() const {
  TextTable Table;
  for (const size_t Column : {0, 3, 6, 7})
    Table.addBarBefore(Column);
  Table.addRule();
  Table.addRow({"SRC Rank", "SRC NIC", "SRC MEM", "DST Rank", "DST NIC",
                "DST MEM", "bw (GB/s)"});
  for (const auto &[At, Each] : llvm::enumerate(Pairs)) {
    if (At % AllNics == 0)
      Table.addRule();
    Row Cells;
    for (const NicEnd &End : {Each.From, Each.Into})
      Cells.insert(Cells.end(), {deviceLabel("Rank", End.Rank),
                                 nicName(Run, End), ownerLabel(End.Near)});
    Cells.push_back(fixed(Each.Rate, 0, 2));
    Table.addRow(std::move(Cells));
  }
  Table.addRule();
  return Table;
}

void NicPeerToPeerPrinter::printSummary() const {
  std::vector<Pair> Ranked;
  llvm::copy_if(Pairs, std::back_inserter(Ranked),
                [](const Pair &Each) { return Each.Rate.has_value(); });
  if (Ranked.empty())
    return;
  llvm::sort(Ranked, [](const Pair &A, const Pair &B) {
    return std::tie(B.Rate, A.From, A.Into) < std::tie(A.Rate, B.From, B.Into);
  });

  TextTable Table;
  for (const size_t Column : llvm::seq(7))
    Table.addBarBefore(Column);
  Table.addRule();
  Table.addRow({"Fastest Bandwidth (GB/s)", "Src", "Dst",
                "Slowest Bandwidth (GB/s)", "Src", "Dst"});
  for (const size_t Place : llvm::seq(std::min(SummaryLength, Ranked.size()))) {
    Row Cells;
    for (const Pair &Each :
         {Ranked[Place], Ranked[Ranked.size() - 1 - Place]}) {
      Cells.push_back(fixed(Each.Rate, 0, 2));
      for (const NicEnd &End : {Each.From, Each.Into})
        Cells.push_back(formatv("R{0,0+2}:{1}", End.Rank, nicName(Run, End)));
    }
    Table.addRule();
    Table.addRow(std::move(Cells));
  }
  Table.addRule();
  Run.OS << formatv("Summary of top {0} fastest/slowest connection\n",
                    SummaryLength);
  Table.print(Run.OS, Run.Style);
}

int NicPeerToPeerPrinter::finish() {
  (Run.Params.number("OUTPUT_FORMAT") != 0 ? makeMatrix() : makeList())
      .print(Run.OS, Run.Style);
  printSummary();
  return 0;
}

Preset compat::nicp2pPreset() {
  return {
      .Name = "nicp2p",
      .Summary = "Every NIC of every rank to every other",
      .Variables = {{"NUM_QUEUE_PAIRS", "Queue pairs of each transfer"},
                    RemoteReadVariable,
                    {"OUTPUT_FORMAT", "1 for a matrix; 0 for a list"},
                    {"USE_CPU_SRC_MEM", "Whether sources are on the host"},
                    {"USE_CPU_DST_MEM", "Whether destinations are on the host"},
                    {"SRC_MEM_TYPE", "As GPU_MEM_TYPE or CPU_MEM_TYPE"},
                    {"DST_MEM_TYPE", "The same for destinations"},
                    {"PARALLEL_NODE",
                     "Whether disjoint pairs of ranks run at once"},
                    {"NIC_PARALLEL_LEVEL",
                     "Pairs of NICs at once between two ranks"}},
      .MakePrinter = makePrinter<NicPeerToPeerPrinter>,
      .Needs = needNicCopies};
}

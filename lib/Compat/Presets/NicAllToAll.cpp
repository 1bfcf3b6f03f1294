//===- NicAllToAll.cpp - A matrix for each group of NICs ------------------===//

#include "Compat/Presets/NicEnds.h"
#include "Compat/Presets/Phrases.h"
#include "Compat/Rates.h"

using namespace tb;
using namespace tb::compat;

namespace {
using Row = std::vector<std::string>;

struct Group {
  /// By rank and NIC.
  std::vector<NicEnd> Members;
  std::map<std::pair<NicEnd, NicEnd>, std::optional<double>> Rates;
};

class NicAllToAllPrinter : public Printer {
public:
  explicit NicAllToAllPrinter(const Session &Run)
      : Run(Run), Planes(Run.Params.number("NUM_PLANES")),
        PerPlane(Run.Params.number("NUM_GROUPS")),
        IsRead(Run.Params.number("USE_RDMA_READ") != 0) {}

  void add(const Test &Source, const TestResult &Result) override;

private:
  std::vector<Group> findGroups(ArrayRef<TransferResult> Transfers) const;
  void listGroups(ArrayRef<Group> Groups) const;
  void addHeader(TextTable &Table, ArrayRef<NicEnd> Members) const;
  void addFigures(TextTable &Table, const Group &Shown) const;

  const Session &Run;
  size_t Planes, PerPlane;
  bool IsRead;
};
} // namespace

/// The script lists the transfers group by group, and each has as many.
std::vector<Group>
NicAllToAllPrinter::findGroups(ArrayRef<TransferResult> Transfers) const {
  std::vector<Group> Groups(Planes * PerPlane);
  for (const auto &[At, Transfer] : llvm::enumerate(Transfers)) {
    Group &Its = Groups[At * Groups.size() / Transfers.size()];
    const auto [From, Into] = endsOf(Transfer, IsRead);
    Its.Rates[{From, Into}] = rateOf(Transfer);
    if (Its.Members.empty() || Its.Members.back() != From)
      Its.Members.push_back(From);
  }
  for (Group &Each : Groups)
    llvm::sort(Each.Members);
  return Groups;
}

void NicAllToAllPrinter::listGroups(ArrayRef<Group> Groups) const {
  Run.OS << "[Plane / Group breakdown]\n";
  for (const auto &[At, Each] : llvm::enumerate(Groups)) {
    if (At % PerPlane == 0)
      Run.OS << formatv("{0} ({1} NICs):\n",
                        deviceLabel("Plane", At / PerPlane),
                        PerPlane * Each.Members.size());
    Run.OS << formatv("  {0} ({1} NICs): -> {2} transfers",
                      deviceLabel("Group", At % PerPlane), Each.Members.size(),
                      Each.Rates.size());
    for (const auto &[Position, Member] : llvm::enumerate(Each.Members)) {
      const std::string Rank = rankLabelAt(Each.Members, Position);
      Run.OS << (Rank.empty() ? ", " : "\n    " + Rank + ": ")
             << nicName(Run, Member);
    }
    Run.OS << '\n';
  }
  Run.OS << '\n';
}

void NicAllToAllPrinter::addHeader(TextTable &Table,
                                   ArrayRef<NicEnd> Members) const {
  Row Ranks = {"Mem Device", "", ""}, Memories = {"", "", ""},
      Names = {"", "", matrixCorner(IsRead)};
  for (const auto &[At, Member] : llvm::enumerate(Members)) {
    if (!Ranks.emplace_back(rankLabelAt(Members, At)).empty())
      Table.addBarBefore(Names.size());
    Memories.push_back(ownerLabel(Member.Near));
    Names.push_back(nicName(Run, Member));
  }
  const size_t Totals = Names.size();
  for (const size_t Column :
       {size_t(0), size_t(2), Totals, Totals + 1, Totals + 2})
    Table.addBarBefore(Column);
  Names.insert(Names.end(), {"STotal", "Actual"});
  Table.addRule();
  Table.addRow(std::move(Ranks));
  Table.addRow(std::move(Memories));
  Table.addRule();
  Table.addRow(std::move(Names));
}

void NicAllToAllPrinter::addFigures(TextTable &Table,
                                    const Group &Shown) const {
  // Those of the members, of STotal and of Actual.
  std::vector<Tally> Columns(Shown.Members.size() + 2);
  for (const auto &[At, From] : llvm::enumerate(Shown.Members)) {
    Row Cells = {rankLabelAt(Shown.Members, At), ownerLabel(From.Near),
                 nicName(Run, From)};
    if (!Cells.front().empty())
      Table.addRule();
    auto AddCell = [&](std::optional<double> Figure) {
      Columns[Cells.size() - 3].add(Figure);
      Cells.push_back(fixed(Figure, 0, 2));
    };
    Tally Sent;
    for (const NicEnd &Into : Shown.Members) {
      const auto Found = Shown.Rates.find({From, Into});
      const std::optional<double> Rate =
          Found == Shown.Rates.end() ? std::nullopt : Found->second;
      Sent.add(Rate);
      AddCell(Rate);
    }
    AddCell(Sent.sum());
    const std::optional<double> Slowest = Sent.min();
    AddCell(Slowest ? std::optional(*Slowest * double(Sent.count()))
                    : std::nullopt);
    Table.addRow(std::move(Cells));
  }
  Row Totals = {"", "", "RTotal"};
  for (const Tally &Column : Columns)
    Totals.push_back(fixed(Column.sum(), 0, 2));
  Table.addRule();
  Table.addRow(std::move(Totals));
  Table.addRule();
}

void NicAllToAllPrinter::add(const Test &Source, const TestResult &Result) {
  const TransferResult &First = Result.Transfers.front();
  const std::vector<Group> Groups = findGroups(Result.Transfers);
  Run.OS
      << "NIC All-To-All benchmark\n"
      << std::string(24, '=') << '\n'
      << formatv("[{0} bytes per Transfer] [Total Transfers: {1}] "
                 "[MemType:{2}] [NIC QueuePairs:{3}] [#Ranks:{4}]\n",
                 First.Bytes, Result.Transfers.size(),
                 memoryTypeName(First.Devices.Sources.front().Kind),
                 First.Subexecs, Run.Running.Target.Ranks)
      << formatv(
             "{0} plane(s) with {1} group(s) of {2} NICs at once, in GB/s:\n",
             Planes, PerPlane, Groups.front().Members.size());
  listGroups(Groups);
  printDetailsIfAsked(Run, Source, Result);

  for (const auto &[At, Each] : llvm::enumerate(Groups)) {
    Run.OS << formatv("\n--- NIC AllToAll {0} {1} ({2} NICs) ---\n",
                      deviceLabel("Plane", At / PerPlane),
                      deviceLabel("Group", At % PerPlane), Each.Members.size());
    TextTable Table;
    addHeader(Table, Each.Members);
    addFigures(Table, Each);
    Table.print(Run.OS, Run.Style);
  }
  Run.OS << '\n';
  printCpuAggregate(Run, Result);
}

static void needs(Fit &Needs) {
  needNicCopies(Needs);
  const uint64_t Planes = Needs.number("NUM_PLANES", 1);
  const uint64_t PerPlane = Needs.number("NUM_GROUPS", 1);
  Needs.eachTest(
      "have as many transfers in each group", [&](const Test &, Fit::Rows All) {
        return All.size() % Planes == 0 && All.size() / Planes % PerPlane == 0;
      });
}

Preset compat::nica2aPreset() {
  std::vector<PresetVariable> Variables = {
      {"A2A_LOCAL", "Whether each NIC sends to itself too"},
      {"NUM_PLANES", "Parts into which all NICs are cut"},
      {"PLANE_STRIDE", "The step by which they are reordered first"},
      {"NUM_GROUPS", "Parts into which each plane is cut"},
      {"GROUP_STRIDE", "The step by which it is reordered first"}};
  llvm::append_range(Variables, commonNicVariables());
  return {.Name = "nica2a",
          .Summary = "Every NIC to every other of its group, at once",
          .Variables = std::move(Variables),
          .MakePrinter = makePrinter<NicAllToAllPrinter>,
          .Needs = needs};
}

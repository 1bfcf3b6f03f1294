//===- Table.cpp - Results as tables for people ---------------------------===//

#include "Basic/Text.h"
#include "Report/Figures.h"
#include "Report/Grid.h"
#include "Report/RateMatrix.h"
#include "Report/Rates.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/WithColor.h"

#include <set>

using namespace tb;
using Color = raw_ostream::Colors;

static Color colorOf(Status Outcome) {
  if (Outcome == Status::Skipped)
    return Color::YELLOW;
  return Outcome == Status::Failed ? Color::RED : Color::GREEN;
}

namespace {

/// Prints a block for each test: its title, its rows at every size, and what
/// was found.
class TableReporter : public Reporter {
public:
  TableReporter(raw_ostream &OS, const RunOutline &Run) : OS(OS), Run(Run) {}
  void add(const TestResult &Test) override;
  void finish(const Results &All) override;

private:
  void startParagraph();
  void printEchoes(ArrayRef<std::string> Echoes);
  void printTitle(const TestResult &Test);
  void printRows(const TestResult &Test);
  void closeBlock();
  void printMemories(const TestResult &Test);
  void printNetworks(const TestResult &Test);
  void printExpects(ArrayRef<ExpectResult> Expects);
  void printVerdict(const TestResult &Test, bool NamesSize);
  void printSummary(const Results &All);
  void printFindings(const RunVerdict &Judged);
  llvm::WithColor bold(Color In = Color::SAVEDCOLOR) {
    return {OS, In, /*Bold=*/true};
  }

  raw_ostream &OS;
  RunOutline Run;
  bool HasStarted = false;
  /// The open block's test, at each size so far.
  std::vector<TestResult> Block;
  std::optional<Grid> Layout;
  /// What was last said of each memory, which is not repeated.
  llvm::StringMap<std::string> Allocations;
};

} // namespace

void TableReporter::startParagraph() {
  if (std::exchange(HasStarted, true)) {
    OS << '\n';
  } else if (Run.IsSimulated) {
    bold(Color::YELLOW) << "SIMULATED";
    OS << ": the data is real, and nothing is timed\n\n";
  }
}

void TableReporter::printEchoes(ArrayRef<std::string> Echoes) {
  for (const std::string &Echo : Echoes)
    OS << printable(Echo) << '\n';
}

void TableReporter::printTitle(const TestResult &Test) {
  startParagraph();
  printEchoes(Test.Echoes);
  bold() << printable(Test.Name);
  if (!Test.Location.empty())
    OS << " (" << printable(Test.Location) << ')';
  OS << '\n';
}

void TableReporter::printRows(const TestResult &Test) {
  if (Test.Transfers.empty())
    return;
  if (!Layout) {
    Layout.emplace(Test, Run);
    OS << "  " << Layout->header() << '\n';
  }
  for (const std::string &Row : Layout->rows(Test))
    OS << "  " << Row << '\n';
}

void TableReporter::printMemories(const TestResult &Test) {
  for (const MemoryResult &Provided : Test.Memories)
    if (std::exchange(Allocations[Provided.Name], Provided.Allocation) !=
        Provided.Allocation)
      OS << "  memory " << Provided.Name << ": "
         << printable(Provided.Allocation) << '\n';
}

static std::string describeNetwork(const Site &At) {
  const NetworkUse &Used = *At.Network;
  const StringRef Staged = Used.IsStaged ? ", staged through the host" : "";
  if (Used.IsStandIn)
    return formatv("provider {0} on {1} stands in for the NICs{2}",
                   Used.Provider, Used.Interface, Staged);
  return formatv("provider {0}, {1} of rank {2} {3} {4} of rank {5}{6}",
                 Used.Provider, Used.Interface, At.Rank,
                 Used.Writes ? "writes to" : "reads from", Used.PeerInterface,
                 Used.PeerRank, Staged);
}

void TableReporter::printNetworks(const TestResult &Test) {
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      Lines;
  for (const TransferResult &Transfer : Test.Transfers)
    if (Transfer.RanAt.Network)
      Lines.insert(describeNetwork(Transfer.RanAt));
  for (const std::string &Line : Lines)
    OS << "  network: " << printable(Line) << '\n';
}

void TableReporter::printExpects(ArrayRef<ExpectResult> Expects) {
  while (!Expects.empty()) {
    const ExpectResult &Expect = Expects.consume_front();
    OS << "  " << printable(Expect.Location) << ": expect "
       << printable(Expect.Text) << ": ";
    llvm::WithColor(OS, colorOf(Expect.Outcome)) << statusName(Expect.Outcome);
    // Why one failed is among the test's own reasons.
    if (Expect.Outcome == Status::Skipped)
      OS << " (" << printable(Expect.Reason) << ')';
    // A loop over the tiles proves one line many times.
    const size_t Repeats = Expects
                               .take_while([&](const ExpectResult &Next) {
                                 return Expect.Outcome == Status::Proved &&
                                        Next.Outcome == Status::Proved &&
                                        Next.Location == Expect.Location &&
                                        Next.Text == Expect.Text;
                               })
                               .size();
    if (Repeats > 0)
      OS << " (" << Repeats + 1 << " times)";
    OS << '\n';
    Expects = Expects.drop_front(Repeats);
  }
}

static std::string describeRuns(const TestResult &Test) {
  std::string Text =
      isValidated(Test) ? "data validated" : "data NOT validated";
  if (!Test.Seconds)
    return Text;
  if (Test.Validation == Validate::Always)
    Text += " after every run";
  Text += formatv(", {0} timed run{1}", Test.Iterations,
                  Test.Iterations == 1 ? "" : "s");
  if (Test.Subiterations != 1)
    Text += formatv(" of {0} repetitions", Test.Subiterations);
  return Text;
}

void TableReporter::printVerdict(const TestResult &Test, bool NamesSize) {
  for (const PrintedValue &Value : Test.Prints)
    OS << "  " << printable(Value.Label) << " = "
       << formatNested(Value, printable) << '\n';
  printRates(OS, Test);
  printExpects(Test.Expects);
  for (const std::string &Warning : Test.Warnings) {
    OS << "  ";
    bold(Color::YELLOW) << "warning";
    OS << ": " << printable(Warning) << '\n';
  }

  OS << "  ";
  bold(colorOf(Test.Outcome)) << statusName(Test.Outcome);
  if (NamesSize)
    OS << " at " << formatBytes(*Test.Size);
  if (isValidated(Test) || Test.Outcome == Status::Passed || Test.Seconds)
    OS << ": " << describeRuns(Test);
  OS << '\n';
  if (!Test.Reason.empty())
    for (StringRef Line : llvm::split(Test.Reason, '\n'))
      OS << "    " << printable(Line) << '\n';
}

void TableReporter::closeBlock() {
  if (Block.empty())
    return;
  for (const TestResult &Test : Block)
    printMemories(Test);
  printNetworks(Block.back());
  const auto HasPassed = [](const TestResult &T) {
    return T.Outcome == Status::Passed;
  };
  if (llvm::all_of(Block, HasPassed))
    printVerdict(Block.back(), /*NamesSize=*/false);
  for (const TestResult &Test : Block)
    if (!HasPassed(Test))
      printVerdict(Test, /*NamesSize=*/Run.SweepEnd && Test.Size);
  Block.clear();
  Layout.reset();
}

void TableReporter::add(const TestResult &Test) {
  if (!Block.empty() && !(Block.back().Size < Test.Size))
    closeBlock();
  if (Block.empty())
    printTitle(Test);
  Block.push_back(Test);
  printRows(Test);
  if (!Run.SweepEnd || !Test.Size || Test.Size == Run.SweepEnd)
    closeBlock();
  OS.flush();
}

void TableReporter::printSummary(const Results &All) {
  startParagraph();
  llvm::ListSeparator Comma;
  for (Status Outcome : {Status::Passed, Status::Failed, Status::Skipped}) {
    const auto Count = llvm::count_if(
        All.Tests, [&](const TestResult &T) { return T.Outcome == Outcome; });
    if (Count == 0)
      continue;
    OS << Comma;
    bold(colorOf(Outcome)) << Count << ' ' << statusName(Outcome);
  }
  if (!All.Failure.empty())
    OS << ", then stopped";
  if (All.Ranks > 1)
    OS << " on " << All.Ranks << " ranks";
  if (All.IsSimulated)
    OS << ", SIMULATED";
  else if (All.Ranks == 1 && !All.Host.empty())
    OS << " on " << printable(All.Host);
  if (!All.Targets.empty())
    OS << " (" << printable(llvm::join(All.Targets, ", ")) << ')';
  OS << '\n';
}

void TableReporter::printFindings(const RunVerdict &Judged) {
  if (Judged.Compared != 0)
    OS << Judged.summary() << '\n';
  for (const Finding &Each : Judged.Findings) {
    bold(Color::YELLOW) << (Each.Form == Finding::Kind::Slow ? "slow"
                                                             : "warning");
    OS << ": " << printable(Each.Message) << '\n';
    for (const StringRef Line : Each.Details)
      OS << "  " << printable(Line) << '\n';
  }
}

void TableReporter::finish(const Results &All) {
  closeBlock();
  if (!All.LastEchoes.empty()) {
    startParagraph();
    printEchoes(All.LastEchoes);
  }
  if (areComparable(All.Tests)) {
    startParagraph();
    printRateTable(OS, All.Tests);
  }
  constexpr size_t MostOnSide = 20;
  const RunVerdict Judged = judgeRates(All);
  for (const RateMatrix &Rates : findMatrices(All, Judged, MostOnSide)) {
    startParagraph();
    printMatrix(OS, Rates);
  }
  if (!All.Tests.empty())
    printSummary(All);
  printFindings(Judged);
  OS.flush();
}

std::unique_ptr<Reporter> tb::makeTableReporter(raw_ostream &OS,
                                                const RunOutline &Run) {
  return std::make_unique<TableReporter>(OS, Run);
}

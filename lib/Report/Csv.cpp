//===- Csv.cpp - Results as one table, a row for each measurement ---------===//

#include "Report/Figures.h"
#include "Report/Rates.h"
#include "Report/Reporter.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace tb;

/// Keeps each row on one line, and keeps a spreadsheet from taking the user's
/// text for a formula.
static std::string textCell(StringRef Text) {
  std::string Cell = printableLines(Text, "; ");
  if (StringRef(Cell).ltrim().find_first_of("=+-@") == 0)
    Cell.insert(0, "'");
  if (Cell.find_first_of(",;\"") == std::string::npos)
    return Cell;
  return '"' + llvm::join(llvm::split(Cell, '"'), "\"\"") + '"';
}

static std::string numberCell(std::optional<double> Value) {
  return Value ? formatNumber(*Value) : "";
}

static std::string countCell(uint64_t Count) {
  return Count ? llvm::utostr(Count) : "";
}

static StringRef kindOf(const TransferResult &Transfer) {
  if (Transfer.Laps)
    return "pingpong";
  return Transfer.Text.empty() ? "transfer" : "statement";
}

namespace {

class CsvReporter : public Reporter {
public:
  CsvReporter(raw_ostream &OS, const RunOutline &Run)
      : OS(OS), IsSimulated(Run.IsSimulated) {
    writeLine(llvm::make_first_range(columns({}, {}, "")));
  }

  void add(const TestResult &Test) override {
    for (const TransferResult &Transfer : Test.Transfers) {
      writeRow(Test, Transfer, kindOf(Transfer));
      for (const TransferResult &Share : sharesOf(Transfer))
        writeRow(Test, Share, "share");
    }
    writeRow(Test, totalOf(Test), "total");
    writeRates(Test);
    writeExpects(Test);
    OS.flush();
  }

  void finish(const Results &All) override {
    if (!All.Failure.empty())
      writeRow({.Outcome = Status::Failed, .Reason = All.Failure}, {}, "error");
    OS.flush();
  }

private:
  using Columns = std::vector<std::pair<std::string, std::string>>;
  Columns columns(const TestResult &Test, const TransferResult &Transfer,
                  StringRef Kind) const;

  void writeRates(const TestResult &Test);
  void writeExpects(const TestResult &Test);
  void writeLine(const auto &Cells) { OS << llvm::join(Cells, ",") << '\n'; }
  void writeRow(const TestResult &Test, const TransferResult &Transfer,
                StringRef Kind) {
    writeLine(llvm::make_second_range(columns(Test, Transfer, Kind)));
  }

  raw_ostream &OS;
  bool IsSimulated;
};

} // namespace

void CsvReporter::writeRates(const TestResult &Test) {
  for (const Rate &Own : Test.Rates)
    writeRow(Test,
             {.Text = Own.Label,
              .Bytes = uint64_t(std::clamp(std::round(Own.Bytes), 0.0, 0x1p63)),
              .Seconds = Test.Seconds},
             "rate");
  for (const LinkResult &Link : Test.Links)
    writeRow(
        Test,
        {.Route = nameLink(Link), .Bytes = Link.Bytes, .Seconds = Test.Seconds},
        "link");
}

void CsvReporter::writeExpects(const TestResult &Test) {
  for (const ExpectResult &Expect : Test.Expects)
    writeRow({.Name = Test.Name,
              .Outcome = Expect.Outcome,
              .Reason = Expect.Reason,
              .Size = Test.Size},
             {.Location = Expect.Location, .Text = Expect.Text}, "expect");
}

CsvReporter::Columns CsvReporter::columns(const TestResult &Test,
                                          const TransferResult &Transfer,
                                          StringRef Kind) const {
  Columns Row = {
      {"test", textCell(Test.Name)},
      {"status", statusName(Test.Outcome).str()},
      {"kind", Kind.str()},
      {"route", textCell(Transfer.Route)},
      {"size", countCell(Test.Size.value_or(0))},
      {"bytes", countCell(Transfer.Bytes)},
      {"subexecs", countCell(Transfer.Subexecs)},
      {"iterations", countCell(Test.Iterations)},
      {"gbps",
       numberCell(gigabytesPerSecond(Transfer.Bytes, Transfer.Seconds))},
  };
  for (const Statistic &Each : Statistics)
    Row.emplace_back("seconds_" + Each.Name.str(),
                     numberCell(statistic(Transfer.Seconds, Each.Value)));
  Row.emplace_back("laps", countCell(Transfer.Laps));
  Row.emplace_back("seconds_per_lap", numberCell(secondsPerLap(Transfer)));
  Row.emplace_back("simulated", llvm::toStringRef(IsSimulated));
  const Site &At = Transfer.RanAt;
  const NetworkUse Used = At.Network.value_or(NetworkUse());
  Row.emplace_back("host", textCell(At.Host));
  Row.emplace_back("rank", At.Host.empty() ? "" : llvm::utostr(At.Rank));
  Row.emplace_back("pci", textCell(At.PciAddress));
  Row.emplace_back("provider", textCell(Used.Provider));
  Row.emplace_back("interface", textCell(Used.Interface));
  Row.emplace_back("predicted_gbps", numberCell(predictedRateOf(Transfer)));
  Row.emplace_back("percent_of_predicted",
                   numberCell(percentReached(Transfer)));
  Row.emplace_back("limit", textCell(limitOf(Transfer)));
  const bool IsOfTest = Kind != "expect" && Kind != "error";
  Row.emplace_back("subiterations",
                   countCell(Test.Iterations ? Test.Subiterations : 0));
  Row.emplace_back("validated",
                   IsOfTest ? llvm::toStringRef(isValidated(Test)) : "");
  Row.emplace_back("warnings", textCell(llvm::join(Test.Warnings, "\n")));
  Row.emplace_back("location", textCell(Transfer.Location));
  Row.emplace_back("text", textCell(Transfer.Text));
  Row.emplace_back("reason", textCell(Test.Reason));
  return Row;
}

std::unique_ptr<Reporter> tb::makeCsvReporter(raw_ostream &OS,
                                              const RunOutline &Run) {
  return std::make_unique<CsvReporter>(OS, Run);
}

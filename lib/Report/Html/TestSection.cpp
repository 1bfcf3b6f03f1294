//===- TestSection.cpp - One test on the page -----------------------------===//

#include "Report/Html/Sections.h"

#include "Basic/Text.h"
#include "Report/Figures.h"
#include "Report/Rates.h"

using namespace tb;

namespace {

struct Column {
  StringRef Title;
  /// Empty if there is nothing to show.
  std::string (*Cell)(const TransferResult &);
};

} // namespace

static std::optional<double> rateOf(const TransferResult &Transfer) {
  return gigabytesPerSecond(Transfer.Bytes, Transfer.Seconds);
}

static std::string shownTime(std::optional<double> Seconds) {
  return Seconds ? formatTime(Seconds) : "";
}

template <double Timing::*Which>
static std::string timeCell(const TransferResult &Transfer) {
  return shownTime(statistic(Transfer.Seconds, Which));
}

template <auto Rate>
static std::string rateCell(const TransferResult &Transfer) {
  return Rate(Transfer) ? formatGbps(Rate(Transfer)) : "";
}

static std::string percent(std::optional<double> Part,
                           std::optional<double> Whole) {
  return Part && Whole ? formatv("{0:f1}%", 100 * *Part / *Whole).str() : "";
}

static constexpr Column Columns[] = {
    {"Size",
     [](const TransferResult &T) {
       return T.Bytes ? formatBytes(T.Bytes) : "";
     }},
    {"GB/s", rateCell<rateOf>},
    {"Predicted", rateCell<predictedRateOf>},
    {"Reached",
     [](const TransferResult &T) {
       return percent(rateOf(T), predictedRateOf(T));
     }},
    {"Limit", limitOf},
    {"Per lap",
     [](const TransferResult &T) { return shownTime(secondsPerLap(T)); }},
    {"Median", timeCell<&Timing::Median>},
    {"P99", timeCell<&Timing::P99>},
    {"Spread",
     [](const TransferResult &T) {
       return percent(statistic(T.Seconds, &Timing::Deviation),
                      statistic(T.Seconds, &Timing::Mean));
     }},
};

static void printTransfers(raw_ostream &OS, const TestResult &Test,
                           function_ref<bool(size_t)> IsSlow) {
  constexpr size_t MostRows = 256;
  const ArrayRef Rows = ArrayRef(Test.Transfers).take_front(MostRows);
  const auto Shown =
      llvm::to_vector(llvm::make_filter_range(Columns, [&](const Column &Each) {
        return llvm::any_of(Rows, [&](const TransferResult &T) {
          return !Each.Cell(T).empty();
        });
      }));
  double Fastest = 0;
  for (const TransferResult &Transfer : Rows)
    Fastest = std::max(Fastest, rateOf(Transfer).value_or(0));

  OS << R"(<div class="scroll"><table class="list"><tr><th>Transfer</th><th></th>)";
  for (const Column &Each : Shown)
    OS << "<th>" << Each.Title << "</th>";
  for (const auto &[Row, Transfer] : llvm::enumerate(Rows)) {
    OS << formatv("</tr>\n<tr{0}><td title=\"{1}\">{2} "
                  "<small>{3}</small></td><td class=\"bar\">",
                  IsSlow(Row) ? " class=\"slow\"" : "",
                  escapeHtml(Transfer.Location), escapeHtml(Transfer.Route),
                  escapeHtml(Transfer.Text));
    if (const std::optional<double> Rate = rateOf(Transfer))
      OS << formatv(R"(<div style="width: {0}"></div>)",
                    percent(Rate, Fastest));
    OS << "</td>";
    for (const Column &Each : Shown)
      OS << "<td>" << escapeHtml(Each.Cell(Transfer)) << "</td>";
  }
  OS << "</tr></table></div>\n";
  if (Test.Transfers.size() > MostRows)
    OS << formatv(
        "<p class=\"faint\">and {0} more, which JSON and CSV list</p>\n",
        Test.Transfers.size() - MostRows);
}

static void printChecks(raw_ostream &OS, const TestResult &Test) {
  for (const PrintedValue &Value : Test.Prints)
    OS << formatv("<pre>{0} = {1}</pre>\n", escapeHtml(Value.Label),
                  formatNested(Value, escapeHtml));
  for (const Rate &Defined : Test.Rates)
    OS << formatv("<pre>{0} = {1} GB/s</pre>\n", escapeHtml(Defined.Label),
                  formatGbps(gigabytesPerSecond(Defined, Test)));
  for (const ExpectResult &Expect : Test.Expects)
    OS << formatv("<p><span class=\"tag {0}\">{0}</span>expect {1} "
                  "<small>{2}</small></p>\n",
                  statusName(Expect.Outcome), escapeHtml(Expect.Text),
                  escapeHtml(Expect.Location));
  for (const std::string &Warning : Test.Warnings)
    OS << formatv("<p><span class=\"tag warned\">warning</span>{0}</p>\n",
                  escapeHtml(Warning));
  for (const MemoryResult &Provided : Test.Memories)
    OS << formatv("<p><small>memory {0}: {1}</small></p>\n",
                  escapeHtml(Provided.Name), escapeHtml(Provided.Allocation));
}

void tb::printTestSection(raw_ostream &OS, const Results &All, size_t Index,
                          const RunVerdict &Judged) {
  const TestResult &Test = All.Tests[Index];
  const bool IsOpen = All.Tests.size() == 1 || Test.Outcome == Status::Failed;
  OS << formatv(
      "<details id=\"test{0}\"{1}><summary><span class=\"tag {2}\">{2}"
      "</span>{3} <small>{4}</small>",
      Index, IsOpen ? " open" : "", statusName(Test.Outcome),
      escapeHtml(nameAtSize(Test)), escapeHtml(Test.Location));
  if (Judged.Slow.lower_bound({Index, 0}) !=
      Judged.Slow.lower_bound({Index + 1, 0}))
    OS << R"( <span class="tag warned">slow</span>)";
  if (Test.Validation == Validate::Never)
    OS << R"( <span class="tag warned">not validated</span>)";
  if (const std::optional<double> Rate = rateOf(totalOf(Test)))
    OS << formatv(R"(<span class="total">{0} GB/s</span>)", formatGbps(Rate));
  OS << "</summary>\n";
  for (const StringRef Echo : Test.Echoes)
    OS << "<pre>" << escapeHtml(Echo) << "</pre>\n";
  if (!Test.Reason.empty())
    OS << "<pre>" << escapeHtml(Test.Reason) << "</pre>\n";
  printTransfers(
      OS, Test, [&](size_t Row) { return Judged.Slow.contains({Index, Row}); });
  printChecks(OS, Test);
  OS << "</details>\n";
}

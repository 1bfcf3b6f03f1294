//===- TextTable.h - Cells in columns, with borders or as CSV -------------===//

#ifndef TB_COMPAT_TEXTTABLE_H
#define TB_COMPAT_TEXTTABLE_H

#include "Basic/LLVM.h"

#include <map>
#include <set>

namespace tb::compat {

/// What OUTPUT_TO_CSV and SHOW_BORDERS choose.
struct TableStyle {
  bool IsCsv = false;
  bool HasBorders = true;

  /// What stands between the fields of text that is not a TextTable.
  char separator() const { return IsCsv ? ',' : ' '; }
};

/// Each column is as wide as its widest cell, and has a blank on either side.
/// Between columns stands a bar or another blank; in CSV, a comma follows each
/// cell and there are no rules.
class TextTable {
public:
  /// Rows may differ in length.
  void addRow(std::vector<std::string> Cells);
  /// A line across the table, after the rows so far.
  void addRule() { RulesBefore.insert(Rows.size()); }
  /// A line down the table; the number of columns puts it at the right edge.
  void addBarBefore(size_t Column) { BarsBefore.insert(Column); }
  /// Other columns are aligned right.
  void alignLeft(size_t Column) { LeftAligned.insert(Column); }
  /// For cells that bring their own blanks.
  void dropMargins() { Margin = ""; }

  void print(raw_ostream &OS, const TableStyle &Style) const;

private:
  std::string rule(size_t BeforeRow) const;
  std::string line(ArrayRef<std::string> Cells, const TableStyle &Style) const;

  std::vector<std::vector<std::string>> Rows;
  std::vector<size_t> Widths;
  std::set<size_t> RulesBefore, BarsBefore, LeftAligned;
  StringRef Margin = " ";
};

/// As printf's "%*.*f". What was not measured is "N/A", as wide.
std::string fixed(std::optional<double> Value, unsigned Width,
                  unsigned Decimals);

/// \p Text after or before blanks that make it \p Width wide.
std::string alignedRight(const Twine &Text, size_t Width);
std::string alignedLeft(const Twine &Text, size_t Width);

/// "GPU 03".
std::string deviceLabel(StringRef Kind, unsigned Index);

/// The sum, mean and extremes of some figures. Missing ones are left out, and
/// without any there is no result.
class Tally {
public:
  void add(std::optional<double> Figure);

  size_t count() const { return Count; }
  std::optional<double> sum() const { return Sum; }
  std::optional<double> min() const { return Min; }
  std::optional<double> max() const { return Max; }
  std::optional<double> mean() const {
    return Sum ? std::optional(*Sum / double(Count)) : std::nullopt;
  }

private:
  size_t Count = 0;
  std::optional<double> Sum, Min, Max;
};

} // namespace tb::compat

#endif // TB_COMPAT_TEXTTABLE_H

//===- TextTable.cpp - Cells in columns, with borders or as CSV -----------===//

#include "Compat/TextTable.h"

#include "llvm/Support/Format.h"

#include <cmath>

using namespace tb;
using namespace tb::compat;

/// Characters, not bytes: a cell may hold "µs".
static size_t widthOf(StringRef Text) {
  return llvm::count_if(Text, [](char Byte) { return (Byte & 0xC0) != 0x80; });
}

static std::string paddingFor(StringRef Text, size_t Width) {
  return std::string(Width - std::min(Width, widthOf(Text)), ' ');
}

std::string compat::alignedRight(const Twine &Text, size_t Width) {
  const std::string Whole = Text.str();
  return paddingFor(Whole, Width) + Whole;
}

std::string compat::alignedLeft(const Twine &Text, size_t Width) {
  const std::string Whole = Text.str();
  return Whole + paddingFor(Whole, Width);
}

std::string compat::fixed(std::optional<double> Value, unsigned Width,
                          unsigned Decimals) {
  if (!Value || !std::isfinite(*Value))
    return alignedRight("N/A", Width);
  return formatv("{0}", llvm::format("%*.*f", Width, Decimals, *Value));
}

std::string compat::deviceLabel(StringRef Kind, unsigned Index) {
  return formatv("{0} {1,0+2}", Kind, Index);
}

void Tally::add(std::optional<double> Figure) {
  if (!Figure)
    return;
  ++Count;
  Sum = Sum.value_or(0) + *Figure;
  Min = std::min(Min.value_or(*Figure), *Figure);
  Max = std::max(Max.value_or(*Figure), *Figure);
}

void TextTable::addRow(std::vector<std::string> Cells) {
  Widths.resize(std::max(Widths.size(), Cells.size()));
  for (auto [Width, Cell] : llvm::zip(Widths, Cells))
    Width = std::max(Width, widthOf(Cell));
  Rows.push_back(std::move(Cells));
}

std::string TextTable::rule(size_t BeforeRow) const {
  // By the place of the rule, and then of the bar: first, between or last.
  static constexpr const char *Joints[3][3] = {
      {"┌", "┬", "┐"}, {"├", "┼", "┤"}, {"└", "┴", "┘"}};
  auto PlaceOf = [](size_t At, size_t End) {
    return At == 0 ? 0 : 1 + (At == End);
  };
  std::string Text;
  for (size_t Column = 0; Column <= Widths.size(); ++Column) {
    Text += BarsBefore.contains(Column)
                ? Joints[PlaceOf(BeforeRow, Rows.size())]
                        [PlaceOf(Column, Widths.size())]
                : "-";
    if (Column < Widths.size())
      Text.append(Widths[Column] + 2 * Margin.size(), '-');
  }
  return Text;
}

std::string TextTable::line(ArrayRef<std::string> Cells,
                            const TableStyle &Style) const {
  auto EdgeBefore = [&](size_t Column) {
    if (Style.IsCsv)
      return Column == 0 ? "" : ",";
    return Style.HasBorders && BarsBefore.contains(Column) ? "│" : " ";
  };
  std::string Text;
  for (const auto &[Column, Width] : llvm::enumerate(Widths)) {
    const StringRef Cell = Column < Cells.size() ? Cells[Column] : StringRef();
    Text += formatv("{0}{1}{2}{1}", EdgeBefore(Column), Margin,
                    LeftAligned.contains(Column) ? alignedLeft(Cell, Width)
                                                 : alignedRight(Cell, Width));
  }
  return StringRef(Text + EdgeBefore(Widths.size())).rtrim(' ').str();
}

void TextTable::print(raw_ostream &OS, const TableStyle &Style) const {
  for (size_t Row = 0; Row <= Rows.size(); ++Row) {
    if (Style.HasBorders && !Style.IsCsv && RulesBefore.contains(Row))
      OS << rule(Row) << '\n';
    if (Row < Rows.size())
      OS << line(Rows[Row], Style) << '\n';
  }
}

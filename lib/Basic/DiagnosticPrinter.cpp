//===- DiagnosticPrinter.cpp - Prints diagnostics as Clang does -----------===//
//
// llvm::SourceMgr prints much the same, but drops the caret on any line that
// holds a non-ASCII character, and prints a generated line of any length whole.
//
//===----------------------------------------------------------------------===//

#include "Basic/DiagnosticPrinter.h"

#include "Basic/Diagnostics/Syntax.h"
#include "Basic/Lookalikes.h"
#include "Basic/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

#include <cstdlib>
#include <map>

using namespace tb;
using llvm::HighlightColor;
using llvm::WithColor;

namespace {

/// The part of a source line around a place, as a terminal shows it.
class Excerpt {
public:
  Excerpt(const SourceManager &Sources, SourceRange Focus);

  StringRef text() const { return Text; }
  bool shows(SourceRange Range) const {
    return Range.File == Shown.File && Range.Begin >= Shown.Begin &&
           Range.Begin <= Shown.End;
  }
  unsigned column(uint32_t Offset) const {
    return Columns[std::clamp(Offset, Shown.Begin, Shown.End) - Shown.Begin];
  }

private:
  void append(StringRef Character);

  SourceRange Shown;
  std::string Text;
  unsigned Width = 0;
  /// The column of each byte shown, and of the end.
  std::vector<unsigned> Columns;
};

} // namespace

static bool continuesCharacter(char Byte) { return (Byte & 0xC0) == 0x80; }

Excerpt::Excerpt(const SourceManager &Sources, SourceRange Focus) {
  constexpr uint32_t Reach = 120;
  const StringRef File = Sources.text(Focus.File);
  const SourceRange Line = Sources.lineAround(Focus);
  Shown = {Line.File, std::max(Line.Begin + Reach, Focus.Begin) - Reach,
           std::min(Line.End, Focus.Begin + Reach)};
  while (continuesCharacter(File[Shown.Begin]))
    --Shown.Begin;
  while (continuesCharacter(File[Shown.End]))
    ++Shown.End;

  if (Shown.Begin != Line.Begin) {
    Text = "...";
    Width = Text.size();
  }
  for (StringRef Rest = Sources.text(Shown); !Rest.empty();) {
    const StringRef Character = firstCharacter(Rest);
    append(Character);
    Rest = Rest.drop_front(Character.size());
  }
  Columns.push_back(Width);
  if (Shown.End != Line.End)
    Text += "...";
}

/// As Clang spells them.
static std::string makeVisible(StringRef Text) {
  return replaceUnprintable(Text, [](StringRef Character) -> std::string {
    if (Character.size() == 1)
      return "<" + llvm::toHex(Character) + ">";
    return formatv("<U+{0:X-4}>", uint32_t(takeCharacter(Character)));
  });
}

void Excerpt::append(StringRef Character) {
  Columns.insert(Columns.end(), Character.size(), Width);
  const std::string Visible =
      Character == "\t"
          ? std::string(widthOf(Character, Width, ColumnUnit::Screen), ' ')
          : makeVisible(Character);
  Text += Visible;
  Width += llvm::sys::unicode::columnWidthUTF8(Visible);
}

static HighlightColor colorOf(Severity Level) {
  static constexpr HighlightColor Colors[] = {
      HighlightColor::Note, HighlightColor::Warning, HighlightColor::Error};
  return Colors[unsigned(Level)];
}

static void printHeadline(raw_ostream &OS, const Diagnostic &Diag,
                          PositionFinder &Places, ColumnUnit Columns) {
  if (Diag.Range.isValid()) {
    const Position Place = Places.find(Diag.Range, Columns);
    WithColor(OS, raw_ostream::SAVEDCOLOR, /*Bold=*/true)
        << Places.Sources.name(Diag.Range.File) << ':' << Place.Line << ':'
        << Place.Column << ": ";
  }
  WithColor(OS, colorOf(Diag.Level)) << severityName(Diag.Level) << ": ";
  WithColor Bold(OS, raw_ostream::SAVEDCOLOR, /*Bold=*/true);
  OS << makeVisible(Diag.Message);
  if (Diag.Level != Severity::Note)
    OS << " [" << Diag.Kind->Name << ']';
}

static void printExcerpt(raw_ostream &OS, const Diagnostic &Diag,
                         const SourceManager &Sources) {
  const Excerpt Line(Sources, Diag.Range);
  OS << formatv("{0,5} | {1}\n", Sources.lineNumber(Diag.Range), Line.text());
  auto PrintUnder = [&](uint32_t Offset, StringRef Text) {
    OS << "      | ";
    OS.indent(Line.column(Offset));
    WithColor(OS, raw_ostream::GREEN, /*Bold=*/true) << Text;
    OS << '\n';
  };
  const unsigned Width =
      Line.column(Diag.Range.End) - Line.column(Diag.Range.Begin);
  PrintUnder(Diag.Range.Begin, "^" + std::string(std::max(Width, 1U) - 1, '~'));
  for (const FixIt &Fix : Diag.FixIts)
    if (Line.shows(Fix.Range) && !StringRef(Fix.Replacement).trim().empty())
      PrintUnder(Fix.Range.Begin, Fix.Replacement);
}

static void print(raw_ostream &OS, const Diagnostic &Diag,
                  PositionFinder &Places, ColumnUnit Columns) {
  printHeadline(OS, Diag, Places, Columns);
  OS << '\n';
  if (Diag.Range.isValid())
    printExcerpt(OS, Diag, Places.Sources);
  for (const Diagnostic &Note : Diag.Notes)
    print(OS, Note, Places, Columns);
}

/// Each stage reports in an order of its own. Those of one line keep the order
/// in which they were found, which puts a cause before what follows from it.
std::vector<const Diagnostic *>
tb::inReadingOrder(const DiagnosticEngine &Diags) {
  std::multimap<std::tuple<bool, FileId, unsigned>, const Diagnostic *> Sorted;
  for (const Diagnostic &Diag : Diags.diagnostics()) {
    const unsigned Line =
        Diag.Range.isValid() ? Diags.sources().lineNumber(Diag.Range) : 0;
    const bool IsClosing = Diag.Kind == &diag::err_error_limit ||
                           Diag.Kind == &diag::warn_warning_limit;
    Sorted.insert({{IsClosing, Diag.Range.File, Line}, &Diag});
  }
  const auto InOrder = llvm::make_second_range(Sorted);
  return {InOrder.begin(), InOrder.end()};
}

void tb::printDiagnostics(raw_ostream &OS, const DiagnosticEngine &Diags,
                          ColumnUnit Columns) {
  PositionFinder Places(Diags.sources());
  for (const Diagnostic *Diag : inReadingOrder(Diags))
    print(OS, *Diag, Places, Columns);
}

ColumnUnit tb::columnsOfCaller() {
  if (std::getenv("INSIDE_EMACS"))
    return ColumnUnit::Screen;
  return std::getenv("VIMRUNTIME") ? ColumnUnit::Byte : ColumnUnit::Character;
}

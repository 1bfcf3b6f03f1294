//===- Position.cpp - Lines and columns, as each reader counts them -------===//

#include "Basic/Position.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

using namespace tb;

StringRef tb::firstCharacter(StringRef Text) {
  return Text.take_front(llvm::getNumBytesForUTF8(Text.front()));
}

static unsigned cellsOf(StringRef Character, unsigned Before) {
  constexpr unsigned TabStop = 8;
  if (Character == "\t")
    return TabStop - Before % TabStop;
  const int Cells = llvm::sys::unicode::columnWidthUTF8(Character);
  if (Cells >= 0)
    return Cells;
  // Editors show a control character as two, such as ^A. Whatever else cannot
  // be printed is a mark such as a zero-width space.
  return Character.size() == 1 ? 2 : 0;
}

unsigned tb::widthOf(StringRef Character, unsigned Before, ColumnUnit Unit) {
  switch (Unit) {
  case ColumnUnit::Byte:
    return Character.size();
  case ColumnUnit::Character:
    return 1;
  case ColumnUnit::Utf16:
    return Character.size() == 4 ? 2 : 1;
  case ColumnUnit::Screen:
    return cellsOf(Character, Before);
  }
  llvm_unreachable("every unit is handled");
}

Position PositionFinder::find(SourceRange Range, ColumnUnit Unit) {
  constexpr uint32_t BytesBetweenMarks = 256;
  SourceRange Rest = Sources.lineAround(Range);
  Rest.End = std::min(Rest.End, Range.Begin);
  unsigned Width = 0;
  if (const auto After = Marks.upper_bound({Unit, Rest.after()});
      After != Marks.lower_bound({Unit, Rest.before()})) {
    Rest.Begin = std::prev(After)->first.second.Begin;
    Width = std::prev(After)->second;
  }
  for (uint32_t Marked = Rest.Begin; Rest.Begin < Rest.End;) {
    if (Rest.Begin - Marked >= BytesBetweenMarks) {
      Marks[{Unit, Rest.before()}] = Width;
      Marked = Rest.Begin;
    }
    const StringRef Character = firstCharacter(Sources.text(Rest));
    Width += widthOf(Character, Width, Unit);
    Rest.Begin += Character.size();
  }
  return {Sources.lineNumber(Range), Width + 1};
}

Position tb::positionOf(const SourceManager &Sources, SourceRange Range,
                        ColumnUnit Unit) {
  return PositionFinder(Sources).find(Range, Unit);
}

SourceRange tb::rangeAt(const SourceManager &Sources, FileId File,
                        Position Place, ColumnUnit Unit) {
  const StringRef Text = Sources.text(File);
  uint32_t At = 0;
  for (unsigned Line = 1; Line < Place.Line; ++Line) {
    At = Text.find('\n', At) + 1;
    if (At == Text.size())
      return {File, At - 1, At - 1};
  }
  for (unsigned Width = 0; Text[At] != '\n';) {
    const StringRef Character = firstCharacter(Text.drop_front(At));
    Width += widthOf(Character, Width, Unit);
    if (Width >= Place.Column)
      break;
    At += Character.size();
  }
  return {File, At, At};
}

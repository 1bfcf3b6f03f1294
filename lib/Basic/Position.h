//===- Position.h - Lines and columns, as each reader counts them ---------===//
//
// The compiler keeps byte offsets. Editors and formats disagree on what a
// column is, so offsets are converted here, on the way in or out.
//
//===----------------------------------------------------------------------===//

#ifndef TB_BASIC_POSITION_H
#define TB_BASIC_POSITION_H

#include "Basic/Source.h"

#include <map>

namespace tb {

enum class ColumnUnit {
  /// Of UTF-8, as Vim counts.
  Byte,
  /// Unicode code points.
  Character,
  /// As the Language Server Protocol and VS Code count.
  Utf16,
  /// Cells of a terminal, as Emacs counts: tabs stop at every eighth, a wide
  /// character takes two and a combining one none.
  Screen,
};

/// Both count from 1.
struct Position {
  unsigned Line = 1;
  unsigned Column = 1;
};

/// Where \p Range begins; pass `Range.after()` for where it ends.
Position positionOf(const SourceManager &Sources, SourceRange Range,
                    ColumnUnit Unit);

/// For many positions. It remembers places along a long line, so as not to
/// count from its start each time.
class PositionFinder {
public:
  explicit PositionFinder(const SourceManager &Sources) : Sources(Sources) {}

  /// As positionOf().
  Position find(SourceRange Range, ColumnUnit Unit);

  const SourceManager &Sources;

private:
  /// The units of its line that stand before an empty range.
  std::map<std::pair<ColumnUnit, SourceRange>, unsigned> Marks;
};

/// The empty range at \p Place. Beyond the end of its line, or of the file, it
/// is that end; within a character, it is the start of that character.
SourceRange rangeAt(const SourceManager &Sources, FileId File, Position Place,
                    ColumnUnit Unit);

/// The number of units in \p Character, which follows \p Before others on its
/// line.
unsigned widthOf(StringRef Character, unsigned Before, ColumnUnit Unit);

/// The first character of \p Text, which is valid UTF-8 and not empty.
StringRef firstCharacter(StringRef Text);

} // namespace tb

#endif // TB_BASIC_POSITION_H

//===- Source.h - Source files and places in them -------------------------===//
//
// Every file is brought to one form as it is added: valid UTF-8, no byte order
// mark, and a line feed after each line. No later stage thinks about encodings.
//
//===----------------------------------------------------------------------===//

#ifndef TB_BASIC_SOURCE_H
#define TB_BASIC_SOURCE_H

#include "Basic/LLVM.h"

#include <deque>
#include <set>

namespace tb {

/// Counts from 1 in the order in which files were added; 0 is no file.
using FileId = uint32_t;

/// The bytes [Begin, End) of one file. The default is nowhere.
struct SourceRange {
  FileId File = 0;
  uint32_t Begin = 0;
  uint32_t End = 0;

  bool isValid() const { return File != 0; }
  SourceRange through(SourceRange Last) const {
    return {File, Begin, Last.End};
  }
  /// The empty ranges just before and after, where a fix-it can insert.
  SourceRange before() const { return {File, Begin, Begin}; }
  SourceRange after() const { return {File, End, End}; }
  auto operator<=>(const SourceRange &) const = default;
};

class SourceManager {
public:
  /// Reads a file, or standard input for "-".
  Expected<FileId> load(StringRef Path, int64_t MaxBytes);
  /// With the default limit.
  Expected<FileId> load(StringRef Path);
  FileId add(StringRef Name, StringRef Contents);

  /// Records a file that the program depends on, as load() does of a source.
  void noteRead(StringRef Path) { PathsRead.emplace(Path); }
  const std::set<std::string> &pathsRead() const { return PathsRead; }

  FileId fileCount() const { return Files.size(); }
  StringRef name(FileId Id) const { return Files[Id - 1].Name; }
  /// Stays valid as long as the manager does.
  StringRef text(FileId Id) const { return Files[Id - 1].Text; }
  StringRef text(SourceRange Range) const {
    return text(Range.File).slice(Range.Begin, Range.End);
  }

  /// The number, from 1, of the line on which \p Range begins.
  unsigned lineNumber(SourceRange Range) const;
  /// That whole line, without its line feed.
  SourceRange lineAround(SourceRange Range) const;

private:
  struct File {
    std::string Name;
    std::string Text;
    std::vector<uint32_t> LineStarts;
  };
  std::deque<File> Files;
  std::set<std::string> PathsRead;
};

} // namespace tb

#endif // TB_BASIC_SOURCE_H

//===- Source.cpp - Source files and places in them -----------------------===//

#include "Basic/Source.h"

#include "Basic/Encoding.h"
#include "Basic/InputLimits.h"

using namespace tb;

Expected<FileId> SourceManager::load(StringRef Path) {
  return load(Path, InputLimits().FileSize);
}

Expected<FileId> SourceManager::load(StringRef Path, int64_t MaxBytes) {
  Expected<std::string> Contents = readTextFile(
      Path, MaxBytes,
      {.IfTooLarge = "; --max-file-size raises it",
       .IfPlan = "; give tbrun or 'tbc --emit' the name of its file"});
  if (!Contents)
    return failure("cannot read '{0}': {1}", Path,
                   toString(Contents.takeError()));
  noteRead(Path == "-" ? "/dev/stdin" : Path);
  return add(Path == "-" ? "<stdin>" : Path, *Contents);
}

FileId SourceManager::add(StringRef Name, StringRef Contents) {
  File &Added = Files.emplace_back(File{Name.str(), decodeText(Contents), {0}});
  // The last line feed starts no line, so the end of the file is on the last.
  for (uint32_t At = 1; At < Added.Text.size(); ++At)
    if (Added.Text[At - 1] == '\n')
      Added.LineStarts.push_back(At);
  return Files.size();
}

unsigned SourceManager::lineNumber(SourceRange Range) const {
  const std::vector<uint32_t> &Starts = Files[Range.File - 1].LineStarts;
  return llvm::upper_bound(Starts, Range.Begin) - Starts.begin();
}

SourceRange SourceManager::lineAround(SourceRange Range) const {
  const File &Owner = Files[Range.File - 1];
  const unsigned Line = lineNumber(Range);
  const size_t Next = Line < Owner.LineStarts.size() ? Owner.LineStarts[Line]
                                                     : Owner.Text.size();
  return {Range.File, Owner.LineStarts[Line - 1], uint32_t(Next - 1)};
}

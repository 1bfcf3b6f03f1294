//===- ReportFiles.cpp - The files that a run leaves behind ---------------===//

#include "ReportFiles.h"

#include "Basic/Output.h"
#include "Report/Html/Page.h"
#include "Report/Trace.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace tb;

Error ReportFiles::check() {
  Error All = Error::success();
  for (std::string *Path : {&HtmlPath, &TracePath})
    if (Error Failed = Path->empty() ? Error::success() : checkOutput(*Path)) {
      All = joinErrors(std::move(All), std::move(Failed));
      Path->clear();
    }
  return All;
}

/// Whether writing \p Path would destroy what does not begin with \p Opening.
static bool holdsOtherThan(StringRef Path, StringRef Opening) {
  uint64_t Bytes = 0;
  if (!isReplacedByWriting(Path) || llvm::sys::fs::file_size(Path, Bytes) ||
      Bytes == 0)
    return false;
  const auto Start = llvm::MemoryBuffer::getFileSlice(Path, Opening.size(), 0);
  return !Start || (*Start)->getBuffer() != Opening;
}

Error ReportFiles::write(const Results &All, const Plan *Ran) const {
  auto Write = [&](StringRef Path, StringRef Opening,
                   function_ref<void(raw_ostream &)> Print) -> Error {
    if (Path.empty())
      return Error::success();
    if (!Ran && holdsOtherThan(Path, Opening))
      return failure("'{0}' is left as it was, since it is no earlier report "
                     "and may be an input",
                     Path);
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    Print(OS);
    return writeOutput(Path, Text);
  };
  return joinErrors(Write(HtmlPath, PageOpening,
                          [&](raw_ostream &OS) { printHtml(OS, All, Ran); }),
                    Write(TracePath, TraceOpening,
                          [&](raw_ostream &OS) { printTrace(OS, All); }));
}

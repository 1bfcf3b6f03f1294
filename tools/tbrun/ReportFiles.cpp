//===- ReportFiles.cpp - The files that a run leaves behind ---------------===//

#include "ReportFiles.h"

#include "Basic/Output.h"
#include "Report/Html/Page.h"
#include "Report/Trace.h"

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

static Error writeIfWanted(StringRef Path,
                           function_ref<void(raw_ostream &)> Print) {
  if (Path.empty())
    return Error::success();
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Print(OS);
  return writeOutput(Path, Text);
}

Error ReportFiles::write(const Results &All, const Plan *Ran) const {
  return joinErrors(
      writeIfWanted(HtmlPath,
                    [&](raw_ostream &OS) { printHtml(OS, All, Ran); }),
      writeIfWanted(TracePath, [&](raw_ostream &OS) { printTrace(OS, All); }));
}

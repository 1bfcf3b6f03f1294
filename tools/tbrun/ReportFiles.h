//===- ReportFiles.h - The files that a run leaves behind -----------------===//

#ifndef TB_TOOLS_TBRUN_REPORTFILES_H
#define TB_TOOLS_TBRUN_REPORTFILES_H

#include "Runtime/Results.h"

namespace tb {

/// A path is empty if the file is not wanted.
struct ReportFiles {
  std::string HtmlPath, TracePath;

  /// Fails if one could not be written, and then forgets that path. It changes
  /// no file.
  Error check();
  /// \p Ran is null if no plan could be had. Nobody then knows all that the
  /// source reads, so only an earlier report is replaced.
  Error write(const Results &All, const Plan *Ran) const;
};

} // namespace tb

#endif // TB_TOOLS_TBRUN_REPORTFILES_H

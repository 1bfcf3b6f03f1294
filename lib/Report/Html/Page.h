//===- Page.h - Results as one self-contained web page --------------------===//

#ifndef TB_REPORT_HTML_PAGE_H
#define TB_REPORT_HTML_PAGE_H

#include "Runtime/Results.h"

namespace tb {

/// The page has no script and loads nothing. \p Ran is null if no plan could be
/// had.
void printHtml(raw_ostream &OS, const Results &All, const Plan *Ran);

/// How every page begins.
inline constexpr StringRef PageOpening = "<!DOCTYPE html>";

} // namespace tb

#endif // TB_REPORT_HTML_PAGE_H

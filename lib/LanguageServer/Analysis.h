//===- Analysis.h - The front end, run on a document ----------------------===//

#ifndef TB_LANGUAGESERVER_ANALYSIS_H
#define TB_LANGUAGESERVER_ANALYSIS_H

#include "LanguageServer/Facts.h"
#include "LanguageServer/Findings.h"
#include "LanguageServer/Settings.h"

namespace tb::server {

struct Analysis {
  std::vector<Finding> Findings;
  Facts Known;
};

/// Does what `tbc --check` does, and after a syntax error goes on with the
/// sound statements. Once \p Cancel is set it ends soon, and the result means
/// nothing.
Analysis analyzeDocument(const Document &Doc, const Settings &With,
                         const std::atomic<bool> &Cancel);

} // namespace tb::server

#endif // TB_LANGUAGESERVER_ANALYSIS_H

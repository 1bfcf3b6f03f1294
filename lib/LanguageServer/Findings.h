//===- Findings.h - Diagnostics as an editor shows them -------------------===//

#ifndef TB_LANGUAGESERVER_FINDINGS_H
#define TB_LANGUAGESERVER_FINDINGS_H

#include "Basic/Diagnostic.h"
#include "LanguageServer/Document.h"

#include <set>

namespace tb::server {

struct Finding {
  struct Fix {
    std::string Title;
    std::vector<lsp::TextEdit> Edits;
  };
  lsp::Diagnostic Shown;
  /// The diagnostic's name, which LLVM's type has no field for.
  StringRef Code;
  std::vector<Fix> Fixes;
};

llvm::json::Value toJSON(const Finding &F);

/// Collects the diagnostics of several passes over one document, each once.
class FindingList {
public:
  explicit FindingList(const Document &Doc) : Doc(Doc) {}

  /// The MainFile of \p Sources has the offsets of the document.
  void add(const Diagnostic &D, const SourceManager &Sources);
  std::vector<Finding> finish() &&;

private:
  void addFix(Finding &To, ArrayRef<FixIt> FixIts) const;
  void relate(Finding &To, const Diagnostic &D,
              const SourceManager &Sources) const;

  const Document &Doc;
  std::vector<Finding> Findings;
  std::set<std::pair<const DiagnosticKind *, SourceRange>> Seen;
  size_t LeftOut = 0;
};

/// A quick fix for each fix-it of the findings that touch \p Selected.
llvm::json::Array findActions(const Document &Doc, ArrayRef<Finding> Findings,
                              lsp::Range Selected);

} // namespace tb::server

#endif // TB_LANGUAGESERVER_FINDINGS_H

//===- Names.h - Which declaration a name means ---------------------------===//

#ifndef TB_LANGUAGESERVER_NAMES_H
#define TB_LANGUAGESERVER_NAMES_H

#include "LanguageServer/Document.h"
#include "LanguageServer/Settings.h"

namespace tb::server {

struct Definition {
  const Document *In;
  const Declaration *Declared;

  const Declaration *operator->() const { return Declared; }
};

/// The declarations of a document and of the files that it imports.
class Names {
public:
  Names(const Document &Doc, const Settings &With);

  /// What a bare name can mean at \p Offset; those that hide others first.
  std::vector<Definition> visibleAt(uint32_t Offset) const;
  /// The declarations of any scope that \p Accepts, the document's first.
  std::vector<Definition>
  all(function_ref<bool(const Declaration &)> Accepts) const;
  /// Those of the function whose call is open at the end of \p Clause.
  std::vector<Definition> parametersAt(ArrayRef<Token> Clause) const;
  /// What \p Name, a token of the document, means. A geovar or a member may
  /// have several declarations.
  std::vector<Definition> resolve(const Token &Name) const;
  /// The file that \p Path, a token of the document, imports; or null.
  const Document *importedBy(const Token &Path) const;

private:
  const Document &Doc;
  std::map<SourceRange, const Document *> Imports;
  std::map<std::string, std::unique_ptr<Document>> Files;
};

/// Whether its statement names sockets, arrays or terminals of other scopes.
bool reachesIntoKernels(const Token &Keyword);

/// The name before the innermost bracket that is open at the end of \p Clause.
const Token *findCallee(ArrayRef<Token> Clause);

} // namespace tb::server

#endif // TB_LANGUAGESERVER_NAMES_H

//===- Queries.h - Answers about a place in a document --------------------===//
//
// Only a hover uses an analysis, and none of them needs a file that parses.
//
//===----------------------------------------------------------------------===//

#ifndef TB_LANGUAGESERVER_QUERIES_H
#define TB_LANGUAGESERVER_QUERIES_H

#include "LanguageServer/Facts.h"
#include "LanguageServer/Settings.h"

namespace tb::server {

struct Cursor {
  const Document &Doc;
  const Settings &With;
  uint32_t Offset;
};

std::optional<lsp::Hover> findHover(const Cursor &At, const Facts &Known);
llvm::json::Array findDefinitions(const Cursor &At);
lsp::CompletionList findCompletions(const Cursor &At);
std::vector<lsp::DocumentSymbol> findSymbols(const Document &Doc);

} // namespace tb::server

#endif // TB_LANGUAGESERVER_QUERIES_H

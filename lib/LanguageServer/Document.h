//===- Document.h - One version of a file ---------------------------------===//

#ifndef TB_LANGUAGESERVER_DOCUMENT_H
#define TB_LANGUAGESERVER_DOCUMENT_H

#include "LanguageServer/Outline.h"
#include "llvm/Support/LSP/Protocol.h"

#include <mutex>

namespace tb::server {

namespace lsp = llvm::lsp;

/// The number of a document in its own sources, and in each analysis of it.
inline constexpr FileId MainFile = 1;

/// It never changes, so threads share it.
class Document {
public:
  /// A name that ends in ".cfg" makes it a config whatever \p IsConfig says.
  Document(lsp::URIForFile Uri, int64_t Version, StringRef Text,
           bool IsConfig = false);

  StringRef text() const { return Sources.text(MainFile); }
  StringRef text(SourceRange Range) const { return Sources.text(Range); }
  /// Of a .cfg file, only the transfer lines.
  ArrayRef<Token> tokens() const { return scanned().Tokens; }
  const Outline &outline() const { return scanned().Declared; }
  /// Those that end at or before \p Offset, back to the start of their clause.
  ArrayRef<Token> clauseBefore(uint32_t Offset) const;
  /// The token under a cursor; where two meet, a name or else the later one.
  const Token *tokenAt(uint32_t Offset) const;
  /// Whether it is read as a .cfg file.
  bool isConfig() const { return IsConfig; }

  uint32_t offsetOf(lsp::Position Place) const;
  lsp::Range rangeOf(SourceRange Range) const;

  const lsp::URIForFile Uri;
  const int64_t Version;
  const SourceManager Sources;

private:
  struct Scan {
    std::vector<Token> Tokens;
    Outline Declared;
  };
  /// Most versions are replaced before anyone asks.
  const Scan &scanned() const;

  const bool IsConfig;
  mutable std::once_flag IsScanned;
  mutable Scan Scanned;
};

lsp::Range rangeOf(const SourceManager &Sources, SourceRange Range);

/// Nothing for a name that is no absolute path, such as "<command line>".
std::optional<lsp::URIForFile> uriOf(StringRef Path);

/// The first line of \p Text, cut short if it is long.
std::string abridge(StringRef Text);

} // namespace tb::server

#endif // TB_LANGUAGESERVER_DOCUMENT_H

//===- Document.cpp - One version of a file -------------------------------===//

#include "LanguageServer/Document.h"

#include "Basic/Position.h"
#include "Parse/Transfer/Parser.h"
#include "llvm/Support/Path.h"

using namespace tb;
using namespace tb::server;

static SourceManager holdText(StringRef Path, StringRef Text) {
  SourceManager Sources;
  // To an editor, a last line feed starts one more line.
  Sources.add(Path, (Text + "\n").str());
  return Sources;
}

Document::Document(lsp::URIForFile Uri, int64_t Version, StringRef Text,
                   bool IsConfig)
    : Uri(std::move(Uri)), Version(Version),
      Sources(holdText(this->Uri.file(), Text)),
      IsConfig(IsConfig || this->Uri.file().ends_with_insensitive(".cfg")) {}

static std::vector<Token> lexConfig(StringRef Text) {
  std::vector<Token> Tokens;
  for (const StringRef Line : llvm::split(Text, '\n')) {
    if (!startsTransferLine(Line))
      continue;
    const SourceRange Range{MainFile, uint32_t(Line.begin() - Text.begin()),
                            uint32_t(Line.end() - Text.begin())};
    Tokens.push_back({Token::Kind::TransferLine, Range, Line});
    Tokens.push_back({Token::Kind::End, Range.after(), Line.take_back(0)});
  }
  return Tokens;
}

const Document::Scan &Document::scanned() const {
  std::call_once(IsScanned, [&] {
    Scanned.Tokens = isConfig() ? lexConfig(text()) : lex(MainFile, Sources);
    Scanned.Declared =
        readOutline(Scanned.Tokens, {MainFile, 0, uint32_t(text().size() - 1)});
  });
  return Scanned;
}

ArrayRef<Token> Document::clauseBefore(uint32_t Offset) const {
  const Token *End = llvm::partition_point(tokens(), [&](const Token &T) {
    return T.Range.End <= Offset && T.Range.Begin < Offset;
  });
  const Token *Begin = End;
  while (Begin != tokens().begin() && !endsClause(Begin[-1]))
    --Begin;
  return {Begin, End};
}

const Token *Document::tokenAt(uint32_t Offset) const {
  const Token *Found = nullptr;
  for (const Token *T = llvm::partition_point(
           tokens(), [&](const Token &T) { return T.Range.End < Offset; });
       T != tokens().end() && T->Range.Begin <= Offset; ++T)
    if (T->Form != Token::Kind::End &&
        (!Found || Found->Form != Token::Kind::Name))
      Found = T;
  return Found;
}

uint32_t Document::offsetOf(lsp::Position Place) const {
  const Position FromOne{unsigned(std::max(Place.line, 0)) + 1,
                         unsigned(std::max(Place.character, 0)) + 1};
  return std::min<uint32_t>(
      rangeAt(Sources, MainFile, FromOne, ColumnUnit::Utf16).Begin,
      text().size() - 1);
}

lsp::Range Document::rangeOf(SourceRange Range) const {
  return server::rangeOf(Sources, Range);
}

lsp::Range server::rangeOf(const SourceManager &Sources, SourceRange Range) {
  auto Convert = [&](SourceRange At) {
    const Position Place = positionOf(Sources, At, ColumnUnit::Utf16);
    return lsp::Position(int(Place.Line - 1), int(Place.Column - 1));
  };
  return {Convert(Range), Convert(Range.after())};
}

std::optional<lsp::URIForFile> server::uriOf(StringRef Path) {
  if (!llvm::sys::path::is_absolute(Path))
    return std::nullopt;
  llvm::SmallString<128> Plain(Path);
  llvm::sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
  return expectedToOptional(lsp::URIForFile::fromFile(Plain));
}

std::string server::abridge(StringRef Text) {
  constexpr size_t MaxBytes = 100;
  const StringRef Line = Text.trim().split('\n').first;
  size_t Length = 0;
  while (Length < std::min(Line.size(), MaxBytes))
    Length += firstCharacter(Line.drop_front(Length)).size();
  return (Line.take_front(Length) + (Length < Text.trim().size() ? " ..." : ""))
      .str();
}

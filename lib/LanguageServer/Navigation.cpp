//===- Navigation.cpp - Definitions and the outline -----------------------===//

#include "LanguageServer/Names.h"
#include "LanguageServer/Queries.h"

using namespace tb;
using namespace tb::server;
using Kind = Declaration::Kind;

/// The JSON of an lsp::Location only borrows its URI, and an import's document
/// is gone before the answer is sent.
static llvm::json::Value locate(const Document &In, lsp::Range Range) {
  return llvm::json::Object{{"uri", In.Uri.uri().str()}, {"range", Range}};
}

llvm::json::Array server::findDefinitions(const Cursor &At) {
  const Token *Word = At.Doc.tokenAt(At.Offset);
  if (!Word)
    return {};
  const Names Declared(At.Doc, At.With);
  if (const Document *File = Declared.importedBy(*Word))
    return llvm::json::Array{locate(*File, lsp::Range())};
  llvm::json::Array Places;
  for (const Definition &D : Declared.resolve(*Word))
    Places.push_back(locate(*D.In, D.In->rangeOf(D->Range)));
  return Places;
}

/// Nothing for what is too small to list.
static std::optional<lsp::SymbolKind> symbolKindOf(Kind Form) {
  switch (Form) {
  case Kind::Constant:
    return lsp::SymbolKind::Constant;
  case Kind::Function:
  case Kind::Kernel:
    return lsp::SymbolKind::Function;
  case Kind::Array:
    return lsp::SymbolKind::Array;
  case Kind::Socket:
  case Kind::Terminal:
    return lsp::SymbolKind::Interface;
  case Kind::Region:
    return lsp::SymbolKind::Struct;
  case Kind::Geovar:
    return lsp::SymbolKind::Property;
  case Kind::Test:
    return lsp::SymbolKind::Event;
  case Kind::Parameter:
  case Kind::Index:
    return std::nullopt;
  }
  llvm_unreachable("every kind is listed");
}

/// Takes from \p Rest the declarations that stand in \p Within.
static std::vector<lsp::DocumentSymbol> takeSymbols(const Document &Doc,
                                                    ArrayRef<Declaration> &Rest,
                                                    SourceRange Within,
                                                    unsigned Depth) {
  // Deeper ones become siblings, which bounds the recursion.
  constexpr unsigned MaxDepth = 32;
  std::vector<lsp::DocumentSymbol> Symbols;
  while (!Rest.empty() && Rest.front().Range.Begin < Within.End) {
    const Declaration &D = Rest.consume_front();
    const std::optional<lsp::SymbolKind> Shown = symbolKindOf(D.Form);
    if (!Shown)
      continue;
    lsp::DocumentSymbol &Symbol = Symbols.emplace_back(
        abridge(D.Name), *Shown, Doc.rangeOf(D.Whole), Doc.rangeOf(D.Range));
    Symbol.detail = Doc.text(D.Head).take_while(llvm::isAlpha);
    if (Depth < MaxDepth && D.Form != Kind::Socket)
      Symbol.children = takeSymbols(Doc, Rest, D.Whole, Depth + 1);
  }
  return Symbols;
}

std::vector<lsp::DocumentSymbol> server::findSymbols(const Document &Doc) {
  ArrayRef<Declaration> All = Doc.outline().Declarations;
  return takeSymbols(Doc, All, {MainFile, 0, UINT32_MAX}, 0);
}

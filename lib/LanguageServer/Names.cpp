//===- Names.cpp - Which declaration a name means -------------------------===//

#include "LanguageServer/Names.h"

#include "llvm/Support/FileSystem.h"

using namespace tb;
using namespace tb::server;
namespace fs = llvm::sys::fs;
using Kind = Declaration::Kind;

/// Null unless it is text, and small enough to scan while a request waits.
static std::unique_ptr<Document> readDocument(StringRef Path) {
  constexpr uint64_t MaxBytes = 4 << 20;
  const std::optional<lsp::URIForFile> Uri = uriOf(Path);
  uint64_t Bytes = 0;
  // What the system makes up as it is read has no size, and may never end.
  if (!Uri || fs::file_size(Path, Bytes) || Bytes == 0 || Bytes > MaxBytes)
    return nullptr;
  SourceManager Sources;
  const std::optional<FileId> Id = expectedToOptional(Sources.load(Path));
  return Id ? std::make_unique<Document>(*Uri, 0, Sources.text(*Id)) : nullptr;
}

Names::Names(const Document &Doc, const Settings &With) : Doc(Doc) {
  for (const Token &Path : Doc.outline().Imports) {
    const std::vector<std::string> Candidates =
        importCandidates(Path.Text, Doc.Uri.file(), With.Front);
    const auto Found = llvm::find_if(Candidates, [](const std::string &File) {
      return fs::is_regular_file(File);
    });
    if (Found == Candidates.end())
      continue;
    const auto [Entry, IsNew] = Files.try_emplace(*Found);
    if (IsNew)
      Entry->second = readDocument(*Found);
    Imports[Path.Range] = Entry->second.get();
  }
}

const Document *Names::importedBy(const Token &Path) const {
  const auto Found = Imports.find(Path.Range);
  return Found == Imports.end() ? nullptr : Found->second;
}

std::vector<Definition>
Names::all(function_ref<bool(const Declaration &)> Accepts) const {
  std::vector<Definition> Found;
  auto Search = [&](const Document &In) {
    for (const Declaration &D : In.outline().Declarations)
      if (Accepts(D))
        Found.push_back({&In, &D});
  };
  Search(Doc);
  for (const auto &File : llvm::make_second_range(Files))
    if (File)
      Search(*File);
  return Found;
}

std::vector<Definition> Names::visibleAt(uint32_t Offset) const {
  // These bodies run later, so they also see what is declared below them.
  const bool IsDeferred =
      llvm::any_of(Doc.outline().Declarations, [&](const Declaration &D) {
        return (D.Form == Kind::Function || D.Form == Kind::Kernel ||
                D.Form == Kind::Region) &&
               touches(D.Whole, Offset);
      });
  std::vector<Definition> Bound, Later;
  for (const Definition &D : all(std::mem_fn(&Declaration::isVariable))) {
    if (D.In == &Doc && D->isBoundAt(Offset))
      Bound.push_back(D);
    else if (D.In == &Doc ? IsDeferred && touches(D->Scope, Offset) &&
                                !touches(D->Head, Offset)
                          : D->IsTopLevel)
      Later.push_back(D);
  }
  std::ranges::reverse(Bound);
  llvm::append_range(Bound, Later);
  return Bound;
}

bool server::reachesIntoKernels(const Token &Keyword) {
  return llvm::is_contained<StringRef>(
      {"paint", "terminal", "transport", "link"}, Keyword.Text);
}

const Token *server::findCallee(ArrayRef<Token> Clause) {
  size_t Closed = 0;
  for (size_t At = Clause.size(); At-- > 1;) {
    const Token &T = Clause[At];
    Closed += T.is(")") || T.is("]");
    if ((T.is("(") || T.is("[")) && Closed-- == 0)
      return T.is("(") && Clause[At - 1].Form == Token::Kind::Name
                 ? &Clause[At - 1]
                 : nullptr;
  }
  return nullptr;
}

std::vector<Definition> Names::parametersAt(ArrayRef<Token> Clause) const {
  std::vector<Definition> Found;
  const Token *Callee = findCallee(Clause);
  if (!Callee)
    return Found;
  for (const auto &[In, Function] : visibleAt(Callee->Range.Begin)) {
    if (Function->Name != Callee->Text)
      continue;
    const ArrayRef<Declaration> All = In->outline().Declarations;
    for (const Declaration &D : All)
      if (D.Form == Kind::Parameter && D.Owner && &All[*D.Owner] == Function)
        Found.push_back({In, &D});
    break;
  }
  return Found;
}

std::vector<Definition> Names::resolve(const Token &Name) const {
  auto Named = [&](std::vector<Definition> Found) {
    llvm::erase_if(Found, [&](Definition D) { return D->Name != Name.Text; });
    return Found;
  };
  if (Name.Form != Token::Kind::Name)
    return {};
  const ArrayRef<Token> Before = Doc.clauseBefore(Name.Range.Begin);
  auto Follows = [&](StringRef Word) {
    return !Before.empty() && Before.back().is(Word);
  };
  if (Follows("@") || Follows("geovar"))
    return Named(
        all([](const Declaration &D) { return D.Form == Kind::Geovar; }));
  for (const Declaration &D : Doc.outline().Declarations)
    if (D.Range == Name.Range)
      return {{&Doc, &D}};
  if (findCallee(Before) && (&Name)[1].is("="))
    return Named(parametersAt(Before));

  std::vector<Definition> Found = Follows(".")
                                      ? std::vector<Definition>()
                                      : Named(visibleAt(Name.Range.Begin));
  if (!Found.empty())
    return {Found.front()};

  if (Follows(".") || (&Name)[1].is(".") ||
      (!Before.empty() && reachesIntoKernels(Before.front())))
    return Named(all(std::mem_fn(&Declaration::isMember)));
  return {};
}

//===- Damage.cpp - The sound part of a half-written file -----------------===//

#include "LanguageServer/Damage.h"

#include "Basic/Diagnostics/Syntax.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringMap.h"

using namespace tb;
using namespace tb::server;
using Statements = ArrayRef<TopLevelStatement>;

/// Such an error stands at the end of the file, not where the fault is.
static bool isOfUnclosedBlock(const Diagnostic &D, const Document &Doc) {
  return llvm::any_of(D.Notes, [&](const Diagnostic &Note) {
    return Note.Kind == &diag::note_opened_here && Doc.text(Note.Range) == "{";
  });
}

static llvm::BitVector findErrors(const Document &Doc,
                                  const DiagnosticEngine &Parsed) {
  const Statements All = Doc.outline().Statements;
  llvm::BitVector IsDamaged(All.size());
  for (const Diagnostic &D : Parsed.diagnostics()) {
    const auto *Next = llvm::partition_point(
        All, [&](const auto &S) { return S.range().Begin <= D.Range.Begin; });
    if (D.Kind->Level == Severity::Error && Next != All.begin() &&
        !isOfUnclosedBlock(D, Doc))
      IsDamaged.set(Next - All.begin() - 1);
  }
  for (const auto &[At, S] : llvm::enumerate(All)) {
    // A transfer line copes with its own errors.
    if (S.Tokens.front().Form == Token::Kind::TransferLine)
      IsDamaged.reset(At);
    if (S.IsUnclosed)
      IsDamaged.set(At);
  }
  return IsDamaged;
}

/// What stands before a stray `}` was meant to be in a block, back to a header
/// that lacks its `{` or to a block that is closed too early.
static void addLooseBodies(Statements All, llvm::BitVector &IsDamaged) {
  bool IsInBody = false;
  for (size_t At = All.size(); At-- > 0;) {
    const ArrayRef<Token> Tokens = All[At].Tokens;
    IsDamaged[At] = IsDamaged[At] || IsInBody;
    const bool IsHeader = llvm::is_contained<StringRef>(
        {"test", "fn", "kernel", "region"}, Tokens.front().Text);
    IsInBody = Tokens.front().is("}") || (IsInBody && !IsHeader);
  }
}

static bool isName(const Token &T) { return T.Form == Token::Kind::Name; }

/// The names that \p S may declare. With \p HasErrors, its keyword may be
/// missing or misspelt.
static SmallVector<StringRef> namesOf(const TopLevelStatement &S,
                                      bool HasErrors) {
  SmallVector<StringRef> Names;
  for (const auto &[At, T] : llvm::enumerate(S.Tokens)) {
    const bool IsDeclared =
        At > 0 &&
        llvm::is_contained<StringRef>(
            {"let", "param", "fn", "kernel", "region"}, S.Tokens[At - 1].Text);
    const bool IsEarly = At == 0 || (At == 1 && !S.Tokens[0].is("test"));
    if (isName(T) &&
        (IsEarly ? IsDeclared || HasErrors : IsDeclared && S.IsUnclosed))
      Names.push_back(T.Text);
  }
  return Names;
}

static void addDependents(Statements All, llvm::BitVector &IsDamaged) {
  llvm::StringMap<std::vector<size_t>> Users;
  for (const auto &[At, S] : llvm::enumerate(All))
    for (const Token &T : llvm::make_filter_range(S.Tokens, isName))
      Users[T.Text].push_back(At);

  const llvm::BitVector HasErrors = IsDamaged;
  auto Pending = llvm::to_vector_of<size_t>(HasErrors.set_bits());
  while (!Pending.empty()) {
    const size_t At = Pending.pop_back_val();
    for (const StringRef Name : namesOf(All[At], HasErrors[At]))
      for (const size_t User : std::exchange(Users[Name], {}))
        if (!IsDamaged[User]) {
          IsDamaged.set(User);
          Pending.push_back(User);
        }
  }
}

/// A damaged import may declare any name. `imprt "x"` is meant to be one.
static bool mayImport(const TopLevelStatement &S) {
  return S.Tokens[0].is("import") ||
         (S.Tokens.size() > 1 && isName(S.Tokens[0]) &&
          S.Tokens[0].Text.starts_with("i") &&
          S.Tokens[1].Text.starts_with("\""));
}

std::string server::withoutDamage(const Document &Doc,
                                  const DiagnosticEngine &Parsed) {
  const Statements All = Doc.outline().Statements;
  llvm::BitVector IsDamaged = findErrors(Doc, Parsed);
  addLooseBodies(All, IsDamaged);
  addDependents(All, IsDamaged);

  std::string Text = Doc.text().str();
  bool LacksImport = false;
  for (const auto &[At, S] : llvm::enumerate(All)) {
    LacksImport |= IsDamaged[At] && mayImport(S);
    if (S.Tokens[0].Form == Token::Kind::TransferLine ||
        !(IsDamaged[At] || LacksImport))
      continue;
    for (uint32_t Byte = S.range().Begin; Byte < S.range().End; ++Byte)
      Text[Byte] = Text[Byte] == '\n' ? '\n' : ' ';
  }
  return Text;
}

std::string server::withBlocksClosed(const Document &Doc) {
  return Doc.text().str() + std::string(countUnclosed(Doc.tokens()), '}');
}

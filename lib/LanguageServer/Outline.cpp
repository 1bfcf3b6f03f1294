//===- Outline.cpp - What a script declares, and where --------------------===//

#include "LanguageServer/Outline.h"

#include "llvm/ADT/StringSwitch.h"

using namespace tb;
using namespace tb::server;
using Kind = Declaration::Kind;

bool Declaration::isBoundAt(uint32_t Offset) const {
  // `let size = 2 * size` reads an outer name.
  const bool WaitsForValue = Form == Kind::Constant || Form == Kind::Array;
  return touches(Scope, Offset) &&
         Offset > (WaitsForValue ? Head.End : Range.End);
}

bool server::endsClause(const Token &T) {
  return T.Form == Token::Kind::End || T.is("{") || T.is("}");
}

namespace {

class OutlineReader {
public:
  OutlineReader(ArrayRef<Token> Tokens, SourceRange Whole)
      : Tokens(Tokens), Whole(Whole), LacksBrace(countUnclosed(Tokens) > 0) {}
  Outline run() &&;

private:
  struct Block {
    /// The declaration that opens it, and the nearest one around that.
    std::optional<size_t> Opener, Owner;
    /// The declarations whose scope ends with it.
    std::vector<size_t> Confined;
    uint32_t Begin = 0;
  };

  void readClause();

  void readIndices();
  size_t declare(Kind Form, const Token &Name, Block &In);
  void closeBlock(uint32_t End);
  void endStatement(const Token *End, bool IsUnclosed = false);
  bool followsUnclosedBlock(const Token &First) const;

  ArrayRef<Token> Tokens;
  SourceRange Whole;
  Outline Result;
  bool LacksBrace;
  /// The file comes first.
  std::vector<Block> Open{1};
  const Token *StatementBegin = nullptr;
  /// The tokens being read, and the block that they would open.
  ArrayRef<Token> Clause;
  Block Next;
};

} // namespace

size_t server::countUnclosed(ArrayRef<Token> Tokens) {
  size_t Depth = 0;
  for (const Token &T : Tokens)
    Depth = Depth + T.is("{") - (T.is("}") && Depth > 0);
  return Depth;
}

size_t OutlineReader::declare(Kind Form, const Token &Name, Block &In) {
  const SourceRange Head = Clause.front().Range.through(Clause.back().Range);
  In.Confined.push_back(Result.Declarations.size());
  Result.Declarations.push_back({Form,
                                 Name.Text,
                                 Name.Range,
                                 Head,
                                 Head,
                                 {Whole.File, In.Begin, Whole.End},
                                 In.Owner,
                                 &In == &Open.front()});
  return In.Confined.back();
}

/// Calls \p Action on each name that starts an item of a list, \p Depth
/// brackets deep.
static void forEachItem(ArrayRef<Token> Clause, int Depth,
                        function_ref<void(const Token &)> Action) {
  for (size_t At = 1; At < Clause.size(); ++At) {
    const Token &Last = Clause[At - 1], &T = Clause[At];
    const bool Opens = Last.is("(") || Last.is("[");
    Depth -= Opens - (Last.is(")") || Last.is("]"));
    if (Depth == 0 && T.Form == Token::Kind::Name && !T.is("const") &&
        (At == 1 || Opens || Last.is(",") || Last.is("const")))
      Action(T);
  }
}

/// The names in `i, j in r, k:`, as `forall` and reductions have them.
void OutlineReader::readIndices() {
  for (size_t At = 2; At < Clause.size(); ++At) {
    if (!Clause[At].is("in") && !Clause[At].is(":"))
      continue;
    SmallVector<const Token *> Names;
    for (size_t End = At; End >= 2; End -= 2) {
      const Token &Before = Clause[End - 2], &Name = Clause[End - 1];
      if (Name.Form == Token::Kind::Name &&
          (Before.is(",") || Before.is("(") || Before.is("forall")))
        Names.push_back(&Name);
      if (!Before.is(","))
        break;
    }
    for (const Token *Name : llvm::reverse(Names))
      declare(Kind::Index, *Name, Next);
  }
}

static std::optional<Kind> kindDeclaredBy(const Token &Keyword) {
  if (Keyword.Form != Token::Kind::Keyword)
    return std::nullopt;
  return llvm::StringSwitch<std::optional<Kind>>(Keyword.Text)
      .Cases({"let", "param"}, Kind::Constant)
      .Case("fn", Kind::Function)
      .Case("kernel", Kind::Kernel)
      .Case("for", Kind::Index)
      .Case("array", Kind::Array)
      .Case("region", Kind::Region)
      .Case("geovar", Kind::Geovar)
      .Case("terminal", Kind::Terminal)
      .Default(std::nullopt);
}

/// All of \p Clause between `test` and `with`, as one token.
static Token titleOf(ArrayRef<Token> Clause) {
  const ArrayRef<Token> Words = Clause.drop_front().take_until(
      [](const Token &T) { return T.is("with"); });
  if (Words.empty())
    return Clause.front();
  const SourceRange Range = Words.front().Range.through(Words.back().Range);
  return {Token::Kind::Text,
          Range,
          {Words.front().Text.begin(), Range.End - Range.Begin}};
}

void OutlineReader::readClause() {
  const Token &First = Clause.front();
  const std::optional<Kind> Form = kindDeclaredBy(First);
  const bool IsNamed = Clause.size() > 1 && Clause[1].Form == Token::Kind::Name;
  auto DeclareItems = [&](Kind Items, int Depth, Block &In) {
    forEachItem(Clause.take_until([&](const Token &T) {
      return Items == Kind::Index && T.is("=");
    }),
                Depth, [&](const Token &Name) { declare(Items, Name, In); });
  };

  if (First.Form == Token::Kind::TransferLine)
    declare(Kind::Test, First, Open.back());
  else if (First.is("test"))
    Next.Opener = Next.Owner =
        declare(Kind::Test, titleOf(Clause), Open.back());
  else if (First.is("in") || First.is("out"))
    DeclareItems(Kind::Socket, 0, Open.back());
  else if (First.is("link"))
    DeclareItems(Kind::Index, 1, Next);
  else if (First.is("import") && Clause.size() == 4 &&
           Clause[2].Form == Token::Kind::Text)
    Result.Imports.push_back(Clause[2]);
  else if (IsNamed && Form == Kind::Index)
    declare(*Form, Clause[1], Next);
  else if (IsNamed && Form)
    Next.Opener = Next.Owner = declare(*Form, Clause[1], Open.back());

  if (Form == Kind::Function || Form == Kind::Kernel)
    DeclareItems(Kind::Parameter, 1, Next);
  else
    readIndices();
}

void OutlineReader::closeBlock(uint32_t End) {
  const Block Closed = std::move(Open.back());
  Open.pop_back();
  for (const size_t Inner : Closed.Confined)
    Result.Declarations[Inner].Scope.End = End;
  if (Closed.Opener)
    Result.Declarations[*Closed.Opener].Whole.End = End;
}

void OutlineReader::endStatement(const Token *End, bool IsUnclosed) {
  if (StatementBegin)
    Result.Statements.push_back({{StatementBegin, End}, IsUnclosed});
  StatementBegin = nullptr;
}

/// Where a `}` is missing, what starts at the margin and is seldom nested is
/// taken to be outside.
bool OutlineReader::followsUnclosedBlock(const Token &First) const {
  static constexpr StringRef Starters[] = {"test",   "fn",    "kernel",
                                           "region", "param", "import"};
  return LacksBrace && Open.size() > 1 && First.Text.data()[-1] == '\n' &&
         (First.Form == Token::Kind::TransferLine ||
          llvm::is_contained(Starters, First.Text));
}

Outline OutlineReader::run() && {
  for (ArrayRef<Token> Rest = Tokens; !Rest.empty();) {
    if (followsUnclosedBlock(Rest.front())) {
      while (Open.size() > 1)
        closeBlock(Rest.front().Range.Begin - 1);
      endStatement(Rest.begin(), /*IsUnclosed=*/true);
    }
    if (!StatementBegin && Rest.front().Form != Token::Kind::End)
      StatementBegin = Rest.begin();

    Clause = Rest.take_until(endsClause);
    Next = {.Owner = Open.back().Owner, .Begin = Rest.front().Range.Begin};
    if (!Clause.empty())
      readClause();
    const Token &Last = Rest[Clause.size()];
    Rest = Rest.drop_front(Clause.size() + 1);

    Open.push_back(std::move(Next));
    if (!Last.is("{"))
      closeBlock(Last.Range.Begin);
    if (Last.is("}") && Open.size() > 1)
      closeBlock(Last.Range.End);
    if (Last.Form == Token::Kind::End && Open.size() == 1)
      endStatement(&Last);
  }
  while (Open.size() > 1)
    closeBlock(Whole.End);
  endStatement(Tokens.end(), /*IsUnclosed=*/true);
  return std::move(Result);
}

Outline server::readOutline(ArrayRef<Token> Tokens, SourceRange Whole) {
  return OutlineReader(Tokens, Whole).run();
}

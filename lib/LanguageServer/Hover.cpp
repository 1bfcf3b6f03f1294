//===- Hover.cpp - What the text under the cursor comes to ----------------===//

#include "Basic/Printable.h"
#include "Basic/Text.h"
#include "LanguageServer/Names.h"
#include "LanguageServer/Queries.h"
#include "LanguageServer/WithClause.h"
#include "Sema/Transfer/Expansion.h"
#include "Sema/Transfer/Printer.h"

using namespace tb;
using namespace tb::server;
using Kind = Declaration::Kind;
using Paragraphs = std::vector<std::string>;

static std::string asCode(const Twine &Text) {
  return ("```tb\n" + Text + "\n```").str();
}

static std::string list(const Samples &Seen, StringRef Separator) {
  return llvm::join(Seen.Texts, Separator) +
         (Seen.HasMore ? Separator.str() + "..." : "");
}

static std::string count(size_t Number, StringRef Noun) {
  return formatv("{0} {1}{2}", Number, Noun, Number == 1 ? "" : "s");
}

//===--- Transfer lines ---------------------------------------------------===//

static SourceRange rangeOf(const ast::TransferEntry &Entry) {
  return Entry.Route.Range.through(
      (Entry.Pong ? *Entry.Pong : Entry.Route).Range);
}

/// Expands the entry under the cursor; outside of all entries, the whole line.
static Paragraphs explainLine(const Cursor &At, const Facts &Known,
                              SourceRange &Subject) {
  const auto Line = llvm::partition_point(
      Known.Lines, [&](const auto &L) { return L.Range.End < Subject.Begin; });
  if (Line == Known.Lines.end() || Line->Range.Begin > Subject.End)
    return {};
  for (const ast::TransferEntry &Entry : Line->Entries)
    if (touches(rangeOf(Entry), At.Offset))
      Subject = rangeOf(Entry);

  // Other requests wait for this one.
  constexpr uint64_t MaxExpanded = 1 << 16;
  const Machine &Target = *At.With.Target;
  uint64_t Most = 0;
  for (const ast::TransferEntry &Entry : Line->Entries)
    Most = llvm::SaturatingAdd(Most, countTransfers(Entry, Target));
  if (Most > MaxExpanded)
    return {formatv("Up to {0} transfers on `{1}`", Most, Target.Name)};

  // The analysis has reported what is wrong.
  SourceManager Sources = At.Doc.Sources;
  DiagnosticEngine Ignored(Sources);
  const auto Entries = expandLine(*Line, Target, At.With.Front.Limits, Ignored);
  if (!Entries)
    return {};
  constexpr size_t MaxShown = 64;
  std::string Shown;
  size_t Count = 0;
  for (const auto &[Written, Route, Pong] : *Entries) {
    if (!touches(Subject, Written->Route.Range.End) || ++Count > MaxShown)
      continue;
    Shown += "(" + spellRoute(Route, Target.Ranks > 1) + ")";
    if (Pong)
      Shown += formatv("+{0}({1})", Written->Laps,
                       spellRoute(*Pong, Target.Ranks > 1));
    Shown += '\n';
  }
  Paragraphs Text = {
      formatv("{0} on `{1}`", count(Count, "transfer"), Target.Name)};
  if (Count > 0)
    Text.push_back(
        asCode(Count > MaxShown ? Shown + "..." : StringRef(Shown).rtrim()));
  return Text;
}

//===--- Declarations -----------------------------------------------------===//

/// The comment on the lines just above a declaration.
static std::string commentOf(const Definition &D) {
  StringRef Above = D.In->text().take_front(D->Head.Begin).rtrim(" \t");
  SmallVector<StringRef> Lines;
  while (Above.consume_back("\n")) {
    const StringRef Line = Above.substr(Above.rfind('\n') + 1);
    if (!Line.ltrim().starts_with("#"))
      break;
    Lines.push_back(Line.ltrim(" \t#"));
    Above = Above.drop_back(Line.size());
  }
  return llvm::join(llvm::reverse(Lines), "\n");
}

static void explainDeclaration(const Definition &D, Paragraphs &Text) {
  Text.push_back(asCode(abridge(D.In->text(D->Head))));
  if (const std::string Comment = commentOf(D);
      !Comment.empty() && D->Form != Kind::Parameter && D->Form != Kind::Index)
    Text.push_back(Comment);
}

static void explainVariants(StringRef Kernel, const Facts &Known,
                            Paragraphs &Text) {
  const auto Found = Known.Variants.find(Kernel);
  if (Found == Known.Variants.end())
    return;
  Samples Lines;
  for (const auto &[Variant, Tiles] : Found->second)
    // A test that fails leaves no tiles to count.
    Lines.add("- `" + Variant + "`" +
              (Tiles ? " on " + count(Tiles, "tile") : ""));
  Text.push_back(count(Found->second.size(), "variant") + ":");
  Text.push_back(list(Lines, "\n"));
}

static bool explainGeovar(StringRef Name, const Facts &Known,
                          Paragraphs &Text) {
  constexpr size_t MaxShown = 8;
  const auto Found = Known.Geovars.find(Name);
  if (Found == Known.Geovars.end())
    return false;
  Samples Lines = Found->second.Values;
  for (auto [Line, Tiles] : llvm::zip(Lines.Texts, Found->second.Tiles)) {
    auto Sorted = llvm::to_vector(Tiles);
    llvm::sort(Sorted);
    Samples Shown{.HasMore = Sorted.size() > MaxShown};
    for (const auto &[X, Y] : ArrayRef(Sorted).take_front(MaxShown))
      Shown.add(sema::Point{X, Y}.str());
    Line = formatv("- `{0}` on {1}: {2}", Line, count(Tiles.size(), "tile"),
                   list(Shown, ", "));
  }
  Text.push_back(list(Lines, "\n"));
  return true;
}

//===--- Values -----------------------------------------------------------===//

/// The shortest expression around \p Word that has had a value, or that has
/// been expanded. A name or a number in a string is shown before the string.
static std::optional<SourceRange> findEvaluated(SourceRange Word,
                                                const Facts &Known) {
  std::optional<SourceRange> Best;
  for (const auto &[Begin, End] : llvm::make_first_range(Known.Places))
    if (Begin <= Word.Begin && Word.End <= End &&
        (!Best || End - Begin < Best->End - Best->Begin))
      Best = {MainFile, Begin, End};
  return Best;
}

static void explainValues(const Cursor &At, SourceRange Expression,
                          const Facts &Known, Paragraphs &Text) {
  const auto Found = Known.Places.find({Expression.Begin, Expression.End});
  if (Found == Known.Places.end())
    return;
  const Facts::Place &Seen = Found->second;
  const std::string Source = abridge(At.Doc.text(Expression));
  if (const std::string Values = list(Seen.Values, ", ");
      !Values.empty() && Values != Source)
    Text.push_back(formatv("`{0}` is `{1}`", Source, Values));
  if (!Seen.Expansion.Texts.empty()) {
    Text.push_back(formatv("On `{0}`:", At.With.Target->Name));
    Text.push_back(asCode(list(Seen.Expansion, "\n")));
  }
}

static Paragraphs explainToken(const Cursor &At, const Token &Word,
                               const Facts &Known) {
  const ArrayRef<Token> Before = At.Doc.clauseBefore(Word.Range.Begin);
  if (const std::optional<OptionHelp> Option = optionNamed(Word.Text, Before))
    return {asCode(Option->Name), Option->Help};

  Paragraphs Text;
  const Names Declared(At.Doc, At.With);
  if (const Document *File = Declared.importedBy(Word))
    return {"`" + File->Uri.file().str() + "`"};
  const std::vector<Definition> Meant = Declared.resolve(Word);
  const Definition *Only = Meant.size() == 1 ? &Meant.front() : nullptr;
  if (Only)
    explainDeclaration(*Only, Text);
  if (Only && (*Only)->Form == Kind::Kernel)
    explainVariants(Word.Text, Known, Text);
  if (!Before.empty() &&
      (Before.back().is("@") || Before.back().is("geovar")) &&
      explainGeovar(Word.Text, Known, Text))
    return Text;

  // In a statement that has not run, a name shows what it was declared as.
  if (const auto Expression = findEvaluated(Word.Range, Known))
    explainValues(At, *Expression, Known, Text);
  else if (Only && Only->In == &At.Doc)
    explainValues(At, (*Only)->Range, Known, Text);
  return Text;
}

std::optional<lsp::Hover> server::findHover(const Cursor &At,
                                            const Facts &Known) {
  const Token *Word = At.Doc.tokenAt(At.Offset);
  if (!Word)
    return std::nullopt;
  SourceRange Subject = Word->Range;
  const Paragraphs Text = Word->Form == Token::Kind::TransferLine
                              ? explainLine(At, Known, Subject)
                              : explainToken(At, *Word, Known);
  if (Text.empty())
    return std::nullopt;
  lsp::Hover Result(At.Doc.rangeOf(Subject));
  Result.contents.value = asUtf8(llvm::join(Text, "\n\n"));
  return Result;
}

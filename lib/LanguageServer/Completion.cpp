//===- Completion.cpp - What may be typed at the cursor -------------------===//

#include "Basic/Printable.h"
#include "LanguageServer/Names.h"
#include "LanguageServer/Queries.h"
#include "LanguageServer/WithClause.h"
#include "Parse/Transfer/Parser.h"
#include "Sema/Values/Builtins.h"
#include "Sema/Values/MachineQueries.h"
#include "llvm/ADT/StringSet.h"

using namespace tb;
using namespace tb::server;
using Kind = Declaration::Kind;
using ItemKind = lsp::CompletionItemKind;

namespace {

/// Collects what can replace the text from Begin to the cursor. The editor
/// filters by what has been typed.
class Completer {
public:
  explicit Completer(const Cursor &At) : At(At), Begin(At.Offset) {}
  lsp::CompletionList run() &&;

private:
  lsp::CompletionItem *add(StringRef Label, ItemKind Form,
                           StringRef Detail = "");
  void add(ArrayRef<Definition> Found, StringRef Suffix = "");
  template <typename Info> void addDevices(const Info &Row);
  void completeDevice(bool IsExecutor);
  void completeString(uint32_t Quote);
  void completeCode();
  void addPredefined();
  void replaceTrailing(function_ref<bool(char)> Belongs);

  const Cursor &At;
  uint32_t Begin;
  lsp::CompletionList Result;
  llvm::StringSet<> Labels;
};

} // namespace

/// Null if an earlier item hides it.
lsp::CompletionItem *Completer::add(StringRef Label, ItemKind Form,
                                    StringRef Detail) {
  if (!Labels.insert(Label).second)
    return nullptr;
  lsp::CompletionItem &Item = Result.items.emplace_back(
      Label, Form, formatv("{0,0+6}", Result.items.size()).str());
  Item.detail = Detail;
  return &Item;
}

void Completer::add(ArrayRef<Definition> Found, StringRef Suffix) {
  for (const Definition &D : Found) {
    const bool IsCalled = D->Form == Kind::Function || D->Form == Kind::Kernel;
    add((D->Name + Suffix).str(),
        IsCalled ? ItemKind::Function : ItemKind::Variable,
        abridge(D.In->text(D->Head)));
  }
}

void Completer::replaceTrailing(function_ref<bool(char)> Belongs) {
  while (Begin > 0 && Belongs(At.Doc.text()[Begin - 1]))
    --Begin;
}

//===--- Devices ----------------------------------------------------------===//

template <typename Info> void Completer::addDevices(const Info &Row) {
  const Machine &Target = *At.With.Target;
  const unsigned Count = Target.count(Row.IndexedBy);
  for (unsigned Index = 0; Index < Count; ++Index) {
    const StringRef Name =
        Row.IndexedBy == DeviceClass::Gpu   ? StringRef(Target.Gpus[Index].Name)
        : Row.IndexedBy == DeviceClass::Nic ? StringRef(Target.Nics[Index].Name)
                                            : StringRef();
    add((Row.Letter + Twine(Index)).str(), ItemKind::Value,
        asUtf8((Row.Description + (Name.empty() ? "" : ", ") + Name).str()));
  }
  if (Count > 1)
    add((Row.Letter + "*").str(), ItemKind::Value,
        ("each " + Row.Description).str());
}

void Completer::completeDevice(bool IsExecutor) {
  if (!At.With.Target)
    return;
  const Machine &Target = *At.With.Target;
  // Only the last of `C0G1` is being typed, and a bare number is no device.
  replaceTrailing(llvm::isDigit);
  if (Begin > 0 && llvm::isAlpha(At.Doc.text()[Begin - 1]))
    --Begin;
  else if (Begin != At.Offset)
    return;

  const bool IsNvidia =
      !Target.Gpus.empty() && Target.Gpus.front().Vendor == GpuVendor::Nvidia;
  for (char Letter = 'A'; Letter <= 'Z'; ++Letter) {
    if (const auto Runs = findExecutorKind(Letter);
        Runs && IsExecutor &&
        (Runs != ExecutorKind::NearestNic || !Target.Nics.empty()))
      addDevices(info(*Runs));
    if (const auto Holds = findMemoryKind(Letter);
        Holds && !IsExecutor && (!IsNvidia || info(*Holds).ExistsOnNvidia))
      addDevices(info(*Holds));
  }
  if (Target.Ranks == 1)
    return;
  for (unsigned Rank = 0; Rank < std::min(Target.Ranks, MaxDevices); ++Rank)
    add("R" + std::to_string(Rank), ItemKind::Value, "rank");
  add("R*", ItemKind::Value, "each rank");
}

/// Whether the end of \p Triplets is in the middle field of one.
static bool endsInExecutor(StringRef Triplets) {
  size_t Finished = 0;
  int Depth = 0;
  char First = 0;
  for (const char C : Triplets) {
    Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
    if (Depth != 0 || !StringRef(" \t->()\"").contains(C)) {
      First = First ? First : C;
      continue;
    }
    // A count, a size such as 64M and a pingpong's +100 are no fields.
    Finished += llvm::isAlpha(First) || First == '{';
    First = 0;
  }
  return Finished % 3 == 1;
}

//===--- Strings and code -------------------------------------------------===//

/// The choices of the option whose value follows \p Clause.
static SmallVector<StringRef> choicesAfter(ArrayRef<Token> Clause) {
  if (Clause.size() < 2 || !Clause.back().is("="))
    return {};
  const std::optional<OptionHelp> Option =
      optionNamed(Clause.end()[-2].Text, Clause.drop_back(2));
  return Option ? Option->Choices : SmallVector<StringRef>();
}

static bool isWordCharacter(char C) { return llvm::isAlnum(C) || C == '_'; }

void Completer::completeString(uint32_t Quote) {
  const ArrayRef<Token> Clause = At.Doc.clauseBefore(Quote);
  if (Clause.empty())
    return;
  const Token *Callee = findCallee(Clause);
  if (Clause.back().is("transfer")) {
    completeDevice(endsInExecutor(At.Doc.text().slice(Quote, At.Offset)));
  } else if (Clause.back().is("on") || (Callee && Callee->is("grid"))) {
    completeDevice(/*IsExecutor=*/true);
  } else if (Clause.back().is("in") && Clause.front().is("array")) {
    completeDevice(/*IsExecutor=*/false);
  } else {
    Begin = Quote + 1;
    for (const StringRef Choice : choicesAfter(Clause))
      add(Choice, ItemKind::EnumMember);
  }
}

void Completer::addPredefined() {
  SourceManager None;
  DiagnosticEngine Diags(None);
  const Machine Any;
  const sema::Context Ctx(Any, At.With.Front, Diags);
  const sema::Scope::Ptr Predefined = sema::makePredefinedScope(Ctx);
  for (const auto &[Name, Bound] : Predefined->bindings()) {
    const auto *Function = Bound.Content.getIf<sema::Builtin>();
    if (!Function) {
      add(Name, ItemKind::Constant, describe(Bound.Content));
      continue;
    }
    const auto Parameters = llvm::split(Function->Info->Parameters, ' ');
    add(Name, ItemKind::Function,
        (Name + "(" + llvm::join(Parameters, ", ") + ")").str());
  }
  for (const std::string &Word : reservedWords())
    add(Word, ItemKind::Keyword);
}

void Completer::completeCode() {
  replaceTrailing(isWordCharacter);
  if (llvm::isDigit(At.Doc.text()[Begin]) && Begin != At.Offset)
    return;
  const ArrayRef<Token> Clause = At.Doc.clauseBefore(Begin);
  if (const std::vector<OptionHelp> Known = optionsAfter(Clause);
      !Known.empty()) {
    for (const OptionHelp &Option : Known)
      if (lsp::CompletionItem *Item = add(Option.Name, ItemKind::Property))
        Item->documentation = {lsp::MarkupKind::Markdown, Option.Help};
    return;
  }

  const Names Declared(At.Doc, At.With);
  // The text, since a string that is not closed yet is a single token.
  const StringRef Before = At.Doc.text().take_front(Begin);
  if (Before.ends_with("machine.")) {
    for (const StringRef Member : sema::machineMembers())
      add(Member, ItemKind::Field);
  } else if (Before.ends_with(".") && !Before.ends_with("..")) {
    add(Declared.all(std::mem_fn(&Declaration::isMember)));
  } else if (Before.ends_with("@")) {
    add(Declared.all(
        [](const Declaration &D) { return D.Form == Kind::Geovar; }));
    for (const StringRef Name : {"x", "y", "w", "h", "i"})
      add(Name, ItemKind::Variable);
  } else {
    for (const StringRef Choice : choicesAfter(Clause))
      add(("\"" + Choice + "\"").str(), ItemKind::EnumMember);
    add(Declared.parametersAt(Clause), " = ");
    add(Declared.visibleAt(Begin));
    if (!Clause.empty() && reachesIntoKernels(Clause.front()))
      add(Declared.all(std::mem_fn(&Declaration::isMember)));
    addPredefined();
  }
}

lsp::CompletionList Completer::run() && {
  const SourceRange Whole =
      At.Doc.Sources.lineAround({MainFile, At.Offset, At.Offset});
  const StringRef Line = At.Doc.text().slice(Whole.Begin, At.Offset);
  // Where the strings and inserts that are open at the cursor begin.
  SmallVector<uint32_t> Open;
  auto IsInString = [&] { return Open.size() % 2 == 1; };
  for (uint32_t Column = 0; Column < Line.size(); ++Column) {
    const char C = Line[Column];
    if (C == '#' && !IsInString())
      return {};
    if (C == '\\')
      ++Column;
    else if (C == (IsInString() ? '{' : '"'))
      Open.push_back(Whole.Begin + Column);
    else if (C == (IsInString() ? '"' : '}') && !Open.empty())
      Open.pop_back();
  }

  const Token *Word = At.Doc.tokenAt(At.Offset);
  if (Word && Word->Form == Token::Kind::TransferLine)
    completeDevice(endsInExecutor(Line));
  else if (IsInString())
    completeString(Open.back());
  else if (!At.Doc.isConfig())
    completeCode();

  const lsp::Range Replaced = At.Doc.rangeOf({MainFile, Begin, At.Offset});
  for (lsp::CompletionItem &Item : Result.items)
    Item.textEdit = {Replaced, Item.label};
  return std::move(Result);
}

lsp::CompletionList server::findCompletions(const Cursor &At) {
  return Completer(At).run();
}

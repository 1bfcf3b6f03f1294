//===- Parameters.cpp - The values that -D gives --------------------------===//

#include "Sema/Interpreter/Parameters.h"

#include "Basic/Diagnostics/Script.h"
#include "Parse/Parse.h"
#include "Sema/Observer.h"
#include "Sema/Values/Sequences.h"

using namespace tb;
using namespace tb::sema;

Definitions::Definitions(Context &Ctx) : Ctx(Ctx) {
  for (const std::string &Text : Ctx.Settings.Definitions)
    add("<command line>", "-D ", Text);
}

void Definitions::add(StringRef From, StringRef Lead, const Twine &Text) {
  SourceManager &Sources = Ctx.Diags.sources();
  const FileId File = Sources.add(From, (Lead + Text).str());
  const StringRef Line = Sources.text(File).rtrim('\n');
  const size_t Sign = Line.find('=');
  assert(Sign != std::string::npos && "a definition is NAME=VALUE");
  const SourceRange Name{File, uint32_t(Lead.size()), uint32_t(Sign)};
  Given[Sources.text(Name)] = {{Sources.text(Name), Name},
                               {File, Name.End + 1, uint32_t(Line.size())}};
}

/// The parts of \p Whole between the commas that stand in no bracket or string.
static SmallVector<SourceRange> splitAtCommas(SourceRange Whole,
                                              StringRef Text) {
  SmallVector<SourceRange> Parts = {Whole};
  int Open = 0;
  bool IsInString = false;
  for (uint32_t At = 0; At < Text.size(); At += 1 + (Text[At] == '\\')) {
    IsInString ^= Text[At] == '"';
    if (IsInString)
      continue;
    Open += int(StringRef("([").contains(Text[At])) -
            int(StringRef(")]").contains(Text[At]));
    if (Text[At] == ',' && Open == 0) {
      Parts.back().End = Whole.Begin + At;
      Parts.push_back({Whole.File, Whole.Begin + At + 1, Whole.End});
    }
  }
  return Parts;
}

Value Definitions::read(SourceRange Where, bool IsString, Evaluator Evaluate) {
  const StringRef Text = Ctx.Diags.sources().text(Where);
  if (IsString && !Text.starts_with("\"")) {
    MappedText Unquoted(Where);
    Unquoted.appendVerbatim(Text, Where);
    return {std::move(Unquoted), Where};
  }
  const ast::ExprPtr Tree = parseExpression(Where, Ctx.Diags, Ctx.Limits);
  return Tree ? Evaluate(*Tree) : Invalid{};
}

Value Definitions::readList(SourceRange Where, const Value &Default,
                            Evaluator Evaluate) {
  const StringRef Text = Ctx.Diags.sources().text(Where);
  if (Text.empty())
    return makeList(Ctx, {}, Where);
  const bool HasStrings = Default.itemCount() > 0 &&
                          Default.item(0).is<MappedText>() &&
                          !Text.starts_with("[");
  std::vector<Value> Items;
  const SmallVector<SourceRange> Parts = splitAtCommas(Where, Text);
  for (const SourceRange Part : Parts) {
    Value Item = read(Part, HasStrings, Evaluate);
    if (Item.isSequence() && Parts.size() == 1)
      return Item;
    if (!Item.is<Range>())
      Items.push_back(std::move(Item));
    else if (!appendItems(Ctx, Items, Item))
      return Invalid{};
  }
  return makeList(Ctx, std::move(Items), Where);
}

Value Definitions::resolve(ast::Name Name, Value Default, Evaluator Evaluate) {
  Params.push_back(Name.Text);
  if (SemaObserver *Observer = Ctx.Settings.Observer;
      Observer && !Given.contains(Name.Text))
    if (const auto Text = Observer->supply(Name.Text, Default))
      add("<variable>", "", Name.Text + "=" + *Text);
  const auto *Found = Given.find(Name.Text);
  if (Found == Given.end() || !Default.isValid())
    return Default;

  const SourceRange Where = Found->second.Text;
  if (Default.isSequence())
    return readList(Where, Default, Evaluate);
  Value Result = read(Where, Default.is<MappedText>(), Evaluate);
  if (Default.is<double>() && Result.is<int64_t>())
    return Result.asFloat();
  if (!Result.isValid() || Result.hasKindOf(Default))
    return Result;
  Ctx.Diags
      .report(Where, diag::err_param_type, Name.Text, describe(Result),
              describe(Default))
      .note(Name.Range, diag::note_declared_here, Name.Text);
  return Invalid{};
}

void Definitions::reportUnused() const {
  for (const auto &[Name, Unused] : Given)
    if (!llvm::is_contained(Params, Name))
      Ctx.reportUnknown(Unused.Name, diag::err_unknown_param, Params);
}

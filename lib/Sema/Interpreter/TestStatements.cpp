//===- TestStatements.cpp - A test and what it holds ----------------------===//

#include "Basic/Diagnostics/Layout.h"
#include "Basic/Diagnostics/Script.h"
#include "Basic/Diagnostics/Statement.h"
#include "Sema/Interpreter/LayoutRun.h"
#include "Sema/Tests/Devices.h"
#include "Sema/Tests/LinkData.h"
#include "Sema/Tests/Settings.h"
#include "Sema/Values/Data.h"
#include "Sema/Values/Operators.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace tb;
using namespace tb::sema;

TestBuilder *Interpreter::requireTestOrKernel(SourceRange Where) {
  if (Attaching)
    Ctx.fail(Where, diag::err_foreign_statement, /*Kernel=*/false);
  else if (!Current)
    Ctx.fail(Where, diag::err_outside_test);
  else if (IsInFormula)
    Ctx.fail(Where, diag::err_statement_in_formula);
  else if (Control.Launch)
    rejectLaunch(Control, LaunchUse::Statements);
  else
    return Current;
  return nullptr;
}

TestBuilder *Interpreter::requireTest(SourceRange Where) {
  if (!isInKernel())
    return requireTestOrKernel(Where);
  Ctx.fail(Where, diag::err_foreign_statement, /*Kernel=*/true);
  return nullptr;
}

bool Interpreter::evaluateSettings(ArrayRef<ast::Named> List, OptionScope On,
                                   Options &Settings) {
  bool IsSound = true;
  for (const auto &[Name, Operand] : List)
    IsSound &=
        setOption(Ctx, Settings, On, Name, evaluateOption(Name, *Operand));
  return IsSound;
}

/// Tests of one name and different sizes are a series, which reports chart.
/// Others could be told apart neither by --test nor by a baseline.
void Interpreter::warnIfNameIsTaken(const Test &Finished, SourceRange Title) {
  uint64_t Bytes = 0;
  for (const Statement &S : Finished.Statements)
    Bytes += S.bytes();
  if (++TestNames[{Finished.Name, Bytes}] == 2)
    Ctx.Diags.report(Title, diag::warn_duplicate_test, Finished.Name);
}

bool Interpreter::execute(const ast::Test &S, SourceRange Where) {
  if (IsImporting)
    return true;
  if (Attaching) {
    Ctx.fail(S.Title->Range, diag::err_foreign_statement, /*Kernel=*/false);
    return false;
  }
  if (Current) {
    Ctx.Diags.report(S.Title->Range, diag::err_nested_test)
        .note(Current->title(), diag::note_enclosing_test);
    return false;
  }
  const Value Title = evaluate(*S.Title);
  const auto *Name =
      Ctx.require<MappedText>(Title, "a string to name the test");
  Options Settings;
  const bool IsSound =
      evaluateSettings(S.Settings, OptionScope::Test, Settings);

  TestBuilder Builder(Ctx, Name ? Name->text().str() : "", S.Title->Range,
                      std::move(Settings));
  if (!Name || !IsSound)
    Builder.noteFailure();
  const llvm::SaveAndRestore Inside(Current, &Builder);
  executeInNewScope(S.Body);
  Running.reset();
  RunAt.reset();
  std::optional<Test> Finished = std::move(Builder).finish();
  assert((Finished || Ctx.Diags.hasErrors()) && "a test must not vanish");
  if (!Finished || !Ctx.growProgram(1, Where))
    return false;
  warnIfNameIsTaken(*Finished, S.Title->Range);
  addTest(std::move(*Finished));
  return true;
}

bool Interpreter::execute(const ast::Transfer &S, SourceRange Where) {
  TestBuilder *Builder = requireTest(Where);
  if (!Builder)
    return false;
  const Value Triplet = evaluate(*S.Triplet);
  Options Settings;
  const bool IsSound =
      evaluateSettings(S.Settings, OptionScope::Transfer, Settings);
  return Builder->addTransfer(Triplet, Settings) && IsSound;
}

bool Interpreter::execute(const ast::Array &S, SourceRange Where) {
  TestBuilder *Builder = requireTestOrKernel(Where);
  if (!Builder)
    return declare(S.Declared, Invalid{});
  const Value Type = evaluate(*S.Type);
  const std::vector<Value> Extents = evaluateAll(S.Extents);
  if (isInKernel())
    return declare(S.Declared, Running->addArray(S, Type, Extents));
  const Value Memory =
      S.Where ? evaluate(*S.Where)
              : Ctx.fail(S.Declared.Range, diag::err_array_without_memory,
                         S.Declared.Text);
  return declare(S.Declared, Builder->addArray(S.Declared, Type, Extents,
                                               findMemory(Ctx, Memory),
                                               evaluateIfGiven(S.Initial)));
}

/// Calls \p Element for each combination of \p Indices, the last fastest.
bool Interpreter::tabulate(ArrayRef<ast::Name> Indices, ArrayRef<int64_t> Shape,
                           function_ref<bool()> Element) {
  if (Indices.empty())
    return Element();
  return forEach(Indices.front(),
                 Value(Range{0, Shape.front()}, Indices.front().Range), [&] {
                   return tabulate(Indices.drop_front(), Shape.drop_front(),
                                   Element);
                 });
}

std::optional<std::vector<uint8_t>>
Interpreter::evaluateLink(const ast::Link &S, const Buffer &Target,
                          ArrayRef<int64_t> Lead) {
  const SourceRange Where = S.Value->Range;
  if (!Ctx.addListedBytes(Target.bytes(), Where))
    return std::nullopt;
  if (S.Indices.empty()) {
    const Value From = evaluate(*S.Value);
    const auto *Source =
        Ctx.require<LinkSource>(From, "file(...) or program(...)");
    return Source ? readLinkSource(Ctx, *Source, Where, Target) : std::nullopt;
  }
  if (S.Indices.size() != Lead.size() + Target.Shape.size()) {
    Ctx.fail(S.Target.Range, diag::err_link_rank, S.Target.Text,
             Lead.size() + Target.Shape.size(), S.Indices.size(),
             S.Indices.size() == 1);
    return std::nullopt;
  }
  for (const auto &[Number, Index] : llvm::zip_first(Lead, S.Indices))
    if (!declare(Index, Number))
      return std::nullopt;
  std::vector<uint8_t> Bytes;
  // Only what an element takes beyond its allowance counts against the limit,
  // since the elements have limits of their own.
  constexpr int64_t StepsPerElement = 64;
  const int64_t StepsBefore = Ctx.Steps;
  auto Append = [&] {
    Ctx.Steps = std::max(StepsBefore, Ctx.Steps - StepsPerElement);
    return appendElement(Ctx, Bytes, evaluate(*S.Value), Target.Type);
  };
  if (!Ctx.checkLimit(Target.length(), Ctx.Limits.Rounds, S.Target.Range,
                      diag::err_round_limit) ||
      !tabulate(ArrayRef(S.Indices).drop_front(Lead.size()), Target.Shape,
                Append))
    return std::nullopt;
  return Bytes;
}

bool Interpreter::execute(const ast::Link &S, SourceRange Where) {
  if (Attaching)
    return attachLink(S, Where);
  TestBuilder *Builder = requireTestOrKernel(Where);
  if (!Builder)
    return false;
  Value Target = evaluate(S.Target, S.Target.Range);
  Target.Written = S.Target.Range;
  const Buffer *Unfilled = Builder->findUnfilled(Target);
  if (!Unfilled)
    return skipUnknownCode();
  const llvm::SaveAndRestore Pure(IsInFormula, true);
  std::optional<std::vector<uint8_t>> Bytes = evaluateLink(S, *Unfilled);
  const bool IsSound = Bytes.has_value();
  // Filled even after an error, or each read of the array would be another.
  Builder->fill(Target, std::move(Bytes).value_or(std::vector<uint8_t>()));
  return IsSound;
}

bool Interpreter::declareIndices(ArrayRef<ast::Named> List,
                                 llvm::SmallVectorImpl<ForallIndex> &Indices) {
  bool IsSound = true;
  for (const auto &[Name, Values] : List) {
    Indices.push_back({Name});
    if (const std::optional<Value> Given = evaluateIfGiven(Values)) {
      const auto *R = Ctx.require<Range>(*Given, "a range");
      Indices.back().Values = R ? *R : Range{};
      IsSound &= R != nullptr;
    }
    IsSound &= declare(Name, makeIndex(OpenIndices++));
  }
  return IsSound;
}

bool Interpreter::execute(const ast::Assignment &S, SourceRange Where) {
  TestBuilder *Builder = requireTestOrKernel(Where);
  if (!Builder)
    return false;
  if (S.On && isInKernel()) {
    Ctx.fail(S.On->Range, diag::err_on_in_kernel);
    return false;
  }
  AssignmentParts Parts{Where};
  {
    const llvm::SaveAndRestore Inside(Names, Names->makeInner());
    const llvm::SaveAndRestore Pure(IsInFormula, !S.Indices.empty());
    const llvm::SaveAndRestore Open(OpenIndices);
    if (!declareIndices(S.Indices, Parts.Indices))
      return skipUnknownCode();
    Parts.Destinations = evaluateAll(S.Destinations);
    Parts.Result = evaluate(*S.Value);
  }
  Parts.On = evaluateIfGiven(S.On);
  const bool IsSound =
      evaluateSettings(S.Settings, OptionScope::Statement, Parts.Settings);
  if (isInKernel())
    return IsSound && Running->addStatement(std::move(Parts));
  return Builder->addAssignment(std::move(Parts)) && IsSound;
}

bool Interpreter::execute(const ast::Print &S, SourceRange Where) {
  TestBuilder *Builder = requireTest(Where);
  if (!Builder)
    return false;
  bool IsSound = true;
  for (const ast::ExprPtr &Shown : S.Values)
    IsSound &= Builder->addPrint(evaluate(*Shown));
  return IsSound;
}

bool Interpreter::execute(const ast::Expect &S, SourceRange Where) {
  TestBuilder *Builder = requireTest(Where);
  if (!Builder)
    return false;
  const auto *Claim = std::get_if<ast::Chain>(&S.Claim->Node);
  const std::optional<Comparison> Relation =
      Claim ? comparisonOf(Claim->Steps.back().Op) : std::nullopt;
  if (!Relation) {
    Ctx.fail(S.Claim->Range, diag::err_expect_needs_comparison);
    return false;
  }
  Value Left = evaluateChain(*Claim->First, ArrayRef(Claim->Steps).drop_back());
  return Builder->addExpectation(S.Claim->Range, std::move(Left), *Relation,
                                 evaluate(*Claim->Steps.back().Operand));
}

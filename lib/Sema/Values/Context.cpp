//===- Context.cpp - What every part of evaluation needs ------------------===//

#include "Sema/Values/Context.h"

#include "Basic/Diagnostics/Layout.h"
#include "Basic/Diagnostics/Script.h"
#include "Basic/Text.h"
#include "Sema/Observer.h"

using namespace tb;
using namespace tb::sema;

Context::Context(const Machine &Target, const SemaOptions &Settings,
                 DiagnosticEngine &Diags)
    : Target(Target), Settings(Settings), Limits(Settings.Limits), Diags(Diags),
      Notes(Diags, [this](Diagnostic &D) { explainTrail(D); }) {}

static void explain(Diagnostic &D, const TrailStep &Step) {
  if (Step.Form == TrailStep::Kind::Call)
    D.note(Step.Written, diag::note_in_call, Step.Name);
  else if (Step.Form == TrailStep::Kind::Round)
    D.note(Step.Written, diag::note_in_round, Step.Name, spell(Step.Current));
  else
    D.note(Step.Written, diag::note_in_import);
}

void Context::explainTrail(Diagnostic &D) const {
  // The ends of a deep recursion say where it started and what it repeats.
  constexpr size_t Innermost = 4, Outermost = 3;
  ArrayRef<TrailStep> Rest = Trail;
  if (Rest.size() > Innermost + Outermost + 1) {
    for (const TrailStep &Step : llvm::reverse(Rest.take_back(Innermost)))
      explain(D, Step);
    Rest = Rest.drop_back(Innermost);
    D.note(Rest.back().Written, diag::note_steps_left_out,
           Rest.size() - Outermost);
    Rest = Rest.take_front(Outermost);
  }
  for (const TrailStep &Step : llvm::reverse(Rest))
    explain(D, Step);
}

Invalid Context::reject(const Value &V, StringRef Wanted) {
  return V.isValid()
             ? fail(V.Written, diag::err_wrong_type, Wanted, describe(V))
             : Invalid{};
}

std::optional<int64_t> Context::requireInteger(const Value &V, StringRef What,
                                               int64_t Min, int64_t Max) {
  const auto *Integer = require<int64_t>(V, "an integer");
  if (!Integer)
    return std::nullopt;
  if (*Integer >= Min && *Integer <= Max)
    return *Integer;
  fail(V.Written, diag::err_out_of_domain, What,
       Max == INT64_MAX ? formatv("at least {0}", Min).str()
                        : formatv("from {0} to {1}", Min, Max).str(),
       *Integer);
  return std::nullopt;
}

Diagnostic &Context::reportUnknown(ast::Name Name, const DiagnosticKind &Kind,
                                   ArrayRef<StringRef> Known,
                                   StringRef Detail) {
  const std::optional<StringRef> Nearest = nearestName(Name.Text, Known);
  Diagnostic &D = Diags.report(Name.Range, Kind, Name.Text, Nearest.has_value(),
                               Nearest.value_or(""), Detail);
  return Nearest ? D.fixIt(Name.Range, *Nearest) : D;
}

bool Context::spendSteps(int64_t Count, SourceRange Where) {
  IsHalted |= Diags.hasStopped();
  const bool IsCancelled =
      Settings.Observer && Settings.Observer->isCancelled();
  return checkLimit(Steps += Count, IsCancelled ? INT64_MIN : Limits.Steps,
                    Where, diag::err_step_limit);
}

bool Context::growProgram(int64_t Items, SourceRange Where) {
  return checkLimit(ProgramSize += Items, Limits.Operations, Where,
                    diag::err_program_size_limit);
}

bool Context::growLayout(int64_t Statements, SourceRange Where) {
  constexpr int64_t StepsPerStatement = 64;
  Steps -= Statements * StepsPerStatement;
  return checkLimit(LayoutSize += Statements, Limits.TileOperations, Where,
                    diag::err_layout_size_limit);
}

bool Context::addListedBytes(int64_t Bytes, SourceRange Where) {
  return checkLimit(ListedBytes += Bytes, Limits.ListedBytes, Where,
                    diag::err_listed_bytes_limit);
}

bool Context::hasRoomFor(int64_t Statements, bool AreOnTiles,
                         SourceRange Where) {
  return AreOnTiles ? checkLimit(LayoutSize + Statements, Limits.TileOperations,
                                 Where, diag::err_layout_size_limit)
                    : checkLimit(ProgramSize + Statements, Limits.Operations,
                                 Where, diag::err_program_size_limit);
}

//===- Findings.cpp - Diagnostics as an editor shows them -----------------===//

#include "LanguageServer/Findings.h"

#include "Basic/Embedding.h"
#include "Basic/Printable.h"
#include "llvm/Support/Path.h"

using namespace tb;
using namespace tb::server;
namespace json = llvm::json;

/// An editor slows down on more, at every keystroke.
static constexpr size_t MaxFindings = 1000;

json::Value server::toJSON(const Finding &F) {
  json::Value Result = lsp::toJSON(F.Shown);
  if (!F.Code.empty())
    (*Result.getAsObject())["code"] = F.Code;
  return Result;
}

static std::string messageOf(const Diagnostic &D) {
  return adviseSettings(D.Message, Embedder::Editor);
}

static std::string describeFix(StringRef Old, StringRef New) {
  if (Old.empty())
    return formatv("Insert '{0}'", New);
  if (New.empty())
    return formatv("Remove '{0}'", abridge(Old));
  return formatv("Change '{0}' to '{1}'", abridge(Old), New);
}

void FindingList::addFix(Finding &To, ArrayRef<FixIt> FixIts) const {
  if (FixIts.empty() || llvm::any_of(FixIts, [](const FixIt &Change) {
        return Change.Range.File != MainFile;
      }))
    return;
  Finding::Fix &Added = To.Fixes.emplace_back();
  for (const auto &[Range, Replacement] : FixIts) {
    Added.Title += (Added.Title.empty() ? "" : "; ") +
                   describeFix(Doc.text(Range), Replacement);
    Added.Edits.push_back({Doc.rangeOf(Range), Replacement});
  }
}

void FindingList::relate(Finding &To, const Diagnostic &D,
                         const SourceManager &Sources) const {
  // A note that is in no file stands with its diagnostic.
  lsp::Location Where(Doc.Uri, To.Shown.range);
  if (D.Range.File == MainFile)
    Where.range = Doc.rangeOf(D.Range);
  else if (const auto Uri = D.Range.isValid()
                                ? uriOf(Sources.name(D.Range.File))
                                : std::nullopt)
    Where = {*Uri, rangeOf(Sources, D.Range)};
  if (!To.Shown.relatedInformation)
    To.Shown.relatedInformation.emplace();
  To.Shown.relatedInformation->emplace_back(Where, asUtf8(messageOf(D)));
}

/// "in sweep.tb:12: ", or the text of a definition.
static std::string describePlace(SourceRange Range,
                                 const SourceManager &Sources) {
  const StringRef Name = Sources.name(Range.File);
  if (!uriOf(Name))
    return formatv("in the setting {0}: ", Sources.text(Range.File).trim());
  return formatv("in {0}:{1}: ", llvm::sys::path::filename(Name),
                 Sources.lineNumber(Range));
}

void FindingList::add(const Diagnostic &D, const SourceManager &Sources) {
  if (!Seen.emplace(D.Kind, D.Range).second)
    return;
  if (Findings.size() == MaxFindings) {
    ++LeftOut;
    return;
  }
  // A mistake elsewhere is shown at the call or import that leads to it.
  SourceRange Anchor = D.Range;
  for (const Diagnostic &Note : D.Notes)
    Anchor = Anchor.File == MainFile ? Anchor : Note.Range;
  const bool IsElsewhere = D.Range.isValid() && D.Range.File != MainFile;

  Finding &F = Findings.emplace_back(Finding{.Code = D.Kind->Name});
  F.Shown.range = Anchor.File == MainFile ? Doc.rangeOf(Anchor) : lsp::Range();
  F.Shown.severity = D.Level == Severity::Error
                         ? lsp::DiagnosticSeverity::Error
                         : lsp::DiagnosticSeverity::Warning;
  F.Shown.source = "tbc";
  F.Shown.message = asUtf8(
      (IsElsewhere ? describePlace(D.Range, Sources) : "") + messageOf(D));
  addFix(F, D.FixIts);
  if (IsElsewhere && uriOf(Sources.name(D.Range.File)))
    relate(F, D, Sources);
  for (const Diagnostic &Note : D.Notes) {
    relate(F, Note, Sources);
    addFix(F, Note.FixIts);
  }
}

std::vector<Finding> FindingList::finish() && {
  if (LeftOut > 0)
    Findings.push_back(
        {{.severity = lsp::DiagnosticSeverity::Information,
          .source = "tbc",
          .message = formatv("{0} more are not shown; 'tbc --check' has them",
                             LeftOut)}});
  return std::move(Findings);
}

json::Array server::findActions(const Document &Doc, ArrayRef<Finding> Findings,
                                lsp::Range Selected) {
  json::Array Actions;
  for (const Finding &F : Findings) {
    if (Selected.end < F.Shown.range.start ||
        F.Shown.range.end < Selected.start)
      continue;
    for (const auto &[Title, Edits] : F.Fixes)
      Actions.push_back(json::Object{
          {"title", Title},
          {"kind", lsp::CodeAction::kQuickFix},
          {"diagnostics", json::Array{F}},
          {"isPreferred", F.Fixes.size() == 1},
          {"edit", lsp::WorkspaceEdit{{{Doc.Uri.uri().str(), Edits}}}}});
  }
  return Actions;
}

//===- DiagnosticSarif.cpp - Diagnostics as SARIF 2.1.0 -------------------===//
//
// A diagnostic is a result, and its notes are related locations. A failure that
// is no diagnostic is a notification of the invocation.
//
//===----------------------------------------------------------------------===//

#include "Basic/DiagnosticExport.h"
#include "Basic/DiagnosticPrinter.h"
#include "Basic/Position.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace tb;
using llvm::json::Array;
using llvm::json::Object;

static constexpr StringRef Schema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
    "sarif-schema-2.1.0.json";

/// A single brace would begin a placeholder.
static Object message(StringRef Text) {
  std::string Escaped;
  for (const char Byte : Text)
    Escaped.append(Byte == '{' || Byte == '}' ? 2 : 1, Byte);
  return Object{{"text", asUtf8(Escaped)}};
}

static Object artifact(StringRef Path) {
  std::string Uri = Path.starts_with("/") ? "file://" : "";
  for (const char Byte : Path) {
    if (llvm::isAlnum(Byte) || StringRef("/-._~").contains(Byte))
      Uri += Byte;
    else
      Uri += "%" + llvm::toHex(StringRef(&Byte, 1));
  }
  return Object{{"uri", std::move(Uri)}};
}

static Object region(PositionFinder &Places, SourceRange Range) {
  const Position Begin = Places.find(Range, ColumnUnit::Character);
  const Position End = Places.find(Range.after(), ColumnUnit::Character);
  return Object{{"startLine", Begin.Line},
                {"startColumn", Begin.Column},
                {"endLine", End.Line},
                {"endColumn", End.Column}};
}

static Object location(PositionFinder &Places, SourceRange Range) {
  if (!Range.isValid())
    return {};
  return Object{
      {"physicalLocation",
       Object{{"artifactLocation", artifact(Places.Sources.name(Range.File))},
              {"region", region(Places, Range)}}}};
}

/// The fix-its of one diagnostic or note belong together, so they are one fix.
static void addFix(Array &Fixes, PositionFinder &Places,
                   const Diagnostic &Diag) {
  std::map<FileId, Array> Replacements;
  for (const FixIt &Fix : Diag.FixIts)
    Replacements[Fix.Range.File].push_back(
        Object{{"deletedRegion", region(Places, Fix.Range)},
               {"insertedContent", Object{{"text", asUtf8(Fix.Replacement)}}}});
  Array Changes;
  for (auto &[File, InFile] : Replacements)
    Changes.push_back(
        Object{{"artifactLocation", artifact(Places.Sources.name(File))},
               {"replacements", std::move(InFile)}});
  if (!Changes.empty())
    Fixes.push_back(Object{{"artifactChanges", std::move(Changes)}});
}

static Object result(PositionFinder &Places, const Diagnostic &Diag) {
  Array Locations, Related, Fixes;
  if (Diag.Range.isValid())
    Locations.push_back(location(Places, Diag.Range));
  addFix(Fixes, Places, Diag);
  for (const Diagnostic &Note : Diag.Notes) {
    Object Place = location(Places, Note.Range);
    // The schema wants them all different, and a recursion repeats its notes.
    Place["id"] = Related.size();
    Place["message"] = message(Note.Message);
    Related.push_back(std::move(Place));
    addFix(Fixes, Places, Note);
  }
  return Object{{"ruleId", Diag.Kind->Name},
                {"level", severityName(Diag.Level)},
                {"message", message(Diag.Message)},
                {"locations", std::move(Locations)},
                {"relatedLocations", std::move(Related)},
                {"fixes", std::move(Fixes)}};
}

static Object rule(const DiagnosticKind &Kind, const SarifTool &Tool) {
  return Object{
      {"id", Kind.Name},
      {"fullDescription", message(Tool.Describe(Kind))},
      {"defaultConfiguration", Object{{"level", severityName(Kind.Level)}}}};
}

static Object invocation(StringRef Failure) {
  Array Notifications;
  if (!Failure.empty())
    Notifications.push_back(
        Object{{"level", "error"}, {"message", message(Failure)}});
  return Object{{"executionSuccessful", Failure.empty()},
                {"toolExecutionNotifications", std::move(Notifications)}};
}

void tb::printDiagnosticsAsSarif(raw_ostream &OS, const DiagnosticEngine &Diags,
                                 StringRef Failure, const SarifTool &Tool) {
  Array Results, Rules;
  std::set<const DiagnosticKind *> Described;
  PositionFinder Places(Diags.sources());
  for (const Diagnostic *Diag : inReadingOrder(Diags)) {
    Results.push_back(result(Places, *Diag));
    if (Described.insert(Diag->Kind).second)
      Rules.push_back(rule(*Diag->Kind, Tool));
  }
  Object Driver{{"name", Tool.Name},
                {"version", Tool.Version},
                {"rules", std::move(Rules)}};
  Array Runs;
  Runs.push_back(Object{{"tool", Object{{"driver", std::move(Driver)}}},
                        {"invocations", Array{invocation(Failure)}},
                        {"columnKind", "unicodeCodePoints"},
                        {"results", std::move(Results)}});
  const llvm::json::Value Log = Object{
      {"$schema", Schema}, {"version", "2.1.0"}, {"runs", std::move(Runs)}};
  OS << formatv("{0:2}\n", Log);
}

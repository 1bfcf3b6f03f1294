//===- Analysis.cpp - The front end, run on a document --------------------===//

#include "LanguageServer/Analysis.h"

#include "Basic/Diagnostics/Layout.h"
#include "Basic/Diagnostics/Script.h"
#include "Basic/Stack.h"
#include "Basic/Text.h"
#include "LanguageServer/Damage.h"
#include "Parse/Parse.h"

using namespace tb;
using namespace tb::server;

namespace {

/// A reading of a text that has the offsets of the document.
struct Pass {
  Pass(const Document &Doc, StringRef Text, const Settings &With) : With(With) {
    for (const std::string &Flag : With.Warnings)
      llvm::cantFail(Diags.applyWarningFlag(Flag));
    const auto Parse = Doc.isConfig() ? parseLines : parse;
    Tree = Parse(Sources.add(Doc.Uri.file(), Text), Diags, With.Front.Limits);
  }

  void evaluate(Facts &Known, const std::atomic<bool> &Cancel) {
    FactRecorder Recorder(Known, With.Target->Ranks > 1, Cancel);
    SemaOptions Watched = With.Front;
    Watched.Observer = &Recorder;
    Recorder.sawProgram(analyze(Tree, *With.Target, Watched, Diags));
  }

  const Settings &With;
  SourceManager Sources;
  DiagnosticEngine Diags{Sources};
  ast::File Tree;
};

} // namespace

/// A library has no tests, and the definitions are meant for many files.
static bool appliesInEditor(const Diagnostic &D) {
  return D.Kind != &diag::err_no_tests && D.Kind != &diag::err_unknown_param;
}

static void keepLines(ast::File &Tree, Facts &Known) {
  for (ast::Stmt &S : Tree.Statements)
    if (auto *Line = std::get_if<ast::TransferLine>(&S.Node))
      Known.Lines.push_back(std::move(*Line));
}

static void checkSoundPart(const Document &Doc, const Pass &Whole,
                           const std::atomic<bool> &Cancel, FindingList &Found,
                           Facts &Known) {
  Pass Sound(Doc, withoutDamage(Doc, Whole.Diags), Whole.With);
  const size_t OfSyntax = Sound.Diags.diagnostics().size();
  Sound.evaluate(Known, Cancel);
  keepLines(Sound.Tree, Known);
  // The `run` of a region may be among what is left out.
  for (const Diagnostic &D :
       llvm::drop_begin(Sound.Diags.diagnostics(), OfSyntax))
    if (appliesInEditor(D) && D.Kind != &diag::warn_unused_region)
      Found.add(D, Sound.Sources);
}

/// Evaluates whatever parses, for its values alone.
static void exploreDamage(const Document &Doc, const Settings &With,
                          const std::atomic<bool> &Cancel, Facts &Known) {
  Pass Hopeful(Doc, withBlocksClosed(Doc), With);
  Hopeful.Tree.HasErrors = false;
  Hopeful.evaluate(Known, Cancel);
}

static Analysis runPasses(const Document &Doc, const Settings &With,
                          const std::atomic<bool> &Cancel) {
  Analysis Result;
  Pass Whole(Doc, Doc.text(), With);
  if (With.Target && !Whole.Tree.HasErrors) {
    Whole.evaluate(Result.Known, Cancel);
    keepLines(Whole.Tree, Result.Known);
  }
  FindingList Found(Doc);
  for (const Diagnostic &D : Whole.Diags.diagnostics())
    if (appliesInEditor(D))
      Found.add(D, Whole.Sources);

  if (With.Target && Whole.Tree.HasErrors && !Cancel)
    checkSoundPart(Doc, Whole, Cancel, Found, Result.Known);
  if (With.Target && Whole.Tree.HasErrors && !Cancel)
    exploreDamage(Doc, With, Cancel, Result.Known);
  Result.Findings = std::move(Found).finish();
  return Result;
}

Analysis server::analyzeDocument(const Document &Doc, const Settings &With,
                                 const std::atomic<bool> &Cancel) {
  const InputLimits &Limits = With.Front.Limits;
  Analysis Result;
  Error Failure = callOnThread(Limits.stackBytes(), [&]() -> Error {
    // A document has gained a line feed.
    if (std::ssize(Doc.text()) - 1 > Limits.FileSize)
      return failure("this file is larger than the limit of {0}; the setting "
                     "'limits' raises 'max-file-size'",
                     formatBytes(Limits.FileSize));
    Result = runPasses(Doc, With, Cancel);
    return Error::success();
  });
  if (Failure)
    Result.Findings.push_back({{.severity = lsp::DiagnosticSeverity::Error,
                                .source = "tbc",
                                .message = toString(std::move(Failure))}});
  return Result;
}

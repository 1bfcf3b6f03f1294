//===- DiagnosticOutput.cpp - Where diagnostics go, and in which form -----===//

#include "DiagnosticOutput.h"

#include "Basic/CommandLine.h"
#include "Basic/DiagnosticExport.h"
#include "Basic/DiagnosticPrinter.h"
#include "Basic/Output.h"
#include "Explain/Explanation.h"

using namespace tb;

void DiagnosticOutput::printEarly(const DiagnosticEngine &Diags) const {
  if (Chosen != Form::Text)
    return;
  // Unbuffered, thousands of diagnostics would take a write for each word.
  llvm::errs().SetBufferSize(BUFSIZ);
  printDiagnostics(llvm::errs(), Diags, Columns);
  llvm::errs().SetUnbuffered();
}

static std::string describe(const DiagnosticKind &Kind) {
  const Explanation *Row = findExplanation(Kind.Name);
  return Row ? Row->reason() : Kind.Name;
}

static bool succeeded(Error Outcome) {
  return !Outcome || reportFailure("tbc", std::move(Outcome), 1) == 0;
}

bool DiagnosticOutput::finish(const DiagnosticEngine &Diags,
                              Error Failure) const {
  if (Chosen == Form::Text)
    return succeeded(std::move(Failure));
  const std::string Why = toString(std::move(Failure));
  std::string Document;
  llvm::raw_string_ostream OS(Document);
  if (Chosen == Form::Json)
    printDiagnosticsAsJson(OS, Diags, Why);
  else
    printDiagnosticsAsSarif(OS, Diags, Why, {"tbc", TB_VERSION, describe});
  return succeeded(writeOutput("-", Document)) && Why.empty();
}

//===- Compiler.cpp - The whole pipeline, from text to a plan -------------===//

#include "Driver/Compiler.h"

#include "Basic/DiagnosticPrinter.h"
#include "Driver/Targets.h"
#include "Lower/Compile/Resources.h"
#include "Lower/FirstUses.h"
#include "Lower/Indexed.h"
#include "Lower/Lower.h"
#include "Parse/Parse.h"
#include "Plan/PlanVerifier.h"

using namespace tb;

std::optional<Program> tb::check(FileId File, const CompilerSettings &Settings,
                                 DiagnosticEngine &Diags) {
  const InputLimits &Limits = Settings.Front.Limits;
  const ast::File Tree = Settings.TakesOnlyLines
                             ? parseLines(File, Diags, Limits)
                             : parse(File, Diags, Limits);
  Program Checked = analyze(Tree, Settings.Target, Settings.Front, Diags);
  if (Diags.hasErrors())
    return std::nullopt;
  return Checked;
}

static Error addCode(Plan &P, const CompileOptions &Requested,
                     DiagnosticEngine &Diags) {
  Expected<CompileOptions> Back = withTargetsFor(P, Requested);
  if (!Back)
    return Back.takeError();
  if (Error Failure = compileKernels(P.Kernels, *Back).moveInto(P.Modules))
    return Failure;
  Expected<std::vector<KernelResources>> Measured =
      measureKernels(P.Kernels, P.Modules, *Back);
  if (!Measured)
    return Measured.takeError();
  const auto FirstUses = findFirstUses(P);
  warnOfSpills(
      *Measured,
      [&](KernelId Id) { return FirstUses[Id].front()->Written.Range; }, Diags);
  return Error::success();
}

Expected<std::optional<Plan>> tb::compile(FileId File,
                                          const CompilerSettings &Settings,
                                          DiagnosticEngine &Diags) {
  std::optional<Program> Checked = check(File, Settings, Diags);
  if (!Checked)
    return std::nullopt;
  Plan Lowered = lower(std::move(*Checked), Settings.Target);
  if (Error Flaw = verifyPlan(Lowered))
    return failure("a fault in tbc made a wrong plan: {0}",
                   toString(std::move(Flaw)));
  warnOfIgnoredArrangements(Lowered, Diags);
  if (Error Failure = addCode(Lowered, Settings.Back, Diags))
    return Failure;
  if (Diags.hasErrors())
    return std::nullopt;
  return Lowered;
}

Expected<Plan> tb::compileOrFail(FileId File, const CompilerSettings &Settings,
                                 DiagnosticEngine &Diags) {
  Expected<std::optional<Plan>> Compiled = compile(File, Settings, Diags);
  if (!Compiled)
    return Compiled.takeError();
  if (*Compiled)
    return std::move(**Compiled);
  std::string Messages;
  llvm::raw_string_ostream OS(Messages);
  printDiagnostics(OS, Diags);
  return failure("{0}", StringRef(Messages).rtrim());
}

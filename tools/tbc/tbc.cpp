//===- tbc.cpp - The compiler's program -----------------------------------===//

#include "Basic/CommandLine.h"

#include "Basic/DiagnosticVerifier.h"
#include "Basic/Output.h"
#include "Basic/PlanMagic.h"
#include "Basic/Stack.h"
#include "Driver/Targets.h"
#include "Flags.h"
#include "Launch/LastResort.h"
#include "Plan/PlanFile.h"
#include "Report/Reporter.h"
#include "Runtime/Rows.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <csignal>

using namespace tb;

static constexpr int ExitBadInput = 1;

static bool isPlanFile(StringRef Path) {
  if (!llvm::sys::fs::is_regular_file(Path))
    return false;
  const auto File = llvm::MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return File && looksLikePlan((*File)->getBuffer());
}

static Error emitPlan(raw_ostream &Out, const Invocation &Call, const Plan &P) {
  if (!Call.EmitsJson)
    return emit(Out, Call.Emitted, P, Call.Settings.Back);
  makeJsonReporter(Out)->finish(previewPlan(P));
  return Error::success();
}

static Error inspectPlan(raw_ostream &Out, const Invocation &Call) {
  Expected<Plan> Stored = readPlan(Call.Input);
  if (Stored && Call.Wanted != Invocation::Action::Emit)
    return failure("'{0}' is a plan already; run it with tbrun, or look into "
                   "it with --emit=plan",
                   Call.Input);
  return Stored ? emitPlan(Out, Call, *Stored) : Stored.takeError();
}

static Error perform(raw_ostream &Out, Invocation &Call,
                     DiagnosticEngine &Diags) {
  if (Call.Wanted == Invocation::Action::Explain) {
    Out << Call.Explanation;
    return Error::success();
  }
  if (isPlanFile(Call.Input))
    return inspectPlan(Out, Call);
  Expected<FileId> File =
      Call.Text ? Diags.sources().add("<command line>", *Call.Text)
                : Diags.sources().load(Call.Input,
                                       Call.Settings.Front.Limits.FileSize);
  if (!File)
    return File.takeError();
  if (Error Failure = loadTarget(Call.Chosen).moveInto(Call.Settings.Target))
    return Failure;
  retarget(Call.Settings.Target, Call.Settings.Back.GpuTargets);

  if (Call.EmitsJson) {
    Expected<std::optional<Plan>> Lowered =
        compileUpTo(Call.Emitted, *File, Call.Settings, Diags);
    return Lowered && *Lowered ? emitPlan(Out, Call, **Lowered)
                               : Lowered.takeError();
  }
  if (Call.Wanted == Invocation::Action::Emit)
    return emit(Out, Call.Emitted, *File, Call.Settings, Diags);
  if (Call.Wanted == Invocation::Action::Check) {
    check(*File, Call.Settings, Diags);
    return Error::success();
  }
  Expected<std::optional<Plan>> Compiled = compile(*File, Call.Settings, Diags);
  if (Compiled && *Compiled)
    Out << encodePlan(**Compiled);
  return Compiled.takeError();
}

/// Makes a write fail where \p Signal would have ended tbc. Unlike SIG_IGN, a
/// handler is not passed on to clang.
static sighandler_t survive(int Signal) {
  return std::signal(Signal, [](int) {});
}

int main(int Argc, char **Argv) {
  installLastResort("tbc", ExitBadInput);
  SourceManager Sources;
  DiagnosticEngine Diags(Sources);
  std::optional<Invocation> Call = readFlags(Argc, Argv, Diags);
  if (!Call)
    return ExitUsage;

  survive(SIGXFSZ);
  // Warnings that nobody reads must not cost the plan.
  const sighandler_t OnClosedPipe = survive(SIGPIPE);
  std::string Result;
  llvm::raw_string_ostream Out(Result);
  Error Failure = callWithStack(Call->Settings.Front.Limits.stackBytes(),
                                [&] { return perform(Out, *Call, Diags); });
  if (!Call->Verify)
    Call->Diagnostics.printEarly(Diags);
  llvm::errs().clear_error();
  std::signal(SIGPIPE, OnClosedPipe);
  if (!Failure && Call->Verify)
    Failure = verifyDiagnostics(Diags);
  // The command line does not show what is imported or linked.
  if (Error Clash = checkNotRead(Call->Written, Sources.pathsRead())) {
    Call->Diagnostics.finish(Diags,
                             joinErrors(std::move(Failure), std::move(Clash)));
    return ExitUsage;
  }
  if (!Failure && !Diags.hasErrors() &&
      Call->Wanted != Invocation::Action::Check)
    Failure = writeOutput(Call->Output, Result);
  if (!Call->Diagnostics.finish(Diags, std::move(Failure)))
    return ExitBadInput;
  return Diags.hasErrors() && !Call->Verify ? ExitBadInput : 0;
}

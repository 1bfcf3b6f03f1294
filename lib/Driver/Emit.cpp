//===- Emit.cpp - Prints the result of one stage --------------------------===//

#include "Driver/Emit.h"

#include "Driver/Targets.h"
#include "Lower/AccessCosts.h"
#include "Lower/Compile/Resources.h"
#include "Lower/FirstUses.h"
#include "Lower/Kernels/KernelPrinter.h"
#include "Lower/Lower.h"
#include "Machine/Print.h"
#include "Parse/AstPrinter.h"
#include "Parse/Parse.h"
#include "Plan/PlanPrinter.h"
#include "Predict/Prediction.h"
#include "Program/LayoutPrinter.h"
#include "Program/ProgramPrinter.h"
#include "Sema/Transfer/Printer.h"

using namespace tb;

static void printSource(raw_ostream &OS, const Plan &P, KernelPlatform For) {
  std::vector<KernelId> Chosen;
  for (const auto &[Id, K] : llvm::enumerate(P.Kernels))
    if (K.IsForGpu == (For == KernelPlatform::Gpu))
      Chosen.push_back(Id);
  const auto FirstUses = findFirstUses(P);
  printKernels(OS, P.Kernels, Chosen, For,
               [&](KernelId Id, unsigned StepIndex) {
                 const Statement *First = FirstUses[Id][StepIndex];
                 std::string Shape = P.Kernels[Id].Steps[StepIndex].str();
                 if (!First)
                   return Shape;
                 return P.Source.place(First->Written) + ": " +
                        (First->Text.empty() ? Shape : First->Text);
               });
}

static Error printCompiled(raw_ostream &OS, Stage Wanted, const Plan &P,
                           const CompileOptions &Requested) {
  Expected<CompileOptions> Back = withTargetsFor(P, Requested);
  if (!Back)
    return Back.takeError();
  if (Wanted == Stage::Asm)
    return printAssembly(OS, P.Kernels, *Back);
  Expected<std::vector<KernelResources>> Measured =
      measureKernels(P.Kernels, P.Modules, *Back);
  if (!Measured)
    return Measured.takeError();
  printResources(OS, P.Kernels, *Measured);
  printAccessCosts(OS, P);
  return Error::success();
}

Error tb::emit(raw_ostream &OS, Stage Wanted, const Plan &P,
               const CompileOptions &Requested) {
  const bool WithRanks = P.Target.Ranks > 1;
  switch (Wanted) {
  case Stage::Ast:
  case Stage::Expansion:
    return failure("a plan does not keep its source text, so this stage cannot "
                   "be printed");
  case Stage::Machine:
    printMachine(OS, P.Target);
    break;
  case Stage::Transfers:
    printTransfers(OS, P.Source, P.Target);
    break;
  case Stage::Program:
    printProgram(OS, P.Source, WithRanks);
    break;
  case Stage::Tiles:
    printTiles(OS, P.Source, P.Target);
    break;
  case Stage::Routes:
    printRoutes(OS, P.Source, P.Target);
    break;
  case Stage::Svg:
    if (llvm::all_of(P.Source.Tests,
                     [](const Test &T) { return T.Placed.Tiles.empty(); }))
      return failure("there is nothing to draw, because no test runs a region");
    printLayoutSvg(OS, P.Source, P.Source.Tests, P.Target);
    break;
  case Stage::Graph:
    for (Test T : P.Source.Tests)
      printGraph(OS, buildGraph(T), WithRanks);
    break;
  case Stage::Plan:
    printPlan(OS, P);
    break;
  case Stage::Prediction:
    printPredictions(OS, P);
    break;
  case Stage::Variants:
    printVariants(OS, P);
    break;
  case Stage::Hip:
    printSource(
        OS, P,
        llvm::any_of(P.Kernels, [](const Kernel &K) { return K.IsForGpu; })
            ? KernelPlatform::Gpu
            : KernelPlatform::Cpu);
    break;
  case Stage::Cpu:
    printSource(OS, P, KernelPlatform::Cpu);
    break;
  case Stage::Asm:
  case Stage::Resources:
    return printCompiled(OS, Wanted, P, Requested);
  }
  return Error::success();
}

static void printSyntax(raw_ostream &OS, Stage Wanted, FileId File,
                        const CompilerSettings &Settings,
                        DiagnosticEngine &Diags) {
  const InputLimits &Limits = Settings.Front.Limits;
  const ast::File Tree = parse(File, Diags, Limits);
  if (Wanted == Stage::Ast) {
    printAst(OS, Tree, Diags.sources());
    return;
  }
  for (const ast::Stmt &S : Tree.Statements)
    if (const auto *Line = std::get_if<ast::TransferLine>(&S.Node);
        Line && !Diags.hasStopped())
      printExpansion(OS, *Line, Settings.Target, Limits, Diags);
}

Expected<std::optional<Plan>> tb::compileUpTo(Stage Wanted, FileId File,
                                              CompilerSettings Settings,
                                              DiagnosticEngine &Diags) {
  if (Wanted == Stage::Machine)
    return Plan{Settings.Target};
  if (Wanted == Stage::Resources) {
    Settings.Back.ForSimulator = false;
    return compile(File, Settings, Diags);
  }
  std::optional<Program> Checked = check(File, Settings, Diags);
  if (!Checked)
    return std::nullopt;
  if (Wanted <= Stage::Graph)
    return Plan{Settings.Target, std::move(*Checked)};
  return lower(std::move(*Checked), Settings.Target);
}

Error tb::emit(raw_ostream &OS, Stage Wanted, FileId File,
               const CompilerSettings &Settings, DiagnosticEngine &Diags) {
  if (Wanted == Stage::Ast || Wanted == Stage::Expansion) {
    printSyntax(OS, Wanted, File, Settings, Diags);
    return Error::success();
  }
  Expected<std::optional<Plan>> Reached =
      compileUpTo(Wanted, File, Settings, Diags);
  if (!Reached)
    return Reached.takeError();
  if (*Reached && Wanted == Stage::Resources)
    warnOfCostlyAccesses(**Reached, Diags);
  return *Reached ? emit(OS, Wanted, **Reached, Settings.Back)
                  : Error::success();
}

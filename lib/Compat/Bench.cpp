//===- Bench.cpp - All that tbbench does ----------------------------------===//

#include "Compat/Bench.h"

#include "Compat/Conductor.h"
#include "Compat/Help.h"
#include "Compat/OptionVariables.h"
#include "Launch/Launch.h"
#include "Launch/Signals.h"
#include "Machine/Hwloc.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace tb;
using namespace tb::compat;
using Action = Arguments::Action;

namespace {

/// All that is known before anything is compiled.
struct Request {
  StringRef Program;
  Arguments Asked;
  Configuration Set;
  Machine Target;
};

} // namespace

static void printToOutput(StringRef Message) {
  printError(llvm::outs().has_error() ? llvm::errs() : llvm::outs(), Message);
}

/// \p Words as a shell would take them.
static std::string spellCommand(ArrayRef<StringRef> Words) {
  auto Quote = [](StringRef Word) {
    return Word.find_first_of(" ()<>*[]") == StringRef::npos
               ? Word.str()
               : ("\"" + Word + "\"").str();
  };
  return llvm::join(llvm::map_range(Words, Quote), " ");
}

static Error loadMachine(Request &Read) {
  const Action Wanted = Read.Asked.Wanted;
  if (Wanted == Action::Help || Wanted == Action::ListPresets ||
      Wanted == Action::ListVariables)
    return Error::success();
  if (const Cluster *Ranks = Read.Set.How.Ranks)
    Read.Set.Machine.Ranks = Ranks->size();
  if (Error Failed = loadTarget(Read.Set.Machine).moveInto(Read.Target))
    return failure("{0}", inVariables(toString(std::move(Failed))));
  return Error::success();
}

/// Joins the other ranks even after a mistake, since they wait for this one.
static Error read(ArrayRef<StringRef> Words, Launch &Job, Request &Read) {
  const std::atomic<bool> *Interrupt = Read.Set.How.Interrupt;
  Error Failed = readVariables(spellCommand(Words)).moveInto(Read.Set);
  Read.Set.How.Interrupt = Interrupt;
  if (Error Lonely = Job.join(Read.Set.How))
    return joinErrors(std::move(Failed), std::move(Lonely));
  if (!Failed)
    Failed = readArguments(Words.drop_front()).moveInto(Read.Asked);
  if (!Failed)
    Failed = loadMachine(Read);
  return Read.Set.How.cluster().settle("its arguments", std::move(Failed));
}

static Expected<int> obey(raw_ostream &OS, Request &Read, const Machinery &With,
                          std::atomic<bool> &Stop) {
  switch (Read.Asked.Wanted) {
  case Action::Usage:
    if (!Read.Set.Style.IsCsv)
      printUsage(OS, Read.Program);
    printTopology(OS, Read.Target, Read.Set.Style);
    return 0;
  case Action::Help:
    printUsage(OS, Read.Program);
    printSyntax(OS << '\n');
    return 0;
  case Action::ListPresets:
    listPresets(OS);
    return 0;
  case Action::ListVariables:
    listVariables(OS);
    return 0;
  case Action::DryRun:
    if (Error Failed =
            printDryRun(OS, Read.Asked.Input, Read.Target, Read.Set.Limits))
      return Failed;
    return 0;
  case Action::RunLine:
  case Action::RunFile:
  case Action::RunPreset:
    if (Read.Set.How.Simulate)
      printWarning(OS, "this run is simulated: data is checked, and nothing is "
                       "measured");
    return Conductor(OS, Read.Asked, Read.Set, With, Stop)
        .run(std::move(Read.Target));
  }
  llvm_unreachable("unknown action");
}

int compat::runBench(int Argc, const char *const *Argv, const Machinery &With) {
  const SmallVector<StringRef> Words(Argv, Argv + Argc);
  std::atomic<bool> &Stop = catchSignals();
  keepHostTopology();
  Launch Job(ExitFailure, printToOutput);
  Request Read{.Program = llvm::sys::path::filename(Words.front())};
  Read.Set.How.Interrupt = &Stop;
  Error Failed = read(Words, Job, Read);

  raw_ostream &OS = Read.Set.How.rank() == 0 ? llvm::outs() : llvm::nulls();
  printVersion(OS, Read.Set.How.cluster().size());
  for (const std::string &Warning :
       llvm::concat<std::string>(Read.Set.Warnings, Read.Asked.Warnings))
    printWarning(OS, Warning);
  int Status = ExitFailure;
  if (!Failed)
    Failed = obey(OS, Read, With, Stop).moveInto(Status);
  if (Failed)
    printError(OS, toString(std::move(Failed)));
  return Job.end(Status);
}

//===- tbbench.cpp - TransferBench's command line and output --------------===//

#include "Basic/CommandLine.h"
#include "Compat/Bench.h"
#include "Launch/LastResort.h"

using namespace tb;
namespace cl = llvm::cl;

static constexpr const char *Manual = R"(
COMMANDS:
  FILE [SIZE]        Run each line of a file as a test
  PRESET [SIZE]      Run a preset
  cmdline SIZE LINE  Run one line
  dryrun SIZE LINE   List the transfers of one line
  help               Explain how a line is written
  presets            List the presets
  envvars            List the variables, which take the place of flags
)";

/// TransferBench has no flags, and its transfer lines may begin with a minus,
/// so only a first argument can be one.
static int answerFlag(int Argc, char **Argv) {
  cl::OptionCategory Flags("Arguments");
  const cl::list<std::string> Words(cl::Positional, cl::desc("[COMMAND]"),
                                    cl::cat(Flags));
  const cl::extrahelp More(Manual);
  if (!parseCommandLine(Argc, Argv,
                        "takes the arguments and variables of TransferBench, "
                        "and prints its tables\n",
                        TB_VERSION, {&Flags}))
    return ExitUsage;
  return reportFailure("tbbench", failure("'{0}' is no command", Argv[1]),
                       ExitUsage);
}

int main(int Argc, char **Argv) {
  installLastResort("tbbench", EXIT_FAILURE);
  if (Argc > 1 && Argv[1][0] == '-')
    return answerFlag(Argc, Argv);
  return compat::runBench(Argc, Argv);
}

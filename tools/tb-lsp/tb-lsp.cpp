//===- tb-lsp.cpp - The language server's program -------------------------===//

#include "Basic/CommandLine.h"
#include "LanguageServer/Server.h"
#include "Launch/LastResort.h"
#include "Launch/Target.h"

using namespace tb;
namespace cl = llvm::cl;

static cl::OptionCategory ServerFlags("Server");
static cl::opt<bool>
    Stdio("stdio", cl::desc("Changes nothing; some editors always pass it"),
          cl::cat(ServerFlags));

int main(int Argc, char **Argv) {
  installLastResort("tb-lsp", EXIT_FAILURE);
  if (!parseCommandLine(
          Argc, Argv,
          "The language server for tbc's scripts and .cfg files.\n\n"
          "An editor starts it, and speaks the Language Server "
          "Protocol on its standard\ninput and output. The "
          "machine comes from the editor's settings.\n",
          TB_VERSION, {&ServerFlags}))
    return ExitUsage;

  server::Server Session(stdin, llvm::outs(), TB_VERSION, [](StringRef Spec) {
    return loadTarget({.Spec = Spec.str()});
  });
  Error Failure = Session.run();
  // An analysis may be reading a file that does not answer, so none is awaited.
  std::_Exit(Failure ? reportFailure("tb-lsp", std::move(Failure), 1) : 0);
}

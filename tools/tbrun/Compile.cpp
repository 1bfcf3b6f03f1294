//===- Compile.cpp - Has tbc make a plan of a source file -----------------===//

#include "Compile.h"
#include "Basic/CommandLine.h"
#include "Basic/Descriptor.h"
#include "Launch/Launch.h"
#include "Plan/PlanFile.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <thread>

using namespace tb;
using namespace std::chrono_literals;
namespace sys = llvm::sys;

char CompilerRefusal::ID;

void CompilerRefusal::log(raw_ostream &OS) const {
  OS << (OfFlags ? "tbc refused the flags" : "tbc could not compile the input");
}

static Expected<std::string> findTbc() {
  const std::string Self = sys::fs::getMainExecutable("tbrun", nullptr);
  const StringRef Folder = sys::path::parent_path(Self);
  if (llvm::ErrorOr<std::string> Beside =
          sys::findProgramByName("tbc", {Folder}))
    return *Beside;
  if (llvm::ErrorOr<std::string> OnPath = sys::findProgramByName("tbc"))
    return *OnPath;
  return failure(
      "source input needs tbc, which is neither in '{0}' nor on the PATH; "
      "compile it elsewhere and run the plan",
      Folder);
}

/// Nothing if \p Child still runs once \p Limit has passed or \p GivesUp.
static std::optional<int> await(const sys::ProcessInfo &Child,
                                std::chrono::duration<double> Limit,
                                function_ref<bool()> GivesUp,
                                std::string *Why = nullptr) {
  const auto Start = std::chrono::steady_clock::now();
  while (std::chrono::steady_clock::now() - Start < Limit && !GivesUp()) {
    const sys::ProcessInfo Ended = sys::Wait(Child, /*SecondsToWait=*/0, Why);
    if (Ended.Pid != 0)
      return Ended.ReturnCode;
    std::this_thread::sleep_for(2ms);
  }
  return std::nullopt;
}

static void stop(const sys::ProcessInfo &Child) {
  for (int Signal : {SIGTERM, SIGKILL}) {
    kill(Child.Pid, Signal);
    if (await(Child, 2s, [] { return false; }))
      return;
  }
}

/// What tbc writes to its standard output goes to the file \p Printed.
static Error runTbc(ArrayRef<std::string> Command, StringRef Printed,
                    const Request &Asked) {
  std::string Why;
  const sys::ProcessInfo Child = sys::ExecuteNoWait(
      Command.front(), SmallVector<StringRef>(Command), std::nullopt,
      {std::nullopt, Printed, std::nullopt}, 0, &Why);
  if (Child.Pid == 0)
    return failure("cannot run '{0}': {1}", Command.front(), Why);
  const std::optional<int> Status = await(
      Child, Asked.CompileTimeout, [&] { return Asked.How.isInterrupted(); },
      &Why);
  if (!Status)
    stop(Child);
  if (Asked.How.isInterrupted())
    return failure("interrupted while compiling");
  if (!Status)
    return failure(
        "tbc did not finish in {0} s; --compile-timeout gives it longer",
        Asked.CompileTimeout.count());
  if (*Status < 0)
    return failure("'{0}' ended abnormally: {1}", Command.front(), Why);
  if (*Status != 0)
    return llvm::make_error<CompilerRefusal>(*Status == ExitUsage);
  return Error::success();
}

static Expected<Plan> compileWithTbc(const Request &Asked) {
  Expected<std::string> Tbc = findTbc();
  if (!Tbc)
    return Tbc.takeError();
  Descriptor Stored, Printed;
  for (Descriptor *File : {&Stored, &Printed})
    if (Error Failed = Descriptor::inMemory().moveInto(*File))
      return Failed;

  std::vector<std::string> Command = {*Tbc, "-o", Stored.path()};
  if (Asked.How.Ranks &&
      llvm::none_of(Asked.CompilerArguments, [](StringRef Word) {
        return Word.starts_with("--ranks=");
      }))
    Command.push_back(formatv("--ranks={0}", Asked.How.Ranks->size()));
  llvm::append_range(Command, Asked.CompilerArguments);
  // JSON and SARIF diagnostics must stay out of the results.
  Error Failed = runTbc(Command, Printed.path(), Asked);
  llvm::errs() << expectedToOptional(Printed.read()).value_or("");
  if (Failed)
    return Failed;
  return readPlan(Stored.path());
}

static Expected<Plan> obtainAlone(const Request &Asked) {
  return Asked.PlanPath.empty() ? compileWithTbc(Asked)
                                : readPlan(Asked.PlanPath);
}

static Expected<Plan> obtainTogether(const Request &Asked, Cluster &Ranks) {
  const bool Compiles = Asked.PlanPath.empty();
  if (Compiles)
    Ranks.allowExtraTime(Asked.CompileTimeout);
  std::optional<Plan> Own;
  if (!Compiles || Ranks.rank() == 0)
    if (Error Failed = obtainAlone(Asked).moveInto(Own))
      return Failed;
  Expected<std::optional<Plan>> Shared =
      handOutPlan(Ranks, Compiles && Own ? &*Own : nullptr);
  if (!Shared)
    return Shared.takeError();
  if (!Own && !*Shared)
    return failure("this rank was given source, but rank 0 a plan");
  return std::move(Own ? *Own : **Shared);
}

Expected<Plan> tb::obtainPlan(const Request &Asked,
                              function_ref<Error(const Plan &)> Vet) {
  Cluster *Ranks = Asked.How.Ranks;
  Expected<Plan> Obtained =
      Ranks ? obtainTogether(Asked, *Ranks) : obtainAlone(Asked);
  // Ranks settle on a text, which would lose what tbc has refused.
  std::optional<CompilerRefusal> Refusal;
  Error Own = handleErrors(Obtained ? Vet(*Obtained) : Obtained.takeError(),
                           [&](const CompilerRefusal &Seen) {
                             Refusal = Seen;
                             return failure("{0}", Seen.message());
                           });
  Error Failed = Asked.How.cluster().settle("its plan", std::move(Own));
  if (!Failed)
    return Obtained;
  if (!Refusal || Asked.How.cluster().isLost())
    return Failed;
  consumeError(std::move(Failed));
  return llvm::make_error<CompilerRefusal>(*Refusal);
}

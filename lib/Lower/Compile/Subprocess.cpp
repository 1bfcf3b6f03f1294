//===- Subprocess.cpp - Runs tools side by side ---------------------------===//
//
// One thread polls all children. LLVM's wait is not used for that: even to
// poll, it takes over SIGALRM and the one alarm() that a process has.
//
//===----------------------------------------------------------------------===//

#include "Lower/Compile/Subprocess.h"

#include "Basic/Descriptor.h"
#include "Basic/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Threading.h"

#include <chrono>
#include <csignal>
#include <cstring>
#include <list>
#include <sys/wait.h>
#include <thread>

using namespace tb;
namespace sys = llvm::sys;
using Clock = std::chrono::steady_clock;

namespace {

/// A job in progress, which is killed if it is dropped.
class Child {
public:
  Child(size_t Index, const ToolJob &Work) : Index(Index), Work(Work) {}
  ~Child();

  Error start();
  /// Nothing while the job runs.
  Expected<std::optional<ToolResult>> poll(double MostSeconds);
  size_t index() const { return Index; }

private:
  Expected<ToolResult> collect(int Status) const;

  size_t Index;
  const ToolJob &Work;
  Descriptor Input, Output, Messages;
  sys::ProcessInfo Process;
  /// Why the process did not start, or the signal that ended it.
  std::string Trouble;
  Clock::time_point Started;
};

} // namespace

Child::~Child() {
  if (Process.Pid == sys::ProcessInfo::InvalidPid)
    return;
  kill(Process.Pid, SIGKILL);
  sys::Wait(Process, std::nullopt);
}

Error Child::start() {
  if (Error E = Descriptor::inMemory(Work.Input).moveInto(Input))
    return E;
  for (Descriptor *File : {&Output, &Messages})
    if (Error E = Descriptor::inMemory().moveInto(*File))
      return E;

  SmallVector<StringRef, 32> Command = {Work.Program};
  llvm::append_range(Command, Work.Arguments);
  // Given a name, a linker would rename another file over it.
  const std::string Made = Output.path(), Said = Messages.path();
  Command.append({"-o", Work.WantsMessages ? StringRef(Made) : "-"});
  Started = Clock::now();
  Process =
      sys::ExecuteNoWait(Work.Program, Command, /*Env=*/std::nullopt,
                         {Input.path(), Work.WantsMessages ? Said : Made, Said},
                         /*MemoryLimit=*/0, &Trouble);
  return Error::success();
}

Expected<std::optional<ToolResult>> Child::poll(double MostSeconds) {
  if (Process.Pid == sys::ProcessInfo::InvalidPid)
    return ToolResult{false, Trouble};
  int Status = 0;
  if (const pid_t Ended = waitpid(Process.Pid, &Status, WNOHANG); Ended != 0) {
    Process = {};
    if (Ended < 0)
      return failure(
          "cannot learn how '{0}' ended: {1}; SIGCHLD must not be ignored",
          Work.Program, sys::StrError());
    if (WIFSIGNALED(Status))
      Trouble = strsignal(WTERMSIG(Status));
    return collect(WIFEXITED(Status) ? WEXITSTATUS(Status) : -1);
  }
  if (Clock::now() - Started > std::chrono::duration<double>(MostSeconds))
    return failure("'{0}' did not finish in {1}; set TB_COMPILE_TIMEOUT to "
                   "allow more",
                   Work.Program, formatSeconds(MostSeconds));
  return std::nullopt;
}

Expected<ToolResult> Child::collect(int Status) const {
  const bool Succeeded = Status == 0;
  Expected<std::string> Text =
      (Succeeded && !Work.WantsMessages ? Output : Messages).read();
  if (!Text)
    return Text.takeError();
  if (Succeeded && Text->empty())
    return ToolResult{false, "it wrote nothing"};
  if (Succeeded)
    return ToolResult{true, std::move(*Text)};
  std::string Reason = StringRef(*Text + Trouble).trim().str();
  return ToolResult{
      false, Reason.empty() ? "exit status " + std::to_string(Status) : Reason};
}

static Expected<double> timeLimit() {
  std::string Text = sys::Process::GetEnv("TB_COMPILE_TIMEOUT").value_or("");
  return parseTimeLimit("TB_COMPILE_TIMEOUT", Text.empty() ? "600" : Text);
}

Error tb::runJobs(ArrayRef<const ToolJob *> Jobs,
                  function_ref<void(size_t, ToolResult)> Finished) {
  Expected<double> Limit = timeLimit();
  if (!Limit)
    return Limit.takeError();
  // More would gain little, and crowd a login node.
  const size_t Cores =
      std::min(llvm::hardware_concurrency().compute_thread_count(), 32U);

  std::list<Child> Running;
  for (size_t Next = 0; Next < Jobs.size() || !Running.empty();) {
    for (; Next < Jobs.size() && Running.size() < Cores; ++Next)
      if (Error E = Running.emplace_back(Next, *Jobs[Next]).start())
        return E;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    for (auto It = Running.begin(); It != Running.end();) {
      Expected<std::optional<ToolResult>> Result = It->poll(*Limit);
      if (!Result)
        return Result.takeError();
      if (*Result)
        Finished(It->index(), std::move(**Result));
      It = *Result ? Running.erase(It) : std::next(It);
    }
  }
  return Error::success();
}

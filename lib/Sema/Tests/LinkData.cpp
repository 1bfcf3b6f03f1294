//===- LinkData.cpp - What `link` reads from files and programs -----------===//

#include "Sema/Tests/LinkData.h"

#include "Basic/Diagnostics/Script.h"
#include "Basic/Diagnostics/Statement.h"
#include "Basic/Text.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <atomic>
#include <csignal>
#include <thread>

using namespace tb;
using namespace tb::sema;
namespace fs = llvm::sys::fs;

namespace {

struct LinkReader {
  std::optional<std::vector<uint8_t>> readFile(const std::string &Path) const;
  std::optional<std::vector<uint8_t>> readProgram() const;
  bool run(const std::string &Output, const std::string &Log) const;
  std::nullopt_t cannot(const Twine &Action, const Twine &Reason) const {
    Ctx.fail(Where, diag::err_unreadable_file,
             ("cannot " + Action + ": " + Reason).str());
    return std::nullopt;
  }

  Context &Ctx;
  const LinkSource &Source;
  SourceRange Where;
  const Buffer &Target;
};

} // namespace

std::optional<std::vector<uint8_t>>
LinkReader::readFile(const std::string &Path) const {
  const std::string Action = "read '" + Path + "'";
  // A device or a pipe might never end, and a wrong size needs no reading.
  fs::file_status Status;
  const std::error_code Missing = fs::status(Path, Status);
  if (Missing && !Source.IsProgram)
    return cannot(Action, Missing.message());
  if (!Missing && !fs::is_regular_file(Status))
    return cannot(Action, "it is not a regular file");

  uint64_t Size = Missing ? 0 : Status.getSize();
  if (Size == Target.bytes()) {
    const auto File = llvm::MemoryBuffer::getFile(
        Path, /*IsText=*/false, /*RequiresNullTerminator=*/false,
        /*IsVolatile=*/true);
    if (!File)
      return cannot(Action, File.getError().message());
    const StringRef Bytes = (*File)->getBuffer();
    if (Size = Bytes.size(); Size == Target.bytes())
      return std::vector<uint8_t>(Bytes.bytes_begin(), Bytes.bytes_end());
  }
  Ctx.fail(Where, diag::err_link_length, Source.IsProgram, Source.Path, Size,
           Target.Name, Target.bytes());
  return std::nullopt;
}

static std::string lastLineOf(const std::string &Log) {
  constexpr uint64_t MaxBytes = 200;
  uint64_t Size = 0;
  if (fs::file_size(Log, Size))
    return "";
  const uint64_t Shown = std::min(Size, MaxBytes);
  const auto Tail = llvm::MemoryBuffer::getFileSlice(Log, Shown, Size - Shown);
  if (!Tail)
    return "";
  const StringRef Text = (*Tail)->getBuffer().rtrim();
  return Text.substr(Text.rfind('\n') + 1).str();
}

static std::atomic<int> Interruption = 0;

/// Until the result is destroyed, a signal that would end this process is only
/// noted. Unlike a mask, a handler is not passed on to a program.
static auto deferInterruptions() {
  SmallVector<std::pair<int, struct sigaction>> Before;
  for (const int Signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM})
    if (struct sigaction Action = {};
        sigaction(Signal, nullptr, &Action) == 0 &&
        Action.sa_handler != SIG_IGN) {
      Before.emplace_back(Signal, Action);
      std::signal(Signal, [](int Caught) { Interruption = Caught; });
    }
  return llvm::scope_exit([Before = std::move(Before)] {
    for (const auto &[Signal, Action] : Before)
      sigaction(Signal, &Action, nullptr);
    if (const int Signal = Interruption.exchange(0))
      raise(Signal);
  });
}

/// The status of \p Leader, as sys::Wait() gives it. At \p Deadline, or when
/// this process is interrupted, it is killed with all that it has started, and
/// has none.
static std::optional<int>
awaitGroup(const llvm::sys::ProcessInfo &Leader,
           std::chrono::steady_clock::time_point Deadline,
           std::string &Reason) {
  while (Interruption == 0 && std::chrono::steady_clock::now() < Deadline) {
    const llvm::sys::ProcessInfo Ended =
        llvm::sys::Wait(Leader, /*SecondsToWait=*/0, &Reason);
    if (Ended.Pid != llvm::sys::ProcessInfo::InvalidPid)
      return Ended.ReturnCode;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  // The leader may not have made its group yet.
  kill(Leader.Pid, SIGKILL);
  kill(-Leader.Pid, SIGKILL);
  llvm::sys::Wait(Leader, std::nullopt);
  return std::nullopt;
}

bool LinkReader::run(const std::string &Output, const std::string &Log) const {
  const std::string Last = "out=" + Output;
  std::vector<StringRef> Arguments = {Source.Path};
  llvm::append_range(Arguments, Source.Arguments);
  Arguments.emplace_back(Last);

  const std::chrono::duration<double> Limit(Ctx.Settings.LinkSeconds);
  const auto Deadline = std::chrono::steady_clock::now() +
                        std::chrono::ceil<std::chrono::nanoseconds>(Limit);
  std::string Reason;
  const llvm::sys::ProcessInfo Leader = llvm::sys::ExecuteNoWait(
      Source.Path, Arguments, /*Env=*/std::nullopt,
      {StringRef(), StringRef(Log), StringRef(Log)}, /*MemoryLimit=*/0, &Reason,
      /*ExecutionFailed=*/nullptr, /*AffinityMask=*/nullptr,
      /*DetachProcess=*/true);
  const std::optional<int> Status =
      Leader.Pid == llvm::sys::ProcessInfo::InvalidPid
          ? -1
          : awaitGroup(Leader, Deadline, Reason);
  if (Status == 0)
    return true;
  if (Status > 0)
    Reason = formatv("it ended with status {0}", *Status);
  Diagnostic &D =
      Status ? Ctx.Diags.report(Where, diag::err_link_program_failed,
                                Source.Path, Reason)
             : Ctx.Diags.report(Where, diag::err_link_time_limit, Source.Path,
                                formatSeconds(Limit.count()));
  if (const std::string Line = lastLineOf(Log); !Line.empty())
    D.note(Where, diag::note_link_output, Line);
  return false;
}

std::optional<std::vector<uint8_t>> LinkReader::readProgram() const {
  if (Ctx.Settings.Links == LinkPrograms::Skip)
    return std::vector<uint8_t>();
  if (Ctx.Settings.Links == LinkPrograms::Refuse) {
    Ctx.fail(Where, diag::err_link_not_allowed, Source.Path);
    return std::nullopt;
  }
  // Ctrl-C does not reach a group of its own, and must not leave the folder.
  const auto Resume = deferInterruptions();
  llvm::SmallString<128> Folder;
  if (const std::error_code Failure =
          fs::createUniqueDirectory("tbc-link", Folder))
    return cannot("make a temporary folder", Failure.message());
  const llvm::scope_exit Remove(
      [&] { std::ignore = fs::remove_directories(Folder); });
  const std::string Output = (Folder + "/elements").str();
  return run(Output, (Folder + "/log").str()) ? readFile(Output) : std::nullopt;
}

std::optional<std::vector<uint8_t>>
sema::readLinkSource(Context &Ctx, const LinkSource &Source, SourceRange Where,
                     const Buffer &Target) {
  Ctx.Diags.sources().noteRead(Source.Path);
  const LinkReader Reader{Ctx, Source, Where, Target};
  return Source.IsProgram ? Reader.readProgram() : Reader.readFile(Source.Path);
}

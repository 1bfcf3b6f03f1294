//===- Output.cpp - Writes a file whole or not at all ---------------------===//

#include "Basic/Output.h"

#include "Basic/Descriptor.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <fcntl.h>
#include <unistd.h>

using namespace tb;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace {

/// A new file beside another, which vanishes unless it takes the other's place.
/// Where the file system allows, it has no name until it is whole, so that even
/// SIGKILL leaves nothing.
class Draft {
public:
  explicit Draft(StringRef Target);
  Draft(const Draft &) = delete;
  ~Draft();

  std::error_code open();
  const Descriptor &file() const { return File; }
  std::error_code replaceTarget();

private:
  std::string Target, Folder, Name;
  Descriptor File;
  bool HasName = false;
};

} // namespace

/// With its last slash, or else empty.
static StringRef folderOf(StringRef Path) {
  return Path.drop_back(path::filename(Path).size());
}

Draft::Draft(StringRef Target) : Target(Target), Folder(folderOf(Target)) {
  using llvm::sys::Process;
  // Short enough for any file system, and unique among the hosts that share it.
  Name = formatv("{0}{1}.{2:x-8}{3:x-8}.tmp", Folder,
                 path::filename(Target).take_front(100),
                 Process::GetRandomNumber(), Process::GetRandomNumber());
}

Draft::~Draft() {
  if (HasName)
    unlink(Name.c_str());
}

std::error_code Draft::open() {
  constexpr int Flags = O_WRONLY | O_CLOEXEC;
  File = Descriptor(::open((Folder + ".").c_str(), Flags | O_TMPFILE, 0666));
  if (!File || !fs::exists(File.path())) {
    File = Descriptor(::open(Name.c_str(), Flags | O_CREAT | O_EXCL, 0666));
    HasName = bool(File);
  }
  return File ? std::error_code() : llvm::errnoAsErrorCode();
}

std::error_code Draft::replaceTarget() {
  if (const llvm::ErrorOr<fs::perms> Earlier = fs::getPermissions(Target))
    std::ignore = fs::setPermissions(File.number(), *Earlier & fs::all_all);
  if (!HasName && linkat(AT_FDCWD, File.path().c_str(), AT_FDCWD, Name.c_str(),
                         AT_SYMLINK_FOLLOW) != 0)
    return llvm::errnoAsErrorCode();
  const std::error_code Code = fs::rename(Name, Target);
  HasName = bool(Code);
  return Code;
}

std::error_code tb::replaceFile(StringRef Path, StringRef Contents,
                                Durability Wanted) {
  Draft New(Path);
  std::error_code Code = New.open();
  if (!Code)
    Code = New.file().write(Contents);
  if (!Code && Wanted == Durability::OnDisk)
    Code = New.file().synchronize();
  return Code ? Code : New.replaceTarget();
}

/// Where the links at \p Path lead, whether or not a file is there yet.
static std::string followLinks(std::string Path) {
  constexpr int MostLinks = 40;
  std::array<char, PATH_MAX> Buffer{};
  for (int Step = 0; Step != MostLinks; ++Step) {
    const ssize_t Length = readlink(Path.c_str(), Buffer.data(), Buffer.size());
    if (Length < 0)
      break;
    const StringRef Next(Buffer.data(), Length);
    Path.resize(path::is_absolute(Next) ? 0 : folderOf(Path).size());
    Path += Next;
  }
  return Path;
}

/// True for a device, a pipe, and an open file that has no name.
static bool cannotBeReplaced(StringRef Path) {
  return fs::exists(Path) && !fs::is_regular_file(followLinks(Path.str()));
}

static std::error_code write(StringRef Path, StringRef Contents) {
  // To replace the file behind /dev/stdout would lose all else that is in it.
  if (const Descriptor Stream = Descriptor::ofOpenStream(Path);
      Stream || Path == "-")
    return Stream.write(Contents);
  if (!cannotBeReplaced(Path))
    return replaceFile(followLinks(Path.str()), Contents, Durability::OnDisk);
  const Descriptor File(
      open(Path.str().c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC));
  return File ? File.write(Contents) : llvm::errnoAsErrorCode();
}

Error tb::explainWrite(StringRef Path, std::error_code Code) {
  if (!Code)
    return Error::success();
  return failure("cannot write {0}: {1}",
                 Path == "-" ? "standard output" : "'" + Path.str() + "'",
                 Code.message());
}

Error tb::writeOutput(StringRef Path, StringRef Contents) {
  return explainWrite(Path, write(Path, Contents));
}

Error tb::checkOutput(StringRef Path) {
  if (Descriptor::ofOpenStream(Path))
    return Error::success();
  if (fs::is_directory(Path))
    return explainWrite(Path, make_error_code(std::errc::is_a_directory));
  // To open a pipe now would end its reader.
  return explainWrite(Path, cannotBeReplaced(Path)
                                ? fs::access(Path, fs::AccessMode::Write)
                                : Draft(followLinks(Path.str())).open());
}

bool tb::isReplacedByWriting(StringRef Path) {
  return !Descriptor::ofOpenStream(Path) && !cannotBeReplaced(Path);
}

bool tb::isSameFile(StringRef First, StringRef Second) {
  const std::string A = followLinks(First.str()), B = followLinks(Second.str());
  return fs::equivalent(First, Second) ||
         (path::filename(A) == path::filename(B) &&
          fs::equivalent(folderOf(A) + ".", folderOf(B) + "."));
}

const std::string *tb::findClash(StringRef Output,
                                 const std::set<std::string> &Inputs) {
  for (const std::string &Read : Inputs)
    if (Output != "-" && fs::is_regular_file(Read) &&
        fs::equivalent(Read, Output))
      return &Read;
  return nullptr;
}

Error tb::checkNotRead(ArrayRef<std::string> Outputs,
                       const std::set<std::string> &Inputs) {
  for (StringRef Output : Outputs)
    if (const std::string *Read = findClash(Output, Inputs))
      return failure("'{0}' is read, so it cannot be the output too", *Read);
  return Error::success();
}

//===- Descriptor.cpp - An open file that closes itself -------------------===//

#include "Basic/Descriptor.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <fcntl.h>
#include <filesystem>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace tb;
namespace fs = llvm::sys::fs;

Descriptor::~Descriptor() {
  if (*this)
    close(Number);
}

/// One of the first three numbers, which are free if the process was started
/// with that stream closed, would be taken for the stream.
static Descriptor duplicate(int Number, int Command) {
  return Descriptor(fcntl(Number, Command, STDERR_FILENO + 1));
}

Expected<Descriptor> Descriptor::inMemory(StringRef Contents) {
  Descriptor File(memfd_create("tbc", 0));
  if (File && File.Number <= STDERR_FILENO)
    File = duplicate(File.Number, F_DUPFD);
  if (const std::error_code Code =
          File ? File.write(Contents) : llvm::errnoAsErrorCode())
    return failure("cannot keep a file in memory: {0}", Code.message());
  return File;
}

/// The N of /proc/self/fd/N, if \p Path or a link on its way is that.
static std::optional<int> findNamedDescriptor(std::filesystem::path Path) {
  constexpr int MostLinks = 40;
  std::error_code IsNoLink;
  for (int Step = 0; Step != MostLinks && !IsNoLink; ++Step) {
    if (int Number = 0;
        llvm::to_integer(Path.filename().native(), Number, /*Base=*/10) &&
        fs::equivalent((Path.parent_path() / ".").native(), "/proc/self/fd"))
      return Number;
    Path = Path.parent_path() / read_symlink(Path, IsNoLink);
  }
  return std::nullopt;
}

Descriptor Descriptor::ofOpenStream(StringRef Path) {
  if (Path == "-")
    return duplicate(STDOUT_FILENO, F_DUPFD_CLOEXEC);
  fs::file_status Named, Open;
  if (!fs::status(Path, Named))
    for (const int Stream : {STDOUT_FILENO, STDERR_FILENO})
      if (!fs::status(Stream, Open) && fs::equivalent(Named, Open) &&
          (fcntl(Stream, F_GETFL) & O_ACCMODE) != O_RDONLY)
        return duplicate(Stream, F_DUPFD_CLOEXEC);
  const std::optional<int> Number = findNamedDescriptor(Path.str());
  return Number ? duplicate(*Number, F_DUPFD_CLOEXEC) : Descriptor();
}

std::string Descriptor::path() const {
  return "/proc/self/fd/" + std::to_string(Number);
}

std::error_code Descriptor::write(StringRef Bytes) const {
  while (!Bytes.empty()) {
    const ssize_t Written = ::write(Number, Bytes.data(), Bytes.size());
    if (Written >= 0)
      Bytes = Bytes.drop_front(Written);
    else if (pollfd Room{Number, POLLOUT, 0}; errno == EAGAIN)
      poll(&Room, 1, -1); // Whoever shares a pipe can make it non-blocking.
    else if (errno != EINTR)
      return llvm::errnoAsErrorCode();
  }
  return {};
}

std::error_code Descriptor::synchronize() const {
  // The second is the answer of what has no disk.
  return fdatasync(Number) == 0 || errno == EINVAL ? std::error_code()
                                                   : llvm::errnoAsErrorCode();
}

Expected<std::string> Descriptor::read() const {
  const auto Whole = llvm::MemoryBuffer::getFileAsStream(path());
  if (!Whole)
    return llvm::createFileError(path(), Whole.getError());
  return (*Whole)->getBuffer().str();
}

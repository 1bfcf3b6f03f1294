//===- Descriptor.h - An open file that closes itself ---------------------===//

#ifndef TB_BASIC_DESCRIPTOR_H
#define TB_BASIC_DESCRIPTOR_H

#include "Basic/LLVM.h"

#include <system_error>
#include <utility>

namespace tb {

class Descriptor {
public:
  /// A negative \p Number, as a failed open() gives it, is no file.
  explicit Descriptor(int Number = -1) : Number(Number) {}
  Descriptor(Descriptor &&Other) noexcept
      : Number(std::exchange(Other.Number, -1)) {}
  Descriptor &operator=(Descriptor Other) noexcept {
    std::swap(Number, Other.Number);
    return *this;
  }
  ~Descriptor();

  /// A file in memory. It has no name, so no end of this process leaves it
  /// behind, and child processes inherit it.
  static Expected<Descriptor> inMemory(StringRef Contents = "");
  /// What this process has open already, if \p Path is "-", leads to standard
  /// output or error, or names a descriptor as /dev/fd/3 does.
  static Descriptor ofOpenStream(StringRef Path);

  explicit operator bool() const { return Number >= 0; }
  int number() const { return Number; }
  /// Opens the same file anew, here or in a child that has inherited it.
  std::string path() const;

  std::error_code write(StringRef Bytes) const;
  /// Waits for the disk. A network file system reports a full one only now.
  std::error_code synchronize() const;
  /// The whole file, from its start.
  Expected<std::string> read() const;

private:
  int Number;
};

} // namespace tb

#endif // TB_BASIC_DESCRIPTOR_H

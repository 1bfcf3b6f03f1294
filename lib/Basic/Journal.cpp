//===- Journal.cpp - A file that grows by whole entries -------------------===//

#include "Basic/Journal.h"

#include "llvm/Support/FileSystem.h"

#include <fcntl.h>

using namespace tb;

Journal::Journal(StringRef Path) : File(Descriptor::ofOpenStream(Path)) {
  if (File)
    return;
  File = Descriptor(open(Path.str().c_str(),
                         O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (!File)
    Fault = llvm::errnoAsErrorCode();
  CanShrink = File && llvm::sys::fs::is_regular_file(Path);
}

void Journal::add(StringRef Entry) {
  if (Fault)
    return;
  auto CutBack = [&] {
    return CanShrink ? llvm::sys::fs::resize_file(File.number(), Bytes)
                     : std::error_code();
  };
  if (Bytes == 0)
    Fault = CutBack();
  if (!Fault)
    Fault = File.write(Entry);
  if (!Fault && CanShrink)
    Fault = File.synchronize();
  if (Fault)
    std::ignore = CutBack();
  else
    Bytes += int64_t(Entry.size());
}

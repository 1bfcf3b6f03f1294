//===- Installation.cpp - Files that are installed with the programs ------===//

#include "Basic/Installation.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace tb;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// dladdr() would give the name that the file was loaded by, which may be
/// relative, or a link from elsewhere.
static std::string fileOfThisCode() {
  const auto Here = reinterpret_cast<uintptr_t>(&fileOfThisCode);
  if (const auto Maps = llvm::MemoryBuffer::getFileAsStream("/proc/self/maps"))
    for (StringRef Line : llvm::split((*Maps)->getBuffer(), '\n')) {
      uintptr_t Begin = 0, End = 0;
      if (!Line.consumeInteger(16, Begin) && Line.consume_front("-") &&
          !Line.consumeInteger(16, End) && Begin <= Here && Here < End)
        return Line.substr(Line.find('/')).str();
    }
  return fs::getMainExecutable("", nullptr);
}

static std::string findPrefix() {
  const std::string File = fileOfThisCode();
  StringRef Folder = path::parent_path(File);
  // Unlike bin, it may have several parts, as lib/x86_64-linux-gnu has.
  if (Folder.consume_back("/" TB_LIBDIR))
    return Folder.str() + "/";
  return path::parent_path(Folder).str();
}

std::string tb::installedPath(StringRef Folder, StringRef Name) {
  static const std::string Prefix = findPrefix();
  llvm::SmallString<128> Path(Prefix);
  path::append(Path, Folder);
  if (!Name.empty())
    path::append(Path, Name);
  return Path.str().str();
}

std::string tb::sharedPath(StringRef Name) {
  return installedPath("share/tbc", Name);
}

std::string tb::pluginPath(StringRef Name) {
  constexpr StringRef Installed = TB_LIBDIR "/tbc";
  // The build tree has them in lib, and so may a tbrun that was copied by hand.
  return installedPath(
      fs::is_directory(installedPath(Installed, "")) ? Installed : "lib", Name);
}

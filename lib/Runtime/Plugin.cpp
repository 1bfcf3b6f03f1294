//===- Plugin.cpp - Finds the libraries that come with this program -------===//

#include "Runtime/Plugin.h"

#include "Basic/Installation.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <cstdlib>
#include <dlfcn.h>

using namespace tb;

std::string tb::locateLibrary(StringRef Name) {
  return llvm::sys::path::is_absolute(Name) ? Name.str() : pluginPath(Name);
}

Expected<void *> tb::loadPlugin(StringRef Name, const char *Symbol,
                                StringRef Purpose, StringRef Package) {
  const std::string Path = locateLibrary(Name);
  if (!llvm::sys::fs::exists(Path))
    return failure("cannot {0} without '{1}'; it is built only where Debian's "
                   "{2} or its like is installed",
                   Purpose, Path, Package);
  // MPI and libfabric may bring in the PSM libraries, which otherwise take over
  // SIGINT and SIGTERM as they are loaded.
  for (const char *Variable : {"IPATH_NO_BACKTRACE", "HFI_NO_BACKTRACE"})
    setenv(Variable, "1", /*replace=*/0);
  void *Loaded = dlopen(Path.c_str(), RTLD_NOW);
  void *Address = Loaded ? dlsym(Loaded, Symbol) : nullptr;
  if (!Address)
    return failure("cannot {0}: {1}", Purpose, dlerror());
  return Address;
}

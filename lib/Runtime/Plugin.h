//===- Plugin.h - Finds the libraries that come with this program ---------===//
//
// A plugin links a library that tbrun must start without. Each has its own C++
// library, so its interface holds only pure virtual functions and plain data.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_PLUGIN_H
#define TB_RUNTIME_PLUGIN_H

#include "Basic/LLVM.h"

namespace tb {

/// \p Name in the folder of the plugins, unless it is absolute.
std::string locateLibrary(StringRef Name);

/// Loads plugin \p Name for good, and returns the address of \p Symbol. It is
/// there to \p Purpose, and is built only with Debian's \p Package or its like.
Expected<void *> loadPlugin(StringRef Name, const char *Symbol,
                            StringRef Purpose, StringRef Package);

} // namespace tb

#endif // TB_RUNTIME_PLUGIN_H

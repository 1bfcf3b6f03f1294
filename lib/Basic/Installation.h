//===- Installation.h - Files that are installed with the programs --------===//
//
// They are found from the file that holds this code, be it a program or
// libtbc.so, so an installation can be moved.
//
//===----------------------------------------------------------------------===//

#ifndef TB_BASIC_INSTALLATION_H
#define TB_BASIC_INSTALLATION_H

#include "Basic/LLVM.h"

namespace tb {

/// \p Name in \p Folder of the installation, such as "bin".
std::string installedPath(StringRef Folder, StringRef Name);

/// The path of \p Name in share/tbc.
std::string sharedPath(StringRef Name = "");

/// The path of the plugin or simulator \p Name.
std::string pluginPath(StringRef Name);

} // namespace tb

#endif // TB_BASIC_INSTALLATION_H

//===- Help.h - Makes what --help prints easy to read ---------------------===//

#ifndef TB_BASIC_HELP_H
#define TB_BASIC_HELP_H

#include "Basic/LLVM.h"
#include "llvm/Support/CommandLine.h"

namespace tb {

/// Lists --help and --version under \p Home, and breaks long descriptions into
/// lines. Both flags print and exit, with status 1 if the output fails.
void arrangeHelp(StringRef Program, StringRef Version,
                 const llvm::cl::OptionCategory &Home);

} // namespace tb

#endif // TB_BASIC_HELP_H

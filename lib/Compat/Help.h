//===- Help.h - What is printed when nothing runs -------------------------===//

#ifndef TB_COMPAT_HELP_H
#define TB_COMPAT_HELP_H

#include "Basic/InputLimits.h"
#include "Compat/TextTable.h"
#include "Machine/Machine.h"

namespace tb::compat {

/// The first two lines of all output.
void printVersion(raw_ostream &OS, unsigned Ranks);

/// The forms of the command line, after the name \p Program.
void printUsage(raw_ostream &OS, StringRef Program);
void printTopology(raw_ostream &OS, const Machine &Target,
                   const TableStyle &Style);

/// For `help` and `presets`.
void printSyntax(raw_ostream &OS);
void listPresets(raw_ostream &OS);

/// For `dryrun`: the transfers of \p Line, before any check.
Error printDryRun(raw_ostream &OS, StringRef Line, const Machine &Target,
                  const InputLimits &Limits);

} // namespace tb::compat

#endif // TB_COMPAT_HELP_H

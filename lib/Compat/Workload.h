//===- Workload.h - Makes plans of a file, a line or a preset -------------===//

#ifndef TB_COMPAT_WORKLOAD_H
#define TB_COMPAT_WORKLOAD_H

#include "Compat/Arguments.h"
#include "Compat/Bench.h"
#include "Compat/Messages.h"

namespace tb::compat {

/// What one compilation gave.
struct Round {
  /// Nothing if there is no test to run.
  std::optional<Plan> Runnable;
  /// They end the run, once the tests before the first bad line have run.
  std::vector<std::string> Errors;
  /// With what was imported and linked.
  std::set<std::string> PathsRead;
};

/// Of a file or a line. A script takes each `param` from the variable of that
/// name, and \p Params is told their values.
Expected<Round> compileInput(const Arguments &Asked, CompilerSettings Settings,
                             const Machinery &With, PendingWarnings &Warnings,
                             Parameters &Params);

/// A definition for each of the preset's variables that is set.
Expected<std::vector<std::string>> readDefinitions(const Preset &Chosen);

/// Tells \p Params the value of each `param`. A plan that the preset's printer
/// cannot show is an error of the round.
Expected<Round> compilePreset(const Preset &Chosen, CompilerSettings Settings,
                              const Machinery &With, PendingWarnings &Warnings,
                              Parameters &Params);

} // namespace tb::compat

#endif // TB_COMPAT_WORKLOAD_H

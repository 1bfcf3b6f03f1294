//===- Flags.h - The command line of tbc ----------------------------------===//

#ifndef TB_TOOLS_TBC_FLAGS_H
#define TB_TOOLS_TBC_FLAGS_H

#include "DiagnosticOutput.h"
#include "Driver/Emit.h"
#include "Launch/Target.h"

namespace tb {

/// What the command line asks for.
struct Invocation {
  enum class Action { Compile, Check, Emit, Explain };
  Action Wanted = Action::Compile;
  Stage Emitted = Stage::Plan;
  /// Only of a prediction.
  bool EmitsJson = false;
  bool Verify = false;
  DiagnosticOutput Diagnostics;
  /// What --explain prints.
  std::string Explanation;

  /// A path, or "-"; empty if the input is Text, or is not needed.
  std::string Input;
  std::optional<std::string> Text;
  std::string Output;
  /// What tbc or its caller will replace, and so must not be read.
  std::vector<std::string> Written;

  MachineChoice Chosen;
  /// All but the machine, which can fail to load for other reasons than a wrong
  /// command line.
  CompilerSettings Settings;
};

/// Applies the -W flags to \p Diags. Nothing after printing what is wrong.
std::optional<Invocation> readFlags(int Argc, const char *const *Argv,
                                    DiagnosticEngine &Diags);

} // namespace tb

#endif // TB_TOOLS_TBC_FLAGS_H

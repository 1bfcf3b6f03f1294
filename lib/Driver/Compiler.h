//===- Compiler.h - The whole pipeline, from text to a plan ---------------===//

#ifndef TB_DRIVER_COMPILER_H
#define TB_DRIVER_COMPILER_H

#include "Lower/Compile/KernelCompiler.h"
#include "Plan/Plan.h"
#include "Sema/Sema.h"

namespace tb {

struct CompilerSettings {
  Machine Target;
  SemaOptions Front;
  /// Without GPU targets, those of the machine are used.
  CompileOptions Back;
  /// Whether the file is read as a ".cfg" file, whatever its name.
  bool TakesOnlyLines = false;
};

/// Parses and analyses. Nothing if \p Diags has an error.
std::optional<Program> check(FileId File, const CompilerSettings &Settings,
                             DiagnosticEngine &Diags);

/// Also lowers, and compiles the kernels. Nothing if \p Diags has an error; an
/// Error is a failure of the tools or of this machine.
Expected<std::optional<Plan>>
compile(FileId File, const CompilerSettings &Settings, DiagnosticEngine &Diags);

/// Likewise, but if there are errors, the Error holds the text of \p Diags.
Expected<Plan> compileOrFail(FileId File, const CompilerSettings &Settings,
                             DiagnosticEngine &Diags);

} // namespace tb

#endif // TB_DRIVER_COMPILER_H

//===- Subprocess.h - Runs tools side by side -----------------------------===//

#ifndef TB_LOWER_COMPILE_SUBPROCESS_H
#define TB_LOWER_COMPILE_SUBPROCESS_H

#include "Basic/LLVM.h"

namespace tb {

/// One run of a tool that reads standard input and takes `-o FILE`, with "-"
/// for standard output unless its messages are wanted.
struct ToolJob {
  /// The path of the tool.
  std::string Program;
  /// All but `-o FILE`.
  std::vector<std::string> Arguments;
  std::string Input;
  /// Whether the result is what the tool prints, rather than the file.
  bool WantsMessages = false;
};

struct ToolResult {
  bool Succeeded = false;
  /// The result, or else what went wrong, in the tool's own words.
  std::string Text;
};

/// Runs as many jobs at a time as this process has cores, and calls \p Finished
/// with the index of each as it ends. A job that fails is an outcome. One that
/// outlasts $TB_COMPILE_TIMEOUT seconds is an error, and ends the others.
Error runJobs(ArrayRef<const ToolJob *> Jobs,
              function_ref<void(size_t, ToolResult)> Finished);

} // namespace tb

#endif // TB_LOWER_COMPILE_SUBPROCESS_H

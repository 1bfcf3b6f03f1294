//===- Output.h - Writes a file whole or not at all -----------------------===//

#ifndef TB_BASIC_OUTPUT_H
#define TB_BASIC_OUTPUT_H

#include "Basic/LLVM.h"

namespace tb {

/// Replaces the file at \p Path in one step, so that after any failure it is as
/// it was. "-" is standard output; a device or a pipe is simply written to.
Error writeOutput(StringRef Path, StringRef Contents);
/// Fails as writeOutput() would, as far as can be told without changing a file.
Error checkOutput(StringRef Path);
/// Fails if to write \p Output would destroy the input \p Read.
Error checkNotRead(StringRef Output, StringRef Read);
/// What writeOutput() says of \p Code; success if that is none.
Error explainWrite(StringRef Path, std::error_code Code);

enum class Durability {
  /// After a power failure, the file may be cut short.
  InMemory,
  OnDisk,
};

/// Puts a new file in the place of whatever \p Path names, in one step.
std::error_code replaceFile(StringRef Path, StringRef Contents,
                            Durability Wanted);

} // namespace tb

#endif // TB_BASIC_OUTPUT_H

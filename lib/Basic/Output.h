//===- Output.h - Writes a file whole or not at all -----------------------===//

#ifndef TB_BASIC_OUTPUT_H
#define TB_BASIC_OUTPUT_H

#include "Basic/LLVM.h"

#include <set>

namespace tb {

/// Replaces the file at \p Path in one step, so that after any failure it is as
/// it was. "-" is standard output; a device or a pipe is simply written to.
Error writeOutput(StringRef Path, StringRef Contents);
/// Fails as writeOutput() would, as far as can be told without changing a file.
Error checkOutput(StringRef Path);
/// False for a device, a pipe and an open stream, which only get more.
bool isReplacedByWriting(StringRef Path);
/// Whether both lead to one file, which need not exist yet.
bool isSameFile(StringRef First, StringRef Second);
/// The one of \p Inputs, if any, that writing \p Output would destroy.
const std::string *findClash(StringRef Output,
                             const std::set<std::string> &Inputs);
/// Fails if one of \p Outputs has such a clash.
Error checkNotRead(ArrayRef<std::string> Outputs,
                   const std::set<std::string> &Inputs);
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

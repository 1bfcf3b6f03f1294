//===- LastResort.h - How a program ends when all else fails --------------===//
//
// Nothing unwinds: much of LLVM, and any thread, could not pass an exception
// on. No output is left half written, since each has no name until it is whole.
//
//===----------------------------------------------------------------------===//

#ifndef TB_LAUNCH_LASTRESORT_H
#define TB_LAUNCH_LASTRESORT_H

#include "Basic/LLVM.h"

namespace tb {

/// The first act of `main`. From now on, a lack of memory ends the process with
/// one line and \p Status, and standard error that cannot be written changes no
/// status. A library must not call this.
void installLastResort(const char *Program, int Status);

} // namespace tb

#endif // TB_LAUNCH_LASTRESORT_H

//===- Stack.h - Calls a function on a stack of a chosen size -------------===//

#ifndef TB_BASIC_STACK_H
#define TB_BASIC_STACK_H

#include "Basic/LLVM.h"

namespace tb {

/// Calls \p Work on a new thread with a stack of \p Bytes, and waits for it.
Error callOnThread(size_t Bytes, function_ref<Error()> Work);

/// For the main thread: calls \p Work directly if its own stack has \p Bytes. A
/// second thread would make every allocation and shared pointer slower.
Error callWithStack(size_t Bytes, function_ref<Error()> Work);

} // namespace tb

#endif // TB_BASIC_STACK_H

//===- Crew.h - The threads that fill and compare large buffers -----------===//

#ifndef TB_REFERENCE_CREW_H
#define TB_REFERENCE_CREW_H

#include "Program/View.h"

#include "llvm/Support/ThreadPool.h"

namespace tb {

/// Its threads start when they are first needed, and sleep between calls.
class Crew {
public:
  /// Calls \p Work for spans of at most ColumnLength that make up \p Elements,
  /// in any order and on several threads.
  void share(Span Elements, function_ref<void(Span)> Work);

private:
  std::optional<llvm::DefaultThreadPool> Helpers;
};

} // namespace tb

#endif // TB_REFERENCE_CREW_H

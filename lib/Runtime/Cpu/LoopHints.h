//===- LoopHints.h - How this processor moves memory best -----------------===//

#ifndef TB_RUNTIME_CPU_LOOPHINTS_H
#define TB_RUNTIME_CPU_LOOPHINTS_H

#include "Runtime/RunOptions.h"

namespace tb {

/// The bits of Share::Hints that follow from \p Asked and the processor.
unsigned loopHints(CpuWalk Asked);

} // namespace tb

#endif // TB_RUNTIME_CPU_LOOPHINTS_H

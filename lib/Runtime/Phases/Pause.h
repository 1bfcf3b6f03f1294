//===- Pause.h - Waits for the user ---------------------------------------===//

#ifndef TB_RUNTIME_PHASES_PAUSE_H
#define TB_RUNTIME_PHASES_PAUSE_H

#include "Runtime/Phases/TestContext.h"

namespace tb {

/// With `pause`, holds all ranks until rank 0 has read a line of standard
/// input. \p Purpose completes "press Enter to".
Error pauseIfAsked(const TestContext &Ctx, StringRef Purpose);

} // namespace tb

#endif // TB_RUNTIME_PHASES_PAUSE_H

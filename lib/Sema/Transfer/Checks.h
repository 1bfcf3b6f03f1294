//===- Checks.h - Whether a machine can do what is asked ------------------===//
//
// Transfer lines and array statements share these checks. Each reports what it
// finds, and returns false after an error.
//
//===----------------------------------------------------------------------===//

#ifndef TB_SEMA_TRANSFER_CHECKS_H
#define TB_SEMA_TRANSFER_CHECKS_H

#include "Basic/Diagnostic.h"
#include "Machine/Machine.h"
#include "Program/Program.h"
#include "Sema/Transfer/Route.h"

namespace tb {

/// Whether \p Target has this memory.
bool checkMemory(const Mention<Memory> &Where, const Machine &Target,
                 DiagnosticEngine &Diags);

/// Whether \p Target has this executor, with its sub-index and slots.
bool checkExecutor(const Mention<Executor> &On, const Machine &Target,
                   DiagnosticEngine &Diags);

/// Both of the above for every device, then whether the executor can reach the
/// memories and can work on that many. \p Computes says that the work is more
/// than copying or summing the sources, or filling where there are none.
bool checkRoute(const TransferRoute &Route, const Machine &Target,
                DiagnosticEngine &Diags, bool Computes = false);

/// Whether the statements of \p T can be staged and enqueued as they ask.
bool checkSharing(const Test &T, const Machine &Target,
                  DiagnosticEngine &Diags);

/// Whether the GPUs of \p T can follow its options for kernels and streams.
bool checkGpuOptions(const Test &T, const Machine &Target,
                     DiagnosticEngine &Diags);

/// Those two, and what only a whole test shows: sub-executors against cores and
/// compute units, mixed sub-indices, search mode, block sizes, and buffers
/// against the size of their device. Its buffers and statements must have
/// passed the checks above.
bool checkResources(const Test &T, const Machine &Target,
                    DiagnosticEngine &Diags);

} // namespace tb

#endif // TB_SEMA_TRANSFER_CHECKS_H

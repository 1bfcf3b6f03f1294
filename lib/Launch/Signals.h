//===- Signals.h - Turns signals into an orderly end ----------------------===//

#ifndef TB_LAUNCH_SIGNALS_H
#define TB_LAUNCH_SIGNALS_H

#include <atomic>

namespace tb {

/// Returns the flag that Ctrl-C, SIGTERM and SIGHUP now set. One that comes a
/// second or more after the first ends the process at once. It also calls
/// surviveFailedWrites().
std::atomic<bool> &catchSignals();

/// A closed pipe and a file size limit now fail the write instead of ending the
/// process.
void surviveFailedWrites();

} // namespace tb

#endif // TB_LAUNCH_SIGNALS_H

//===- Phrases.h - Text that several presets print ------------------------===//

#ifndef TB_COMPAT_PRESETS_PHRASES_H
#define TB_COMPAT_PRESETS_PHRASES_H

#include "Compat/Printer.h"

namespace tb::compat {

/// "uncached GPU", "default CPU".
StringRef memoryTypeName(MemoryKind Kind);

/// "GPU 03" or "CPU 01": the device that holds \p Where.
std::string ownerLabel(Memory Where);

/// The line with the bytes of \p Result over the host's time for it.
void printCpuAggregate(const Session &Run, const TestResult &Result);

/// The table of all transfers, if the parameter SHOW_DETAILS asks for it.
void printDetailsIfAsked(const Session &Run, const Test &Source,
                         const TestResult &Result);

/// Warns if \p Variable is set. \p Reason follows "because".
void warnIfSet(const Session &Run, StringRef Variable, StringRef Reason);

} // namespace tb::compat

#endif // TB_COMPAT_PRESETS_PHRASES_H

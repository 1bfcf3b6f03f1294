//===- Presets.h - The scripts that come with tbc -------------------------===//

#ifndef TB_DRIVER_PRESETS_H
#define TB_DRIVER_PRESETS_H

#include "Basic/LLVM.h"

namespace tb {

/// The path of the preset \p Name. An error suggests the nearest one.
Expected<std::string> findPreset(StringRef Name);

} // namespace tb

#endif // TB_DRIVER_PRESETS_H

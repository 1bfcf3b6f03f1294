//===- Common.h - What the rows of several presets share ------------------===//

#ifndef TB_COMPAT_PRESETS_COMMON_H
#define TB_COMPAT_PRESETS_COMMON_H

#include "Compat/Preset.h"

namespace tb::compat {

inline constexpr PresetVariable CpuCountVariable{"NUM_CPU_DEVICES",
                                                 "NUMA nodes to use"};
inline constexpr PresetVariable GpuCountVariable{"NUM_GPU_DEVICES",
                                                 "GPUs to use"};
inline constexpr PresetVariable CpuMemoryVariable{
    "CPU_MEM_TYPE",
    "0 pinned; 1 coherent; 2 non-coherent; 3 uncached; 4 unpinned"};
inline constexpr PresetVariable GpuMemoryVariable{
    "GPU_MEM_TYPE", "0 default; 1 fine-grained; 2 uncached; 3 managed"};
inline constexpr PresetVariable MemoryVariable{"MEM_TYPE",
                                               GpuMemoryVariable.Help};
inline constexpr PresetVariable RemoteReadVariable{
    "USE_REMOTE_READ", "1: the destination does the work"};

inline constexpr PresetVariable DirectVariable{
    "A2A_DIRECT", "1: only GPUs that one link joins"};
inline constexpr PresetVariable LocalVariable{
    "A2A_LOCAL", "1: each GPU sends to itself too"};
inline constexpr PresetVariable ModeVariable{
    "A2A_MODE", "0 copy; 1 read; 2 write; or SOURCES:DESTINATIONS",
    PresetVariable::Form::Text};

} // namespace tb::compat

#endif // TB_COMPAT_PRESETS_COMMON_H

//===- Device.h - What AMD and NVIDIA GPUs share --------------------------===//
//
// The GPU loops reach the hardware only through a platform layer: this file
// with Amd.h or Nvidia.h, or else the simulator's. Each layer defines:
//
//   TB_KERNEL(Lanes)      the marks of an entry point, with its launch bounds
//   laneId, blockId       the place of the caller in its block and launch
//   waveLanes, waveId     the lanes of a wave, and which of its block this is
//   xccId                 the XCC that the block runs on, or 0
//   wallClock             ticks at a rate that the runtime knows
//   barrier               waits for the block, and orders its accesses
//   waveBarrier           likewise for the wave alone
//   fenceSystem           makes earlier stores visible to every device
//   pause                 is called between the polls of a spin
//   sharedSum, addToSharedSum   a word of the block's shared memory
//   loadUniform           reads a word that no one writes during the launch
//   loadGlobal, storeGlobal     1 to 16 bytes, past the caches if asked
//   addGlobal             adds to a word of this GPU's memory, atomically
//   needsAlignedAccess    whether those must be aligned to their size
//   loadAcquire, storeRelease   a flag, at system scope
//
//===----------------------------------------------------------------------===//

#ifndef TB_LOWER_KERNELS_PRELUDE_DEVICE_H
#define TB_LOWER_KERNELS_PRELUDE_DEVICE_H

#include "Lower/Kernels/Prelude/Types.h"

// Only the host's half of a build with hipcc needs a header.
#if defined(__HIP__) && !defined(__HIP_DEVICE_COMPILE__)
#include <hip/hip_runtime.h>
#endif

#define TB_DEVICE __attribute__((device))

namespace tb {

/// Through a plain pointer, an access would first have to find out which kind
/// of memory it goes to.
template <class T> using Global = __attribute__((address_space(1))) T;

TB_FUNCTION U64 &sharedSum() {
  __attribute__((shared)) U64 Sum;
  return Sum;
}

/// A spinning block holds up no other, and sleeping would add to the latency.
TB_FUNCTION void pause() {}

} // namespace tb

#endif // TB_LOWER_KERNELS_PRELUDE_DEVICE_H

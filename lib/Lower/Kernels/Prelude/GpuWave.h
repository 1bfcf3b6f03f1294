//===- GpuWave.h - One wavefront does one share ---------------------------===//
//
// The waves of a block may be in different steps, so none waits for another.
//
//===----------------------------------------------------------------------===//

#ifndef TB_LOWER_KERNELS_PRELUDE_GPUWAVE_H
#define TB_LOWER_KERNELS_PRELUDE_GPUWAVE_H

#include "Lower/Kernels/Prelude/GpuBlock.h"

namespace tb {

struct WaveShare : ShareInWork {
  TB_FUNCTION static U32 lanes() { return waveLanes(); }
  TB_FUNCTION static U32 lane() { return laneId() % waveLanes(); }
};

/// As runShare(), for each wave of a block. The runtime launches only blocks
/// of whole waves.
template <int Lanes, bool PicksXcc, class Steps>
TB_FUNCTION void runWaveShare(Share *Shares, Steps Run) {
  const U64 Wave = U64(blockId()) * (Lanes / waveLanes()) + waveId();
  const Address Entry = Address(Shares) + Wave * sizeof(Share);
  if (PicksXcc && isForOtherXcc(Entry))
    return;
  WaveShare Mine = {beginShare(Entry)};
  waveBarrier();
  Run(Mine);
  waveBarrier();
  if (Mine.lane() == 0)
    endShare(Mine);
}

/// The runtime has cleared the field.
TB_FUNCTION void reportChecksum(const WaveShare &Mine, U64 Term) {
  addGlobal(TB_FIELD(Mine.Entry, Checksum), Term);
}

} // namespace tb

#endif // TB_LOWER_KERNELS_PRELUDE_GPUWAVE_H

//===- GpuBlock.h - One thread block does one share -----------------------===//

#ifndef TB_LOWER_KERNELS_PRELUDE_GPUBLOCK_H
#define TB_LOWER_KERNELS_PRELUDE_GPUBLOCK_H

#include "Lower/Kernels/Prelude/Operands.h"

namespace tb {

/// What each lane knows of the share that it works on.
struct ShareInWork {
  /// Of the Share itself.
  Address Entry;
  Address Operands;
  Index Begin;
  Index End;
  U32 Step;
  /// Those of the share's first lane are reported.
  U64 StartTick;
  U32 Status;
};

template <int Lanes> struct BlockShare : ShareInWork {
  TB_FUNCTION static U32 lanes() { return Lanes; }
  TB_FUNCTION static U32 lane() { return laneId(); }
};

#define TB_FIELD(Entry, Name) ((Entry) + __builtin_offsetof(Share, Name))

TB_FUNCTION bool isForOtherXcc(Address Entry) {
  const int Xcc = loadUniform<U32>(TB_FIELD(Entry, Xcc));
  return Xcc >= 0 && Xcc != xccId();
}

TB_FUNCTION ShareInWork beginShare(Address Entry) {
  return {Entry,
          loadUniform<U64>(TB_FIELD(Entry, Operands)),
          Index(loadUniform<U64>(TB_FIELD(Entry, Begin))),
          Index(loadUniform<U64>(TB_FIELD(Entry, End))),
          loadUniform<U32>(TB_FIELD(Entry, Step)),
          wallClock(),
          ShareDone};
}

/// For one lane, once all the others have finished.
TB_FUNCTION void endShare(const ShareInWork &Mine) {
  fenceSystem();
  storeGlobal<U64, false>(TB_FIELD(Mine.Entry, StopTick), wallClock());
  storeGlobal<U64, false>(TB_FIELD(Mine.Entry, StartTick), Mine.StartTick);
  storeGlobal<U32, false>(TB_FIELD(Mine.Entry, Status), Mine.Status);
}

/// Has the whole block call \p Run on its entry of \p Shares, and reports when
/// that began and when its stores were visible to every device. A block on the
/// wrong XCC reports nothing.
template <int Lanes, bool PicksXcc, class Steps>
TB_FUNCTION void runShare(Share *Shares, Steps Run) {
  const Address Entry = Address(Shares) + U64(blockId()) * sizeof(Share);
  if (PicksXcc && isForOtherXcc(Entry))
    return;
  BlockShare<Lanes> Mine = {beginShare(Entry)};
  // No lane works before lane 0 has read the clock, or after it stops it.
  barrier();
  Run(Mine);
  barrier();
  if (laneId() == 0)
    endShare(Mine);
}

/// Reports the sum of every lane's \p Term. The whole block must call it.
template <int Lanes>
TB_FUNCTION void reportChecksum(const BlockShare<Lanes> &Mine, U64 Term) {
  if (laneId() == 0)
    sharedSum() = 0;
  barrier();
  addToSharedSum(Term);
  barrier();
  if (laneId() == 0)
    storeGlobal<U64, false>(TB_FIELD(Mine.Entry, Checksum), sharedSum());
}

} // namespace tb

#endif // TB_LOWER_KERNELS_PRELUDE_GPUBLOCK_H

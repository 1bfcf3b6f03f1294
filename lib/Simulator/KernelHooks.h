//===- KernelHooks.h - What a simulated kernel may ask for ----------------===//
//
// The contract between the simulator and the host build of GPU kernels, which
// links against nothing. This file is also pasted into that build's source, so
// it includes nothing, and a change needs a new plan format.
//
// A module exports `KernelHooks *TbKernelHooks`, which the simulator sets. A
// kernel for at most N lanes stands in a section named "tb_lanes_N".
//
//===----------------------------------------------------------------------===//

#ifndef TB_SIMULATOR_KERNELHOOKS_H
#define TB_SIMULATOR_KERNELHOOKS_H

namespace tb {

enum class AccessKind : unsigned {
  Read,
  Write,
  /// Races with reads and writes, but not with its own kind.
  Atomic,
};

struct KernelHooks {
  /// Of the lane that is running.
  unsigned Lane;
  unsigned Block;
  int Xcc;
  bool NeedsAlignedAccess;

  /// Comes before each access to global memory. If the access is illegal, the
  /// launch ends here.
  void (*AccessGlobal)(unsigned long long Address, unsigned Bytes,
                       AccessKind Kind);
  /// Likewise for the block's shared memory. Returns where the bytes are.
  void *(*AccessShared)(unsigned Offset, unsigned Bytes, AccessKind Kind);
  /// All lanes of a block must meet at the barrier of the same source line.
  void (*Barrier)(unsigned Line);
  /// Lets other lanes, blocks and streams run.
  void (*Pause)();
  unsigned long long (*WallClock)();

  unsigned WaveLanes;
  /// All lanes of a wave must meet here.
  void (*WaveBarrier)();
};

} // namespace tb

#endif // TB_SIMULATOR_KERNELHOOKS_H

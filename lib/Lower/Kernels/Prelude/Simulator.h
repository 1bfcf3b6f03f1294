//===- Simulator.h - The GPU's primitives, on the host --------------------===//
//
// Stands where Amd.h and Nvidia.h do, under the same loops. Each lane is a
// fiber of the simulator, which hears of every access before it is made.
//
//===----------------------------------------------------------------------===//

#ifndef TB_LOWER_KERNELS_PRELUDE_SIMULATOR_H
#define TB_LOWER_KERNELS_PRELUDE_SIMULATOR_H

#include "Lower/Kernels/Prelude/Types.h"
#include "Simulator/KernelHooks.h"

#define TB_DEVICE
#define TB_KERNEL(Lanes)                                                       \
  __attribute__((visibility("default"), section("tb_lanes_" #Lanes)))

extern "C" {
__attribute__((visibility("default"), weak)) tb::KernelHooks *TbKernelHooks;
}

namespace tb {

inline bool needsAlignedAccess() { return TbKernelHooks->NeedsAlignedAccess; }
inline unsigned laneId() { return TbKernelHooks->Lane; }
inline unsigned blockId() { return TbKernelHooks->Block; }
inline unsigned waveLanes() { return TbKernelHooks->WaveLanes; }
inline unsigned waveId() { return laneId() / waveLanes(); }
inline int xccId() { return TbKernelHooks->Xcc; }
inline U64 wallClock() { return TbKernelHooks->WallClock(); }
inline void barrier(unsigned Line = __builtin_LINE()) {
  TbKernelHooks->Barrier(Line);
}
inline void waveBarrier() { TbKernelHooks->WaveBarrier(); }
inline void pause() { TbKernelHooks->Pause(); }

/// The simulator trusts only the releases that the host asks for.
inline void fenceSystem() {}

/// Unlike a reference, this can tell a read from a write.
struct SharedSum {
  static U64 &access(AccessKind Kind) {
    return *static_cast<U64 *>(
        TbKernelHooks->AccessShared(0, sizeof(U64), Kind));
  }
  operator U64() const { return access(AccessKind::Read); }
  SharedSum &operator=(U64 Value) {
    access(AccessKind::Write) = Value;
    return *this;
  }
};

inline SharedSum sharedSum() { return {}; }
inline void addToSharedSum(U64 Value) {
  SharedSum::access(AccessKind::Atomic) += Value;
}

template <class T> T loadUniform(Address From) {
  TbKernelHooks->AccessGlobal(From, sizeof(T), AccessKind::Read);
  T Value;
  __builtin_memcpy(&Value, reinterpret_cast<const void *>(From), sizeof(T));
  return Value;
}

template <class T, bool Bypass> T loadGlobal(Address From) {
  return loadUniform<T>(From);
}

template <class T, bool Bypass> void storeGlobal(Address To, T Value) {
  TbKernelHooks->AccessGlobal(To, sizeof(T), AccessKind::Write);
  __builtin_memcpy(reinterpret_cast<void *>(To), &Value, sizeof(T));
}

inline void addGlobal(Address To, U64 Term) {
  TbKernelHooks->AccessGlobal(To, sizeof(U64), AccessKind::Atomic);
  *reinterpret_cast<U64 *>(To) += Term;
}

inline U32 loadAcquire(Address From) {
  TbKernelHooks->AccessGlobal(From, sizeof(U32), AccessKind::Atomic);
  return __atomic_load_n(reinterpret_cast<U32 *>(From), __ATOMIC_ACQUIRE);
}

inline void storeRelease(Address To, U32 Value) {
  TbKernelHooks->AccessGlobal(To, sizeof(U32), AccessKind::Atomic);
  __atomic_store_n(reinterpret_cast<U32 *>(To), Value, __ATOMIC_RELEASE);
}

} // namespace tb

#endif // TB_LOWER_KERNELS_PRELUDE_SIMULATOR_H

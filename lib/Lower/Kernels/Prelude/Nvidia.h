//===- Nvidia.h - The platform layer of NVIDIA GPUs -----------------------===//
//
// Scoped atomics and streaming accesses are written in PTX, because clang
// drops the scope of the one and the hint of the other without a word.
//
//===----------------------------------------------------------------------===//

#ifndef TB_LOWER_KERNELS_PRELUDE_NVIDIA_H
#define TB_LOWER_KERNELS_PRELUDE_NVIDIA_H

#include "Lower/Kernels/Prelude/Device.h"

#ifdef __NVPTX__

// Unless told that one block on a multiprocessor will do, ptxas spills to make
// room for more.
#define TB_KERNEL(Lanes) __attribute__((global, launch_bounds(Lanes, 1)))

namespace tb {

TB_FUNCTION U32 laneId() { return __nvvm_read_ptx_sreg_tid_x(); }
TB_FUNCTION U32 blockId() { return __nvvm_read_ptx_sreg_ctaid_x(); }
TB_FUNCTION constexpr U32 waveLanes() { return 32; }
TB_FUNCTION U32 waveId() { return laneId() / waveLanes(); }
TB_FUNCTION int xccId() { return 0; }

TB_FUNCTION U64 wallClock() {
  U64 Now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(Now) : : "memory");
  return Now;
}

/// Not `bar.sync`, which requires that no warp arrives divided.
TB_FUNCTION void barrier() { __nvvm_barrier_sync(0); }

TB_FUNCTION void waveBarrier() { __nvvm_bar_warp_sync(~0U); }

TB_FUNCTION void fenceSystem() {
  asm volatile("fence.acq_rel.sys;" : : : "memory");
}

TB_FUNCTION void addToSharedSum(U64 Term) {
  __nvvm_atom_add_gen_ll((I64 *)&sharedSum(), Term);
}

template <class T> TB_FUNCTION T loadUniform(Address From) {
  return *(const Global<T> *)From;
}

TB_FUNCTION constexpr bool needsAlignedAccess() { return true; }

// A macro, since `asm` takes only a literal.
#define TB_DEFINE_LOAD(Name, CacheOperator)                                    \
  template <class T> TB_FUNCTION T Name(Address From) {                        \
    if constexpr (sizeof(T) == 16) {                                           \
      U32 A, B, C, D;                                                          \
      asm volatile("ld.global." CacheOperator                                  \
                   ".v4.u32 {%0, %1, %2, %3}, [%4];"                           \
                   : "=r"(A), "=r"(B), "=r"(C), "=r"(D)                        \
                   : "l"(From));                                               \
      return {A, B, C, D};                                                     \
    } else if constexpr (sizeof(T) == 8) {                                     \
      U64 X;                                                                   \
      asm volatile("ld.global." CacheOperator ".u64 %0, [%1];"                 \
                   : "=l"(X)                                                   \
                   : "l"(From));                                               \
      return X;                                                                \
    } else {                                                                   \
      U32 X;                                                                   \
      asm volatile("ld.global." CacheOperator ".u%2 %0, [%1];"                 \
                   : "=r"(X)                                                   \
                   : "l"(From), "n"(8 * sizeof(T)));                           \
      return X;                                                                \
    }                                                                          \
  }
TB_DEFINE_LOAD(loadStreaming, "cs")
TB_DEFINE_LOAD(loadReadOnly, "nc")
#undef TB_DEFINE_LOAD

template <class T, bool Bypass> TB_FUNCTION T loadGlobal(Address From) {
  if constexpr (Bypass)
    return loadStreaming<T>(From);
  else
    return *(const Global<T> *)From;
}

template <class T, bool Bypass> TB_FUNCTION void storeGlobal(Address To, T X) {
  if constexpr (!Bypass)
    *(Global<T> *)To = X;
  else if constexpr (sizeof(T) == 16)
    asm volatile("st.global.cs.v4.u32 [%0], {%1, %2, %3, %4};"
                 :
                 : "l"(To), "r"(X[0]), "r"(X[1]), "r"(X[2]), "r"(X[3])
                 : "memory");
  else if constexpr (sizeof(T) == 8)
    asm volatile("st.global.cs.u64 [%0], %1;" : : "l"(To), "l"(X) : "memory");
  else
    asm volatile("st.global.cs.u%2 [%0], %1;"
                 :
                 : "l"(To), "r"(U32(X)), "n"(8 * sizeof(T))
                 : "memory");
}

TB_FUNCTION void addGlobal(Address To, U64 Term) {
  asm volatile("red.global.add.u64 [%0], %1;"
               :
               : "l"(To), "l"(Term)
               : "memory");
}

TB_FUNCTION U32 loadAcquire(Address From) {
  U32 X;
  asm volatile("ld.acquire.sys.global.u32 %0, [%1];"
               : "=r"(X)
               : "l"(From)
               : "memory");
  return X;
}

TB_FUNCTION void storeRelease(Address To, U32 X) {
  asm volatile("st.release.sys.global.u32 [%0], %1;"
               :
               : "l"(To), "r"(X)
               : "memory");
}

} // namespace tb

#endif // __NVPTX__

#endif // TB_LOWER_KERNELS_PRELUDE_NVIDIA_H

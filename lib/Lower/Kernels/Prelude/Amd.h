//===- Amd.h - The platform layer of AMD GPUs -----------------------------===//

#ifndef TB_LOWER_KERNELS_PRELUDE_AMD_H
#define TB_LOWER_KERNELS_PRELUDE_AMD_H

#include "Lower/Kernels/Prelude/Device.h"

#ifdef __HIP__

#define TB_KERNEL(Lanes)                                                       \
  __attribute__((global, amdgpu_flat_work_group_size(1, Lanes)))

namespace tb {

TB_FUNCTION U32 laneId() { return __builtin_amdgcn_workitem_id_x(); }
TB_FUNCTION U32 blockId() { return __builtin_amdgcn_workgroup_id_x(); }

TB_FUNCTION constexpr U32 waveLanes() {
#ifdef __GFX9__
  return 64;
#else
  return 32;
#endif
}

/// In a scalar register, as is all that follows from it.
TB_FUNCTION U32 waveId() {
  return __builtin_amdgcn_readfirstlane(laneId() / waveLanes());
}

TB_FUNCTION int xccId() {
#if defined(__gfx942__) || defined(__gfx950__)
  constexpr int Register = 20, Width = 4;
  return __builtin_amdgcn_s_getreg(Register | (Width - 1) << 11);
#else
  return 0;
#endif
}

TB_FUNCTION U64 wallClock() {
#if __has_builtin(__builtin_readsteadycounter)
  return __builtin_readsteadycounter();
#else
  return __builtin_amdgcn_s_memrealtime();
#endif
}

/// On GFX9, a fence orders accesses but may leave them in flight, and the clock
/// would stop before they end.
TB_FUNCTION void finishAccesses() {
#ifdef __GFX9__
  asm volatile("s_waitcnt vmcnt(0)" : : : "memory");
#endif
}

TB_FUNCTION void barrier() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  finishAccesses();
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

TB_FUNCTION void waveBarrier() {
  __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "wavefront");
  finishAccesses();
  __builtin_amdgcn_wave_barrier();
}

TB_FUNCTION void fenceSystem() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "");
  finishAccesses();
}

TB_FUNCTION void addToSharedSum(U64 Term) {
  __hip_atomic_fetch_add(&sharedSum(), Term, __ATOMIC_RELAXED,
                         __HIP_MEMORY_SCOPE_WORKGROUP);
}

/// Constant memory is read by the scalar unit, into scalar registers.
template <class T> TB_FUNCTION T loadUniform(Address From) {
  return *(const __attribute__((address_space(4))) T *)From;
}

TB_FUNCTION constexpr bool needsAlignedAccess() { return false; }

template <class T, bool Bypass> TB_FUNCTION T loadGlobal(Address From) {
  using Unaligned __attribute__((aligned(1))) = T;
  if constexpr (Bypass)
    return __builtin_nontemporal_load((const Global<Unaligned> *)From);
  else
    return *(const Global<Unaligned> *)From;
}

template <class T, bool Bypass> TB_FUNCTION void storeGlobal(Address To, T X) {
  using Unaligned __attribute__((aligned(1))) = T;
  if constexpr (Bypass)
    __builtin_nontemporal_store(X, (Global<Unaligned> *)To);
  else
    *(Global<Unaligned> *)To = X;
}

TB_FUNCTION void addGlobal(Address To, U64 Term) {
  __hip_atomic_fetch_add((Global<U64> *)To, Term, __ATOMIC_RELAXED,
                         __HIP_MEMORY_SCOPE_AGENT);
}

TB_FUNCTION U32 loadAcquire(Address From) {
  return __atomic_load_n((const Global<U32> *)From, __ATOMIC_ACQUIRE);
}

TB_FUNCTION void storeRelease(Address To, U32 X) {
  __atomic_store_n((Global<U32> *)To, X, __ATOMIC_RELEASE);
}

} // namespace tb

#endif // __HIP__

#endif // TB_LOWER_KERNELS_PRELUDE_AMD_H

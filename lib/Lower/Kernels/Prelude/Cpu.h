//===- Cpu.h - How a CPU thread reaches memory ----------------------------===//
//
// The unit of every access is a vector of up to one cache line, which clang
// splits into the registers of the instruction-set level that it builds for.
//
//===----------------------------------------------------------------------===//

#ifndef TB_LOWER_KERNELS_PRELUDE_CPU_H
#define TB_LOWER_KERNELS_PRELUDE_CPU_H

#include "Lower/Kernels/Prelude/Types.h"

#define TB_DEVICE

namespace tb {

constexpr int LineBytes = 64;

template <class T> TB_FUNCTION T load(Address From) {
  T Found;
  __builtin_memcpy(&Found, reinterpret_cast<const void *>(From), sizeof(T));
  return Found;
}

template <class T> TB_FUNCTION T loadUniform(Address From) {
  return load<T>(From);
}

template <class T> TB_FUNCTION void store(Address To, T Stored) {
  __builtin_memcpy(reinterpret_cast<void *>(To), &Stored, sizeof(T));
}

/// Bypasses the caches. \p To must be a multiple of the size of \p T, and
/// finishStreaming() must follow.
template <class T> TB_FUNCTION void stream(Address To, T Stored) {
#ifdef __AVX512F__
  // LLVM makes a plain store of what it knows to be a vector of f16.
  if constexpr (sizeof(T) >= 16)
    asm("" : "+v"(Stored));
#endif
  __builtin_nontemporal_store(Stored, reinterpret_cast<T *>(To));
  // Otherwise LLVM may merge this with a plain store in the other branch.
  asm volatile("");
}

/// On x86, even a release does not order streamed stores.
TB_FUNCTION void finishStreaming() {
#ifdef __x86_64__
  __builtin_ia32_sfence();
#endif
}

/// Whether a thread's stores bypass the caches.
template <class Tune> TB_FUNCTION bool streams(unsigned Hints) {
  return Tune::Bypass == Nontemporal::Auto ? (Hints & HintStream) != 0
                                           : Tune::BypassesStores;
}

/// Copies in the processor's own loop, which does not fetch the lines that it
/// overwrites. False if that loop is slow for this copy, or there is none.
TB_FUNCTION bool moveString([[maybe_unused]] Address To,
                            [[maybe_unused]] Address From,
                            [[maybe_unused]] U64 Bytes) {
#ifdef __x86_64__
  if (Bytes >= 64 * LineBytes && (To - From) % LineBytes == 0) {
    asm volatile("rep movsb" : "+D"(To), "+S"(From), "+c"(Bytes) : : "memory");
    return true;
  }
#endif
  return false;
}

TB_FUNCTION void prefetch(Address Line) {
  __builtin_prefetch(reinterpret_cast<const void *>(Line));
}

/// Keeps the lines that follow \p From out of the outer caches. A non-temporal
/// load would not: x86 ignores that hint on ordinary memory.
TB_FUNCTION void prefetchPastCaches(Address From) {
  __builtin_prefetch(reinterpret_cast<const void *>(From + 16 * LineBytes),
                     /*rw=*/0, /*locality=*/0);
}

} // namespace tb

#endif // TB_LOWER_KERNELS_PRELUDE_CPU_H

//===- DeviceMemories.h - Constant and shared memory of GPUs --------------===//
//
// The rest of the platform layer, for the kernels that need it:
//
//   loadConstant   as loadGlobal, of bytes that nothing writes
//   freshLaneId    laneId, but what follows from it is not kept across loops
//   SharedArray    the block's shared memory; a kernel has only one
//
//===----------------------------------------------------------------------===//

#ifndef TB_LOWER_KERNELS_PRELUDE_DEVICEMEMORIES_H
#define TB_LOWER_KERNELS_PRELUDE_DEVICEMEMORIES_H

#include "Lower/Kernels/Prelude/Device.h"
#include "Lower/Kernels/Prelude/Nvidia.h"

namespace tb {

#ifdef __NVPTX__
template <class T, int Alignment> TB_FUNCTION T loadConstant(Address From) {
  return loadReadOnly<T>(From);
}
#else
/// The scalar unit does the load if clang sees that all lanes have one address.
template <class T, int Alignment> TB_FUNCTION T loadConstant(Address From) {
  using Aligned __attribute__((aligned(Alignment))) = T;
  return *(const __attribute__((address_space(4))) Aligned *)From;
}
#endif

/// Left to itself, clang works out all of a lane's addresses before the
/// outermost loop, and holds them in three times the registers that the loop
/// needs.
TB_FUNCTION U32 freshLaneId() {
  U32 Lane = laneId();
#ifdef __NVPTX__
  asm volatile("" : "+r"(Lane));
#else
  asm volatile("" : "+v"(Lane));
#endif
  __builtin_assume(Lane < 1024);
  return Lane;
}

template <class T, U32 Count> class SharedArray {
public:
  TB_FUNCTION static T load(U32 At) { return cells()[At]; }
  TB_FUNCTION static void store(U32 At, T X) { cells()[At] = X; }

private:
  TB_FUNCTION static T *cells() {
    __attribute__((shared)) T Cells[Count];
    return Cells;
  }
};

} // namespace tb

#endif // TB_LOWER_KERNELS_PRELUDE_DEVICEMEMORIES_H

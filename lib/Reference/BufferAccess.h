//===- BufferAccess.h - Reaches a test's buffers, wherever they are -------===//
//
// Memory is lent, not copied: the host's own, or a staging buffer for a GPU's.
// So one thread can talk to the devices while many work on the bytes.
//
//===----------------------------------------------------------------------===//

#ifndef TB_REFERENCE_BUFFERACCESS_H
#define TB_REFERENCE_BUFFERACCESS_H

#include "Program/View.h"

namespace tb {

/// Bytes before element 0 and after the last element of every buffer, which the
/// checker fills and no statement may change.
inline constexpr int64_t GuardBytes = 4096;

inline constexpr size_t MaxLentBytes = 8 << 20;

/// Sets every byte that it is lent.
using Filler = function_ref<void(MutableArrayRef<uint8_t>)>;
using Inspector = function_ref<void(ArrayRef<uint8_t>)>;

/// Offsets are bytes from element 0, and reach GuardBytes beyond either end.
class BufferAccess {
public:
  virtual ~BufferAccess() = default;
  virtual Error fill(BufferId Id, int64_t Offset, size_t Size, Filler Fill) = 0;
  virtual Error inspect(BufferId Id, int64_t Offset, size_t Size,
                        Inspector Inspect) = 0;
};

} // namespace tb

#endif // TB_REFERENCE_BUFFERACCESS_H

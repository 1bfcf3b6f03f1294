//===- TestBuffers.h - The memory of one test -----------------------------===//

#ifndef TB_RUNTIME_PHASES_TESTBUFFERS_H
#define TB_RUNTIME_PHASES_TESTBUFFERS_H

#include "Runtime/Engine/Platform.h"
#include "Runtime/Results.h"

#include <set>

namespace tb {

/// This rank's buffers of a test, between their guards. A GPU runtime is asked
/// for each buffer, as applications ask it. Plain host buffers of one memory
/// share one mapping, so that small ones share huge pages.
class TestBuffers final : public BufferAccess {
public:
  /// Lays the buffers out. \p On and \p How must outlive this.
  TestBuffers(const Test &T, const Platform &On, const RunOptions &How);

  /// Refuses what the host cannot hold along with \p OtherBytes. In a
  /// simulation, the host holds the GPUs' memory too.
  Error checkBudget(uint64_t OtherBytes) const;
  Error allocate();

  /// Returns the memories that the host can read only by a copy.
  std::set<Memory> preferReadingInPlace();

  /// As TestRun::addresses().
  std::vector<void *> addresses() const;
  std::vector<MemoryResult> describe() const;

  /// Large buffers take long to fill and compare, so both heed an interrupt.
  Error fill(BufferId Id, int64_t Offset, size_t Size, Filler Fill) override;
  Error inspect(BufferId Id, int64_t Offset, size_t Size,
                Inspector Inspect) override;

private:
  struct Block {
    Memory Where;
    uint64_t Bytes = 0;
    unsigned Buffers = 0;
    std::unique_ptr<Allocation> Storage;
  };
  /// Where element 0 of a buffer lies.
  struct Place {
    size_t Block = 0;
    uint64_t Offset = 0;
  };

  Place append(size_t BlockIndex, const Buffer &B);

  const Platform &On;
  const RunOptions &How;
  std::vector<Block> Blocks;
  std::vector<std::optional<Place>> Places;
};

} // namespace tb

#endif // TB_RUNTIME_PHASES_TESTBUFFERS_H

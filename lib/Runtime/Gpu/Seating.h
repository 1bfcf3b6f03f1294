//===- Seating.h - Which block or wave of a launch does what --------------===//

#ifndef TB_RUNTIME_GPU_SEATING_H
#define TB_RUNTIME_GPU_SEATING_H

#include "Plan/Plan.h"

namespace tb::gpu {

/// One sub-executor of one operation of a command.
struct Seat {
  uint32_t Operation = 0;
  uint32_t Subexec = 0;
};

/// Where the shares of one launch lie in its table.
struct Seating {
  /// In the order in which they start.
  std::vector<Seat> Seats;
  /// More than 1 if they are waves. The last block may have some to spare.
  unsigned SeatsInBlock = 1;
  /// Blocks are dealt to the XCCs in turn. So one that is tied to an XCC is
  /// repeated for each, and only that which lands there works.
  unsigned Repeats = 1;

  size_t blocks() const {
    return llvm::divideCeil(Seats.size(), SeatsInBlock) * Repeats;
  }
  size_t shares() const { return blocks() * SeatsInBlock; }
  size_t shareOf(size_t SeatIndex, unsigned Repeat) const {
    return (SeatIndex / SeatsInBlock * Repeats + Repeat) * SeatsInBlock +
           SeatIndex % SeatsInBlock;
  }
};

/// The sub-executors of \p Launch. \p Seed picks a random order.
std::vector<Seat> orderSeats(const Command &Launch, BlockOrder Order,
                             uint64_t Seed);

} // namespace tb::gpu

#endif // TB_RUNTIME_GPU_SEATING_H

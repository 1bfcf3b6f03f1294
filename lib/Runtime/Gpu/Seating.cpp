//===- Seating.cpp - Which block or wave of a launch does what ------------===//

#include "Runtime/Gpu/Seating.h"

#include <random>

using namespace tb;
using namespace tb::gpu;

std::vector<Seat> gpu::orderSeats(const Command &Launch, BlockOrder Order,
                                  uint64_t Seed) {
  std::vector<Seat> Seats;
  for (const auto &[Index, Op] : llvm::enumerate(Launch.Operations))
    for (uint32_t Subexec = 0; Subexec != Op.Subexecs; ++Subexec)
      Seats.push_back({uint32_t(Index), Subexec});
  if (Order == BlockOrder::Interleaved)
    llvm::sort(Seats, [](Seat A, Seat B) {
      return std::pair(A.Subexec, A.Operation) <
             std::pair(B.Subexec, B.Operation);
    });
  if (Order == BlockOrder::Random)
    llvm::shuffle(Seats.begin(), Seats.end(), std::mt19937_64(Seed));
  return Seats;
}

//===- Statistics.cpp - Summarises times in bounded memory ----------------===//

#include "Runtime/Measure/Statistics.h"

#include "llvm/Support/xxhash.h"

#include <cmath>

using namespace tb;

void Statistics::add(double Seconds) {
  Running.Min = Count == 0 ? Seconds : std::min(Running.Min, Seconds);
  Running.Max = std::max(Running.Max, Seconds);

  // Welford's method: a sum of squares would cancel on near-equal times.
  const double Distance = Seconds - Running.Mean;
  Running.Mean += Distance / double(++Count);
  SquaredDistances += Distance * (Seconds - Running.Mean);

  if (Kept.size() < MostKept) {
    Kept.push_back(Seconds);
    return;
  }
  // Reservoir sampling, with a hash of the count as its random number.
  const uint64_t Slot =
      llvm::xxh3_64bits(
          ArrayRef(reinterpret_cast<uint8_t *>(&Count), sizeof(Count))) %
      Count;
  if (Slot < Kept.size())
    Kept[Slot] = Seconds;
}

Timing Statistics::summarize() const {
  assert(Count != 0 && "nothing was measured");
  std::vector<double> Sorted = Kept;
  llvm::sort(Sorted);
  const size_t Size = Sorted.size();
  Timing Summary = Running;
  Summary.Median = (Sorted[(Size - 1) / 2] + Sorted[Size / 2]) / 2;
  Summary.P99 = Sorted[llvm::divideCeil(Size * 99, 100) - 1];
  Summary.Deviation = Count > 1
                          ? std::sqrt(SquaredDistances / double(Count - 1))
                          : std::nan("");
  return Summary;
}

//===- RunOptions.cpp - How a plan is to be run ---------------------------===//

#include "Runtime/RunOptions.h"

#include "Program/Program.h"
#include "Runtime/Ranks/Cluster.h"

using namespace tb;

Cluster &RunOptions::cluster() const {
  static Cluster Alone;
  return Ranks ? *Ranks : Alone;
}

unsigned RunOptions::rank() const { return cluster().rank(); }

/// A duration takes the place of a count, but not of one that outranks it.
static Options combine(const Options &Inner, const Options &Outer) {
  Options Both = Inner.over(Outer);
  if (Inner.has(Option::Iterations) && !Inner.has(Option::Duration))
    Both.set(Option::Duration, 0);
  return Both;
}

Options RunOptions::settingsOf(const Program &Whole, const Test &T) const {
  return combine(T.Settings, combine(Settings, Whole.Defaults));
}

ArrayRef<Option> tb::runTimeOptions() {
  static constexpr Option All[] = {
      Option::Iterations,     Option::Warmups,         Option::Subiterations,
      Option::Duration,       Option::Pause,           Option::SearchMin,
      Option::SearchMax,      Option::Validate,        Option::ValidateSource,
      Option::ValidateDirect, Option::ValidateOnDevice};
  return All;
}

std::vector<uint64_t> tb::sweepSizes(uint64_t First, uint64_t Last) {
  assert(0 < First && First <= Last && "an empty sweep");
  std::vector<uint64_t> Sizes;
  for (uint64_t Size = First; Size < Last;
       Size = llvm::SaturatingAdd(Size, Size))
    Sizes.push_back(Size);
  Sizes.push_back(Last);
  return Sizes;
}

//===- Balancer.cpp - Moves work to the executors that are faster ---------===//

#include "Runtime/Measure/Balancer.h"

#include <cmath>
#include <numeric>

using namespace tb;

static constexpr size_t RunsRemembered = 3;

static double median(SmallVector<double, 4> Values) {
  llvm::sort(Values);
  return std::midpoint(Values[(Values.size() - 1) / 2],
                       Values[Values.size() / 2]);
}

/// Deals \p Grains out so that the last to finish does so soonest. Everyone
/// gets one, and so is measured again.
static std::vector<int64_t> deal(int64_t Grains, ArrayRef<double> Speeds) {
  const double Together = std::accumulate(Speeds.begin(), Speeds.end(), 0.0);
  // Slightly too few, whatever the rounding; the rest go one by one.
  const double InBulk = double(Grains - int64_t(Speeds.size())) * (1 - 1e-12);
  std::vector<int64_t> Counts;
  for (const double Speed : Speeds) {
    Counts.push_back(std::max<int64_t>(int64_t(InBulk * Speed / Together), 1));
    Grains -= Counts.back();
  }
  auto WithOneMore = [&](size_t Who) {
    return double(Counts[Who] + 1) / Speeds[Who];
  };
  for (; Grains > 0; --Grains) {
    size_t Soonest = 0;
    for (size_t Who = 1; Who < Counts.size(); ++Who)
      if (WithOneMore(Who) < WithOneMore(Soonest))
        Soonest = Who;
    ++Counts[Soonest];
  }
  return Counts;
}

void Balancer::rebalance(ArrayRef<double> Seconds) {
  if (!llvm::all_of(Seconds,
                    [](double S) { return std::isnormal(S) && S > 0; }))
    return;
  std::vector<double> Speeds;
  for (auto [Share, Taken, Latest] : llvm::zip_equal(Shares, Seconds, Recent)) {
    Latest.push_back(double(Share.size()) / Taken);
    if (Latest.size() > RunsRemembered)
      Latest.erase(Latest.begin());
    Speeds.push_back(median(Latest));
  }

  const Span All{Shares.front().Begin, Shares.back().End};
  int64_t Cut = All.Begin;
  for (auto [Share, Count] : llvm::zip_equal(
           Shares, deal(llvm::divideCeil(All.size(), Grain), Speeds))) {
    Share = {Cut, std::min(Cut + Count * Grain, All.End)};
    Cut = Share.End;
  }
}

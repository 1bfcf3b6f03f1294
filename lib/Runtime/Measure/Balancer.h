//===- Balancer.h - Moves work to the executors that are faster -----------===//
//
// An executor's speed is the median of its last three runs. One disturbed run
// therefore moves nothing, and a lasting change is followed after two.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_MEASURE_BALANCER_H
#define TB_RUNTIME_MEASURE_BALANCER_H

#include "Program/View.h"

namespace tb {

class Balancer {
public:
  /// \p First are the shares of the first run: none is empty, each begins where
  /// the last ends, and all but the last are multiples of \p Grain. The same
  /// holds for every later split.
  Balancer(std::vector<Span> First, int64_t Grain)
      : Shares(std::move(First)), Grain(Grain), Recent(Shares.size()) {}

  ArrayRef<Span> shares() const { return Shares; }

  /// Takes how long each of shares() took, and chooses the next ones. A run in
  /// which one took no measurable time says nothing, and changes nothing.
  void rebalance(ArrayRef<double> Seconds);

private:
  std::vector<Span> Shares;
  int64_t Grain;
  /// The latest speeds of each executor, in indices a second.
  std::vector<SmallVector<double, 4>> Recent;
};

} // namespace tb

#endif // TB_RUNTIME_MEASURE_BALANCER_H

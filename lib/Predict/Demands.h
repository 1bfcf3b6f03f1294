//===- Demands.h - What each operation takes of each resource -------------===//

#ifndef TB_PREDICT_DEMANDS_H
#define TB_PREDICT_DEMANDS_H

#include "Plan/Plan.h"
#include "Predict/Legs.h"

#include "llvm/ADT/StringMap.h"

#include <deque>

namespace tb::prediction {

class DemandBuilder;
struct Shape;

/// What holds an operation back.
struct Limit {
  ResourceId By = 0;
  bool IsEstimate = false;
  bool operator==(const Limit &) const = default;
};

/// For how many seconds each position keeps a resource busy.
struct Load {
  Limit On;
  double Seconds = 0;
  /// As in Toll.
  double BothWays = 1;
};

/// Operations that differ only in their length have one of these.
struct Demand {
  /// Each resource at most once.
  std::vector<Load> Loads;
  /// The slowest of them and of the operation's own sub-executors.
  Load Alone;
  /// Seconds is for each piece.
  Load StartUp;
  /// The slowest link or memory at its nominal rate; Seconds is 0 without one.
  Load Nominal;
  std::vector<ResourceId> Parts;
  /// Why its rate is unknown; empty if it is known.
  std::string Unknown;
};

class DemandTable {
public:
  DemandTable(const Machine &M, const Wiring &Wired, const Test &T,
              ResourceTable &Resources);

  /// Stays valid.
  Demand &of(const Queue &Q, const Command &C, const Operation &Op);
  std::deque<Demand> &all() { return Demands; }

private:
  friend class DemandBuilder;

  Place placeOf(Memory Where) const;
  Shape shapeOf(const Queue &Q, const Command &C, const Operation &Op) const;
  Demand build(const Shape &Work);

  const Machine &M;
  const Test &T;
  ResourceTable &Resources;
  LegTable Legs;
  std::vector<unsigned> WholeGpus;
  /// The bytes of the test's buffers, by the key of their memory.
  llvm::DenseMap<uint64_t, uint64_t> Held;
  llvm::StringMap<Demand *> ByShape;
  std::deque<Demand> Demands;
};

} // namespace tb::prediction

#endif // TB_PREDICT_DEMANDS_H

//===- Neighbours.h - A rank's share of a schedule ------------------------===//
//
// A rank follows only those queues of other ranks that touch its memory, or
// that one of its own awaits or is awaited by. It keeps a counter for each,
// which their rank raises by signals.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_RANKS_NEIGHBOURS_H
#define TB_RUNTIME_RANKS_NEIGHBOURS_H

#include "Runtime/Engine/Backend.h"

namespace tb {

/// \p Whole as \p Rank sees it. Queues keep their numbers. Those of other ranks
/// become NIC queues, since they are known only through the network and no
/// other back end may run them; those that are not followed become empty.
Schedule shareOf(const Schedule &Whole, const Test &T, unsigned Rank);

/// Starts a run on all ranks together, tells them of this rank's progress, and
/// raises the counters of the queues that it follows. Arm it last.
std::unique_ptr<Backend> makeNeighbourBackend();

} // namespace tb

#endif // TB_RUNTIME_RANKS_NEIGHBOURS_H

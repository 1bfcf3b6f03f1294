//===- Links.h - The bytes that a plan moves between devices --------------===//

#ifndef TB_RUNTIME_MEASURE_LINKS_H
#define TB_RUNTIME_MEASURE_LINKS_H

#include "Plan/Plan.h"
#include "Runtime/Results.h"

namespace tb {

/// What the operations of \p Queues read and write in one run, for each pair of
/// devices, in order. Data goes from a source to its executor and on to each
/// destination, and a NIC's straight from memory to memory.
std::vector<LinkResult> countLinkBytes(const Test &Source,
                                       const Schedule &Queues, bool WithRanks);

} // namespace tb

#endif // TB_RUNTIME_MEASURE_LINKS_H

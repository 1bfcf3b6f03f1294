//===- Fit.h - Whether a plan can run on this host ------------------------===//
//
// Only what a test uses matters, so a plan made for a larger machine may fit.
// GPUs and NICs are left to their back ends, since only their libraries know
// which are visible.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_ENGINE_FIT_H
#define TB_RUNTIME_ENGINE_FIT_H

#include "Plan/Plan.h"

namespace tb {

/// Whether \p T has a GPU executor, or a buffer on a GPU, on \p Rank.
bool usesGpus(const Test &T, unsigned Rank);

/// \p Target, with each of its NUMA nodes stood in for by one of \p Host.
Expected<Machine> standIn(const Machine &Target, const Machine &Host);

/// The node of \p Here that provides host memory \p Where.
Expected<const NumaNode *> findNode(const Machine &Here, Memory Where);

/// Names the first thing that test \p T of \p P needs on \p Rank and \p Here
/// lacks.
Error checkFit(const Plan &P, const Test &T, unsigned Rank,
               const Machine &Here);

} // namespace tb

#endif // TB_RUNTIME_ENGINE_FIT_H

//===- Search.h - Finds the best count of sub-executors -------------------===//

#ifndef TB_RUNTIME_PHASES_SEARCH_H
#define TB_RUNTIME_PHASES_SEARCH_H

#include "Plan/Plan.h"

namespace tb {

/// Times a schedule whose counts are all set, in seconds. It is trial \p Index
/// of \p Count.
using Trial = function_ref<Expected<double>(const Schedule &, size_t Index,
                                            size_t Count)>;

bool needsSearch(const Schedule &Queues);

/// Gives each operation with 0 sub-executors the `search_min` of \p Settings.
Error skipSearch(Schedule &Queues, const Options &Settings);

/// Gives the operations with 0 sub-executors the count at which the whole test
/// is fastest, one count for all CPU executors and one for all GPU kernels.
/// Every count is tried from `search_min` to `search_max`, or else to the most
/// that fit the cores of \p Here, or the compute units of \p Target.
Error searchSubexecs(Schedule &Queues, const Options &Settings,
                     const Machine &Here, const Machine &Target, Trial Time);

} // namespace tb

#endif // TB_RUNTIME_PHASES_SEARCH_H

//===- Pooling.h - Joins what the ranks found into one result -------------===//
//
// Each function is a meeting of all ranks, and changes nothing for a rank that
// is alone. Rank 0 learns everything; the others learn only what they need to
// take the same steps.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_RANKS_POOLING_H
#define TB_RUNTIME_RANKS_POOLING_H

#include "Runtime/Ranks/Cluster.h"
#include "Runtime/Results.h"

namespace tb {

/// When a rank wants the timed runs to end.
enum class Stop : uint8_t { No, AfterThisRun, AtOnce };

/// Makes each of \p Seconds the longest of any rank: the first on all ranks,
/// and the rest on rank 0. \p Wish becomes the most urgent.
Error poolTimes(Cluster &Ranks, MutableArrayRef<double> Seconds, Stop &Wish);

Error poolMemories(Cluster &Ranks, std::vector<MemoryResult> &Memories);

/// Leaves \p Findings empty only if it is empty on every rank.
Error poolFindings(Cluster &Ranks, std::vector<std::string> &Findings);

/// Gives rank 0 each print and expectation of \p T from the rank that judged
/// it.
Error poolChecks(Cluster &Ranks, const Test &T, TestResult &Result);

/// Gives rank 0 the shares of each transfer, from the rank that ran it.
Error poolShares(Cluster &Ranks, MutableArrayRef<TransferResult> Rows);

/// Gives rank 0 each of the \p Texts of any rank once.
Error poolTexts(Cluster &Ranks, StringRef Occasion,
                std::vector<std::string> &Texts);

} // namespace tb

#endif // TB_RUNTIME_RANKS_POOLING_H

//===- Trace.h - Timelines in the format that Perfetto reads --------------===//

#ifndef TB_REPORT_TRACE_H
#define TB_REPORT_TRACE_H

#include "Runtime/Results.h"

namespace tb {

/// Chrome trace JSON: a process for each test, a thread for each of its queues
/// and a slice for each piece.
void printTrace(raw_ostream &OS, const Results &All);

/// How every trace begins.
inline constexpr StringRef TraceOpening = R"({"displayTimeUnit":)";

} // namespace tb

#endif // TB_REPORT_TRACE_H

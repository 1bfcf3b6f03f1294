//===- Work.h - What the commands of one GPU queue do ---------------------===//
//
// When a piece may start is decided elsewhere. This is how it is handed to the
// GPU, and how it is timed.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_GPU_WORK_H
#define TB_RUNTIME_GPU_WORK_H

#include "Runtime/Engine/Split.h"
#include "Runtime/Engine/TestRun.h"
#include "Runtime/Gpu/Session.h"

namespace tb::gpu {

class Work {
public:
  virtual ~Work() = default;
  /// As QueueSet::arm() and collect().
  virtual Error arm() { return Error::success(); }
  virtual Error collect() = 0;
  virtual Error submit(PieceId Id, const Handle &Stream) = 0;
  /// Whether all that was submitted past the stream is complete.
  virtual Expected<bool> areEnginesIdle() { return true; }
};

/// For a queue of any GPU executor. Both references must outlive the result.
Expected<std::unique_ptr<Work>> prepareWork(Session &Gpus, TestRun &Run,
                                            QueueId Id);
/// Likewise, but only for its commands that have a kernel.
Expected<std::unique_ptr<Work>> prepareLaunches(Session &Gpus, TestRun &Run,
                                                QueueId Id);
/// Likewise for the others.
Expected<std::unique_ptr<Work>> prepareCopies(Session &Gpus, TestRun &Run,
                                              QueueId Id);

/// The bytes in one element of the first view that \p Op writes, or else reads.
inline int64_t elementBytes(const Test &Source, const Operation &Op) {
  const View &First =
      Op.Destinations.empty() ? Op.Sources.front() : Op.Destinations.front();
  return info(Source.Buffers[First.Buffer].Type).Bytes;
}

/// The part of \p Positions that falls to sub-executor \p Index of \p Op.
/// Unless asked otherwise, cuts are a band or 256 bytes apart, so that no two
/// work on one cache line.
inline Span subexecPart(const Test &Source, const Operation &Op, Span Positions,
                        uint32_t Index) {
  if (const int64_t BlockLength = askedBlockLength(Source, Op))
    return dealBlocks(Positions, Index, Op.Subexecs, BlockLength);
  return Positions.part(Index, Op.Subexecs,
                        Op.Band != 0 ? Op.Band
                                     : 256 / elementBytes(Source, Op));
}

} // namespace tb::gpu

#endif // TB_RUNTIME_GPU_WORK_H

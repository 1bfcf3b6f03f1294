//===- Tracer.h - Records the timeline of a run ---------------------------===//

#ifndef TB_RUNTIME_ENGINE_TRACER_H
#define TB_RUNTIME_ENGINE_TRACER_H

#include "Runtime/Engine/TestRun.h"
#include "Runtime/Timeline.h"

namespace tb {

/// Watches one run of \p Run, and fills \p Into when it is destroyed, so also
/// after a run that failed. Queues of other ranks are left out.
class Tracer final : RunObserver {
public:
  Tracer(TestRun &Run, Timeline &Into);
  Tracer(const Tracer &) = delete;
  ~Tracer() override;

private:
  /// The moments at which the pieces of one queue began and ended, in order.
  struct Moments {
    std::vector<uint64_t> Begins, Ends;
  };

  void began(PieceId Id) override { Seen[Id.Queue].Begins.push_back(now()); }
  void finished(PieceId Id) override { Seen[Id.Queue].Ends.push_back(now()); }
  uint64_t now();
  Timeline::Piece describe(PieceId Id) const;
  Timeline::Track trackOf(QueueId Id, uint64_t Stop) const;

  TestRun &Run;
  Timeline &Into;
  std::vector<Moments> Seen;
  std::optional<Clock::time_point> First;
  uint64_t Events = 0;
};

} // namespace tb

#endif // TB_RUNTIME_ENGINE_TRACER_H

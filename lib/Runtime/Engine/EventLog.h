//===- EventLog.h - Prints the order of a run's events --------------------===//

#ifndef TB_RUNTIME_ENGINE_EVENTLOG_H
#define TB_RUNTIME_ENGINE_EVENTLOG_H

#include "Runtime/Engine/TestRun.h"

namespace tb {

/// Writes one line for each event of \p Run, for as long as it lives.
class EventLog final : RunObserver {
public:
  EventLog(TestRun &Run, raw_ostream &OS);
  EventLog(const EventLog &) = delete;
  ~EventLog() override { Run.removeObserver(*this); }

private:
  void waited(PieceId Waiter, QueueId Other, uint64_t Pieces) override;
  void began(PieceId Id) override;
  void finished(PieceId Id) override;

  TestRun &Run;
  raw_ostream &OS;
};

} // namespace tb

#endif // TB_RUNTIME_ENGINE_EVENTLOG_H

//===- EventLog.cpp - Prints the order of a run's events ------------------===//

#include "Runtime/Engine/EventLog.h"

using namespace tb;

EventLog::EventLog(TestRun &Run, raw_ostream &OS) : Run(Run), OS(OS) {
  OS << "events of " << Run.test().Name << '\n';
  Run.addObserver(*this);
}

void EventLog::waited(PieceId Waiter, QueueId Other, uint64_t Pieces) {
  OS << "wait " << Run.describe(Waiter) << " for "
     << Run.describe(Run.pieceAfter(Other, Pieces - 1)) << '\n';
}

void EventLog::began(PieceId Id) { OS << "begin " << Run.describe(Id) << '\n'; }

void EventLog::finished(PieceId Id) {
  OS << "end " << Run.describe(Id) << '\n';
}

//===- Harness.h - Runs a compiled plan that a test may tamper with -------===//

#ifndef TB_TEST_UNIT_RUNTIME_HARNESS_H
#define TB_TEST_UNIT_RUNTIME_HARNESS_H

#include "Runtime/Cpu/CpuBackend.h"
#include "Runtime/Phases/TestRunner.h"

#include <gmock/gmock.h>

namespace tb {

/// The first test of some text, compiled for this host's CPUs.
struct Harness {
  explicit Harness(StringRef Text);

  std::vector<Queue> &queues() { return P.Schedules.front().Queues; }
  QueueId queueOf(StatementId Id);
  Operation &operationOf(StatementId Id);
  TestResult run();

  Plan P;
  Machine Here;
  CpuBackend Cpu{Here, /*HasOneNode=*/true};
  RunOptions How;
  /// What run() uses.
  Backend *CpuSide = &Cpu, *GpuSide = nullptr;
  Engine::ClockReader Now = Clock::now;
};

/// A back end with real host memory, whose queues are up to a subclass.
class FakeBackend : public Backend {
public:
  explicit FakeBackend(Harness &H) : Real(H.Cpu) {}

  Expected<std::unique_ptr<Allocation>> allocate(Memory Where,
                                                 uint64_t Bytes) override {
    return Real.allocate(Where, Bytes);
  }
  std::vector<std::string> targets() const override { return {}; }

protected:
  Backend &Real;
};

} // namespace tb

#endif // TB_TEST_UNIT_RUNTIME_HARNESS_H

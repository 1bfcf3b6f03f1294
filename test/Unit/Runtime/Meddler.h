//===- Meddler.h - Steps in around every burst of runs --------------------===//

#ifndef TB_TEST_UNIT_RUNTIME_MEDDLER_H
#define TB_TEST_UNIT_RUNTIME_MEDDLER_H

#include "Harness.h"

namespace tb {

/// Runs the real CPU queues, under a clock that moves only when it is told to.
class Meddler : public FakeBackend {
public:
  explicit Meddler(Harness &H) : FakeBackend(H) {
    H.CpuSide = this;
    H.Now = [] { return Time; };
  }

  Expected<std::unique_ptr<QueueSet>> prepare(TestRun &Run) override {
    return std::make_unique<Watched>(cantFail(Real.prepare(Run)), Run, *this);
  }

  static inline Clock::time_point Time;
  /// After is within the timed span. Bursts counts those that are over.
  std::function<void(TestRun &)> Before = [](TestRun &) {}, After = Before;
  unsigned Bursts = 0;

private:
  struct Watched final : QueueSet {
    Watched(std::unique_ptr<QueueSet> Inner, TestRun &Run, Meddler &Owner)
        : Inner(std::move(Inner)), Run(Run), Owner(Owner) {}

    Error arm() override {
      Owner.Before(Run);
      return Inner->arm();
    }
    Expected<bool> advance() override {
      EXPECT_TRUE(cantFail(Inner->advance()));
      ++Owner.Bursts;
      Owner.After(Run);
      return true;
    }
    Error collect() override { return Inner->collect(); }
    std::vector<std::string> describeUnfinished() const override { return {}; }

    std::unique_ptr<QueueSet> Inner;
    TestRun &Run;
    Meddler &Owner;
  };
};

/// All of buffer \p Id, as 32-bit words.
inline MutableArrayRef<uint32_t> wordsOf(const TestRun &Run, BufferId Id) {
  return {static_cast<uint32_t *>(Run.addresses()[Id]),
          Run.test().Buffers[Id].bytes() / sizeof(uint32_t)};
}

} // namespace tb

#endif // TB_TEST_UNIT_RUNTIME_MEDDLER_H

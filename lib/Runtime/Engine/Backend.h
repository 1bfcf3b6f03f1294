//===- Backend.h - What the engine needs of a kind of device --------------===//
//
// A back end provides memory, and runs the queues of its executors. Queues of
// different back ends meet only in the counters of a TestRun, so no back end
// knows another.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_ENGINE_BACKEND_H
#define TB_RUNTIME_ENGINE_BACKEND_H

#include "Plan/Plan.h"
#include "Reference/BufferAccess.h"

#include <memory>

namespace tb {

class TestRun;

/// Memory that frees itself. It must not outlive its back end.
class Allocation {
public:
  virtual ~Allocation() = default;
  /// Its first byte, aligned to at least 256, as executors address it. The host
  /// may not be able to.
  virtual void *address() const = 0;
  /// Both lend at most MaxLentBytes. What is filled is then visible to every
  /// executor.
  virtual Error fill(uint64_t Offset, size_t Size, Filler Fill) = 0;
  virtual Error inspect(uint64_t Offset, size_t Size, Inspector Inspect) = 0;
  /// Makes inspect() lend the bytes at address(). False if the host cannot.
  virtual bool preferReadingInPlace() { return true; }
  /// How it was really provided, for the results.
  virtual std::string describe() const = 0;
};

/// The queues of one test that belong to one back end, ready to run again and
/// again. Only the engine's thread calls it. Destroying it in mid-run, after
/// an error or a deadline, stops the work within a bounded time.
class QueueSet {
public:
  virtual ~QueueSet() = default;
  /// Untimed: gets ready for one more run.
  virtual Error arm() = 0;
  /// Starts what can start and publishes what is complete, without blocking.
  /// True once all of its queues are complete. A set that has all the queues of
  /// its test may block until then, or until the run must stop.
  virtual Expected<bool> advance() = 0;
  /// Untimed: stores the outcome of each of its operations in the TestRun.
  virtual Error collect() = 0;
  /// Who waits for what, one line for each unfinished queue.
  virtual std::vector<std::string> describeUnfinished() const = 0;
};

class Backend {
public:
  virtual ~Backend() = default;
  virtual Expected<std::unique_ptr<Allocation>> allocate(Memory /*Where*/,
                                                         uint64_t /*Bytes*/) {
    llvm_unreachable("this back end provides no memory");
  }
  /// Takes the queues of its executors. \p Run outlives the result.
  virtual Expected<std::unique_ptr<QueueSet>> prepare(TestRun &Run) = 0;
  /// The targets whose code it has loaded.
  virtual std::vector<std::string> targets() const { return {}; }
};

} // namespace tb

#endif // TB_RUNTIME_ENGINE_BACKEND_H

//===- Counter.h - A number that threads can wait for ---------------------===//
//
// A waiter first spins, which answers within a cache miss, and then parks on a
// futex, which frees its core. std::atomic::wait would do, but it has no
// deadline and chooses for itself how long to spin.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_ENGINE_COUNTER_H
#define TB_RUNTIME_ENGINE_COUNTER_H

#include <atomic>
#include <chrono>
#include <cstdint>

namespace tb {

using Clock = std::chrono::steady_clock;

inline constexpr unsigned CacheLineBytes = 64;

/// Whoever sees a value also sees all that was written before it was set.
class alignas(2 * CacheLineBytes) Counter {
public:
  uint64_t value() const { return Value.load(); }
  void set(uint64_t NewValue);
  void increment();

  /// Both return whether the value reached \p Target within about \p Limit.
  bool spinUntil(uint64_t Target, Clock::duration Limit) const;
  bool parkUntil(uint64_t Target, Clock::duration Limit);

private:
  void wakeSleepers();

  std::atomic<uint64_t> Value = 0;
  /// The futex: odd while a thread may be parked, and raised to wake it.
  std::atomic<uint32_t> Sleep = 0;
};

} // namespace tb

#endif // TB_RUNTIME_ENGINE_COUNTER_H

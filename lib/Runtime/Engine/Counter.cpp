//===- Counter.cpp - A number that threads can wait for -------------------===//

#include "Runtime/Engine/Counter.h"

#include <climits>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

using namespace tb;

/// Leaves the core to its other hardware thread for a moment.
static void relax() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

void Counter::set(uint64_t NewValue) {
  Value = NewValue;
  wakeSleepers();
}

void Counter::increment() {
  ++Value;
  wakeSleepers();
}

void Counter::wakeSleepers() {
  // If the exchange fails, another thread is waking them.
  uint32_t Seen = Sleep;
  if (Seen % 2 != 0 && Sleep.compare_exchange_strong(Seen, Seen + 1))
    syscall(SYS_futex, &Sleep, FUTEX_WAKE_PRIVATE, INT_MAX);
}

bool Counter::spinUntil(uint64_t Target, Clock::duration Limit) const {
  // Most waits are over within one burst, and never read the clock.
  auto Burst = [&] {
    for (unsigned Polls = 0; Polls < 128; ++Polls, relax())
      if (value() >= Target)
        return true;
    return false;
  };
  if (Limit == Clock::duration::zero())
    return value() >= Target;
  if (Burst())
    return true;
  for (const auto End = Clock::now() + Limit; Clock::now() < End;)
    if (Burst())
      return true;
  return false;
}

bool Counter::parkUntil(uint64_t Target, Clock::duration Limit) {
  // Either this thread sees the new value, or its setter sees the odd word.
  const uint32_t Parked = Sleep.fetch_or(1) | 1;
  if (value() >= Target)
    return true;
  const auto Seconds = std::chrono::floor<std::chrono::seconds>(Limit);
  const timespec Timeout{Seconds.count(),
                         std::chrono::nanoseconds(Limit - Seconds).count()};
  syscall(SYS_futex, &Sleep, FUTEX_WAIT_PRIVATE, Parked, &Timeout);
  return value() >= Target;
}

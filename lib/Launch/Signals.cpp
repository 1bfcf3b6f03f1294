//===- Signals.cpp - Turns signals into an orderly end --------------------===//

#include "Launch/Signals.h"

#include <chrono>
#include <csignal>

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

static std::atomic<bool> IsInterrupted;
static std::atomic<Clock::time_point> FirstSignal;

/// Launchers signal a process and then its group, so an early second signal is
/// no sign of impatience.
static void onInterrupt(int Signal) {
  Clock::time_point First;
  if (!FirstSignal.compare_exchange_strong(First, Clock::now()) &&
      Clock::now() - First >= 1s) {
    std::signal(Signal, SIG_DFL);
    std::raise(Signal);
  }
  IsInterrupted = true;
}

void tb::surviveFailedWrites() {
  // Unlike SIG_IGN, a handler is not passed on to tbc.
  for (int Signal : {SIGPIPE, SIGXFSZ})
    std::signal(Signal, [](int) {});
}

std::atomic<bool> &tb::catchSignals() {
  std::signal(SIGINT, onInterrupt);
  std::signal(SIGTERM, onInterrupt);
  // Under nohup it is ignored, and must stay so.
  if (std::signal(SIGHUP, onInterrupt) == SIG_IGN)
    std::signal(SIGHUP, SIG_IGN);
  surviveFailedWrites();
  // If it were inherited as ignored, tbc's exit status would be lost.
  std::signal(SIGCHLD, SIG_DFL);
  return IsInterrupted;
}

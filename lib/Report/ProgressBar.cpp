//===- ProgressBar.cpp - One line that says how a run is going ------------===//

#include "Report/ProgressBar.h"
#include "Report/Figures.h"

#include "llvm/Support/Process.h"

#include <sys/ioctl.h>
#include <unistd.h>

using namespace tb;

static constexpr StringRef EraseLine = "\r\x1b[K";

namespace {
/// A phase, and the part of a test's share of the bar that it fills.
struct Stage {
  StringRef Name;
  double From, To;
};
} // namespace

static Stage stageOf(Phase Doing) {
  switch (Doing) {
  case Phase::Allocating:
    return {"allocating", 0, 0.1};
  case Phase::Checking:
    return {"checking", 0.1, 0.3};
  case Phase::Searching:
    return {"searching", 0.3, 0.4};
  case Phase::WarmingUp:
    return {"warming up", 0.4, 0.5};
  case Phase::Timing:
    return {"timing", 0.5, 1};
  }
  llvm_unreachable("unknown phase");
}

static size_t terminalWidth() {
  winsize Size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &Size) == 0 && Size.ws_col > 0
             ? Size.ws_col
             : 80;
}

static std::string describe(const Progress &Now) {
  constexpr size_t Cells = 24;
  const Stage In = stageOf(Now.Doing);
  const double OfPhase = Now.Total ? double(Now.Done) / double(Now.Total) : 0;
  const double OfAll =
      (double(Now.TestIndex) + In.From + (In.To - In.From) * OfPhase) /
      double(std::max<size_t>(Now.TestCount, 1));
  const size_t Filled = std::min(Cells, size_t(OfAll * Cells));
  std::string Runs =
      Now.Done || Now.Total ? formatv(" {0}", Now.Done).str() : "";
  if (Now.Total)
    Runs += formatv("/{0}", Now.Total);
  return formatv("[{0}{1}] test {2}/{3}, {4}{5}: {6}", std::string(Filled, '#'),
                 std::string(Cells - Filled, '.'), Now.TestIndex + 1,
                 Now.TestCount, In.Name, Runs, printable(Now.TestName));
}

ProgressBar::ProgressBar(bool IsWanted)
    : IsEnabled(IsWanted && llvm::sys::Process::StandardErrIsDisplayed() &&
                llvm::sys::Process::GetEnv("TERM").value_or("dumb") != "dumb") {
}

void ProgressBar::show(const Progress &Now) {
  using namespace std::chrono_literals;
  const auto Time = std::chrono::steady_clock::now();
  if (!IsEnabled || Time - LastDrawn < 50ms)
    return;
  // A line that wraps could not be erased, so room is left for an echoed ^C. No
  // character is wider than its bytes.
  constexpr size_t Margin = 3;
  const std::string Line = describe(Now);
  size_t Length =
      std::min(Line.size(), std::max(terminalWidth(), Margin) - Margin);
  while (Length > 0 && (Line[Length] & 0xC0) == 0x80)
    --Length;
  llvm::errs() << EraseLine.str() + Line.substr(0, Length);
  IsDrawn = true;
  LastDrawn = Time;
}

void ProgressBar::clear() {
  if (std::exchange(IsDrawn, false))
    llvm::errs() << EraseLine;
}

//===- Relay.h - Passes the results of a plan on to a printer -------------===//

#ifndef TB_COMPAT_RELAY_H
#define TB_COMPAT_RELAY_H

#include "Basic/Journal.h"
#include "Compat/Bench.h"
#include "Compat/Messages.h"
#include "Compat/Printer.h"
#include "Report/ProgressBar.h"

namespace tb::compat {

/// Also prints what stands between results: `##` lines, warnings and errors.
class Relay : public Listener {
public:
  /// Sets \p Stop to end a plan early. \p Dump, which may be null, gets a line
  /// for each test.
  Relay(const Session &Run, Printer &Output, const RunOptions &How,
        std::atomic<bool> &Stop, PendingWarnings &Warnings, Journal *Dump)
      : Run(Run), Output(Output), How(How), Stop(Stop), Warnings(Warnings),
        Dump(Dump), Bar(/*IsWanted=*/!How.Events) {}

  /// Runs Session::Running. False after an error, which it has printed.
  bool run(const Machinery &With);

private:
  void progressed(const Progress &Now) override { Bar.show(Now); }
  void pauses(StringRef Prompt) override;
  void finished(const TestResult &Result) override;

  void echo(ArrayRef<std::string> Lines) const;
  void printFailure(StringRef Failure) const;
  void announceNext();
  void dump(Test Ran, const TestResult &Result) const;

  const Session &Run;
  Printer &Output;
  const RunOptions &How;
  std::atomic<bool> &Stop;
  PendingWarnings &Warnings;
  Journal *Dump;
  ProgressBar Bar;

  /// The test behind each result to come, and how many have come.
  std::vector<const Test *> Coming;
  size_t Done = 0;
  bool HasFailed = false, HasStopped = false;
  /// Whether Stop was set already when this came to set it.
  bool WasInterrupted = false;
};

} // namespace tb::compat

#endif // TB_COMPAT_RELAY_H

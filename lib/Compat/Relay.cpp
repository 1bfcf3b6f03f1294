//===- Relay.cpp - Passes the results of a plan on to a printer -----------===//

#include "Compat/Relay.h"

#include "Compat/OptionVariables.h"
#include "Compat/ResultTable.h"
#include "Report/Figures.h"

using namespace tb;
using namespace tb::compat;

bool Relay::run(const Machinery &With) {
  for (const Test &T : Run.Running.Source.Tests) {
    const bool IsSwept = !How.Sizes.empty() &&
                         llvm::any_of(T.Statements, [](const Statement &S) {
                           return S.IsResizable;
                         });
    Coming.insert(Coming.end(), IsSwept ? How.Sizes.size() : 1, &T);
  }
  announceNext();
  const Results All = With.Run(Run.Running, How, *this);
  Bar.clear();
  if (HasStopped) {
    // An interrupt in the last test of a plan must keep the next from running.
    const bool IsCutShort = WasInterrupted && Output.testsOfAllRounds();
    if (IsCutShort)
      printFailure("interrupted");
    Stop = false;
    return !HasFailed && !IsCutShort;
  }
  if (!All.Failure.empty())
    printFailure(All.Failure);
  echo(All.LastEchoes);
  return All.Failure.empty();
}

/// The runtime counts the tests left in this plan, which of a script in several
/// plans is no number that the user knows.
void Relay::printFailure(StringRef Failure) const {
  std::string Text = inVariables(Failure.str());
  if (const std::optional<size_t> Ran = Output.testsOfAllRounds()) {
    const std::string Left = formatv("; {0} of {1} tests did not run",
                                     Coming.size() - Done, Coming.size());
    const auto [Before, After] = StringRef(Text).split(Left);
    Text = formatv("{0}; {1} test(s) ran{2}", Before, *Ran, After).str();
  }
  printError(Run.OS, Text);
}

void Relay::echo(ArrayRef<std::string> Lines) const {
  if (!Run.Style.IsCsv)
    for (const std::string &Line : Lines)
      Run.OS << printable(Line) << '\n';
}

void Relay::announceNext() {
  if (Done < Coming.size()) {
    if (Done == 0 || Coming[Done] != Coming[Done - 1])
      echo(Coming[Done]->Echoes);
    Output.announce(*Coming[Done]);
  }
  Run.OS.flush();
}

void Relay::pauses(StringRef Prompt) {
  Bar.clear();
  Run.OS << Prompt << '\n';
  Run.OS.flush();
}

/// With the sizes and the sub-executors that ran.
void Relay::dump(Test Ran, const TestResult &Result) const {
  for (const TransferResult &Row : Result.Transfers) {
    Statement &S = Ran.Statements[Row.Statement];
    S.Settings.set(Option::Subexecs, Row.Subexecs);
    if (S.IsResizable)
      S.Length = int64_t(Row.Bytes / sizeof(float));
  }
  Dump->add(advancedLine(Ran, /*WithRanks=*/true) + '\n');
}

void Relay::finished(const TestResult &Result) {
  Bar.clear();
  const Test &Source = *Coming[Done++];
  if (Dump)
    dump(Source, Result);
  HasFailed = Result.Outcome == Status::Failed && !Output.takesFailures();
  if (HasFailed)
    printError(Run.OS, Result.Name + ": " + inVariables(Result.Reason));
  else
    Output.add(Source, Result);

  for (const std::string &Warning : Result.Warnings)
    Warnings.add(inVariables(Warning), /*Line=*/0);
  if (Output.takesInterjections())
    Warnings.print(Run.OS, Source.Declared.Line);

  // Nobody would see further results.
  HasFailed |= llvm::outs().has_error();
  HasStopped = HasFailed || Output.hasSeenEnough();
  if (HasStopped)
    WasInterrupted = Stop.exchange(true);
  else
    announceNext();
}

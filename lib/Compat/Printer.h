//===- Printer.h - Turns results into TransferBench's text ----------------===//

#ifndef TB_COMPAT_PRINTER_H
#define TB_COMPAT_PRINTER_H

#include "Compat/TextTable.h"
#include "Plan/Plan.h"
#include "Runtime/Results.h"

#include "llvm/ADT/StringMap.h"

namespace tb::compat {

/// The value that each `param` of a preset took, by default or by variable.
class Parameters {
public:
  /// \p Value is as text() gives it.
  void set(StringRef Name, StringRef Value);
  bool has(StringRef Name) const { return Values.contains(Name); }
  /// In the order of the alphabet.
  std::vector<StringRef> names() const;

  /// A string without its quotes, or a list as "1,2,4". For these three, the
  /// script must have such a `param`.
  StringRef text(StringRef Name) const;
  int64_t number(StringRef Name) const;
  std::vector<int64_t> list(StringRef Name) const;

private:
  llvm::StringMap<std::string> Values;
};

/// What a printer knows besides results. It outlives the printer.
struct Session {
  raw_ostream &OS;
  TableStyle Style;
  /// SHOW_ITERATIONS and SHOW_PERCENTILES.
  bool ShowsIterations = false;
  std::vector<int64_t> Percentiles;
  /// If so, no result has a time.
  bool IsSimulated = false;
  /// SIZE, or its default.
  uint64_t Bytes = 0;
  Parameters Params;
  /// The plan that is running. Its Target is the machine, with the ranks.
  Plan Running;
};

/// Only rank 0 has one. It is made once the banner is out and the first plan is
/// compiled, so its constructor may print a heading.
class Printer {
public:
  virtual ~Printer() = default;

  /// Called before each test runs.
  virtual void announce(const Test &) {}

  /// Called as each test ends, in the order of the script.
  virtual void add(const Test &Source, const TestResult &Result) = 0;

  /// Unless this is true, a test that fails is not added: its reason follows
  /// "[ERROR]", and the run ends with status 1 and without finish().
  virtual bool takesFailures() const { return false; }

  /// Whether warnings may stand between tests. Otherwise they come last.
  virtual bool takesInterjections() const { return false; }

  /// Asked after each test; true leaves out the rest of the plan.
  virtual bool hasSeenEnough() const { return false; }

  /// Asked after each plan, for a script with more tests than one plan should
  /// hold. It is compiled and run again with these NAME=VALUE added, unless
  /// there are none.
  virtual std::vector<std::string> nextRound() { return {}; }

  /// For such a script, the tests that have run in all its plans.
  virtual std::optional<size_t> testsOfAllRounds() const {
    return std::nullopt;
  }

  /// Called last. Returns the exit status.
  virtual int finish() { return 0; }
};

} // namespace tb::compat

#endif // TB_COMPAT_PRINTER_H

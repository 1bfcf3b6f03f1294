//===- Conductor.h - Compiles and runs what the arguments name ------------===//

#ifndef TB_COMPAT_CONDUCTOR_H
#define TB_COMPAT_CONDUCTOR_H

#include "Basic/Journal.h"
#include "Compat/Variables.h"
#include "Compat/Workload.h"

namespace tb::compat {

inline constexpr int ExitFailure = 1;

/// Every rank has one. Rank 0 compiles and prints; the others only run.
class Conductor {
public:
  Conductor(raw_ostream &OS, const Arguments &Asked, const Configuration &Set,
            const Machinery &With, std::atomic<bool> &Stop);

  /// Returns the exit status.
  int run(Machine Target);

private:
  Options givenOptions() const;
  Error prepare(Machine Target);
  Error checkLogs(std::set<std::string> Inputs) const;
  Error openDump();
  Expected<Round> compileFileOrLine();
  Expected<Round> compile();
  Expected<Round> obtainRound();
  int follow();
  int lead();
  StringRef workName() const;
  void warnOfIdleVariables(const OptionsInForce &InForce) const;
  void begin();
  int refuse(ArrayRef<std::string> Errors, int Status);

  const Arguments &Asked;
  const Configuration &Set;
  const Machinery &With;
  std::atomic<bool> &Stop;

  Job Work;
  /// For the next compilation of a preset, after Work's own; nothing once
  /// there is to be no other.
  std::optional<std::vector<std::string>> Definitions{std::in_place};
  Session Run;
  std::unique_ptr<Printer> Output;
  PendingWarnings Warnings;
  std::optional<Journal> Dump;
};

} // namespace tb::compat

#endif // TB_COMPAT_CONDUCTOR_H

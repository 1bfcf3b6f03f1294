//===- Settings.h - What to pose as, and which faults to inject -----------===//

#ifndef TB_SIMULATOR_SETTINGS_H
#define TB_SIMULATOR_SETTINGS_H

#include "Basic/LLVM.h"

namespace tb::sim {

/// Picks calls by their number, from 1: among all calls, or those of one name.
struct CallSelector {
  std::string Name;
  /// 0 picks none.
  uint64_t Number = 0;
  bool IncludesLater = false;

  bool picks(StringRef Called, uint64_t OfThatName, uint64_t OfAll) const;
};

/// docs/simulator.md describes each.
struct Settings {
  uint64_t Seed = 0;
  unsigned Rocm = 7;
  std::optional<unsigned> Gpus;
  std::string Arch;
  std::vector<std::string> MissingSymbols;
  CallSelector Fail, Skip, Stall;
  bool Traces = false;
  bool LogsLaunches = false;
  bool ReportsLeaks = false;

  /// Takes on the settings in \p Text, such as "seed=3,skip=hipSetDevice:2".
  Error parse(StringRef Text);
};

} // namespace tb::sim

#endif // TB_SIMULATOR_SETTINGS_H

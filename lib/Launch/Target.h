//===- Target.h - The machine that a program is compiled for --------------===//

#ifndef TB_LAUNCH_TARGET_H
#define TB_LAUNCH_TARGET_H

#include "Machine/Machine.h"

namespace tb {

struct MachineChoice {
  /// "host", which asks this host's GPU driver too, or as for loadMachine().
  std::string Spec = "host";
  /// Nothing keeps those of the description.
  std::optional<unsigned> Ranks;
  /// As for filterNics() and overrideNearestNics(); either may be empty.
  std::string NicFilter;
  std::vector<std::string> NearestNics;
  /// Empty for the installed one.
  std::string ModelFolder;
};

/// With the rates of the model that it resembles, if it has none of its own.
Expected<Machine> loadTarget(const MachineChoice &Choice);

} // namespace tb

#endif // TB_LAUNCH_TARGET_H

//===- Variables.h - What the common variables ask for --------------------===//

#ifndef TB_COMPAT_VARIABLES_H
#define TB_COMPAT_VARIABLES_H

#include "Compat/OptionsInForce.h"
#include "Compat/Preset.h"
#include "Launch/Target.h"

namespace tb::compat {

struct Configuration {
  /// Only those whose variables are set.
  Options Defaults;
  InputLimits Limits;
  MachineChoice Machine;
  /// Without its sizes and ranks.
  RunOptions How;
  TableStyle Style;
  bool HidesVariables = false;
  bool ShowsIterations = false;
  std::vector<int64_t> Percentiles;
  /// What a SIZE of 0 stands for.
  std::vector<uint64_t> SweptSizes;
  std::string DumpPath;
  /// One for each variable that is set and has no effect.
  std::vector<std::string> Warnings;
};

/// An error names the variable. \p Command is for advice on starting ranks.
Expected<Configuration> readVariables(StringRef Command);

/// The [Common] block, and then the parameters of the preset \p Chosen, or
/// without one of the script \p Name.
void printVariables(const Session &Run, const OptionsInForce &InForce,
                    const Preset *Chosen, StringRef Name);

/// For `envvars`: every variable with its default, those of presets included.
void listVariables(raw_ostream &OS);

} // namespace tb::compat

#endif // TB_COMPAT_VARIABLES_H

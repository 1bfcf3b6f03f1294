//===- Preset.h - What tbbench knows of a preset --------------------------===//
//
// The transfers of a preset are a script in share/tbc/presets. Its row here
// says which variables set that script's parameters, and who prints results.
//
//===----------------------------------------------------------------------===//

#ifndef TB_COMPAT_PRESET_H
#define TB_COMPAT_PRESET_H

#include "Compat/Fit.h"
#include "Compat/Printer.h"
#include "Driver/Compiler.h"
#include "Runtime/RunOptions.h"

namespace tb::compat {

/// Sets the `param` of the same name.
struct PresetVariable {
  enum class Form {
    /// With an optional K, M or G.
    Number,
    /// Such numbers between commas, for a `param` that is a list.
    List,
    /// For a `param` that is a string.
    Text,
  };
  StringRef Name;
  /// For the banner and for `envvars`.
  StringRef Help;
  Form Takes = Form::Number;
  /// The option whose values it lists, so that its own variable is idle.
  std::optional<Option> Sweeps;
};

/// What is about to be compiled and run.
struct Job {
  /// Has the machine, the options, and a definition for each set variable.
  CompilerSettings Compile;
  RunOptions How;

  /// Whether the command line has a SIZE.
  bool hasSize() const { return Compile.Front.Defaults.has(Option::Size); }
};

struct Preset {
  StringRef Name;
  /// One line for `presets`.
  StringRef Summary;
  std::vector<PresetVariable> Variables;
  std::unique_ptr<Printer> (*MakePrinter)(const Session &) = nullptr;
  /// States what that printer takes for granted, besides what all do.
  void (*Needs)(Fit &) = nullptr;
  /// May change or refuse the job before it is compiled.
  Error (*Prepare)(Job &) = nullptr;
  /// The variable that names a file which the printer writes.
  StringRef LogVariable;
  uint64_t DefaultBytes = uint64_t(256) << 20;
  /// The exit status if Prepare or the script refuses the machine or a value.
  int StatusOfRefusal = 1;
};

/// For Preset::MakePrinter.
template <typename Kind>
std::unique_ptr<Printer> makePrinter(const Session &Run) {
  return std::make_unique<Kind>(Run);
}

#define TB_PRESET(Function) Preset Function();
#include "Compat/Presets/Presets.def"

/// By name.
ArrayRef<Preset> allPresets();

} // namespace tb::compat

#endif // TB_COMPAT_PRESET_H

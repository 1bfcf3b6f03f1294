//===- Arguments.h - TransferBench's command line -------------------------===//

#ifndef TB_COMPAT_ARGUMENTS_H
#define TB_COMPAT_ARGUMENTS_H

#include "Compat/Preset.h"

namespace tb::compat {

struct Arguments {
  enum class Action {
    Usage,
    Help,
    ListPresets,
    ListVariables,
    DryRun,
    RunLine,
    RunFile,
    RunPreset
  };
  Action Wanted = Action::Usage;
  /// The transfer line, or the path of the file.
  std::string Input;
  const Preset *Chosen = nullptr;
  /// SIZE, if it is given. 0 asks for a sweep.
  std::optional<uint64_t> Bytes;
  std::vector<std::string> Warnings;

  /// Any other file holds only transfer lines.
  bool namesScript() const {
    return Wanted == Action::RunFile && Input.ends_with(".tb");
  }
};

/// \p Words are those after the program's name.
Expected<Arguments> readArguments(ArrayRef<StringRef> Words);

} // namespace tb::compat

#endif // TB_COMPAT_ARGUMENTS_H

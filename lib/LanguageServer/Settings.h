//===- Settings.h - What the editor says in place of flags ----------------===//

#ifndef TB_LANGUAGESERVER_SETTINGS_H
#define TB_LANGUAGESERVER_SETTINGS_H

#include "Sema/Sema.h"
#include "llvm/Support/JSON.h"

namespace tb::server {

/// Gives the machine that a value of --machine names.
using MachineLoader = std::function<Expected<Machine>(StringRef Spec)>;

struct Settings {
  Settings();

  /// Nothing while a setting is wrong. Then only syntax is checked.
  std::optional<Machine> Target;
  SemaOptions Front;
  /// What would follow each -W.
  std::vector<std::string> Warnings;
};

/// \p Given is an object, or null for the defaults. Relative paths start from
/// \p Root. docs/editors.md lists the keys.
Expected<Settings> readSettings(const llvm::json::Value &Given, StringRef Root,
                                const MachineLoader &Load);

} // namespace tb::server

#endif // TB_LANGUAGESERVER_SETTINGS_H

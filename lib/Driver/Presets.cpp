//===- Presets.cpp - The scripts that come with tbc -----------------------===//

#include "Driver/Presets.h"

#include "Basic/Installation.h"
#include "Basic/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace tb;
namespace sys = llvm::sys;

Expected<std::string> tb::findPreset(StringRef Name) {
  const std::string Folder = sharedPath("presets");
  std::vector<std::string> Known;
  std::error_code Failed;
  for (sys::fs::directory_iterator At(Folder, Failed), End;
       !Failed && At != End; At.increment(Failed)) {
    if (sys::path::extension(At->path()) != ".tb")
      continue;
    if (Known.emplace_back(sys::path::stem(At->path())) == Name)
      return At->path();
  }
  if (Failed)
    return failure("cannot list the presets in '{0}': {1}", Folder,
                   Failed.message());
  llvm::sort(Known);
  if (const std::optional<StringRef> Near =
          nearestName(Name, SmallVector<StringRef>(Known.begin(), Known.end())))
    return failure("no preset is named '{0}'; did you mean '{1}'?", Name,
                   *Near);
  return failure("no preset is named '{0}'; the presets are {1}", Name,
                 joinAsProse(Known));
}

//===- Boundary.cpp - What stands between tbc and its host program --------===//

#include "Api/Boundary.h"
#include "Basic/Embedding.h"
#include "Basic/Stack.h"

#include <mutex>

using namespace tb;

std::string tbc::version() { return TB_VERSION; }

/// The linker puts this in place of llvm::sys::RemoveFileOnSignal(), which
/// would take over the host's signals for the sake of temporary files.
extern "C" bool tbLeaveFileOnSignal() { return false; }

Error tb::callApart(function_ref<Error()> Work, size_t LeastStackBytes) {
  constexpr size_t UsualStackBytes = size_t(64) << 20;
  static std::mutex Turn;
  const std::lock_guard Held(Turn);
  return callOnThread(std::max(UsualStackBytes, LeastStackBytes),
                      [&]() -> Error {
                        try {
                          return Work();
                        } catch (const std::bad_alloc &) {
                          return failure("out of memory");
                        } catch (const std::exception &Thrown) {
                          return failure("{0}", Thrown.what());
                        }
                      });
}

Error tb::readOptions(const std::map<std::string, std::string> &Given,
                      Options &Into) {
  for (const auto &[Name, Value] : Given)
    if (Error E = setOptionByName(Name, Value, Into))
      return E;
  return Error::success();
}

//===- Boundary.cpp - What stands between tbc and its host program --------===//

#include "Api/Boundary.h"

#include "llvm/Support/Errno.h"

#include <mutex>
#include <pthread.h>

using namespace tb;

std::string tbc::version() { return TB_VERSION; }

/// The linker puts this in place of llvm::sys::RemoveFileOnSignal(), which
/// would take over the host's signals for the sake of temporary files.
extern "C" bool tbLeaveFileOnSignal() { return false; }

namespace {

struct Call {
  function_ref<Error()> Work;
  std::optional<Error> Outcome;
};

} // namespace

static void *perform(void *Argument) {
  Call &Made = *static_cast<Call *>(Argument);
  try {
    Made.Outcome = Made.Work();
  } catch (const std::bad_alloc &) {
    Made.Outcome = failure("out of memory");
  } catch (const std::exception &Thrown) {
    Made.Outcome = failure("{0}", Thrown.what());
  }
  return nullptr;
}

Error tb::callApart(function_ref<Error()> Work) {
  constexpr size_t StackBytes = size_t(64) << 20;
  static std::mutex Turn;
  const std::lock_guard Held(Turn);

  Call Made{Work};
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, StackBytes);
  pthread_t Thread;
  const int Failed = pthread_create(&Thread, &Attributes, perform, &Made);
  pthread_attr_destroy(&Attributes);
  if (Failed)
    return failure("cannot start a thread: {0}", llvm::sys::StrError(Failed));
  pthread_join(Thread, nullptr);
  return std::move(*Made.Outcome);
}

Error tb::readOptions(const std::map<std::string, std::string> &Given,
                      Options &Into) {
  for (const auto &[Name, Value] : Given) {
    const std::optional<Option> Which = findOption(Name);
    if (!Which)
      return failure("there is no option '{0}'", Name);
    if (!Into.parse(*Which, Value))
      return failure("option '{0}' must be {1}, not '{2}'", Name,
                     info(*Which).describeValues(), Value);
  }
  return Error::success();
}

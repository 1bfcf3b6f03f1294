//===- Stack.cpp - Calls a function on a stack of a chosen size -----------===//

#include "Basic/Stack.h"

#include "Basic/Text.h"
#include "llvm/Support/Errno.h"

#include <pthread.h>
#include <sys/resource.h>

using namespace tb;

namespace {
struct Call {
  function_ref<Error()> Work;
  std::optional<Error> Outcome;
};
} // namespace

static void *perform(void *Argument) {
  Call &Made = *static_cast<Call *>(Argument);
  Made.Outcome = Made.Work();
  return nullptr;
}

Error tb::callOnThread(size_t Bytes, function_ref<Error()> Work) {
  Call Made{Work};
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, Bytes);
  pthread_t Thread;
  const int Failed = pthread_create(&Thread, &Attributes, perform, &Made);
  pthread_attr_destroy(&Attributes);
  if (Failed)
    return failure("cannot start a thread with a stack of {0}: {1}",
                   formatBytes(Bytes), llvm::sys::StrError(Failed));
  pthread_join(Thread, nullptr);
  return std::move(*Made.Outcome);
}

Error tb::callWithStack(size_t Bytes, function_ref<Error()> Work) {
  rlimit Own{};
  const bool Fits = getrlimit(RLIMIT_STACK, &Own) == 0 && Own.rlim_cur >= Bytes;
  return Fits ? Work() : callOnThread(Bytes, Work);
}

//===- LastResort.cpp - How a program ends when all else fails ------------===//

#include "Launch/LastResort.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

#include <cstdio>
#include <mutex>
#include <system_error>

using namespace tb;

static const char *ProgramName;
static int FailureStatus;
static std::terminate_handler UsualEnd;

[[noreturn]] static void giveUp(const char *Why) {
  // Several threads may run out at once, and only the first is to speak.
  static std::mutex First;
  First.lock();
  std::fprintf(stderr, "%s: error: %s\n", ProgramName, Why);
  std::_Exit(FailureStatus);
}

[[noreturn]] static void runOutOfMemory() { giveUp("out of memory"); }

/// Allocators and std::thread throw without asking the handler of `new`.
static void onUncaughtException() {
  try {
    if (const std::exception_ptr Thrown = std::current_exception())
      std::rethrow_exception(Thrown);
  } catch (const std::bad_alloc &) {
    runOutOfMemory();
  } catch (const std::system_error &Failure) {
    if (Failure.code() == std::errc::resource_unavailable_try_again)
      giveUp("out of memory or processes: cannot start a thread");
  } catch (...) {
    UsualEnd();
  }
  UsualEnd();
}

void tb::installLastResort(const char *Program, int Status) {
  ProgramName = Program;
  FailureStatus = Status;
  std::set_new_handler(runOutOfMemory);
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { runOutOfMemory(); });
  UsualEnd = std::set_terminate(onUncaughtException);
  // The stream exits with 1 if it is destroyed with an error. It is made first,
  // so that it is destroyed after this call.
  llvm::errs().clear_error();
  std::atexit([] { llvm::errs().clear_error(); });
}

//===- Fiber.cpp - A stack that can be left and come back to --------------===//

#include "Simulator/Fiber.h"

#include "llvm/Support/ErrorHandling.h"

#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>
#include <utility>

using namespace tb::sim;

#ifdef TB_IS_SANITIZED
// The sanitizers intercept the C library's jumps, and know of one stack only.
#define MARK(Place) __builtin_setjmp(reinterpret_cast<void **>(Place))
[[gnu::noinline, clang::disable_sanitizer_instrumentation]] static void
jumpTo(std::jmp_buf Place, int) {
  __builtin_longjmp(reinterpret_cast<void **>(Place), 1);
}
#else
#define MARK(Place) _setjmp(Place)
// A fortified _longjmp refuses to go to another stack; this is the plain one.
extern "C" [[noreturn]] void jumpTo(std::jmp_buf, int) __asm__("_longjmp");
#endif

static constexpr size_t StackBytes = 256 << 10;
static Fiber *Running;
static std::jmp_buf Resumer;

Fiber::Fiber()
    : Stack(mmap(nullptr, StackBytes, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1,
                 0)) {
  if (Stack == MAP_FAILED || mprotect(Stack, getpagesize(), PROT_NONE) != 0)
    llvm::report_bad_alloc_error("no room for the stack of a simulated lane");
  ucontext_t Context;
  getcontext(&Context);
  Context.uc_stack = {.ss_sp = Stack, .ss_size = StackBytes};
  makecontext(&Context, main, 0);
  Running = this;
  if (!MARK(Resumer))
    setcontext(&Context);
}

Fiber::~Fiber() { munmap(Stack, StackBytes); }

/// Its frame is never left, so Start stays a valid place to jump to.
void Fiber::main() {
  if (MARK(Running->Start))
    Running->Body(Running->Argument);
  jumpTo(Resumer, 1);
}

void Fiber::restart(Entry NewBody, void *NewArgument) {
  Body = NewBody;
  Argument = NewArgument;
  HasBegun = false;
}

void Fiber::resume() {
  Running = this;
  if (!MARK(Resumer))
    jumpTo(std::exchange(HasBegun, true) ? Suspended : Start, 1);
}

void Fiber::suspend() {
  if (!MARK(Running->Suspended))
    jumpTo(Resumer, 1);
}

std::unique_ptr<Fiber> FiberPool::take() {
  if (Idle.empty())
    return std::make_unique<Fiber>();
  std::unique_ptr<Fiber> Last = std::move(Idle.back());
  Idle.pop_back();
  return Last;
}

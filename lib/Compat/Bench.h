//===- Bench.h - All that tbbench does ------------------------------------===//

#ifndef TB_COMPAT_BENCH_H
#define TB_COMPAT_BENCH_H

#include "Driver/Compiler.h"
#include "Runtime/Runner.h"

namespace tb::compat {

/// The two steps that need clang and hardware. A test of the printers replaces
/// them.
struct Machinery {
  decltype(&compile) Compile = compile;
  decltype(&runPlan) Run = runPlan;
};

/// Obeys the command line and the variables, and returns the exit status. It is
/// the whole of a `main`: it catches signals, and joins the other ranks.
int runBench(int Argc, const char *const *Argv, const Machinery &With = {});

} // namespace tb::compat

#endif // TB_COMPAT_BENCH_H

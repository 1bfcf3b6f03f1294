//===- Harness.cpp - Runs a plan that a test may tamper with --------------===//

#include "Harness.h"

#include "../CompileText.h"
#include "Machine/Counts.h"
#include "Machine/Hwloc.h"
#include "Runtime/Engine/Fit.h"

using namespace tb;

Harness::Harness(StringRef Text) {
  const llvm::ExitOnError OrExit("cannot set the test up: ");
  CompilerSettings Settings{.Target = OrExit(machineFromCounts("numa=1"))};
  P = OrExit(compileText(Text, Settings));
  Here = OrExit(standIn(P.Target, OrExit(discoverHost())));
  OrExit(Cpu.loadKernels(P, ""));
}

QueueId Harness::queueOf(StatementId Id) {
  return llvm::find_if(
             queues(),
             [&](const Queue &Q) {
               return Q.Commands.front().Operations.front().Statement == Id;
             }) -
         queues().begin();
}

Operation &Harness::operationOf(StatementId Id) {
  return queues().at(queueOf(Id)).Commands.front().Operations.front();
}

TestResult Harness::run() {
  TestResult Result;
  if (Error E = runTest(
          P, {}, How, {Here, *CpuSide, GpuSide, Now},
          [](Phase, uint64_t, uint64_t) {}, Result))
    addFault(Result, Fault::CouldNotRun, toString(std::move(E)));
  return Result;
}

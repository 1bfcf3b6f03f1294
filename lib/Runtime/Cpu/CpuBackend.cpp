//===- CpuBackend.cpp - Host memory and CPU executors ---------------------===//

#include "Runtime/Cpu/CpuBackend.h"

#include "Basic/Text.h"
#include "Runtime/Cpu/CpuQueues.h"
#include "Runtime/Cpu/HostMemory.h"
#include "Runtime/Engine/Fit.h"

using namespace tb;

Error CpuBackend::loadKernels(const Plan &P, StringRef Level) {
  return CpuKernels::load(P, Level).moveInto(Kernels);
}

Expected<std::unique_ptr<Allocation>> CpuBackend::allocate(Memory Where,
                                                           uint64_t Bytes) {
  Expected<const NumaNode *> Node = findNode(Here, Where);
  if (!Node)
    return Node.takeError();
  auto Result = allocateHostMemory((*Node)->OsIndex, HasOneNode, Bytes);
  if (!Result)
    return failure("cannot allocate {0} in {1}: {2}", formatBytes(Bytes),
                   Where.str(), toString(Result.takeError()));
  return Result;
}

Expected<std::unique_ptr<QueueSet>> CpuBackend::prepare(TestRun &Run) {
  return prepareCpuQueues(Run, Here, *Kernels);
}

std::vector<std::string> CpuBackend::targets() const {
  if (Kernels->level().empty())
    return {};
  return {Kernels->level().str()};
}

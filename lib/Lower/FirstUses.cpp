//===- FirstUses.cpp - Leads from a kernel back to its source lines -------===//

#include "Lower/FirstUses.h"

#include "Lower/Elided.h"
#include "Lower/Variants.h"

using namespace tb;

std::vector<std::vector<const Statement *>> tb::findFirstUses(const Plan &P) {
  std::vector<std::vector<const Statement *>> Uses;
  for (const Kernel &K : P.Kernels)
    Uses.emplace_back(K.Steps.size());
  for (const auto &[Source, Queues] : llvm::zip(P.Source.Tests, P.Schedules))
    for (const Queue &Q : Queues.Queues)
      for (const Command &C : Q.Commands)
        for (const Operation &Op : C.Operations)
          if (C.Kernel && !Uses[*C.Kernel][Op.StepIndex])
            Uses[*C.Kernel][Op.StepIndex] = &Source.Statements[Op.Statement];
  for (const Test &Source : P.Source.Tests)
    for (const Node &N : placeElided(Source))
      for (const auto &[K, OfSteps] : llvm::zip(P.Kernels, Uses))
        for (const auto &[Shape, Use] : llvm::zip(K.Steps, OfSteps))
          if (!Use && Shape == N.Shape &&
              isKernelOf(K, P.Source.Variants[*N.Code]))
            Use = &Source.Statements[N.Work.Statement];
  return Uses;
}

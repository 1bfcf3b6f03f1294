//===- Lower.cpp - From a program to a plan -------------------------------===//

#include "Lower/Lower.h"

#include "Lower/BufferReuse.h"
#include "Lower/Dependencies.h"
#include "Lower/Elided.h"
#include "Lower/Elision.h"
#include "Lower/Indexed.h"
#include "Lower/Scheduler.h"
#include "Lower/Staging.h"

using namespace tb;

Graph tb::buildGraph(Test &Source) {
  Graph G = placeStatements(Source);
  elideCopies(G);
  reuseBuffers(G);
  stageOperands(G, Source);
  chooseSteps(G);
  chooseIndexedSteps(G);
  addDependencies(G);
  llvm::cantFail(verifyGraph(G));
  return G;
}

Plan tb::lower(Program Source, Machine Target) {
  Plan Lowered{std::move(Target), std::move(Source)};
  VariantSet Variants(Lowered.Source.Variants);
  for (Test &T : Lowered.Source.Tests) {
    Lowered.Schedules.push_back(
        scheduleGraph(buildGraph(T), Lowered.Target, Variants));
    markElided(T, Lowered.Schedules.back());
    // A variant's kernel shows all that it does, wherever its tiles are placed.
    for (const Node &N : placeElided(T))
      Variants.stepIndex(Variants.kernelFor(&N), N.Shape);
  }
  Lowered.Kernels = Variants.take();
  return Lowered;
}

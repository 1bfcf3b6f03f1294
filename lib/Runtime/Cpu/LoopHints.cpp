//===- LoopHints.cpp - How this processor moves memory best ---------------===//

#include "Runtime/Cpu/LoopHints.h"

#include "Plan/Share.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/TargetParser/Host.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

using namespace tb;

/// Turns nearly double the reads of Zen 3, add a tenth on Ice Lake, and halve
/// those of Zen 5. Far prefetches cost Zen 4 a tenth. What has not been
/// measured gets the straight walk, for which all hardware is made.
static CpuWalk fastestWalk() {
  // Not __builtin_cpu_is(): an older libgcc takes Zen 4 for Zen 3.
  return llvm::StringSwitch<CpuWalk>(llvm::sys::getHostCPUName())
      .Case("icelake-server", CpuWalk::Turns)
      .Case("znver3", CpuWalk::Turns)
      .Case("znver4", CpuWalk::Near)
      .Default(CpuWalk::Straight);
}

static bool hasFastStringMoves() {
#ifdef __x86_64__
  constexpr unsigned ExtendedFeatures = 7, Erms = 1 << 9;
  unsigned A, B, C, D;
  return __get_cpuid_count(ExtendedFeatures, 0, &A, &B, &C, &D) && B & Erms;
#else
  return false;
#endif
}

unsigned tb::loopHints(CpuWalk Asked) {
  // A hypervisor takes long to answer.
  static const CpuWalk Fastest = fastestWalk();
  static const unsigned Copying =
      hasFastStringMoves() ? unsigned(HintMoveString) : 0;

  const CpuWalk Walk = Asked == CpuWalk::Auto ? Fastest : Asked;
  if (Walk == CpuWalk::Turns)
    return HintTakeTurns;
  return Walk == CpuWalk::Near ? Copying | HintPrefetchNear : Copying;
}

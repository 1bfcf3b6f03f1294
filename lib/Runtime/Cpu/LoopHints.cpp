//===- LoopHints.cpp - How this processor moves memory best ---------------===//

#include "Runtime/Cpu/LoopHints.h"

#include "Plan/Share.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

using namespace tb;

/// Turns nearly double the reads of Zen 3, and halve those of Zen 5. What has
/// not been measured gets the straight walk, for which all hardware is made.
static bool gainsFromTurns() {
#ifdef __x86_64__
  return __builtin_cpu_is("znver3");
#else
  return false;
#endif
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
  if (Asked == CpuWalk::Auto ? gainsFromTurns() : Asked == CpuWalk::Turns)
    return HintTakeTurns;
  // A hypervisor takes long to answer.
  static const unsigned Straight =
      hasFastStringMoves() ? unsigned(HintMoveString) : 0;
  return Straight;
}

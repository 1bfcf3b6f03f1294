//===- Platform.h - What a test runs on -----------------------------------===//

#ifndef TB_RUNTIME_ENGINE_PLATFORM_H
#define TB_RUNTIME_ENGINE_PLATFORM_H

#include "Runtime/Engine/Engine.h"

namespace tb {

class Listener;
class Roster;

struct Platform {
  /// This host; under simulation, the plan's machine on this host's nodes.
  const Machine &Here;
  Backend &Cpu;
  /// Null for a test that has no use for it.
  Backend *Gpu = nullptr;
  Engine::ClockReader Now = Clock::now;
  /// Null for a test without NIC executors, and for a rank that is alone.
  Backend *Nic = nullptr;
  Backend *Neighbours = nullptr;
  /// Without it, results do not say where a statement ran.
  const Roster *Members = nullptr;
  /// Without it, a pause is not announced.
  Listener *Audience = nullptr;

  /// In the order in which they start. GPUs go first, since their launches take
  /// longest to have an effect.
  SmallVector<Backend *, 4> backends() const {
    SmallVector<Backend *, 4> All = {Gpu, &Cpu, Nic, Neighbours};
    llvm::erase(All, nullptr);
    return All;
  }

  /// Host memory comes from the GPU runtime only where a GPU may address it.
  Backend &providerOf(Memory Where) const {
    return Gpu && info(Where.Kind).IsMapped ? *Gpu : Cpu;
  }
};

} // namespace tb

#endif // TB_RUNTIME_ENGINE_PLATFORM_H

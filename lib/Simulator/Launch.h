//===- Launch.h - Runs a kernel's blocks and lanes ------------------------===//

#ifndef TB_SIMULATOR_LAUNCH_H
#define TB_SIMULATOR_LAUNCH_H

#include "Simulator/Fiber.h"
#include "Simulator/Library.h"
#include "Simulator/Memory.h"
#include "Simulator/Scheduler.h"

namespace tb::sim {

struct LaunchRequest {
  std::shared_ptr<Library> Code;
  KernelEntry Entry;
  void *Argument = nullptr;
  unsigned Blocks = 0;
  unsigned Lanes = 0;
  unsigned Gpu = 0;
  /// Whether to print, at its end, what each wave has written.
  bool LogsStores = false;
};

/// What all launches use. It must outlive them.
struct LaunchEnvironment {
  const Machine &Target;
  AddressSpace &Memory;
  Findings &Found;
  Dice &Random;
  FiberPool Fibers;
};

/// Of a GPU's wall clock.
uint64_t ticksPerSecond(GpuVendor Vendor);

/// What every Library must be loaded with.
KernelHooks &kernelHooks();

/// Each step runs a random block until it ends or spins. A broken rule is a
/// finding, and ends the launch.
std::unique_ptr<Work> makeLaunch(LaunchRequest Request,
                                 LaunchEnvironment &Environment);

} // namespace tb::sim

#endif // TB_SIMULATOR_LAUNCH_H

//===- HardwareQueues.cpp - Whether streams can all run at once -----------===//

#include "Runtime/Gpu/HardwareQueues.h"

#include <cstdlib>
#include <map>

using namespace tb;

namespace {
struct Setting {
  const char *Variable;
  unsigned Default, Limit;
};
} // namespace

/// By GpuVendor. An AMD GPU has 24 queues for all processes, and shares them
/// out in time slices beyond that.
static constexpr Setting Settings[] = {{"GPU_MAX_HW_QUEUES", 4, 16},
                                       {"CUDA_DEVICE_MAX_CONNECTIONS", 8, 32}};

void gpu::askForHardwareQueues(unsigned Queues) {
  // One more for the stream that carries the data in and out.
  const unsigned Streams = llvm::SaturatingAdd(Queues, 1U);
  for (const auto &[Variable, Default, Limit] : Settings)
    setenv(Variable,
           std::to_string(std::clamp(Streams, Default, Limit)).c_str(),
           /*replace=*/0);
}

void gpu::warnOfHardwareQueues(TestRun &Run, const Machine &Found) {
  std::map<unsigned, unsigned> QueuesOn;
  for (const Queue &Each : Run.schedule().Queues)
    if (Each.On.isGpu())
      ++QueuesOn[Each.On.Index];
  for (const auto &[Gpu, Queues] : QueuesOn) {
    const Setting &Own = Settings[unsigned(Found.Gpus[Gpu].Vendor)];
    unsigned Allowed = 0;
    if (!StringRef(std::getenv(Own.Variable)).getAsInteger(10, Allowed) &&
        Allowed < std::min(Queues, Own.Limit))
      Run.warn(formatv("GPU {0} runs {1} streams, but {2} is {3}; some will "
                       "wait for others",
                       Gpu, Queues, Own.Variable, Allowed));
  }
}

//===- DeviceList.h - NUMA nodes, then GPUs -------------------------------===//

#ifndef TB_COMPAT_PRESETS_DEVICELIST_H
#define TB_COMPAT_PRESETS_DEVICELIST_H

#include "Compat/Fit.h"

namespace tb::compat {

/// The rows or columns that NUM_CPU_DEVICES and NUM_GPU_DEVICES ask for.
class DeviceList {
public:
  explicit DeviceList(const Parameters &Params)
      : Cpus(Params.number("NUM_CPU_DEVICES")),
        Gpus(Params.number("NUM_GPU_DEVICES")) {}

  /// Each transfer must be a copy to one of these devices, and if \p FromOne,
  /// from one.
  static void needCopies(Fit &Needs, bool FromOne) {
    const uint64_t Nodes = Needs.number("NUM_CPU_DEVICES", 0,
                                        int64_t(Needs.target().Nodes.size()));
    const uint64_t Cards = Needs.gpus(/*Fewest=*/0);
    auto IsListed = [&](Memory Where) {
      return Where.Index < (info(Where.Kind).IsOnGpu ? Cards : Nodes);
    };
    Needs.onlyCopies();
    Needs.eachTransfer("stay below NUM_CPU_DEVICES and NUM_GPU_DEVICES",
                       [&](const DeviceRoute &Route) {
                         return IsListed(Route.Destinations.front()) &&
                                (!FromOne || IsListed(Route.Sources.front()));
                       });
  }

  size_t size() const { return Cpus + Gpus; }
  size_t positionOf(Memory Where) const {
    return Where.Index + (info(Where.Kind).IsOnGpu ? Cpus : 0);
  }
  bool isGpu(size_t Position) const { return Position >= Cpus; }
  /// Whether it is the first GPU, and nodes come before it.
  bool startsGpus(size_t Position) const {
    return Position == Cpus && Cpus != 0;
  }
  /// "CPU 01" or "GPU 00".
  std::string label(size_t Position) const {
    return isGpu(Position) ? deviceLabel("GPU", Position - Cpus)
                           : deviceLabel("CPU", Position);
  }

private:
  size_t Cpus, Gpus;
};

} // namespace tb::compat

#endif // TB_COMPAT_PRESETS_DEVICELIST_H

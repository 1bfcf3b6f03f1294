//===- NicEnds.h - The two ends of a NIC's transfer -----------------------===//

#ifndef TB_COMPAT_PRESETS_NICENDS_H
#define TB_COMPAT_PRESETS_NICENDS_H

#include "Compat/Preset.h"

namespace tb::compat {

struct NicEnd {
  uint32_t Rank, Nic;
  Memory Near;

  auto operator<=>(const NicEnd &) const = default;
};

struct NicEnds {
  NicEnd From, Into;
};

/// Of a transfer by an `I` executor. Within one rank, only \p IsRead tells at
/// which end that executor is.
inline NicEnds endsOf(const TransferResult &Transfer, bool IsRead) {
  const auto &[Sources, On, Destinations] = Transfer.Devices;
  const uint32_t Far = On.SubIndex.value_or(On.Index);
  return {{Sources.front().Rank, IsRead ? Far : On.Index, Sources.front()},
          {Destinations.front().Rank, IsRead ? On.Index : Far,
           Destinations.front()}};
}

/// What endsOf() and nicName() take for granted.
inline void needNicCopies(Fit &Needs) {
  Needs.onlyCopies();
  Needs.eachTransfer("have an I executor", [](const DeviceRoute &Route) {
    return Route.On.Kind == ExecutorKind::NamedNic;
  });
}

inline const std::string &nicName(const Session &Run, const NicEnd &End) {
  return Run.Running.Target.Nics[End.Nic].Name;
}

/// The corner of a matrix, which says at which end the executors are.
inline std::string matrixCorner(bool IsRead) {
  return IsRead ? "SRC\\DST+EXE" : "SRC+EXE\\DST";
}

/// "Rank 01" for the first of \p Ends on its rank, and else nothing.
inline std::string rankLabelAt(ArrayRef<NicEnd> Ends, size_t At) {
  return At == 0 || Ends[At - 1].Rank != Ends[At].Rank
             ? deviceLabel("Rank", Ends[At].Rank)
             : "";
}

/// Those that nicrings and nica2a share.
inline std::vector<PresetVariable> commonNicVariables() {
  return {{"MEM_TYPE", "As GPU_MEM_TYPE or CPU_MEM_TYPE"},
          {"NUM_QUEUE_PAIRS", "Queue pairs of each transfer"},
          {"SHOW_DETAILS", "Whether every transfer is listed"},
          {"USE_CPU_MEM", "Whether the memory is on the host"},
          {"USE_RDMA_READ", "Whether the destination's NIC reads"}};
}

} // namespace tb::compat

#endif // TB_COMPAT_PRESETS_NICENDS_H

//===- GpuPingPong.h - Two blocks take turns ------------------------------===//
//
// Each half counts laps in flags that the other polls. Lane 0 does it all.
//
//===----------------------------------------------------------------------===//

#ifndef TB_LOWER_KERNELS_PRELUDE_GPUPINGPONG_H
#define TB_LOWER_KERNELS_PRELUDE_GPUPINGPONG_H

#include "Lower/Kernels/Prelude/GpuBlock.h"

namespace tb {

TB_FUNCTION RallyRules takeRules(Operands &Take) {
  const auto Next = [&]() TB_INLINE { return Take.scalar<U64>().Held[0]; };
  return {Next(), Next(), Next(), Next()};
}

/// One half's view of both halves' flags.
class Rally {
public:
  /// Pong's first flag before the first lap, once it runs. No lap has this
  /// number.
  static constexpr U32 Ready = ~0U;
  /// The polls of a wait that may include the other half's launch.
  static constexpr U64 AnyPolls = ~0ULL;

  template <class Sources, class Destinations>
  TB_FUNCTION Rally(const Sources &From, const Destinations &To,
                    const RallyRules &Rules)
      : HasPayload(Sources::Count > 1), Rules(Rules) {
    int Seen = 0;
    From.each([&](auto View) TB_INLINE {
      if (Seen++ == 0)
        Theirs = View.at(0);
      Payload = View.at(0);
    });
    To.each([&](auto View) TB_INLINE { Ours = View.at(0); });
  }

  TB_FUNCTION void send(U32 Lap) const {
    storeRelease(Ours + Offset, Lap + (HasPayload ? loadAcquire(Payload) : 0));
  }

  /// ShareDone once the other half has sent \p Lap, or else why it gave up.
  TB_FUNCTION U32 receive(U32 Lap, U64 Polls) const {
    if (pollBriefly(Lap, Polls))
      return ShareDone;
    for (const U64 Since = wallClock(); Polls != 0;) {
      if (wallClock() - Since > Rules.Patience)
        return ShareTimedOut;
      if (pollBriefly(Lap, Polls))
        return ShareDone;
    }
    return ShareOutOfPolls;
  }

  TB_FUNCTION void takeNextFlags() {
    Offset += Rules.StrideBytes;
    Offset -= Offset >= Rules.FlagBytes ? Rules.FlagBytes : 0;
  }

private:
  /// Reading the clock at every poll would add to the latency that is measured.
  TB_FUNCTION bool pollBriefly(U32 Lap, U64 &Polls) const {
    const U32 Now = Polls < 64 ? Polls : 64;
    Polls -= Now;
#pragma nounroll
    for (U32 Poll = 0; Poll < Now; ++Poll) {
      if (loadAcquire(Theirs + Offset) == Lap)
        return true;
      pause();
    }
    return false;
  }

  Address Ours = 0, Theirs = 0, Payload = 0;
  /// Of this lap's flags.
  U32 Offset = 0;
  bool HasPayload;
  RallyRules Rules;
};

/// Starts each lap. Its clock starts once the other half runs, so that the time
/// between two launches is not taken for latency.
template <int Lanes, class Sources, class Destinations>
TB_FUNCTION void ping(BlockShare<Lanes> &Mine, const Sources &From,
                      const Destinations &To, const RallyRules &Rules) {
  if (laneId() != 0 || Mine.End == 0)
    return;
  Rally Flags(From, To, Rules);
  Mine.Status = Flags.receive(Rally::Ready, Rally::AnyPolls);
  Mine.StartTick = wallClock();
  for (Index Lap = 1; Mine.Status == ShareDone && Lap <= Mine.End; ++Lap) {
    Flags.send(Lap);
    Mine.Status = Flags.receive(Lap, Rules.Polls);
    Flags.takeNextFlags();
  }
}

/// Answers each lap.
template <int Lanes, class Sources, class Destinations>
TB_FUNCTION void pong(BlockShare<Lanes> &Mine, const Sources &From,
                      const Destinations &To, const RallyRules &Rules) {
  if (laneId() != 0 || Mine.End == 0)
    return;
  Rally Flags(From, To, Rules);
  Flags.send(Rally::Ready);
  for (Index Lap = 1; Lap <= Mine.End; ++Lap) {
    Mine.Status = Flags.receive(Lap, Lap == 1 ? Rally::AnyPolls : Rules.Polls);
    if (Mine.Status != ShareDone)
      return;
    Flags.send(Lap);
    Flags.takeNextFlags();
  }
}

} // namespace tb

#endif // TB_LOWER_KERNELS_PRELUDE_GPUPINGPONG_H

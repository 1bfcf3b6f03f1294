//===- GpuDealers.h - Which lane makes which access -----------------------===//
//
// A dealer covers memory with rows, in which each of width() lanes has one
// access. place<Depth>(K) is where this lane's access K lies among those of
// Depth rows. Its Count holds the bytes of LongestTurn positions.
//
//===----------------------------------------------------------------------===//

#ifndef TB_LOWER_KERNELS_PRELUDE_GPUDEALERS_H
#define TB_LOWER_KERNELS_PRELUDE_GPUDEALERS_H

#include "Lower/Kernels/Prelude/GpuBlock.h"

namespace tb {

/// A block fills one row after another.
template <int Lanes> struct RowByRow {
  using Count = U32;
  static constexpr Index LongestTurn = 1 << 22;

  TB_FUNCTION static Count width() { return Lanes; }
  template <int Depth> TB_FUNCTION static Count place(int K) {
    return K * Lanes + laneId();
  }
};

/// A wave's accesses stay together. \p Order says how their groups nest, the
/// fastest first: 'u' is the unrolled access, 'w' the wave within its
/// sub-executor, and 'c' the sub-executor within a single team.
template <bool IsOneTeam, char... Order> class Nested {
public:
  using Count = If<IsOneTeam, Index, U32>;
  static constexpr Index LongestTurn = Index(1) << (IsOneTeam ? 56 : 22);

  /// A block that is no whole number of this target's waves counts as one.
  template <class Worker>
  TB_FUNCTION explicit Nested(const Worker &Mine)
      : Group(Mine.lanes() % waveLanes() == 0 ? waveLanes() : Mine.lanes()),
        Waves(Mine.lanes() / Group), Lane(Mine.lane()) {
    if constexpr (IsOneTeam) {
      const auto Seat =
          bitCast<TeamSeat>(loadUniform<U32>(TB_FIELD(Mine.Entry, Seat)));
      Member = Seat.Member;
      Members = Seat.LastMember + 1;
    }
  }

  TB_FUNCTION Count width() const { return Members * Waves * Group; }
  template <int Depth> TB_FUNCTION Count place(int K) const {
    Count Place = Lane % Group, Stride = Group;
    const auto Nest = [&](char Level) TB_INLINE {
      Place += Stride * (Level == 'u'   ? K
                         : Level == 'w' ? Lane / Group
                                        : Member);
      Stride *= Level == 'u' ? Depth : Level == 'w' ? Waves : Members;
    };
    (Nest(Order), ...);
    return Place;
  }

private:
  U32 Group, Waves, Lane;
  U32 Member = 0, Members = 1;
};

} // namespace tb

#endif // TB_LOWER_KERNELS_PRELUDE_GPUDEALERS_H

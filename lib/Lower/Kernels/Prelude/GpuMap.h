//===- GpuMap.h - A block applies a formula -------------------------------===//
//
// Neighbouring lanes take neighbouring positions, so that their accesses merge.
// Where all operands are contiguous, an access is a whole word of several
// elements; elsewhere it is one element. Only one lane touches a position, and
// reads it first, so a destination may be a source too.
//
//===----------------------------------------------------------------------===//

#ifndef TB_LOWER_KERNELS_PRELUDE_GPUMAP_H
#define TB_LOWER_KERNELS_PRELUDE_GPUMAP_H

#include "Lower/Kernels/Prelude/GpuDealers.h"
#include "Lower/Kernels/Prelude/GpuWave.h"

namespace tb {

/// What the platform layer loads and stores in place of \p T.
template <class T>
using Access = If<sizeof(T) == 16, Vector<U32, 4>, BitsOf<T>>;

template <class View> constexpr U32 BytesOf = sizeof(typename View::Element);

/// Some views have a path of their own to memory.
template <class Word, bool Bypass, class View>
TB_FUNCTION Word loadFrom(const View &, Address From) {
  return loadGlobal<Word, Bypass>(From);
}

template <class Word, int Count> struct Words {
  Word At[Count];
};

template <int N> constexpr int PowerOfTwoFrom = 2 * PowerOfTwoFrom<(N + 1) / 2>;
template <> constexpr int PowerOfTwoFrom<1> = 1;

template <class Dealer, class Tune, class Sources, class Destinations,
          class Formula>
struct BlockMap {
  using Count = typename Dealer::Count;
  /// The elements in a word.
  static constexpr int Width =
      Wider<1, 4 * Tune::Word / Wider<Sources::Widest, Destinations::Widest>>;
  static constexpr bool IsDense = Sources::IsDense && Destinations::IsDense;
  static constexpr U64 CacheLine = 128;
  const Dealer &Deal;
  const Sources &From;
  const Destinations &To;
  const Formula &Compute;
  U64 Checksum = 0;

  template <class Visitor> TB_FUNCTION void eachView(Visitor Visit) const {
    From.each(Visit);
    To.each(Visit);
  }

  /// This lane does \p Depth accesses of \p N elements for each operand, all
  /// loads before any store. \p Locate(View, K) is the address of access K.
  ///
  /// They are joined into one vector, so that a sum that loops over its sources
  /// still has \p Depth loads in flight.
  template <int N, int Depth, class Locator>
  TB_FUNCTION void step(Locator Locate) {
    constexpr int Joined = N * PowerOfTwoFrom<Depth>;
    const auto Results =
        evaluate<Joined>(From, Compute, [&](auto View) TB_INLINE {
          using T = typename decltype(View)::Element;
          using Word = Access<Bits<T, N>>;
          Words<Word, PowerOfTwoFrom<Depth>> Loaded = {};
#pragma unroll
          for (int K = 0; K < Depth; ++K)
            Loaded.At[K] =
                loadFrom<Word, Tune::BypassesLoads>(View, Locate(View, K));
          return bitCast<Bits<T, Joined>>(Loaded);
        });

    using Part = Bits<decltype(sumOfLanes(Results)), N>;
    const auto Parts =
        bitCast<Words<Access<Part>, PowerOfTwoFrom<Depth>>>(Results);
    To.each([&](auto View) TB_INLINE {
#pragma unroll
      for (int K = 0; K < Depth; ++K)
        storeGlobal<Access<Part>, Tune::BypassesStores>(Locate(View, K),
                                                        Parts.At[K]);
    });
    if constexpr (Destinations::Count == 0)
#pragma unroll
      for (int K = 0; K < Depth; ++K)
        Checksum += sumOfLanes(bitCast<Part>(Parts.At[K]));
  }

  /// This lane's accesses in the \p Depth rows that start \p Done positions
  /// after \p Begin.
  template <int N, int Depth> TB_FUNCTION void rows(Index Begin, Count Done) {
    // One base for the block, and 32 bits for each lane, halve the registers
    // that addresses take.
    step<N, Depth>([&](auto View, int K) TB_INLINE {
      const Count Own = Done + Deal.template place<Depth>(K) * N;
      if constexpr (N > 1 || View.IsDense)
        return View.at(Begin) + Own * BytesOf<decltype(View)>;
      else
        return View.at(Begin + Own);
    });
  }

  /// Does \p Length positions from \p Begin on, \p N to an access. If \p N is
  /// more than 1, it divides \p Length, and every operand is contiguous there.
  template <int N>
  TB_FUNCTION void sweep(Index Begin, Count Length, bool Unrolls) {
    const Count Row = Deal.width() * N, Rows = Tune::Unroll * Row;
    Count Done = 0;
    if constexpr (Tune::Unroll > 1)
#pragma nounroll
      for (; Unrolls && Length - Done >= Rows; Done += Rows)
        rows<N, Tune::Unroll>(Begin, Done);
#pragma nounroll
    for (; Done < Length; Done += Row)
      if (Done + Deal.template place<1>(0) * N < Length)
        rows<N, 1>(Begin, Done);
  }

  /// Whether the operands have contiguous runs that keep all lanes busy.
  TB_FUNCTION bool hasLongRuns() const {
    bool AreLong = true;
    eachView([&](auto View) TB_INLINE {
      AreLong &= View.step() == 1 && View.run(0) >= Deal.width() * Width;
    });
    return AreLong;
  }

  /// How many positions from \p Begin on, of at most \p Limit, are contiguous
  /// in every operand.
  TB_FUNCTION Count lengthOfRun(Index Begin, Count Limit) const {
    eachView([&](auto View) TB_INLINE {
      Limit = View.run(Begin) < Limit ? View.run(Begin) : Limit;
    });
    return Limit;
  }

  /// How many positions after \p Begin the last operand starts a cache line.
  /// That is a destination if there is one: a store to part of a line costs
  /// more than a load.
  TB_FUNCTION U32 distanceToLine(Index Begin) const {
    U32 Distance = 0;
    eachView([&](auto View) TB_INLINE {
      Distance = -View.at(Begin) % CacheLine / BytesOf<decltype(View)>;
    });
    return Distance;
  }

  TB_FUNCTION bool canAccessWordsAt(Index Position) const {
    U64 Excess = 0;
    if (needsAlignedAccess())
      eachView([&](auto View) TB_INLINE {
        Excess |= View.at(Position) % (Width * BytesOf<decltype(View)>);
      });
    return Excess == 0;
  }

  /// Alternates between single elements and whole words. The elements that are
  /// left at the end of a run are the next turn's, so that each loop exists
  /// once.
  TB_FUNCTION void run(Index Begin, Index End) {
    const bool UsesWords = Width > 1 && hasLongRuns();
#pragma nounroll
    while (Begin < End) {
      Count Singly =
          End - Begin < Dealer::LongestTurn ? End - Begin : Dealer::LongestTurn;
      Count InWords = 0;
      if (UsesWords) {
        Singly = lengthOfRun(Begin, Singly);
        const Count Head = distanceToLine(Begin);
        if (Head + Width <= Singly && canAccessWordsAt(Begin + Head)) {
          InWords = (Singly - Head) / Width * Width;
          Singly = Head;
        }
      }
      // Otherwise there are too few single elements to unroll.
      sweep<1>(Begin, Singly, Width == 1 || !IsDense || needsAlignedAccess());
      if constexpr (Width > 1)
        sweep<Width>(Begin + Singly, InWords, true);
      Begin += Singly + InWords;
    }
  }
};

/// Stores \p Compute of \p From to each of \p To, at the positions of \p Mine.
/// With no destination, reports the checksum of the results instead.
template <class Tune, class Dealer, class Worker, class Sources,
          class Destinations, class Formula>
TB_FUNCTION void map(const Dealer &Deal, const Worker &Mine,
                     const Sources &From, const Destinations &To,
                     const Formula &Compute) {
  BlockMap<Dealer, Tune, Sources, Destinations, Formula> Loop{Deal, From, To,
                                                              Compute};
  Loop.run(Mine.Begin, Mine.End);
  if constexpr (Destinations::Count == 0)
    reportChecksum(Mine, Loop.Checksum);
}

template <class Tune, int Lanes, class Sources, class Destinations,
          class Formula>
TB_FUNCTION void map(const BlockShare<Lanes> &Mine, const Sources &From,
                     const Destinations &To, const Formula &Compute) {
  map<Tune>(RowByRow<Lanes>(), Mine, From, To, Compute);
}

} // namespace tb

#endif // TB_LOWER_KERNELS_PRELUDE_GPUMAP_H

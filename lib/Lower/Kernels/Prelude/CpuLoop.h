//===- CpuLoop.h - One thread's share of a step ---------------------------===//
//
// A core's prefetchers run only so far ahead of one sequential read, which
// leaves memory idle. Some processors do best if the loop walks several parts
// of its share in turn, and others if it walks straight and prefetches. The
// runtime knows which, so the one loop does either.
//
//===----------------------------------------------------------------------===//

#ifndef TB_LOWER_KERNELS_PRELUDE_CPULOOP_H
#define TB_LOWER_KERNELS_PRELUDE_CPULOOP_H

#include "Lower/Kernels/Prelude/Cpu.h"
#include "Lower/Kernels/Prelude/Operands.h"

namespace tb {

/// How one step moves through memory.
template <class Tune, class Sources, class Destinations> struct Gait {
  /// The positions in one vector: a cache line of the widest operand.
  static constexpr int Lanes =
      LineBytes / Wider<Sources::Widest, Destinations::Widest>;
  /// With few operands, the loop's own cost shows unless it is unrolled.
  static constexpr int Unroll = Tune::Unroll != 0 ? Tune::Unroll
                                : Sources::Count + Destinations::Count <= 3 ? 2
                                                                            : 1;
  /// The positions that are all loaded before any is stored.
  static constexpr int Block = Lanes * Unroll;

  /// Many sources keep memory busy by themselves.
  static constexpr bool Prefetches =
      Sources::Count <= 4 && !Tune::BypassesLoads;
  static constexpr bool IsOneToOne =
      Sources::Count == 1 && Destinations::Count == 1;

  /// How many bytes ahead a run of \p Count positions prefetches.
  TB_FUNCTION static Index lead(U64 Count, unsigned Hints) {
    if (Hints & HintTakeTurns)
      return IsOneToOne ? 4 * LineBytes : 0;
    // A copy gains from looking far, even where other steps lose by it.
    if (Hints & HintPrefetchNear && !IsOneToOne)
      return 4 * LineBytes;
    // What follows a short run may not be wanted.
    return Count >= 512 * Lanes ? 64 * LineBytes : 0;
  }

  /// How many parts may take turns.
  static constexpr int parts() {
    // Writes gain nothing, and a turn must leave no streamed line half done.
    if (Sources::Count == 0 || Destinations::Count > 1 ||
        (Destinations::Count == 1 &&
         Block * Destinations::Widest % LineBytes != 0))
      return 1;
    // Beyond about eight reads in all, they get in each other's way.
    return Sources::Count <= 2 ? 4 : Sources::Count <= 4 ? 2 : 1;
  }

  /// The positions in each part of \p Count. The skew starts the parts in
  /// different cache sets, and leaves a short run whole.
  TB_FUNCTION static Index partLength(U64 Count) {
    constexpr int Sets = 64, Skew = 17;
    return ((Count / Block / parts() / Sets + 1) * Sets + Skew) * Block;
  }
};

template <int N, bool Bypass, class Sources, class Formula>
TB_FUNCTION auto resultAt(Index Position, const Sources &From,
                          const Formula &Compute) {
  return evaluate<N>(From, Compute, [&](auto Source) TB_INLINE {
    if constexpr (Bypass)
      prefetchPastCaches(Source.at(Position));
    return load<Bits<typename decltype(Source)::Element, N>>(
        Source.at(Position));
  });
}

/// Does whole blocks, and returns their part of the checksum.
template <class Tune, class Sources, class Destinations, class Formula>
TB_FUNCTION U64 mapBlocks(Index Begin, Index End, unsigned Hints,
                          const Sources &From, const Destinations &To,
                          const Formula &Compute) {
  using G = Gait<Tune, Sources, Destinations>;
  using Results =
      decltype(resultAt<G::Lanes, Tune::BypassesLoads>(0, From, Compute));
  Results Sum = 0;
  const bool Streams = streams<Tune>(Hints), TakesTurns = Hints & HintTakeTurns;
  const Index Lead = G::lead(End - Begin, Hints);
  const auto DoBlock = [&](Index Position) TB_INLINE {
    Results Found[G::Unroll];
#pragma unroll
    for (int U = 0; U < G::Unroll; ++U) {
      const auto Prefetch = [&](auto Operand) TB_INLINE {
        prefetch(Operand.at(Position + U * G::Lanes) + Lead);
      };
      // In turns, a copy through the caches waits for the lines it stores to.
      if constexpr (G::Prefetches)
        G::IsOneToOne && TakesTurns && !Streams ? To.each(Prefetch)
                                                : From.each(Prefetch);
      Found[U] = resultAt<G::Lanes, Tune::BypassesLoads>(
          Position + U * G::Lanes, From, Compute);
      Sum += Found[U];
    }
    To.each([&](auto Destination) TB_INLINE {
      const Address Start = Destination.at(Position);
      // Only the first destination is sure to be aligned.
      const bool CanStream = Streams && Start % sizeof(Results) == 0;
#pragma unroll
      for (int U = 0; U < G::Unroll; ++U)
        (CanStream ? stream(Start + U * sizeof(Results), Found[U])
                   : store(Start + U * sizeof(Results), Found[U]));
    });
  };

  if constexpr (G::parts() == 1) {
#pragma nounroll
    for (Index Position = Begin; Position < End; Position += G::Block)
      DoBlock(Position);
  } else {
    const Index Part = TakesTurns ? G::partLength(End - Begin) : G::Block;
    const Index Stop = End - Begin < Part ? End : Begin + Part;
#pragma nounroll
    for (Index Turn = Begin; Turn < Stop; Turn += G::Block)
#pragma nounroll
      for (Index Position = Turn; Position < End; Position += Part)
        DoBlock(Position);
  }
  return Destinations::Count == 0 ? sumOfLanes(Sum) : 0;
}

/// Does a plain copy by moveString(), if that is fastest, and says so.
template <class Tune, class Sources, class Destinations, class Formula>
TB_FUNCTION bool movesAsString(Index Begin, Index End, unsigned Hints,
                               const Sources &From, const Destinations &To,
                               const Formula &) {
  // Whoever sets `unroll` or `nontemporal` wants to measure the loop.
  if constexpr (__is_same(Formula, Unchanged) && Destinations::Count == 1 &&
                Sources::Widest == Destinations::Widest && Tune::Unroll == 0 &&
                Tune::Bypass == Nontemporal::Auto) {
    Address Source, Destination;
    From.each([&](auto Operand) TB_INLINE { Source = Operand.at(Begin); });
    To.each([&](auto Operand) TB_INLINE { Destination = Operand.at(Begin); });
    return (Hints & (HintMoveString | HintStream)) == HintMoveString &&
           moveString(Destination, Source, (End - Begin) * Sources::Widest);
  }
  return false;
}

/// Does one position at a time, and returns their part of the checksum.
template <class Sources, class Destinations, class Formula>
TB_FUNCTION U64 mapElements(Index Begin, Index End, const Sources &From,
                            const Destinations &To, const Formula &Compute) {
  U64 Sum = 0;
#pragma clang loop unroll(disable) vectorize(disable)
  for (Index Position = Begin; Position < End; ++Position) {
    const auto Found = resultAt<1, false>(Position, From, Compute);
    To.each([&](auto Destination)
                TB_INLINE { store(Destination.at(Position), Found); });
    Sum += Found[0];
  }
  return Destinations::Count == 0 ? Sum : 0;
}

/// How many positions after \p Position the first view starts a cache line:
/// the first destination, or else the first source.
template <class Sources, class Destinations>
TB_FUNCTION Index distanceToLine(Index Position, const Sources &From,
                                 const Destinations &To) {
  Index Distance = -1;
  const auto Measure = [&](auto Operand) TB_INLINE {
    if (Distance < 0)
      Distance = -Operand.at(Position) % LineBytes /
                 sizeof(typename decltype(Operand)::Element);
  };
  if constexpr (Destinations::Count > 0)
    To.each(Measure);
  else
    From.each(Measure);
  return Distance < 0 ? 0 : Distance;
}

/// Does positions along which no view leaves its last axis.
template <class Tune, class Sources, class Destinations, class Formula>
TB_FUNCTION U64 mapRun(Index Begin, Index End, unsigned Hints,
                       const Sources &From, const Destinations &To,
                       const Formula &Compute) {
  constexpr int Block = Gait<Tune, Sources, Destinations>::Block;
  bool IsContiguous = true;
  const auto Check = [&](auto Operand)
                         TB_INLINE { IsContiguous &= Operand.step() == 1; };
  From.each(Check);
  To.each(Check);

  U64 Sum = 0;
  // Stepping to a line one element at a time pays only on a long run.
  const bool IsLong = End - Begin >= 8 * Block;
  Index First = Begin + (IsLong ? distanceToLine(Begin, From, To) : 0),
        Last = End;
  if (IsContiguous && End - First >= Block) {
    Last -= U64(End - First) % Block;
    if (!movesAsString<Tune>(First, Last, Hints, From, To, Compute))
      Sum = mapBlocks<Tune>(First, Last, Hints, From, To, Compute);
  } else {
    First = End;
  }
  // A loop over both edges keeps the formula from being compiled once more.
#pragma nounroll
  for (int Edge = 0; Edge < 2; ++Edge)
    Sum += mapElements(Edge == 0 ? Begin : Last, Edge == 0 ? First : End, From,
                       To, Compute);
  return Sum;
}

/// The same elements as \p Whole for the run from \p Position on, but found
/// without dividing.
template <class T, int Axes>
TB_FUNCTION auto straighten(const View<T, Axes> &Whole, Index Position) {
  if constexpr (Axes <= 1)
    return Whole;
  else
    return View<T, 1>{Whole.at(Position) - Position * Whole.step() * sizeof(T),
                      {U64(Position + Whole.run(Position))},
                      {Whole.step()}};
}

template <int N, class T, int Axes>
TB_FUNCTION auto straighten(const Views<N, T, Axes> &Many, Index) {
  return Many;
}

/// Stores \p Compute of the sources to every destination, at each position of
/// the share. A destination may be a source as well.
template <class Tune, class Sources, class Destinations, class Formula>
TB_FUNCTION void map(Share &Mine, const Sources &From, const Destinations &To,
                     const Formula &Compute) {
  const unsigned Hints = Mine.Hints;
  const Index End = Mine.End;
  U64 Sum = 0;
  for (Index Position = Mine.Begin; Position < End;) {
    Index Length = End - Position;
    const auto Shorten = [&](auto Operand) TB_INLINE {
      const Index Left = Operand.run(Position);
      Length = Left < Length ? Left : Length;
    };
    From.each(Shorten);
    To.each(Shorten);
    const auto Straighten = [&](const auto &Operand) TB_INLINE {
      return straighten(Operand, Position);
    };
    Sum += mapRun<Tune>(Position, Position + Length, Hints,
                        From.transform(Straighten), To.transform(Straighten),
                        Compute);
    Position += Length;
  }
  if constexpr (Destinations::Count == 0)
    Mine.Checksum = Sum;
  else if (streams<Tune>(Hints))
    finishStreaming();
}

} // namespace tb

#endif // TB_LOWER_KERNELS_PRELUDE_CPULOOP_H

//===- CpuTranspose.h - A thread transposes -------------------------------===//
//
// A tile is one cache line of the source high, so that every line is read once
// and written whole, whatever the strides do to the caches. It is several lines
// of the destination wide, because memory takes lone lines slowly. That makes
// more reads than a core's prefetchers follow, so the loop prefetches itself.
// It writes one tile while it reads the next.
//
//===----------------------------------------------------------------------===//

#ifndef TB_LOWER_KERNELS_PRELUDE_CPUTRANSPOSE_H
#define TB_LOWER_KERNELS_PRELUDE_CPUTRANSPOSE_H

#include "Lower/Kernels/Prelude/Cpu.h"
#include "Lower/Kernels/Prelude/Patches.h"

namespace tb {

/// Two squares side by side, each 16 bytes wide. Every level has instructions
/// that shuffle within 16 bytes, and most do both squares at once.
template <class T> struct SquarePair {
  static constexpr int Side = 16 / sizeof(T);
  using Row = Bits<T, 2 * Side>;
  using Lanes = __make_integer_seq<Places, int, 2 * Side>;

  Row Rows[Side];

  /// In each square, one half of \p A and of \p B, element by element in turn.
  template <int Half, int... Lane>
  TB_FUNCTION static Row interleave(Row A, Row B, Places<int, Lane...>) {
    return __builtin_shufflevector(A, B,
                                   (Lane / Side * Side + Half * Side / 2 +
                                    Lane % Side / 2 + Lane % 2 * 2 * Side)...);
  }

  /// Copies contiguous columns that are \p Across bytes apart to contiguous
  /// rows that are \p Down bytes apart.
  TB_FUNCTION static void turn(Address From, Index Across, Address To,
                               Index Down) {
    SquarePair Held = {};
#pragma unroll
    for (int K = 0; K < Side; ++K) {
      Held.Rows[K].lo = load<Bits<T, Side>>(From + K * Across);
      Held.Rows[K].hi = load<Bits<T, Side>>(From + (Side + K) * Across);
    }
    // Each round trades one bit of a row's number for one of a column's.
#pragma unroll
    for (int Round = 1; Round < Side; Round *= 2) {
      const SquarePair Old = Held;
#pragma unroll
      for (int K = 0; K < Side / 2; ++K) {
        Held.Rows[2 * K] =
            interleave<0>(Old.Rows[K], Old.Rows[K + Side / 2], Lanes());
        Held.Rows[2 * K + 1] =
            interleave<1>(Old.Rows[K], Old.Rows[K + Side / 2], Lanes());
      }
    }
#pragma unroll
    for (int K = 0; K < Side; ++K)
      store(To + K * Down, Held.Rows[K]);
  }
};

template <class Matrix, class Targets, class Formula> struct CpuTranspose {
  using T = typename Matrix::Element;
  using Pair = SquarePair<T>;
  /// The rows and columns of a tile, and the columns that are read at once.
  static constexpr int Height = LineBytes / sizeof(T),
                       Width = sizeof(T) == 8 ? 32 : 128,
                       Group = 2 * Pair::Side;
  static constexpr int RowsForGroup = Height * Group / Width;
  static constexpr int Lanes = LineBytes / Wider<sizeof(T), Targets::Widest>;
  /// The padding spreads the rows over the cache.
  using Tile = BitsOf<T>[Height][Width + Height];

  const Matrix &From;
  const Targets &To;
  const Formula &Compute;
  bool Streams;

  TB_FUNCTION void readGroup(Tile &Cells, int Place, Address Corner) const {
#pragma clang loop unroll_count(sizeof(T) < 4 ? 1 : 4)
    for (int Row = 0; Row < Height; Row += Pair::Side)
      Pair::turn(Corner + Row * sizeof(T), From.Across,
                 Address(&Cells[Row][Place]), sizeof Cells[0]);
    // Not before the loads, which would then have to wait behind these.
#pragma unroll 8
    for (int K = 0; K < Group; ++K)
      __builtin_prefetch(
          reinterpret_cast<const void *>(Corner + K * From.Across + LineBytes),
          /*rw=*/0, /*locality=*/2);
  }

  TB_FUNCTION void writeRow(const BitsOf<T> *Cells, Index Row, Index Column,
                            int Count) const {
    To.each([&](auto Target) TB_INLINE {
      using Stored = typename decltype(Target)::Element;
      const Address Start = Target.at(Row, Column);
      const bool CanStream = Streams && Lanes * sizeof(Stored) == LineBytes &&
                             Start % LineBytes == 0;
      const auto ResultsAt = [&](int At) TB_INLINE {
        return encode<Lanes>(
            Compute(decode<T>(load<Bits<T, Lanes>>(Address(Cells + At)))));
      };
      if (CanStream && Count == Width)
#pragma unroll 8
        for (int At = 0; At < Width; At += Lanes)
          stream(Start + At * sizeof(Stored), ResultsAt(At));
      else
#pragma nounroll
        for (int At = 0; At < Count; At += Lanes)
          store(Start + At * sizeof(Stored), ResultsAt(At));
    });
  }

  /// Does \p Count columns from \p Column on. Height divides it and \p Rows.
  TB_FUNCTION void doTiles(Index Rows, Index Column, int Count) const {
    alignas(LineBytes) Tile Tiles[2];
    for (Index Row = 0; Row <= Rows; Row += Height) {
      const int Turn = Row / Height % 2;
#pragma nounroll
      for (int Nth = 0; Nth < Width / Group; ++Nth) {
        if (Row < Rows && Nth * Group < Count)
          readGroup(Tiles[Turn], Nth * Group,
                    From.at(Row, Column + Nth * Group));
#pragma nounroll
        for (int K = Nth * RowsForGroup;
             Row > 0 && K < (Nth + 1) * RowsForGroup; ++K)
          writeRow(Tiles[1 - Turn][K], Row - Height + K, Column, Count);
      }
    }
  }

  TB_FUNCTION void doElements(Index FirstRow, Index EndRow, Index FirstColumn,
                              Index EndColumn) const {
#pragma nounroll
    for (Index Row = FirstRow; Row < EndRow; ++Row)
#pragma clang loop unroll(disable) vectorize(disable)
      for (Index Column = FirstColumn; Column < EndColumn; ++Column) {
        const auto Result = encode<1>(
            Compute(decode<T>(load<Bits<T, 1>>(From.at(Row, Column)))));
        To.each([&](auto Target)
                    TB_INLINE { store(Target.at(Row, Column), Result); });
      }
  }

  TB_FUNCTION void run(Patch Part) const {
    const Index Rows = Part.Rows / Height * Height,
                Columns = Part.Columns / Height * Height;
    for (Index Column = 0; Column < Columns; Column += Width)
      doTiles(Rows, Column, lesser<Index>(Columns - Column, Width));
    doElements(0, Rows, Columns, Part.Columns);
    doElements(Rows, Part.Rows, 0, Part.Columns);
  }
};

/// Stores \p Compute of \p Source to each of \p To.
template <class Tune, bool Pads, class Whole, class Destinations, class Formula>
TB_FUNCTION void transpose(Share &Mine, Grid Shape, const Whole &Source,
                           const Destinations &To, const Formula &Compute) {
  const bool Streams = streams<Tune>(Mine.Hints);
  Shape.eachPatch(Mine.Begin, Mine.End, [&](Patch Part) TB_INLINE {
    auto From = planeOf(Source, Part.First, Shape.Columns, 1);
    auto Targets = planesOf(To, Shape, Part);
    CpuTranspose<decltype(From), decltype(Targets), Formula>{From, Targets,
                                                             Compute, Streams}
        .run(Part);
  });
  if (Streams)
    finishStreaming();
}

} // namespace tb

#endif // TB_LOWER_KERNELS_PRELUDE_CPUTRANSPOSE_H

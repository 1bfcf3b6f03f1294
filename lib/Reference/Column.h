//===- Column.h - A run of elements of one type ---------------------------===//

#ifndef TB_REFERENCE_COLUMN_H
#define TB_REFERENCE_COLUMN_H

#include "Basic/ElementType.h"
#include "Program/View.h"

#include "llvm/Support/MathExtras.h"

namespace tb {

/// The most elements that the reference handles at a time: few enough to stay
/// in the cache.
inline constexpr int64_t ColumnLength = 4096;

class Column {
public:
  /// Leaves the elements uninitialised.
  Column(ElementType Type, size_t Length) : Type(Type), Length(Length) {
    Words.resize_for_overwrite(llvm::divideCeil(Length * info(Type).Bytes, 8));
  }

  ElementType type() const { return Type; }
  size_t size() const { return Length; }
  template <typename T> T *as() { return reinterpret_cast<T *>(Words.data()); }
  template <typename T> const T *as() const {
    return reinterpret_cast<const T *>(Words.data());
  }
  ArrayRef<uint8_t> bytes() const {
    return {as<uint8_t>(), Length * info(Type).Bytes};
  }
  ElementBits operator[](size_t Index) const {
    return loadElement(Type, as<uint8_t>() + Index * info(Type).Bytes);
  }

private:
  ElementType Type;
  size_t Length;
  SmallVector<uint64_t, 0> Words;
};

/// Calls \p Visit with a value of the unsigned type as wide as \p Type.
template <typename Visitor> auto withBitsOf(ElementType Type, Visitor Visit) {
  switch (info(Type).Bytes) {
  case 1:
    return Visit(uint8_t{});
  case 2:
    return Visit(uint16_t{});
  case 4:
    return Visit(uint32_t{});
  default:
    return Visit(uint64_t{});
  }
}

/// Elements that lie \p Stride elements apart, from \p First.
template <typename Byte> struct Strided {
  Byte *First;
  int64_t Stride;
};

inline void copyElements(ElementType Type, Strided<uint8_t> To,
                         Strided<const uint8_t> From, int64_t Count) {
  withBitsOf(Type, [&]<typename T>(T) {
    for (int64_t At = 0; At < Count; ++At)
      reinterpret_cast<T *>(To.First)[At * To.Stride] =
          reinterpret_cast<const T *>(From.First)[At * From.Stride];
  });
}

/// Calls \p Visit for consecutive spans of at most \p Most that make up \p All.
template <typename Visitor>
void forEachSlice(Span All, int64_t Most, Visitor Visit) {
  for (int64_t Begin = All.Begin; Begin < All.End; Begin += Most)
    Visit(Span{Begin, std::min(Begin + Most, All.End)});
}

} // namespace tb

#endif // TB_REFERENCE_COLUMN_H

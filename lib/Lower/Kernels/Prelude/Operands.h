//===- Operands.h - The views and scalars of a step -----------------------===//
//
// A loop sees its sources and its destinations as two lists. It visits their
// views with each(), and has the sources feed the formula with evaluate().
//
//===----------------------------------------------------------------------===//

#ifndef TB_LOWER_KERNELS_PRELUDE_OPERANDS_H
#define TB_LOWER_KERNELS_PRELUDE_OPERANDS_H

#include "Lower/Kernels/Prelude/Values.h"

namespace tb {

/// Elements of type \p T along \p Axes axes, the last one fastest.
template <class T, int Axes = 0> struct View {
  using Element = T;
  static constexpr bool IsDense = false;
  static constexpr int Count = 1;

  Address Base;
  U64 Extent[Axes];
  Index Stride[Axes];

  TB_FUNCTION static View read(Address Table) {
    View Found;
    Found.Base = loadUniform<U64>(Table);
    for (int Axis = 0; Axis < Axes; ++Axis) {
      Found.Extent[Axis] = loadUniform<U64>(Table + 8 + 16 * Axis);
      Found.Stride[Axis] = loadUniform<U64>(Table + 16 + 16 * Axis);
    }
    return Found;
  }

  TB_FUNCTION Address at(Index Position) const {
    U64 Rest = Position, Offset = 0;
    for (int Axis = Axes - 1; Axis > 0; --Axis) {
      Offset += Rest % Extent[Axis] * Stride[Axis];
      Rest /= Extent[Axis];
    }
    return Base + (Offset + Rest * Stride[0]) * sizeof(T);
  }
  /// The elements from one position to the next along the last axis.
  TB_FUNCTION Index step() const { return Stride[Axes - 1]; }
  /// How many positions, from \p Position on, are step() apart.
  TB_FUNCTION Index run(Index Position) const {
    return Extent[Axes - 1] -
           (Axes == 1 ? Position : Position % Extent[Axes - 1]);
  }
};

/// Elements that lie side by side.
template <class T> struct View<T, 0> {
  using Element = T;
  static constexpr bool IsDense = true;
  static constexpr int Count = 1;

  Address Base;

  TB_FUNCTION static View read(Address Table) {
    return {loadUniform<U64>(Table)};
  }

  TB_FUNCTION Address at(Index Position) const {
    return Base + Position * sizeof(T);
  }
  TB_FUNCTION Index step() const { return 1; }
  TB_FUNCTION Index run(Index) const { return __LONG_LONG_MAX__; }
};

template <int Axes> constexpr int BytesInTable = 8 + 16 * Axes;

/// \p N views of one shape, too many for registers, that are looked up as they
/// are used. The formula gets a function from k to the Value of the k-th.
template <int N, class T, int Axes> struct Views {
  using Element = T;
  static constexpr bool IsDense = Axes == 0;
  static constexpr int Count = N;

  Address Table;

  TB_FUNCTION View<T, Axes> operator[](int K) const {
    return View<T, Axes>::read(Table + K * BytesInTable<Axes>);
  }
};

/// Combines \p First with \p Many(Begin) to \p Many(End - 1), left to right.
template <int Begin, int End, class T, int N, class Sources, class Operator>
TB_FUNCTION auto fold(Value<T, N> First, const Sources &Many,
                      Operator Combine) {
  auto Result = Combine(First, Many(Begin));
#pragma unroll 4
  for (int K = Begin + 1; K < End; ++K)
    Result = Combine(Result, Many(K));
  return Result;
}

template <class T, int Axes, class Visitor>
TB_FUNCTION void visit(const View<T, Axes> &One, Visitor &Visit) {
  Visit(One);
}

template <int N, class T, int Axes, class Visitor>
TB_FUNCTION void visit(const Views<N, T, Axes> &Many, Visitor &Visit) {
#pragma nounroll
  for (int K = 0; K < N; ++K)
    Visit(Many[K]);
}

template <class T, int Axes, class Loader>
TB_FUNCTION auto argument(const View<T, Axes> &One, Loader &Load) {
  return Load(One);
}

template <int N, class T, int Axes, class Loader>
TB_FUNCTION auto argument(const Views<N, T, Axes> &Many, Loader &Load) {
  return [&](int K) TB_INLINE { return argument(Many[K], Load); };
}

// Lists expand into braces, since clang limits the length of a fold expression.
template <int N> constexpr int sumOf(const int (&Numbers)[N]) {
  int Sum = 0;
  for (const int Number : Numbers)
    Sum += Number;
  return Sum;
}

template <int N> constexpr int largestOf(const int (&Numbers)[N]) {
  int Largest = Numbers[0];
  for (const int Number : Numbers)
    Largest = Number > Largest ? Number : Largest;
  return Largest;
}

template <int Place, class Operand> struct Entry {
  Operand Held;
};

template <class, int...> struct Places {};
template <class Numbers, class... Operand> struct NumberedList;

template <class... Operand>
using List = NumberedList<__make_integer_seq<Places, int, sizeof...(Operand)>,
                          Operand...>;

template <class... Operand>
TB_FUNCTION List<Operand...> from(const Operand &...Sources) {
  return {{Sources}...};
}

template <class... Operand>
TB_FUNCTION List<Operand...> to(const Operand &...Destinations) {
  return {{Destinations}...};
}

template <int... Place, class... Operand>
struct NumberedList<Places<int, Place...>, Operand...>
    : Entry<Place, Operand>... {
  /// How many views there are.
  static constexpr int Count = sumOf({0, Operand::Count...});
  static constexpr bool IsDense = sumOf({0, int(!Operand::IsDense)...}) == 0;
  template <class T>
  static constexpr bool HoldsOnly =
      sumOf({0, int(!__is_same(typename Operand::Element, T))...}) == 0;
  /// The bytes of the widest element; 1 if there are no views.
  static constexpr int Widest =
      largestOf({1, int(sizeof(typename Operand::Element))...});

  /// Calls \p Visit(View) for each view, in order.
  template <class Visitor>
  TB_FUNCTION void each([[maybe_unused]] Visitor Visit) const {
    [[maybe_unused]] const int InOrder[] = {
        0, (visit(Entry<Place, Operand>::Held, Visit), 0)...};
  }

  /// The list of what \p Change makes of each View or Views.
  template <class Function>
  TB_FUNCTION auto transform([[maybe_unused]] Function Change) const {
    return from(Change(Entry<Place, Operand>::Held)...);
  }

  /// The Value that \p Compute gives for the Values that \p Load(View) returns.
  template <class Formula, class Loader>
  TB_FUNCTION auto apply(const Formula &Compute,
                         [[maybe_unused]] Loader Load) const {
    return Compute(argument(Entry<Place, Operand>::Held, Load)...);
  }
};

/// The formula of a copy.
struct Unchanged {
  template <class T> TB_FUNCTION T operator()(T Read) const { return Read; }
};

/// The \p N results to store, given the Bits that \p Load(View) returns.
template <int N, class Sources, class Formula, class Loader>
TB_FUNCTION auto evaluate(const Sources &From, const Formula &Compute,
                          Loader Load) {
  const auto Decode = [&](auto Source) TB_INLINE {
    return decode<typename decltype(Source)::Element>(Load(Source));
  };
  using Result = decltype(From.apply(Compute, Decode));
  // Lanes may be in any order, as long as all operands agree on it.
  if constexpr (N > 2 && Sources::template HoldsOnly<BF16> &&
                __is_same(Result, Value<BF16, N>))
    return encodePairs(
        From.apply(Compute, [&](auto Source)
                                TB_INLINE { return decodePairs(Load(Source)); })
            .Held);
  else
    return encode<N>(From.apply(Compute, Decode));
}

/// Reads Share::Operands from first to last.
class Operands {
public:
  TB_FUNCTION explicit Operands(Address Table) : Next(Table) {}

  template <class T, int Axes = 0> TB_FUNCTION View<T, Axes> view() {
    return View<T, Axes>::read(take(BytesInTable<Axes>));
  }
  template <int N, class T, int Axes = 0>
  TB_FUNCTION Views<N, T, Axes> views() {
    return {take(N * BytesInTable<Axes>)};
  }
  template <class T> TB_FUNCTION Scalar<T> scalar() {
    return valueOf<T, 1>(BitsOf<Computed<T>>(loadUniform<U64>(take(8))));
  }

private:
  TB_FUNCTION Address take(int Bytes) {
    Next += Bytes;
    return Next - Bytes;
  }

  Address Next;
};

} // namespace tb

#endif // TB_LOWER_KERNELS_PRELUDE_OPERANDS_H

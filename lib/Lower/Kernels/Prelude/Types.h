//===- Types.h - Elements, vectors and tunings ----------------------------===//
//
// The prelude is the fixed part of every kernel's source. It is C++17
// with Clang's vectors, and needs neither headers nor libraries. CMakeLists.txt
// lists the files of each platform. The one after this defines:
//
//   TB_DEVICE          the mark of a function that a kernel calls
//   loadUniform<T>(A)  the word of the operand table at address A
//
// The last files define the loops that KernelPrinter.cpp prints calls to.
//
//===----------------------------------------------------------------------===//

#ifndef TB_LOWER_KERNELS_PRELUDE_TYPES_H
#define TB_LOWER_KERNELS_PRELUDE_TYPES_H

#include "Plan/Share.h"

// No vector crosses a library's boundary, so its calling convention is moot.
#pragma clang diagnostic ignored "-Wpsabi"

/// For a lambda in a loop.
#define TB_INLINE __attribute__((always_inline))
#define TB_FUNCTION TB_DEVICE inline TB_INLINE

namespace tb {

using I8 = signed char;
using I16 = short;
using I32 = int;
using I64 = long long;
using U8 = unsigned char;
using U16 = unsigned short;
using U32 = unsigned;
using U64 = unsigned long long;
enum class F16 : U16 {};
enum class BF16 : U16 {};
using F32 = float;
using F64 = double;

/// A position in a view, or a number of positions.
using Index = I64;
/// An integer, so that each platform picks its own kind of pointer.
using Address = U64;

template <class T, int N> using Vector = T __attribute__((ext_vector_type(N)));

template <bool Condition, class Then, class Else> struct Choice {
  using Type = Then;
};
template <class Then, class Else> struct Choice<false, Then, Else> {
  using Type = Else;
};
template <bool Condition, class Then, class Else>
using If = typename Choice<Condition, Then, Else>::Type;

template <class T>
constexpr bool IsHalf = __is_same(T, F16) || __is_same(T, BF16);
template <class T> constexpr bool IsFloat = IsHalf<T> || __is_floating_point(T);

/// The unsigned integer that is as wide as \p T.
template <class T>
using BitsOf = If<sizeof(T) == 1, U8,
                  If<sizeof(T) == 2, U16, If<sizeof(T) == 4, U32, U64>>>;

/// \p N elements as they lie in memory.
template <class T, int N> using Bits = Vector<BitsOf<T>, N>;

/// The type in which arithmetic on \p T is done.
template <class T> using Computed = If<IsHalf<T>, F32, T>;

enum class Nontemporal { None, Loads, Stores, Both, Auto };

/// The options of a step.
template <int UnrollOption, int WordOption, Nontemporal BypassOption>
struct Tuning {
  static constexpr int Unroll = UnrollOption;
  static constexpr int Word = WordOption;
  static constexpr Nontemporal Bypass = BypassOption;
  static constexpr bool BypassesLoads =
      Bypass == Nontemporal::Loads || Bypass == Nontemporal::Both;
  static constexpr bool BypassesStores =
      Bypass == Nontemporal::Stores || Bypass == Nontemporal::Both;
};

} // namespace tb

#endif // TB_LOWER_KERNELS_PRELUDE_TYPES_H

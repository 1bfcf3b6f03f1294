//===- ElementType.h - What an array can hold -----------------------------===//

#ifndef TB_BASIC_ELEMENTTYPE_H
#define TB_BASIC_ELEMENTTYPE_H

#include "Basic/LLVM.h"

namespace tb {

enum class NumberClass { Signed, Unsigned, Float };

enum class ElementType : uint8_t {
#include "Basic/ElementTypeNames.inc"
};

struct ElementTypeInfo {
  StringRef Name;
  NumberClass Number;
  unsigned Bytes;
};

ArrayRef<ElementTypeInfo> allElementTypes();
const ElementTypeInfo &info(ElementType Type);

inline bool isFloat(ElementType Type) {
  return info(Type).Number == NumberClass::Float;
}

/// The type in which arithmetic on \p Type is done: f32 for f16 and bf16.
inline ElementType computeType(ElementType Type) {
  return Type == ElementType::F16 || Type == ElementType::BF16
             ? ElementType::F32
             : Type;
}

/// One element as it lies in memory, zero-extended.
using ElementBits = uint64_t;

/// The element at \p Bytes, which need not be aligned.
ElementBits loadElement(ElementType Type, const uint8_t *Bytes);
/// Integers wrap, and floats round to nearest even.
ElementBits encodeInteger(ElementType Type, int64_t Value);
/// Rounds to nearest even; \p Type must be a float type.
ElementBits encodeFloat(ElementType Type, double Value);
/// The shortest text that reads back as the same element: "7", "0.25", "nan".
std::string formatElement(ElementType Type, ElementBits Bits);

} // namespace tb

#endif // TB_BASIC_ELEMENTTYPE_H

//===- ElementType.cpp - What an array can hold ---------------------------===//

#include "Basic/ElementType.h"

#include "llvm/ADT/APFloat.h"

#include <charconv>

using namespace tb;
using llvm::APFloat;
using llvm::APInt;

static constexpr ElementTypeInfo Types[] = {
#include "Basic/ElementTypes.inc"
};

ArrayRef<ElementTypeInfo> tb::allElementTypes() { return Types; }

const ElementTypeInfo &tb::info(ElementType Type) {
  return Types[unsigned(Type)];
}

static const llvm::fltSemantics &semanticsOf(ElementType Type) {
  assert(isFloat(Type));
  if (Type == ElementType::F16)
    return APFloat::IEEEhalf();
  if (Type == ElementType::BF16)
    return APFloat::BFloat();
  return Type == ElementType::F32 ? APFloat::IEEEsingle()
                                  : APFloat::IEEEdouble();
}

ElementBits tb::loadElement(ElementType Type, const uint8_t *Bytes) {
  static_assert(llvm::endianness::native == llvm::endianness::little);
  ElementBits Bits = 0;
  std::memcpy(&Bits, Bytes, info(Type).Bytes);
  return Bits;
}

ElementBits tb::encodeInteger(ElementType Type, int64_t Value) {
  if (!isFloat(Type))
    return Value & llvm::maskTrailingOnes<uint64_t>(8 * info(Type).Bytes);
  APFloat Number(semanticsOf(Type));
  Number.convertFromAPInt(APInt(64, Value), /*IsSigned=*/true,
                          APFloat::rmNearestTiesToEven);
  return Number.bitcastToAPInt().getZExtValue();
}

ElementBits tb::encodeFloat(ElementType Type, double Value) {
  APFloat Number(Value);
  bool LosesInfo = false;
  Number.convert(semanticsOf(Type), APFloat::rmNearestTiesToEven, &LosesInfo);
  return Number.bitcastToAPInt().getZExtValue();
}

template <typename T> static std::string shortestText(T Value) {
  // Whole numbers are the usual data, and read best without an exponent.
  const bool IsPlain =
      Value == 0 || (std::abs(Value) >= T(1e-4) && std::abs(Value) < T(1e15));
  char Text[64];
  const std::to_chars_result End = std::to_chars(
      Text, std::end(Text), Value,
      IsPlain ? std::chars_format::fixed : std::chars_format::scientific);
  return {Text, End.ptr};
}

std::string tb::formatElement(ElementType Type, ElementBits Bits) {
  const unsigned Width = 8 * info(Type).Bytes;
  if (info(Type).Number == NumberClass::Signed)
    return std::to_string(llvm::SignExtend64(Bits, Width));
  if (info(Type).Number == NumberClass::Unsigned)
    return std::to_string(Bits);
  const APFloat Number(semanticsOf(Type), APInt(64, Bits).trunc(Width));
  if (Number.isNaN())
    return "nan";
  return Type == ElementType::F64 ? shortestText(Number.convertToDouble())
                                  : shortestText(Number.convertToFloat());
}

//===- Pattern.cpp - What memory holds before a run -----------------------===//

#include "Reference/Pattern.h"

#include "Reference/Column.h"
#include "Reference/Halves.h"
#include "llvm/Support/xxhash.h"

using namespace tb;

static uint64_t keyOf(uint64_t First, uint64_t Second) {
  const uint64_t Words[] = {First, Second};
  return llvm::xxh3_64bits(
      ArrayRef(reinterpret_cast<const uint8_t *>(Words), sizeof Words));
}

/// 32-bit arithmetic, so that the loops below vectorise on any processor.
static uint32_t scramble(uint64_t Key, uint64_t Element) {
  constexpr uint32_t GoldenRatio = 0x9E3779B1;
  uint32_t Hash = (uint32_t(Element) + uint32_t(Key)) * GoldenRatio;
  Hash ^= (Hash >> 15) ^ uint32_t(Key >> 32) ^ uint32_t(Element >> 32);
  return Hash * GoldenRatio;
}

/// Patterns run from 1 to this: high enough to tell elements apart, and low
/// enough that sums of many are exact, so that their order does not matter.
static uint32_t largestPatternValue(ElementType Type) {
  if (Type != computeType(Type))
    return 15;
  return info(Type).Bytes == 1 ? 127 : 4095;
}

static void readPattern(const Buffer &B, int64_t First, int64_t Stride,
                        int64_t Count, uint8_t *Out) {
  // Within 2^32 elements, the loop can count in 32 bits, which is much faster.
  const uint64_t High = uint64_t(First) >> 32;
  if (Count > 1 && uint64_t(First + (Count - 1) * Stride) >> 32 != High) {
    const int64_t Half = Count / 2;
    readPattern(B, First, Stride, Half, Out);
    readPattern(B, First + Half * Stride, Stride, Count - Half,
                Out + Half * info(B.Type).Bytes);
    return;
  }
  const uint64_t Key = keyOf(B.Initial.Value, 0) ^ (High << 32);
  const uint32_t Largest = largestPatternValue(B.Type);
  auto Fill = [&](auto Encode) {
    auto *Elements = reinterpret_cast<decltype(Encode(0)) *>(Out);
    auto Low = uint32_t(First);
    for (int64_t At = 0; At < Count; ++At, Low += uint32_t(Stride))
      Elements[At] =
          Encode(1 + int32_t((scramble(Key, Low) >> 16) * Largest >> 16));
  };
  if (B.Type == ElementType::F16)
    Fill([](int32_t Value) { return f16FromFloat(float(Value)); });
  else if (B.Type == ElementType::BF16)
    Fill([](int32_t Value) { return bf16FromFloat(float(Value)); });
  else if (B.Type == ElementType::F32)
    Fill([](int32_t Value) { return float(Value); });
  else if (B.Type == ElementType::F64)
    Fill([](int32_t Value) { return double(Value); });
  else
    withBitsOf(B.Type, [&]<typename T>(T) {
      Fill([](int32_t Value) { return T(Value); });
    });
}

/// \p Count bytes of \p Period without end, from byte \p First.
static void repeatBytes(ArrayRef<uint8_t> Period, size_t First, size_t Count,
                        uint8_t *Out) {
  for (size_t Skipped = First % Period.size(); Count > 0; Skipped = 0) {
    const ArrayRef<uint8_t> Part = Period.drop_front(Skipped).take_front(Count);
    Out = llvm::copy(Part, Out);
    Count -= Part.size();
  }
}

static void readRepeated(const Buffer &B, int64_t First, int64_t Stride,
                         int64_t Count, uint8_t *Out) {
  const ArrayRef<uint8_t> Period = B.Initial.Bytes;
  const int64_t Width = info(B.Type).Bytes;
  // After as many elements as the period has bytes, they too repeat.
  const int64_t Distinct = std::min<int64_t>(Count, Period.size());
  const int64_t Together = Stride == 1 ? Distinct : 1;
  for (int64_t At = 0; At < Distinct; At += Together)
    repeatBytes(Period, (First + At * Stride) * Width, Together * Width,
                Out + At * Width);
  for (int64_t Done = Distinct; Done < Count; Done *= 2)
    std::memcpy(Out + Done * Width, Out, std::min(Done, Count - Done) * Width);
}

/// Which of the five kinds line \p Line is. Any hundred lines in a row have the
/// exact percentages, well mixed.
static size_t kindOfLine(ArrayRef<uint8_t> Percentages, uint64_t Line) {
  constexpr uint64_t CoprimeStep = 37;
  size_t Kind = 0;
  for (uint64_t Place = Line * CoprimeStep % 100; Place >= Percentages[Kind];)
    Place -= Percentages[Kind++];
  return Kind;
}

static void readCompressible(const Buffer &B, int64_t First, int64_t Stride,
                             int64_t Count, uint32_t *Out) {
  constexpr int64_t PerLine = 16;
  constexpr float Largest = 100000;
  const uint64_t Key = keyOf(B.Initial.Value, 0);
  for (int64_t At = 0; At < Count; ++At) {
    const int64_t Element = First + At * Stride;
    const uint32_t Kept[] = {~0U, 0x00FF00FF, 0x0000FFFF,
                             Element % 2 == 0 ? ~0U : 0,
                             Element % PerLine < PerLine / 2 ? ~0U : 0};
    const float Value =
        float(int32_t(scramble(Key, Element))) * (Largest / 0x1p31F);
    Out[At] = std::bit_cast<uint32_t>(Value) &
              Kept[kindOfLine(B.Initial.Bytes, Element / PerLine)];
  }
}

void tb::readFirstValues(const Buffer &B, int64_t First, int64_t Stride,
                         int64_t Count, uint8_t *Out) {
  const int64_t Width = info(B.Type).Bytes;
  switch (B.Initial.Form) {
  case Contents::Kind::Unwritten:
    std::memset(Out, PoisonByte, Count * Width);
    return;
  case Contents::Kind::Pattern:
    readPattern(B, First, Stride, Count, Out);
    return;
  case Contents::Kind::Constant:
    withBitsOf(B.Type, [&]<typename T>(T) {
      std::fill_n(reinterpret_cast<T *>(Out), Count, T(B.Initial.Value));
    });
    return;
  case Contents::Kind::Listed:
    copyElements(B.Type, {Out, 1}, {&B.Initial.Bytes[First * Width], Stride},
                 Count);
    return;
  case Contents::Kind::Repeated:
    readRepeated(B, First, Stride, Count, Out);
    return;
  case Contents::Kind::Compressible:
    readCompressible(B, First, Stride, Count,
                     reinterpret_cast<uint32_t *>(Out));
    return;
  }
}

void tb::fillGuard(BufferId Id, int64_t Offset,
                   MutableArrayRef<uint8_t> Guard) {
  const uint64_t Key = keyOf(Id, Offset + 1);
  for (const auto &[Index, Byte] : llvm::enumerate(Guard))
    Byte = scramble(Key, Index) >> 24;
}

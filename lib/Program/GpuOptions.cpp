//===- GpuOptions.cpp - What the options of GPU work mean -----------------===//

#include "Program/GpuOptions.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace tb;

/// One that is too long is beyond every limit.
static uint64_t readNumber(StringRef Digits) {
  uint64_t Number = 0;
  return Digits.getAsInteger(10, Number) ? UINT64_MAX : Number;
}

UnitMask::UnitMask(StringRef Text) {
  for (const StringRef Item : llvm::split(Text, ',')) {
    const auto [From, To] = Item.split('-');
    Ranges.emplace_back(
        std::minmax({readNumber(From), readNumber(To.empty() ? From : To)}));
  }
}

uint64_t UnitMask::last() const {
  return llvm::max_element(Ranges, llvm::less_second())->second;
}

bool UnitMask::has(uint64_t Unit) const {
  return llvm::any_of(Ranges, [&](const auto &Range) {
    return Range.first <= Unit && Unit <= Range.second;
  });
}

unsigned UnitMask::countBelow(unsigned Limit) const {
  return llvm::count_if(llvm::seq(Limit),
                        [&](unsigned Unit) { return has(Unit); });
}

std::vector<uint32_t> UnitMask::bits(unsigned Xccs) const {
  const uint64_t Bits = (last() + 1) * Xccs;
  std::vector<uint32_t> Words(llvm::divideCeil(Bits, 32));
  for (uint64_t Bit = 0; Bit != Bits; ++Bit)
    Words[Bit / 32] |= uint32_t(has(Bit / Xccs)) << Bit % 32;
  return Words;
}

std::vector<uint64_t> tb::readXccTable(StringRef Text) {
  std::vector<uint64_t> Xccs;
  for (const StringRef Item : llvm::split(Text, ','))
    Xccs.push_back(readNumber(Item));
  return Xccs;
}

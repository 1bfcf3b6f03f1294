//===- Size.h - A size as TransferBench reads it --------------------------===//

#ifndef TB_PARSE_TRANSFER_SIZE_H
#define TB_PARSE_TRANSFER_SIZE_H

#include "Basic/LLVM.h"

#include "llvm/ADT/StringExtras.h"

namespace tb {

/// The first three powers of 1024.
inline constexpr StringRef TransferBenchSuffixes = "KMG";

/// TransferBench takes the leading digits and the last character, and ignores
/// all that lies between. \p Text must not be empty.
inline uint64_t sizeInTransferBench(StringRef Text) {
  uint64_t Digits = 0;
  const size_t Suffix = TransferBenchSuffixes.find(llvm::toUpper(Text.back()));
  Text.consumeInteger(10, Digits);
  return Suffix == StringRef::npos ? Digits : Digits << (10 * (Suffix + 1));
}

} // namespace tb

#endif // TB_PARSE_TRANSFER_SIZE_H

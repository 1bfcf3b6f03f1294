//===- Numbers.h - The numbers in a name ----------------------------------===//

#ifndef TB_COMPAT_PRESETS_NUMBERS_H
#define TB_COMPAT_PRESETS_NUMBERS_H

#include "Basic/LLVM.h"

#include "llvm/ADT/StringExtras.h"

namespace tb::compat {

/// Every run of digits in \p Text. The name of a test says with them where in a
/// table its result belongs.
inline std::vector<uint64_t> numbersIn(StringRef Text) {
  std::vector<uint64_t> Numbers;
  uint64_t Next = 0;
  while (!(Text = Text.drop_until(llvm::isDigit)).consumeInteger(10, Next))
    Numbers.push_back(Next);
  return Numbers;
}

} // namespace tb::compat

#endif // TB_COMPAT_PRESETS_NUMBERS_H

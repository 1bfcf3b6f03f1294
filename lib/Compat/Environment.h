//===- Environment.h - The variables that configure tbbench ---------------===//

#ifndef TB_COMPAT_ENVIRONMENT_H
#define TB_COMPAT_ENVIRONMENT_H

#include "Basic/LLVM.h"

namespace tb::compat {

/// Nothing if the variable is unset or empty: both mean its default.
std::optional<StringRef> readText(StringRef Variable);

/// A decimal number with an optional sign and K, M or G. An error names the
/// variable.
Expected<int64_t> readNumber(StringRef Variable, int64_t Default);

/// Such numbers between commas; none if the variable is not set.
Expected<std::vector<int64_t>> readList(StringRef Variable);

/// "8", "-1", "64K".
std::optional<int64_t> parseNumber(StringRef Text);

} // namespace tb::compat

#endif // TB_COMPAT_ENVIRONMENT_H

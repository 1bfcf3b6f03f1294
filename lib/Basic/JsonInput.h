//===- JsonInput.h - Parses JSON that a user supplies ---------------------===//

#ifndef TB_BASIC_JSONINPUT_H
#define TB_BASIC_JSONINPUT_H

#include "Basic/LLVM.h"

#include "llvm/Support/JSON.h"

namespace tb {

/// LLVM's JSON parser recurses, so brackets alone could exhaust its stack.
bool nestsDeeperThan(StringRef Text, int MaxDepth);

/// As llvm::json::parse, but safe from any text. An error begins "it is".
Expected<llvm::json::Value> parseJson(StringRef Text);

} // namespace tb

#endif // TB_BASIC_JSONINPUT_H

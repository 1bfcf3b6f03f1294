//===- InputLimits.cpp - What stops a runaway input -----------------------===//

#include "Basic/InputLimits.h"

#include "Basic/Text.h"
#include "llvm/Support/Compiler.h"

using namespace tb;

static constexpr int64_t K = 1 << 10, M = 1 << 20, G = 1 << 30;

// The maxima keep offsets and indices within 32 bits (decoding can treble the
// length of a file), sums of steps within 64, and the stack within a few GiB.
static constexpr LimitInfo Table[] = {
    {"max-file-size", &InputLimits::FileSize, 32 * M, G,
     "Bytes of a source file"},
    {"max-line-length", &InputLimits::LineLength, 4 * M, G,
     "Bytes of a transfer line"},
    {"max-expression-length", &InputLimits::ExpressionLength, M, G,
     "Tokens of a statement"},
    {"max-nesting", &InputLimits::Nesting, 256, 64 * K,
     "Levels of blocks, expressions or lists"},
    {"max-recursion", &InputLimits::Recursion, 256, 64 * K, "Levels of calls"},
    {"max-steps", &InputLimits::Steps, 32 * M, K * G, "Steps of evaluation"},
    {"max-rounds", &InputLimits::Rounds, 16 * M, K * G, "Rounds of one loop"},
    {"max-value-size", &InputLimits::ValueSize, M, G,
     "Items of a list, or bytes of a string"},
    {"max-terms", &InputLimits::Terms, 64 * K, G,
     "Terms of a statement on arrays"},
    {"max-expansion", &InputLimits::Expansion, M, 256 * M,
     "Transfers from the wildcards of a line"},
    {"max-tiles", &InputLimits::Tiles, 256 * K, G, "Tiles of a region"},
    {"max-operations", &InputLimits::Operations, M, 256 * M,
     "Tests, arrays, statements and checks"},
    {"max-tile-operations", &InputLimits::TileOperations, 2304 * K, 256 * M,
     "Statements and hops of all tiles"},
    {"max-listed-bytes", &InputLimits::ListedBytes, G, K * G,
     "Bytes from lists and 'link'"},
    {"max-diagnostics", &InputLimits::Diagnostics, 100, G,
     "Errors, and warnings of one name"}};

ArrayRef<LimitInfo> tb::allLimits() { return Table; }

InputLimits::InputLimits() {
  for (const LimitInfo &Row : Table)
    this->*Row.Member = Row.Default;
}

size_t InputLimits::stackBytes() const {
  // Frames are far larger without optimisation, or with a sanitizer's padding.
#if defined(__OPTIMIZE__) && !LLVM_ADDRESS_SANITIZER_BUILD
  constexpr int64_t ForEachLevel = 3 * K;
#else
  constexpr int64_t ForEachLevel = 24 * K;
#endif
  return M + ForEachLevel * depth();
}

Error LimitInfo::parse(StringRef Text, InputLimits &Into) const {
  const std::optional<int64_t> Value = parseBytes(Text);
  if (!Value || *Value < 1 || *Value > Max)
    return failure("--{0} must be a number from 1 to {1}, not '{2}'", Flag,
                   abbreviate(Max), Text);
  Into.*Member = *Value;
  return Error::success();
}

std::string LimitInfo::describe() const {
  return formatv("{0} (default {1})", Help, abbreviate(Default));
}

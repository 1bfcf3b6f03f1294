//===- InputLimits.h - What stops a runaway input -------------------------===//
//
// Every limit that a flag can raise. docs/limits.md has a row for each, and the
// diagnostic that enforces one names its flag.
//
//===----------------------------------------------------------------------===//

#ifndef TB_BASIC_INPUTLIMITS_H
#define TB_BASIC_INPUTLIMITS_H

#include "Basic/LLVM.h"

namespace tb {

struct InputLimits {
  /// The defaults, which are in the table.
  InputLimits();

  /// Bytes of one source file.
  int64_t FileSize;
  /// Bytes of one transfer line.
  int64_t LineLength;
  /// Tokens of one statement, without those in its blocks.
  int64_t ExpressionLength;
  /// Blocks and expressions inside each other in the text; lists inside lists.
  int64_t Nesting;
  /// Calls inside calls.
  int64_t Recursion;
  /// Expressions and statements evaluated, over the whole compilation.
  int64_t Steps;
  /// Rounds of one loop, `sum` or `link` formula.
  int64_t Rounds;
  /// Items of a list, nested ones included, and bytes of a string.
  int64_t ValueSize;
  /// Operands and operators of one statement on arrays.
  int64_t Terms;
  /// Transfers that the wildcards of one line or string expand to.
  int64_t Expansion;
  /// Tiles of one region.
  int64_t Tiles;
  /// Tests, arrays, statements and checks, over the whole program.
  int64_t Operations;
  /// Statements and hops of all tiles. Each allows a few more steps.
  int64_t TileOperations;
  /// Bytes of first values that lists and `link` put into the program.
  int64_t ListedBytes;
  /// Errors in all, and warnings of one name.
  int64_t Diagnostics;

  /// Expressions and statements inside each other, through calls and imports.
  int64_t depth() const { return 4 * (Nesting + Recursion); }
  /// Regions inside regions. A name and each builder make a level.
  int64_t regionDepth() const { return 4 * Nesting; }
  /// A stack on which the compiler can reach all these limits.
  size_t stackBytes() const;
};

/// A row of the table of limits.
struct LimitInfo {
  StringRef Flag;
  int64_t InputLimits::*Member;
  int64_t Default, Max;
  StringRef Help;

  /// Reads a value as a flag spells it.
  Error parse(StringRef Text, InputLimits &Into) const;
  /// Help, with the default.
  std::string describe() const;
};

ArrayRef<LimitInfo> allLimits();

} // namespace tb

#endif // TB_BASIC_INPUTLIMITS_H

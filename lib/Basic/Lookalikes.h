//===- Lookalikes.h - Characters that only look like ASCII ----------------===//
//
// Text pasted from a document or a web page brings typographic arrows, dashes,
// quotes and spaces. Every reader names them, and says what to write instead.
//
//===----------------------------------------------------------------------===//

#ifndef TB_BASIC_LOOKALIKES_H
#define TB_BASIC_LOOKALIKES_H

#include "Basic/LLVM.h"

namespace tb {

struct Lookalike {
  /// The code points [First, Last].
  char32_t First, Last;
  StringRef Name;
  /// What to write instead; empty if the character should just go.
  StringRef Replacement;

  /// "remove it", "write '->'" or "write a plain space".
  std::string advice() const;
};

/// Null unless \p Character is easily taken for ASCII, or cannot be seen.
const Lookalike *findLookalike(char32_t Character);

/// "a no-break space (U+00A0)", "'é' (U+00E9)", "U+0007" or "'$'".
std::string describeCharacter(char32_t Character);

/// Removes the first character of \p Text. A byte that is not UTF-8 is its own.
char32_t takeCharacter(StringRef &Text);
/// Likewise, but an HTML entity such as `&gt;` is one lookalike.
char32_t takeCharacterOrEntity(StringRef &Text);
bool isEntity(char32_t Character);

/// For JSON and XML: where the first lookalike outside double quotes is, and
/// what to write instead.
std::optional<std::string> describeFirstLookalike(StringRef Text);

} // namespace tb

#endif // TB_BASIC_LOOKALIKES_H

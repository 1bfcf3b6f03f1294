//===- Printable.h - Makes any bytes safe to show -------------------------===//
//
// A name, a path or a line of source may hold any bytes. None of them may steer
// a terminal, hide from the reader, or spoil a JSON file.
//
//===----------------------------------------------------------------------===//

#ifndef TB_BASIC_PRINTABLE_H
#define TB_BASIC_PRINTABLE_H

#include "Basic/LLVM.h"

namespace tb {

/// \p Text with \p Spell's word for each character that cannot be printed, and
/// for each byte that is not UTF-8.
std::string replaceUnprintable(StringRef Text,
                               function_ref<std::string(StringRef)> Spell);

/// Spells those as in "\x1B", and a tab as a space.
std::string printable(StringRef Text);

/// Likewise, but with \p Break for each line feed.
std::string printableLines(StringRef Text, StringRef Break);

/// \p Text with U+FFFD for whatever is not UTF-8, as JSON needs.
std::string asUtf8(StringRef Text);

} // namespace tb

#endif // TB_BASIC_PRINTABLE_H

//===- Characters.h - The ASCII that the lexer is given -------------------===//
//
// A lexer is given the ASCII that a lookalike stands for, so that each gets one
// error with a fix-it and the rest of the line is still understood.
//
//===----------------------------------------------------------------------===//

#ifndef TB_PARSE_TRANSFER_CHARACTERS_H
#define TB_PARSE_TRANSFER_CHARACTERS_H

#include "Basic/Lookalikes.h"

namespace tb {

/// Valid UTF-8 with a stand-in for each character that is not ASCII: for a
/// lookalike the end of its replacement or a blank, and '?' for any other.
class AsciiText {
public:
  explicit AsciiText(StringRef Utf8);

  const std::string &text() const { return Text; }
  /// Where character \p Index begins in the UTF-8; it may be text().size().
  size_t byteOffset(size_t Index) const;

  struct Substitution {
    /// The stand-in is [Index, EndIndex).
    size_t Index, EndIndex;
    char32_t Character;
    /// Where the next character begins in the UTF-8.
    size_t EndByte;
  };
  /// The characters that were not ASCII, in order.
  ArrayRef<Substitution> substitutions() const { return Substitutions; }
  /// What character \p Index was.
  char32_t original(size_t Index) const;

private:
  /// The last one before character \p Index, or null.
  const Substitution *substitutionBefore(size_t Index) const;

  std::string Text;
  std::vector<Substitution> Substitutions;
};

} // namespace tb

#endif // TB_PARSE_TRANSFER_CHARACTERS_H

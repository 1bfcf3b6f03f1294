//===- Encoding.h - Text files, however they were saved -------------------===//

#ifndef TB_BASIC_ENCODING_H
#define TB_BASIC_ENCODING_H

#include "Basic/LLVM.h"

namespace tb {

/// Valid UTF-8 without a byte order mark, with a line feed after each line.
/// \p Bytes may be UTF-8, UTF-16, Latin-1 or Windows-1252, with any line ends.
std::string decodeText(StringRef Bytes);

/// What follows the reason for refusing a file.
struct ReadingAdvice {
  StringRef IfTooLarge, IfPlan;
};

/// Reads and decodes a file, or standard input for "-". The failure gives the
/// reason without the path.
Expected<std::string> readTextFile(StringRef Path, size_t MaxBytes,
                                   const ReadingAdvice &Advice = {});

} // namespace tb

#endif // TB_BASIC_ENCODING_H

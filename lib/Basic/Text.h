//===- Text.h - Numbers and names as users read and write them ------------===//

#ifndef TB_BASIC_TEXT_H
#define TB_BASIC_TEXT_H

#include "Basic/LLVM.h"

namespace tb {

/// "4 bytes", "64 KiB", "1.5 GiB".
std::string formatBytes(uint64_t Bytes);

/// Reads "4096", "64K", "1.5G", "4MB" or "4MiB"; every suffix is a power of
/// 1024. Nothing if it is no size, no whole number of bytes, or above 2^63.
std::optional<int64_t> parseBytes(StringRef Text);

/// "256", "64K": a positive \p Count, as short as parseBytes() reads it.
std::string abbreviate(int64_t Count);

/// Reads "2", "2s", "0.5s", "20ms", "20us" or "20ns"; nothing if it is no time.
std::optional<double> parseSeconds(StringRef Text);
/// Reads the positive time that \p Text gives the flag or variable \p Name.
Expected<double> parseTimeLimit(StringRef Name, StringRef Text);
/// "20 us", "1.5 s".
std::string formatSeconds(double Seconds);

/// "a", "a and b", "a, b and c".
std::string joinAsProse(ArrayRef<std::string> Items,
                        StringRef Conjunction = "and");

/// The candidate that \p Typo was probably meant to be, if any is close.
std::optional<StringRef> nearestName(StringRef Typo,
                                     ArrayRef<StringRef> Candidates);

} // namespace tb

#endif // TB_BASIC_TEXT_H

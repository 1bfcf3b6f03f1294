//===- Encoding.cpp - Text files, however they were saved -----------------===//

#include "Basic/Encoding.h"

#include "Basic/PlanMagic.h"
#include "Basic/Text.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

using namespace tb;
namespace fs = llvm::sys::fs;

/// A stray NUL is better shown in its place, but a binary file would get an
/// error for each of its lines.
static constexpr size_t MaxStrayNuls = 3;

/// The byte order mark that \p Bytes lack, if they are UTF-16. Our files are
/// mostly ASCII, which then has a NUL on one side of each character.
static StringRef missingUtf16Mark(StringRef Bytes) {
  size_t LowOnly = 0, HighOnly = 0;
  for (size_t At = 0; At + 1 < Bytes.size(); At += 2) {
    LowOnly += Bytes[At] != 0 && Bytes[At + 1] == 0;
    HighOnly += Bytes[At] == 0 && Bytes[At + 1] != 0;
  }
  if (std::max(LowOnly, HighOnly) <= std::max<size_t>(Bytes.size() / 4, 1))
    return "";
  return LowOnly > HighOnly ? "\xFF\xFE" : "\xFE\xFF";
}

static std::optional<std::string> decodeUtf16(StringRef Bytes) {
  const bool IsMarked =
      llvm::hasUTF16ByteOrderMark({Bytes.data(), Bytes.size()});
  const StringRef Mark = IsMarked ? "" : missingUtf16Mark(Bytes);
  if (!IsMarked && Mark.empty())
    return std::nullopt;
  const std::string Marked = (Mark + Bytes).str();
  std::string Text;
  if (!llvm::convertUTF16ToUTF8String(ArrayRef(Marked.data(), Marked.size()),
                                      Text))
    return std::nullopt;
  return Text;
}

/// Windows puts its typographic quotes and dashes where Latin-1 has controls.
static char32_t fromWindows1252(uint8_t Byte) {
  constexpr std::u16string_view Own =
      u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
  constexpr uint8_t First = 0x80;
  static_assert(Own.size() == 0xA0 - First);
  return Byte >= First && Byte < First + Own.size() ? Own[Byte - First] : Byte;
}

/// Bytes that are not UTF-8 are taken one by one: in a comment they do no harm,
/// and anywhere else the lexer can then name the character.
static std::string decodeBytes(StringRef Bytes) {
  Bytes.consume_front("\xEF\xBB\xBF");
  std::string Text;
  Text.reserve(Bytes.size() + 1);
  const llvm::UTF8 *End = Bytes.bytes_end();
  for (const llvm::UTF8 *At = Bytes.bytes_begin(); At != End;) {
    if (*At < 0x80) {
      Text += char(*At++);
    } else if (const unsigned Length = llvm::getUTF8SequenceSize(At, End)) {
      Text.append(At, At + Length);
      At += Length;
    } else {
      char Encoded[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
      char *Last = Encoded;
      llvm::ConvertCodePointToUTF8(fromWindows1252(*At++), Last);
      Text.append(Encoded, Last);
    }
  }
  return Text;
}

static void endLinesWithLineFeeds(std::string &Text) {
  size_t Length = 0;
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] != '\r' || Text[At + 1] != '\n')
      Text[Length++] = Text[At] == '\r' ? '\n' : Text[At];
  Text.resize(Length);
  if (!Text.ends_with('\n'))
    Text += '\n';
}

std::string tb::decodeText(StringRef Bytes) {
  std::optional<std::string> Wide = decodeUtf16(Bytes);
  std::string Text = Wide ? std::move(*Wide) : decodeBytes(Bytes);
  endLinesWithLineFeeds(Text);
  return Text;
}

/// Whether \p Run, which has no NUL, begins with a line in single bytes. CJK in
/// UTF-16 can read as ASCII too, but hardly with blanks and a line feed.
static bool isNarrowText(StringRef Run, bool StartsLine) {
  const StringRef Ascii = Run.take_while(
      [](char C) { return llvm::isPrint(C) || llvm::isSpace(C); });
  const size_t Blanks = llvm::count_if(Ascii, llvm::isSpace);
  if (StartsLine)
    return Blanks >= 3 || (Blanks >= 2 && Ascii.size() > 8);
  return Ascii == Run && Ascii.size() > 12 && Blanks >= 3 &&
         Ascii.drop_front().contains('\n');
}

/// The first line in single bytes, if others are in UTF-16. Such a line would
/// be decoded as CJK, and then skipped or taken for part of a comment.
static std::optional<size_t> findNarrowLine(StringRef Bytes) {
  if (Bytes.contains(StringRef("\0\0\0", 3)))
    return std::nullopt;
  Bytes.consume_front("\xEF\xBB\xBF");
  size_t Wide = 0;
  const char *Narrow = nullptr;
  bool StartsLine = true;
  for (const StringRef Run : llvm::split(Bytes, '\0')) {
    Wide += Run.size() == 1 && llvm::isPrint(Run.front());
    // In big-endian order, the last line feed of UTF-16 is part of the run.
    const bool TakesLineFeed = Run.starts_with("\n");
    if (const StringRef Own = Run.drop_front(TakesLineFeed);
        !Narrow && isNarrowText(Own, StartsLine || TakesLineFeed))
      Narrow = Own.begin();
    StartsLine = Run == "\n";
  }
  if (!Narrow || Wide <= MaxStrayNuls)
    return std::nullopt;
  return std::count(Bytes.begin(), Narrow, '\n') + 1;
}

static Expected<std::string> decodeIfText(StringRef Bytes) {
  if (const std::optional<size_t> Line = findNarrowLine(Bytes))
    return failure("it is partly UTF-16, but line {0} is not, as if it were "
                   "joined from two files; save each part as UTF-8",
                   *Line);
  std::string Text = decodeText(Bytes);
  if (size_t(llvm::count(Text, '\0')) <= MaxStrayNuls)
    return Text;
  if (Bytes.size() % 2 != 0 && !missingUtf16Mark(Bytes).empty())
    return failure("it is UTF-16 with an odd number of bytes, so it was cut or "
                   "added to; save it again as UTF-8");
  return failure("it is not text in UTF-8, UTF-16 or Latin-1");
}

/// Stops soon after \p MaxBytes, since a pipe or a device may never end.
static Expected<std::string> readBounded(fs::file_t Handle, size_t MaxBytes) {
  std::string Contents;
  std::vector<char> Piece(size_t{1} << 16);
  while (Contents.size() <= MaxBytes) {
    Expected<size_t> Length = fs::readNativeFile(Handle, Piece);
    if (!Length)
      return Length.takeError();
    if (*Length == 0)
      break;
    Contents.append(Piece.data(), *Length);
  }
  return Contents;
}

static Expected<std::string> readBytes(StringRef Path, size_t MaxBytes) {
  if (Path == "-")
    return readBounded(fs::getStdinHandle(), MaxBytes);
  Expected<fs::file_t> Handle = fs::openNativeFileForRead(Path);
  if (!Handle)
    return Handle.takeError();
  // Nothing is lost if closing a file that was only read fails.
  const llvm::scope_exit Close([&] { (void)fs::closeFile(*Handle); });
  return readBounded(*Handle, MaxBytes);
}

Expected<std::string> tb::readTextFile(StringRef Path, size_t MaxBytes,
                                       const ReadingAdvice &Advice) {
  Expected<std::string> Bytes = readBytes(Path, MaxBytes);
  if (!Bytes)
    return Bytes.takeError();
  if (looksLikePlan(*Bytes))
    return failure("it is a plan, not text{0}", Advice.IfPlan);
  if (Bytes->size() > MaxBytes)
    return failure("it is larger than the limit of {0}{1}",
                   formatBytes(MaxBytes), Advice.IfTooLarge);
  return decodeIfText(*Bytes);
}

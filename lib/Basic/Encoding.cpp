//===- Encoding.cpp - Text files, however they were saved -----------------===//

#include "Basic/Encoding.h"

#include "Basic/Text.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

using namespace tb;
namespace fs = llvm::sys::fs;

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
  constexpr std::u16string_view Punctuation = u"‘’“”•–—";
  constexpr uint8_t First = 0x91;
  const bool IsPunctuation = Byte >= First && Byte < First + Punctuation.size();
  return IsPunctuation ? Punctuation[Byte - First] : Byte;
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

/// Reads piece by piece, since a pipe or a device may never end.
static Expected<std::string> readBounded(fs::file_t Handle, size_t MaxBytes,
                                         StringRef IfTooLarge) {
  std::string Contents;
  std::vector<char> Piece(size_t{1} << 16);
  while (Contents.size() <= MaxBytes) {
    Expected<size_t> Length = fs::readNativeFile(Handle, Piece);
    if (!Length)
      return Length.takeError();
    if (*Length == 0)
      return Contents;
    Contents.append(Piece.data(), *Length);
  }
  return failure("it is larger than the limit of {0}{1}", formatBytes(MaxBytes),
                 IfTooLarge);
}

static Expected<std::string> readBytes(StringRef Path, size_t MaxBytes,
                                       StringRef IfTooLarge) {
  if (Path == "-")
    return readBounded(fs::getStdinHandle(), MaxBytes, IfTooLarge);
  Expected<fs::file_t> Handle = fs::openNativeFileForRead(Path);
  if (!Handle)
    return Handle.takeError();
  // Nothing is lost if closing a file that was only read fails.
  const llvm::scope_exit Close([&] { (void)fs::closeFile(*Handle); });
  return readBounded(*Handle, MaxBytes, IfTooLarge);
}

Expected<std::string> tb::readTextFile(StringRef Path, size_t MaxBytes,
                                       StringRef IfTooLarge) {
  Expected<std::string> Bytes = readBytes(Path, MaxBytes, IfTooLarge);
  if (!Bytes)
    return Bytes.takeError();
  std::string Text = decodeText(*Bytes);
  // A stray NUL is better shown in its place, but a binary file would get an
  // error for each of its lines.
  constexpr ptrdiff_t MaxStrayNuls = 3;
  if (llvm::count(Text, '\0') > MaxStrayNuls)
    return failure("it is not text in UTF-8, UTF-16 or Latin-1");
  return Text;
}

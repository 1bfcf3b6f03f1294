//===- Lookalikes.cpp - Characters that only look like ASCII --------------===//

#include "Basic/Lookalikes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

using namespace tb;

/// HTML entities are numbered in this order, past the end of Unicode.
static constexpr StringRef Entities[] = {"&amp;", "&gt;", "&lt;", "&nbsp;",
                                         "&quot;"};
static constexpr char32_t Entity = 0x110000;

// U+0091 to U+0097 are what is left of Windows-1252 that was read as Latin-1.
static constexpr Lookalike Lookalikes[] = {
    {0x0085, 0x0085, "a line separator", "\n"},
    {0x0091, 0x0092, "a curly quote of Windows-1252", "\""},
    {0x0093, 0x0094, "a curly quote of Windows-1252", "\""},
    {0x0096, 0x0097, "a dash of Windows-1252", "-"},
    {0x00A0, 0x00A0, "a no-break space", " "},
    {0x00AB, 0x00AB, "a guillemet", "\""},
    {0x00AD, 0x00AD, "a soft hyphen", ""},
    {0x00B5, 0x00B5, "a micro sign", "u"},
    {0x00BB, 0x00BB, "a guillemet", "\""},
    {0x00D7, 0x00D7, "a multiplication sign", "*"},
    {0x03BC, 0x03BC, "a Greek mu", "u"},
    {0x2000, 0x200A, "a typographic space", " "},
    {0x200B, 0x200F, "an invisible character", ""},
    {0x2010, 0x2012, "a typographic hyphen", "-"},
    {0x2013, 0x2013, "an en dash", "-"},
    {0x2014, 0x2015, "an em dash", "-"},
    {0x2018, 0x201A, "a curly quote", "\""},
    {0x201C, 0x201E, "a curly quote", "\""},
    {0x2026, 0x2026, "an ellipsis", ".."},
    {0x2028, 0x2029, "a line separator", "\n"},
    {0x202A, 0x202E, "an invisible character", ""},
    {0x202F, 0x202F, "a narrow no-break space", " "},
    {0x2060, 0x2069, "an invisible character", ""},
    {0x2192, 0x2192, "an arrow", "->"},
    {0x21D2, 0x21D2, "an arrow", "->"},
    {0x2212, 0x2212, "a minus sign", "-"},
    {0x2217, 0x2217, "an asterisk operator", "*"},
    {0x2260, 0x2260, "a comparison sign", "!="},
    {0x2264, 0x2264, "a comparison sign", "<="},
    {0x2265, 0x2265, "a comparison sign", ">="},
    {0x2794, 0x2794, "an arrow", "->"},
    {0x2799, 0x27A4, "an arrow", "->"},
    {0x27F6, 0x27F6, "an arrow", "->"},
    {0x3000, 0x3000, "an ideographic space", " "},
    {0xFE0F, 0xFE0F, "an invisible character", ""},
    {0xFEFF, 0xFEFF, "a byte order mark", ""},
    {0xFF08, 0xFF08, "a full-width bracket", "("},
    {0xFF09, 0xFF09, "a full-width bracket", ")"},
    {0xFF0C, 0xFF0C, "a full-width comma", ","},
    {Entity, Entity, "an HTML entity", "&"},
    {Entity + 1, Entity + 1, "an HTML entity", ">"},
    {Entity + 2, Entity + 2, "an HTML entity", "<"},
    {Entity + 3, Entity + 3, "an HTML entity", " "},
    {Entity + 4, Entity + 4, "an HTML entity", "\""},
};

bool tb::isEntity(char32_t Character) { return Character >= Entity; }

const Lookalike *tb::findLookalike(char32_t Character) {
  if (Character < 0x80)
    return nullptr;
  const Lookalike *Found = llvm::find_if(Lookalikes, [=](const Lookalike &L) {
    return L.First <= Character && Character <= L.Last;
  });
  return Found == std::end(Lookalikes) ? nullptr : Found;
}

std::string tb::describeCharacter(char32_t Character) {
  std::string Code = "U+" + llvm::utohexstr(Character, false, /*Width=*/4);
  if (Character > 0xFFFF)
    Code = "U+" + llvm::utohexstr(Character);
  if (isEntity(Character))
    Code = Entities[Character - Entity];
  if (const Lookalike *Known = findLookalike(Character))
    return formatv("{0} ({1})", Known->Name, Code);
  if (Character == '\x1B')
    return Code + " (the start of a terminal's colour code)";
  if (!llvm::sys::unicode::isPrintable(int(Character)))
    return Code;

  char Bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
  char *End = Bytes;
  llvm::ConvertCodePointToUTF8(Character, End);
  const std::string Quoted = "'" + std::string(Bytes, End) + "'";
  return Character < 0x80 ? Quoted : Quoted + " (" + Code + ")";
}

std::string Lookalike::advice() const {
  if (Replacement.empty())
    return "remove it";
  if (Replacement == " ")
    return "write a plain space";
  if (Replacement == "\n")
    return "write a line break";
  return formatv("write '{0}'", Replacement);
}

char32_t tb::takeCharacter(StringRef &Text) {
  const llvm::UTF8 *Next = Text.bytes_begin();
  llvm::UTF32 Character = *Next;
  if (Character < 0x80 ||
      llvm::convertUTF8Sequence(&Next, Text.bytes_end(), &Character,
                                llvm::strictConversion)) {
    Character = *Text.bytes_begin();
    Next = Text.bytes_begin() + 1;
  }
  Text = Text.drop_front(Next - Text.bytes_begin());
  return Character;
}

char32_t tb::takeCharacterOrEntity(StringRef &Text) {
  if (Text.starts_with("&"))
    for (const auto &[Index, Spelling] : llvm::enumerate(Entities))
      if (Text.consume_front(Spelling))
        return Entity + Index;
  return takeCharacter(Text);
}

std::optional<std::string> tb::describeFirstLookalike(StringRef Text) {
  bool IsQuoted = false, IsEscaped = false;
  for (unsigned Line = 1, Column = 1; !Text.empty(); ++Column) {
    const char32_t Character = takeCharacter(Text);
    if (const Lookalike *Known = findLookalike(Character); Known && !IsQuoted)
      return formatv("line {0}, column {1} has {2}; {3}", Line, Column,
                     describeCharacter(Character), Known->advice());
    IsQuoted ^= Character == '"' && !IsEscaped;
    IsEscaped = Character == '\\' && !IsEscaped;
    if (Character == '\n') {
      ++Line;
      Column = 0;
    }
  }
  return std::nullopt;
}

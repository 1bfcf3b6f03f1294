//===- Characters.cpp - The ASCII that the lexer is given -----------------===//

#include "Parse/Transfer/Characters.h"

using namespace tb;

static StringRef standIn(char32_t Character) {
  const Lookalike *Known = findLookalike(Character);
  if (!Known)
    return "?";
  // One point alone is no token.
  if (Known->Replacement == "..")
    return Known->Replacement;
  // A line feed would end a comment.
  return Known->Replacement.trim().empty() ? " "
                                           : Known->Replacement.take_back();
}

AsciiText::AsciiText(StringRef Utf8) {
  Text.reserve(Utf8.size());
  for (StringRef Rest = Utf8; !Rest.empty();) {
    const char32_t Character = takeCharacterOrEntity(Rest);
    if (Character < 0x80) {
      Text += char(Character);
      continue;
    }
    const size_t Index = Text.size();
    Text += standIn(Character);
    Substitutions.push_back(
        {Index, Text.size(), Character, Utf8.size() - Rest.size()});
  }
}

const AsciiText::Substitution *
AsciiText::substitutionBefore(size_t Index) const {
  const auto After = llvm::partition_point(
      Substitutions, [=](const Substitution &S) { return S.Index < Index; });
  return After == Substitutions.begin() ? nullptr : &*std::prev(After);
}

size_t AsciiText::byteOffset(size_t Index) const {
  const Substitution *Last = substitutionBefore(Index);
  return Last ? Last->EndByte + (Index - std::min(Index, Last->EndIndex))
              : Index;
}

char32_t AsciiText::original(size_t Index) const {
  const Substitution *Last = substitutionBefore(Index + 1);
  return Last && Index < Last->EndIndex ? Last->Character
                                        : char32_t(Text[Index]);
}

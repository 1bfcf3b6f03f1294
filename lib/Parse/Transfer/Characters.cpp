//===- Characters.cpp - The ASCII that the lexer is given -----------------===//

#include "Parse/Transfer/Characters.h"

using namespace tb;

static char standIn(char32_t Character) {
  const Lookalike *Known = findLookalike(Character);
  if (!Known)
    return '?';
  return Known->Replacement.empty() ? ' ' : Known->Replacement.back();
}

AsciiText::AsciiText(StringRef Utf8) {
  Text.reserve(Utf8.size());
  for (StringRef Rest = Utf8; !Rest.empty();) {
    const char32_t Character = takeCharacter(Rest);
    if (Character < 0x80) {
      Text += char(Character);
      continue;
    }
    Substitutions.push_back(
        {Text.size(), Character, Utf8.size() - Rest.size()});
    Text += standIn(Character);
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
  return Last ? Last->EndByte + (Index - Last->Index - 1) : Index;
}

char32_t AsciiText::original(size_t Index) const {
  const Substitution *Last = substitutionBefore(Index + 1);
  return Last && Last->Index == Index ? Last->Character : char32_t(Text[Index]);
}

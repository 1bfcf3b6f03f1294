//===- Comments.cpp - What a comment hides --------------------------------===//

#include "Parse/Comments.h"

#include "Basic/Diagnostics/Syntax.h"
#include "Basic/Lookalikes.h"
#include "llvm/ADT/StringExtras.h"

using namespace tb;

/// From the first `#` outside strings.
static StringRef commentOf(StringRef Line) {
  bool IsInString = false, IsEscaped = false;
  return Line.drop_until([&](char C) {
    IsInString ^= C == '"' && !IsEscaped;
    IsEscaped = C == '\\' && !IsEscaped;
    return C == '#' && !IsInString;
  });
}

void tb::warnOfHiddenLineBreaks(FileId File, DiagnosticEngine &Diags) {
  const StringRef Text = Diags.sources().text(File);
  if (llvm::isASCII(Text))
    return;
  for (const StringRef Line : llvm::split(Text, '\n'))
    for (StringRef Rest = commentOf(Line).rtrim(); !Rest.empty();) {
      const uint32_t Begin = Rest.data() - Text.data();
      const char32_t Character = takeCharacter(Rest);
      const Lookalike *Known = findLookalike(Character);
      if (!Known || Known->Replacement != "\n" || Rest.empty())
        continue;
      const SourceRange Where{File, Begin, uint32_t(Rest.data() - Text.data())};
      Diags
          .report(Where, diag::warn_hidden_line_break,
                  describeCharacter(Character))
          .fixIt(Where, Known->Replacement);
    }
}

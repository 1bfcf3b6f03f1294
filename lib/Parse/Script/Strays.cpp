//===- Strays.cpp - Reports characters that make no token -----------------===//

#include "Parse/Script/Strays.h"

#include "Basic/Diagnostics/Syntax.h"
#include "Basic/Lookalikes.h"

using namespace tb;

/// Calls \p Visit on the characters of \p Range until it returns false.
static void forEachCharacter(const SourceManager &Sources, SourceRange Range,
                             function_ref<bool(SourceRange, char32_t)> Visit) {
  SourceRange Where = Range.before();
  for (StringRef Rest = Sources.text(Range); !Rest.empty();) {
    const char32_t Character = takeCharacterOrEntity(Rest);
    Where = {Range.File, Where.End, uint32_t(Range.End - Rest.size())};
    if (!Visit(Where, Character))
      return;
  }
}

static bool isCurlyQuote(char32_t Character) {
  const Lookalike *Known = findLookalike(Character);
  return Known && Known->Replacement == "\"";
}

static bool isCurlyDoubleQuote(char32_t Character) {
  return findLookalike(Character) == findLookalike(U'”');
}

static bool areOfOneKind(char32_t Quote, char32_t Other) {
  const auto KindOf = [](char32_t C) {
    return findLookalike(C == U'»' ? U'«' : C);
  };
  return KindOf(Quote) == KindOf(Other);
}

/// The quote that ends the string which \p Opener begins at \p Where. It is of
/// the same kind, since a single one may be an apostrophe, or else straight.
static SourceRange findCloser(const SourceManager &Sources, SourceRange Where,
                              char32_t Opener) {
  SourceRange Closer;
  forEachCharacter(Sources, Where.after().through(Sources.lineAround(Where)),
                   [&](SourceRange At, char32_t Character) {
                     if (Character == '"' || areOfOneKind(Character, Opener))
                       Closer = At;
                     return !Closer.isValid();
                   });
  return Closer;
}

void StrayReporter::report(SourceRange Where, char32_t Character) {
  const Lookalike *Meant = findLookalike(Character);
  Diagnostic &Report = Diags.report(
      Where, diag::err_stray_character, describeCharacter(Character),
      Meant != nullptr, Meant ? Meant->advice() : "");
  Covered = Where.End;
  if (Meant)
    Report.fixIt(Where, Meant->Replacement);
  if (!isCurlyQuote(Character))
    return;
  const SourceRange Closer = findCloser(Diags.sources(), Where, Character);
  if (!Closer.isValid())
    return;
  Covered = Closer.End;
  if (Diags.sources().text(Closer) != "\"")
    Report.fixIt(Closer, "\"");
}

void StrayReporter::reportFirst(SourceRange Token) {
  forEachCharacter(Diags.sources(), Token, [&](SourceRange At, char32_t C) {
    if (At.Begin >= Covered)
      report(At, C);
    return false;
  });
}

void StrayReporter::reportLookalikes(SourceRange Token) {
  forEachCharacter(Diags.sources(), Token, [&](SourceRange At, char32_t C) {
    if (At.Begin >= Covered && findLookalike(C))
      report(At, C);
    return true;
  });
}

bool StrayReporter::reportCurlyEnd(SourceRange Token) {
  SourceRange Closer;
  bool IsInString = false, IsEscaped = false;
  forEachCharacter(Diags.sources(), Diags.sources().lineAround(Token),
                   [&](SourceRange At, char32_t C) {
                     if (IsInString && isCurlyDoubleQuote(C) &&
                         !Closer.isValid())
                       Closer = At;
                     IsInString ^= C == '"' && !IsEscaped;
                     IsEscaped = C == '\\' && !IsEscaped;
                     return IsInString || C != '#';
                   });
  // Where the straight quotes pair up, a curly one is only text.
  if (!IsInString || !Closer.isValid() || Closer.Begin < Covered ||
      Closer.Begin >= Token.End)
    return false;
  reportFirst(Closer);
  return true;
}

bool StrayReporter::reportEntities(SourceRange Token) {
  const SourceRange Line = Diags.sources().lineAround(Token);
  if (std::exchange(Searched, Line) == Line)
    return HadEntities;
  HadEntities = false;
  bool IsInString = false, IsEscaped = false;
  forEachCharacter(Diags.sources(), Line, [&](SourceRange At, char32_t C) {
    if (!IsInString && isEntity(C) && At.Begin >= Covered) {
      report(At, C);
      HadEntities = true;
    }
    IsInString ^= C == '"' && !IsEscaped;
    IsEscaped = C == '\\' && !IsEscaped;
    return IsInString || C != '#';
  });
  return HadEntities;
}

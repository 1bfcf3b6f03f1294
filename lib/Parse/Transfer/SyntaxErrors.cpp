//===- SyntaxErrors.cpp - Words mismatches for the user -------------------===//

#include "Parse/Transfer/SyntaxErrors.h"

#include "Basic/Diagnostics/Transfer.h"

using namespace tb;

namespace {
enum class FieldRole {
  Count,
  Subexecs,
  Size,
  Laps,
  Source,
  Executor,
  Destination,
  ListedMemory,
};
} // namespace

static FieldRole roleOf(antlr4::ParserRuleContext *Field) {
  switch (Field->getRuleIndex()) {
  case TransferSyntax::RuleShared:
  case TransferSyntax::RuleSubexecs:
  case TransferSyntax::RuleAdvancedEntry:
    return FieldRole::Subexecs;
  case TransferSyntax::RuleSize:
    return FieldRole::Size;
  case TransferSyntax::RuleLaps:
    return FieldRole::Laps;
  case TransferSyntax::RuleExecutor:
    return FieldRole::Executor;
  case TransferSyntax::RuleMemories:
    if (auto *In =
            dynamic_cast<TransferSyntax::TripletContext *>(Field->parent))
      return In->sources == Field ? FieldRole::Source : FieldRole::Destination;
    return FieldRole::ListedMemory;
  default:
    return FieldRole::Count;
  }
}

static Diagnostic &reportWholeField(Recognizer &Run, const Mismatch &Bad) {
  const auto Role = unsigned(roleOf(Bad.Field));
  if (Bad.Start == Run.endOfText()) {
    const size_t End = Run.restFrom(0).End;
    return Run.report({End, End}, diag::err_missing_field, Role);
  }
  // Only at the start of a string can a minus stand where a field should.
  const TokenSpan Word{Bad.Start, Run.wordAt(Bad.Start + 1).End};
  return Run.report(Word, diag::err_wrong_field, Role, Run.text(Word));
}

static Diagnostic &reportInList(Recognizer &Run, const Mismatch &Bad) {
  if (!Run.findClose(Bad.Token))
    return Run.report({*Bad.List, *Bad.List + 1}, diag::err_unclosed_wildcard);

  const size_t Rule = Bad.Rule->getRuleIndex();
  const TokenSpan Found{Bad.Token, Bad.Token + 1};
  Diagnostic &Report =
      Run.report(Found, diag::err_malformed_wildcard, Run.text(Found),
                 Rule >= TransferSyntax::RuleLetters &&
                     Rule <= TransferSyntax::RuleLetter);
  if (Run.type(Bad.Token) == TransferSyntax::MINUS && Bad.Token > *Bad.List + 1)
    Run.fixIt(Report, Found, "..");
  return Report;
}

static Diagnostic &reportAfterDevice(Recognizer &Run, const Mismatch &Bad) {
  TokenSpan Extra = Run.wordAt(Bad.Token);
  const size_t Type = Run.type(Bad.Token);
  if (Type == TransferSyntax::COMMA)
    Extra.End = Extra.Begin + 1;
  // In `G0G1` as an executor, the second letter was taken for a slot.
  if (Type == TransferSyntax::NUMBER &&
      Run.type(Bad.Token - 1) == TransferSyntax::LETTER)
    --Extra.Begin;

  Diagnostic &Report =
      Run.report(Extra, diag::err_text_after_device, Run.text(Extra),
                 Run.text({Bad.Start, Extra.Begin}));
  if (Type == TransferSyntax::COMMA)
    Run.fixIt(Report, Extra, Run.endsField(Extra.End) ? "" : " ");
  else if (Type == TransferSyntax::PLUS)
    Run.fixIt(Report, {Extra.Begin, Extra.Begin}, " ");
  return Report;
}

/// Quoting such a character would show nothing, or something misleading.
static bool isStray(Recognizer &Run, size_t Token) {
  return Run.type(Token) == TransferSyntax::OTHER &&
         (Run.firstCharacter(Token) < ' ' || Run.firstCharacter(Token) > '~');
}

/// Such a gap splits a word that looks whole.
static bool isInvisibleGap(Recognizer &Run, size_t Token) {
  if (Run.type(Token) != TransferSyntax::GAP)
    return false;
  const Lookalike *Known = findLookalike(Run.firstCharacter(Token));
  return Known && Known->Replacement.empty();
}

Diagnostic &tb::reportMismatch(Recognizer &Run, const Mismatch &Bad) {
  const size_t Start = Bad.Start;
  if (isInvisibleGap(Run, Bad.Token))
    if (Diagnostic *Cause = Run.reportLookalikes(Bad.Token + 1))
      return *Cause;
  if (isStray(Run, Bad.Token))
    return Run.report({Bad.Token, Bad.Token + 1}, diag::err_stray_in_transfer,
                      describeCharacter(Run.firstCharacter(Bad.Token)));
  if (Bad.Token == Start || roleOf(Bad.Field) < FieldRole::Source ||
      Run.type(Start) == TransferSyntax::NONE_WORD)
    return reportWholeField(Run, Bad);
  if (Bad.List)
    return reportInList(Run, Bad);

  const bool IsCutShort = Run.endsField(Bad.Token);
  if (Bad.Rule->getRuleIndex() == TransferSyntax::RuleNumbers) {
    // `G` lacks an index, but `to` is no device at all.
    if (!IsCutShort && Bad.Token == Start + 1)
      return reportWholeField(Run, Bad);
    return Run.report({Bad.Token - 1, Bad.Token},
                      diag::err_missing_device_index,
                      Run.text({Start, Bad.Token}));
  }
  return IsCutShort ? reportWholeField(Run, Bad) : reportAfterDevice(Run, Bad);
}

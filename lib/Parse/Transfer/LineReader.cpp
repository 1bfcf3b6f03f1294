//===- LineReader.cpp - Reads one transfer line ---------------------------===//

#include "Basic/Diagnostics/Syntax.h"
#include "Basic/Diagnostics/Transfer.h"
#include "Basic/Options.h"
#include "Basic/Text.h"
#include "Parse/Transfer/DeviceReader.h"
#include "Parse/Transfer/Parser.h"
#include "Parse/Transfer/Size.h"
#include "Parse/Transfer/SyntaxErrors.h"
#include "llvm/ADT/StringExtras.h"

using namespace tb;

static constexpr uint32_t MaxCount = 0x7FFFFFFF;

/// The shortest spelling on which TransferBench agrees.
static std::string spellSize(int64_t Bytes) {
  size_t Power = 0;
  for (; Power < TransferBenchSuffixes.size() && Bytes % 1024 == 0; ++Power)
    Bytes /= 1024;
  return std::to_string(Bytes) +
         (Power == 0 ? "" : TransferBenchSuffixes.substr(Power - 1, 1).str());
}

namespace {
class LineReader {
public:
  LineReader(const MappedText &Text, DiagnosticEngine &Diags)
      : Run(Text, Diags) {}

  void read(ast::TransferLine &Line);

private:
  /// The parts of either kind of entry; null where they are absent.
  struct EntrySyntax {
    TransferSyntax::TripletContext *Triplet;
    TransferSyntax::PongContext *Pong;
    TransferSyntax::SubexecsContext *Subexecs = nullptr;
    TransferSyntax::SizeContext *Size = nullptr;
  };

  void readHead();
  void readEntries(ast::TransferLine &Line);
  EntrySyntax parseEntry();
  ast::TransferEntry readEntry(const EntrySyntax &Syntax);
  template <typename Context> uint32_t readSubexecs(Context *Field);
  int64_t readSize(TransferSyntax::SizeContext *Field);
  void warnOfMinus(antlr4::ParserRuleContext *Field);

  bool reportMismatches();
  void explainOutOfStep(Diagnostic &Report, const Mismatch &Bad);
  void findEarlyBracket(TransferSyntax::TripletContext *Triplet);
  void warnOfRest();

  Recognizer Run;
  bool IsAdvanced = false;
  TokenSpan CountDigits;
  uint32_t Count = 0;
  uint32_t SharedSubexecs = 0;
  bool HasMismatch = false;
  /// The first gap that closes a bracket inside a triplet.
  std::optional<TokenSpan> EarlyBracket;
};
} // namespace

void LineReader::read(ast::TransferLine &Line) {
  readHead();
  const bool IsHeadSound = Run.errorCount() == 0;
  if (IsHeadSound && Count == 0)
    Run.report(CountDigits, diag::warn_zero_count);
  readEntries(Line);
  Run.reportLookalikes(Run.withoutGap({0, Run.position()}).End);
  if (Count > 0 && !HasMismatch && !Run.atEnd())
    warnOfRest();

  Line.HasErrors = Run.errorCount() > 0;
  // After an early bracket, a later mismatch shows the entries to be misread.
  if (!IsHeadSound || (HasMismatch && EarlyBracket))
    Line.Entries.clear();
}

void LineReader::readHead() {
  TransferSyntax::HeadContext *Head = Run.parser().head();
  IsAdvanced = Head->MINUS() != nullptr;
  if (Head->count() && !Head->count()->exception) {
    CountDigits = Run.span(Head->count()->NUMBER());
    Count = readNumber(Run, Head->count()->NUMBER(), MaxCount);
    if (Run.errorCount() > 0)
      Count = 0;
  }
  SharedSubexecs = readSubexecs(Head->shared());
  reportMismatches();
}

void LineReader::readEntries(ast::TransferLine &Line) {
  uint32_t Held = 0;
  for (; Held < Count && !Run.atEnd(); ++Held) {
    const unsigned ErrorsBefore = Run.errorCount();
    const EntrySyntax Syntax = parseEntry();
    findEarlyBracket(Syntax.Triplet);
    // Fields that are out of step would be blamed for the wrong thing.
    if (!reportMismatches())
      return;
    ast::TransferEntry Entry = readEntry(Syntax);
    if (Syntax.Size && Run.type(Run.position()) == TransferSyntax::PLUS) {
      Run.report(Run.wordAt(Run.position()), diag::err_pingpong_with_size);
      HasMismatch = true;
      return;
    }
    if (Run.errorCount() == ErrorsBefore)
      Line.Entries.push_back(std::move(Entry));
  }
  if (Held < Count && !HasMismatch) {
    Diagnostic &Report = Run.report(CountDigits, diag::err_too_few_entries,
                                    Count, Held > 0, Held);
    if (Held > 0)
      Run.fixIt(Report, CountDigits, Twine(Held));
  }
}

/// Frees the nodes of the entry before it.
LineReader::EntrySyntax LineReader::parseEntry() {
  Run.parser().getTreeTracker().reset();
  if (!IsAdvanced) {
    TransferSyntax::SimpleEntryContext *Entry = Run.parser().simpleEntry();
    return {Entry->triplet(), Entry->pong()};
  }
  TransferSyntax::AdvancedEntryContext *Entry = Run.parser().advancedEntry();
  return {Entry->triplet(), Entry->pong(), Entry->subexecs(), Entry->size()};
}

ast::TransferEntry LineReader::readEntry(const EntrySyntax &Syntax) {
  ast::TransferEntry Entry{readTriplet(Run, Syntax.Triplet)};
  if (Syntax.Pong) {
    readPong(Run, Syntax.Pong, Entry);
    return Entry;
  }
  Entry.Subexecs = IsAdvanced ? readSubexecs(Syntax.Subexecs) : SharedSubexecs;
  Entry.Bytes = readSize(Syntax.Size);
  return Entry;
}

template <typename Context> uint32_t LineReader::readSubexecs(Context *Field) {
  if (!Field || Field->exception)
    return 0;
  warnOfMinus(Field);
  return readNumber(Run, Field->NUMBER(), info(Option::Subexecs).Max);
}

int64_t LineReader::readSize(TransferSyntax::SizeContext *Field) {
  if (!Field || Field->exception)
    return 0;
  warnOfMinus(Field);
  const TokenSpan Span = Run.span(Field);
  const StringRef Text = Run.text(Span);
  const std::optional<int64_t> Bytes = parseBytes(Text);
  if (!Bytes) {
    Run.report(Span, diag::err_unreadable_size, Text);
    return 0;
  }

  const OptionInfo &Sizes = info(Option::Size);
  const uint64_t There = sizeInTransferBench(Text);
  if (*Bytes != 0 && !Sizes.accepts(*Bytes))
    Run.report(Span, diag::err_transfer_size, Sizes.describeValues(), *Bytes);
  else if (There != uint64_t(*Bytes))
    Run.fixIt(Run.report(Span, diag::warn_size_spelling, Text,
                         formatBytes(*Bytes), There == 0, formatBytes(There)),
              Span, spellSize(*Bytes));
  return *Bytes;
}

/// A minus separates fields, as in `G0-G0-G1-4-1M`, but after a blank it looks
/// like a sign.
void LineReader::warnOfMinus(antlr4::ParserRuleContext *Field) {
  const TokenSpan Number = Run.span(Field);
  const TokenSpan Minus{Number.Begin - 1, Number.Begin};
  if (Run.type(Minus.Begin) == TransferSyntax::MINUS &&
      Run.type(Minus.Begin - 1) == TransferSyntax::GAP)
    Run.fixIt(Run.report(Minus, diag::warn_ignored_minus, Run.text(Number)),
              Minus, "");
}

/// Returns false if the rest of the line is out of step.
bool LineReader::reportMismatches() {
  for (const Mismatch &Bad : Run.takeMismatches()) {
    HasMismatch = true;
    if (Bad.IsConsequence)
      return false;
    Diagnostic &Report = reportMismatch(Run, Bad);
    if (Bad.IsOutOfStep) {
      explainOutOfStep(Report, Bad);
      return false;
    }
  }
  return true;
}

void LineReader::explainOutOfStep(Diagnostic &Report, const Mismatch &Bad) {
  if (EarlyBracket)
    Report.note(Run.range(*EarlyBracket), diag::note_early_bracket);
  else if (IsAdvanced)
    Report.note(Run.range(CountDigits), diag::note_advanced_fields);
  else if (Run.type(Bad.Token) == TransferSyntax::NUMBER &&
           Run.type(Bad.Token + 1) == TransferSyntax::GAP &&
           Run.type(Bad.Token + 2) == TransferSyntax::NUMBER)
    Report.note(Run.range(CountDigits), diag::note_advanced_mode);
}

void LineReader::findEarlyBracket(TransferSyntax::TripletContext *Triplet) {
  auto LookAfter = [&](antlr4::ParserRuleContext *Field) {
    const TokenSpan Gap = Run.span(Field->getStop());
    if (!EarlyBracket && !Field->exception && Run.text(Gap).contains(')') &&
        Run.restFrom(Gap.End).End > Gap.End)
      EarlyBracket = Gap;
  };
  LookAfter(Triplet->sources);
  LookAfter(Triplet->executor());
}

void LineReader::warnOfRest() {
  const size_t Begin = Run.position();
  uint32_t Surplus = 0;
  size_t SurplusEnd = Begin;
  while (!Run.atEnd()) {
    parseEntry();
    if (!Run.takeMismatches().empty())
      break;
    ++Surplus;
    SurplusEnd = Run.position();
  }

  if (Surplus > 0) {
    Run.fixIt(Run.report(Run.withoutGap({Begin, SurplusEnd}),
                         diag::warn_surplus_entries, Count, Count + Surplus,
                         Surplus > 1, Surplus),
              CountDigits, Twine(Count + Surplus));
    return;
  }
  Diagnostic &Report =
      Run.report(Run.restFrom(Begin), diag::warn_trailing_text);
  if (!IsAdvanced && Run.type(Begin) == TransferSyntax::NUMBER)
    Report.note(Run.range(CountDigits), diag::note_advanced_mode);
  else
    Run.fixIt(Report, {Begin, Begin}, "# ");
}

ast::TransferLine tb::parseTransferLine(SourceRange Line,
                                        DiagnosticEngine &Diags,
                                        const InputLimits &Limits) {
  if (Line.End - Line.Begin > Limits.LineLength) {
    Diags.report(Line.before(), diag::err_line_length_limit, Limits.LineLength);
    return {Line, /*HasErrors=*/true};
  }
  MappedText Text(Line);
  Text.appendVerbatim(Diags.sources().text(Line), Line);
  ast::TransferLine Result{Line};
  LineReader(Text, Diags).read(Result);
  return Result;
}

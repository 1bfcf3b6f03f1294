//===- DeviceReader.cpp - Builds the AST of device names ------------------===//

#include "Parse/Transfer/DeviceReader.h"

#include "Basic/Diagnostics/Transfer.h"
#include "Basic/Text.h"
#include "llvm/ADT/StringExtras.h"

using namespace tb;
using ast::DevicePart;

/// Leaves room to count one past the last value of a range.
static constexpr uint32_t MaxIndex = 0x7FFFFFFF;

uint32_t tb::readNumber(Recognizer &Run, antlr4::tree::TerminalNode *Number,
                        uint32_t Limit) {
  const TokenSpan Digits = Run.span(Number);
  uint32_t Value = 0;
  if (!Run.text(Digits).getAsInteger(10, Value) && Value <= Limit)
    return Value;
  Run.report(Digits, diag::err_field_too_large, Run.text(Digits), Limit);
  return Limit;
}

namespace {
/// Collects the sets of one device's name, which come in the order of parts.
class ChoiceReader {
public:
  ChoiceReader(Recognizer &Run, llvm::SmallVectorImpl<ast::Choice> &Choices)
      : Run(Run), Choices(Choices) {}

  void read(TransferSyntax::RankContext *Rank) {
    if (Rank)
      read(DevicePart::Rank, Rank->numbers());
  }

  void read(DevicePart Part, TransferSyntax::NumbersContext *Set) {
    if (!Set)
      return;
    if (antlr4::tree::TerminalNode *Number = Set->NUMBER())
      addOne(Part, value(Number));
    else if (Set->STAR())
      Choices.push_back({Part, /*IsAll=*/true});
    else
      addList(Part, Set->numberList()->numberRange());
  }

  void read(DevicePart Part, TransferSyntax::LettersContext *Set) {
    if (!Set)
      return;
    if (TransferSyntax::LetterContext *Letter = Set->letter())
      addOne(Part, value(Letter));
    else if (Set->STAR())
      Choices.push_back({Part, /*IsAll=*/true});
    else
      addList(Part, Set->letterList()->letterRange());
  }

private:
  uint32_t value(antlr4::tree::TerminalNode *Number) {
    return readNumber(Run, Number, MaxIndex);
  }
  uint32_t value(TransferSyntax::LetterContext *Letter) {
    return llvm::toUpper(Run.text(Run.span(Letter)).front()) - 'A';
  }
  static auto bounds(TransferSyntax::NumberRangeContext *Range) {
    return Range->NUMBER();
  }
  static auto bounds(TransferSyntax::LetterRangeContext *Range) {
    return Range->letter();
  }

  void addOne(DevicePart Part, uint32_t Value) {
    Choices.push_back({Part, /*IsAll=*/false, Value, Value});
  }

  template <typename RangeContext>
  ast::Choice readRange(DevicePart Part, RangeContext *Range) {
    const auto Ends = bounds(Range);
    const unsigned ErrorsBefore = Run.errorCount();
    const uint32_t First = value(Ends.front());
    const uint32_t Last = value(Ends.back());
    if (First > Last && Run.errorCount() == ErrorsBefore) {
      const TokenSpan Whole = Run.span(Range);
      Run.fixIt(
          Run.report(Whole, diag::err_backwards_wildcard, Run.text(Whole)),
          Whole,
          Run.text(Run.span(Ends.back())) + ".." +
              Run.text(Run.span(Ends.front())));
    }
    return {Part, /*IsAll=*/false, First, Last};
  }

  template <typename RangeContext>
  void addList(DevicePart Part, const std::vector<RangeContext *> &Ranges) {
    SmallVector<ast::Choice> Listed;
    for (RangeContext *Range : Ranges)
      Listed.push_back(readRange(Part, Range));
    llvm::sort(Listed, [](const ast::Choice &A, const ast::Choice &B) {
      return A.First < B.First;
    });
    Choices.push_back(Listed.front());
    for (const ast::Choice &Next : llvm::drop_begin(Listed)) {
      if (Next.First <= Choices.back().Last + 1)
        Choices.back().Last = std::max(Choices.back().Last, Next.Last);
      else
        Choices.push_back(Next);
    }
  }

  Recognizer &Run;
  llvm::SmallVectorImpl<ast::Choice> &Choices;
};
} // namespace

/// "B, C and D": the letters that \p Find knows.
template <typename Finder> static std::string knownLetters(Finder Find) {
  std::vector<std::string> Letters;
  for (char Letter = 'A'; Letter <= 'Z'; ++Letter)
    if (Find(Letter))
      Letters.emplace_back(1, Letter);
  return joinAsProse(Letters);
}

/// \p Unsupported are those of TransferBench's letters S, T and F that can
/// stand here.
template <typename Kind>
static std::optional<Kind>
readKind(Recognizer &Run, TokenSpan Letter, std::optional<Kind> (*Find)(char),
         StringRef Unsupported, const DiagnosticKind &Unknown) {
  const char Upper = llvm::toUpper(Run.text(Letter).front());
  const std::optional<Kind> Found = Find(Upper);
  if (!Found && Unsupported.contains(Upper))
    Run.report(Letter, diag::err_unsupported_letter,
               StringRef("STF").find(Upper));
  else if (!Found)
    Run.report(Letter, Unknown, Run.text(Letter), knownLetters(Find));
  return Found;
}

static ast::MemoryPattern readMemory(Recognizer &Run,
                                     TransferSyntax::MemoryContext *Name) {
  ast::MemoryPattern Pattern{Run.range(Run.span(Name))};
  Pattern.Kind = readKind(Run, Run.span(Name->LETTER()), findMemoryKind, "S",
                          diag::err_unknown_memory_letter)
                     .value_or(MemoryKind{});
  ChoiceReader Sets(Run, Pattern.Choices);
  Sets.read(Name->rank());
  Sets.read(DevicePart::Index, Name->numbers());
  return Pattern;
}

SmallVector<ast::MemoryPattern, 0>
tb::readMemories(Recognizer &Run, TransferSyntax::MemoriesContext *Field) {
  SmallVector<ast::MemoryPattern, 0> Memories;
  if (Field->exception)
    return Memories;
  if (Field->NONE_WORD()) {
    const TokenSpan Word = Run.span(Field);
    Run.fixIt(Run.report(Word, diag::warn_null_word, Run.text(Word)), Word,
              "N");
  }

  std::optional<TokenSpan> Null;
  for (TransferSyntax::MemoryContext *Name : Field->memory()) {
    if (Name->NONE()) {
      Null = Null.value_or(Run.span(Name)).through(Run.span(Name));
      continue;
    }
    if (Null) {
      const TokenSpan Dropped = Run.span(Name).through(Run.span(Field));
      Run.fixIt(Run.report(*Null, diag::err_memory_after_null,
                           Run.text(Dropped), Run.text(*Null)),
                *Null, "");
      Null.reset();
    }
    Memories.push_back(readMemory(Run, Name));
  }
  return Memories;
}

static void checkSlots(Recognizer &Run, TransferSyntax::ExecutorContext *Field,
                       ExecutorKind Kind) {
  TransferSyntax::LettersContext *First =
      Field->slot ? Field->slot : Field->subslot;
  if (!First || Kind == ExecutorKind::NearestNic)
    return;
  const TokenSpan Slots = Field->subIndex
                              ? Run.span(First)
                              : Run.span(First).through(Run.span(Field));
  Run.report(Slots, diag::err_slot_without_nic, Run.text(Slots),
             info(Kind).Description);
}

/// The parts that a kind of executor needs, or has no use for.
static void checkParts(Recognizer &Run, TransferSyntax::ExecutorContext *Field,
                       ExecutorKind Kind) {
  checkSlots(Run, Field, Kind);
  if (Kind == ExecutorKind::NamedNic && !Field->subIndex)
    Run.report(Run.span(Field), diag::err_nic_needs_far_end,
               Run.text(Run.span(Field)));
  if (Field->rank() && !Field->index) {
    const TokenSpan Rank = Run.span(Field->rank());
    Run.fixIt(Run.report(Rank, diag::err_rank_on_bare_nic), Rank, "");
  }
  if (Kind == ExecutorKind::Cpu && Field->subIndex &&
      !Field->subIndex->STAR()) {
    const TokenSpan Sub =
        Run.span(Field->DOT()).through(Run.span(Field->subIndex));
    Run.fixIt(Run.report(Sub, diag::warn_ignored_subindex), Sub, "");
  }
}

ast::ExecutorPattern tb::readExecutor(Recognizer &Run,
                                      TransferSyntax::ExecutorContext *Field) {
  if (Field->exception)
    return {};
  const std::optional<ExecutorKind> Kind =
      readKind(Run, Run.span(Field->kind), findExecutorKind, "TF",
               diag::err_unknown_executor_letter);
  if (!Kind)
    return {};
  checkParts(Run, Field, *Kind);

  ast::ExecutorPattern Pattern{Run.range(Run.span(Field)), *Kind};
  ChoiceReader Sets(Run, Pattern.Choices);
  Sets.read(Field->rank());
  Sets.read(DevicePart::Index, Field->index);
  Sets.read(DevicePart::Slot, Field->slot);
  Sets.read(DevicePart::SubIndex, Field->subIndex);
  Sets.read(DevicePart::Subslot, Field->subslot);
  return Pattern;
}

ast::Triplet tb::readTriplet(Recognizer &Run,
                             TransferSyntax::TripletContext *Triplet) {
  return {Run.range(Run.span(Triplet)), readMemories(Run, Triplet->sources),
          readExecutor(Run, Triplet->executor()),
          readMemories(Run, Triplet->destinations)};
}

void tb::readPong(Recognizer &Run, TransferSyntax::PongContext *Pong,
                  ast::TransferEntry &Entry) {
  antlr4::tree::TerminalNode *Laps = Pong->laps()->NUMBER();
  Entry.Laps = Laps ? readNumber(Run, Laps, INT32_MAX) : 1;
  if (Entry.Laps == 0 && !Pong->laps()->exception)
    Run.report(Run.span(Laps), diag::err_no_laps);
  Entry.Pong =
      std::make_unique<ast::Triplet>(readTriplet(Run, Pong->triplet()));
}

//===- Recognizer.cpp - One run of ANTLR over a line or string ------------===//

#include "Parse/Transfer/Recognizer.h"

#include "Basic/Diagnostics/Transfer.h"

using namespace tb;
using antlr4::ParserRuleContext;

/// ANTLR's own recovery invents and drops single tokens, which here are single
/// characters. This gives up the field instead, and resumes at the next one.
class Recognizer::FieldRecovery : public antlr4::DefaultErrorStrategy {
public:
  explicit FieldRecovery(Recognizer &Run) : Run(Run) {}

  void sync(antlr4::Parser *) override {}

  antlr4::Token *recoverInline(antlr4::Parser *From) override {
    throw antlr4::InputMismatchException(From);
  }

  void reportError(antlr4::Parser *From,
                   const antlr4::RecognitionException &Failure) override {
    if (!Open)
      Open = {nullptr, From->getContext(),
              Failure.getOffendingToken()->getTokenIndex()};
  }

  void recover(antlr4::Parser *From, std::exception_ptr Failure) override {
    // The grammar lists the parts of fields last.
    if (From->getContext()->getRuleIndex() >= TransferSyntax::RuleMemory)
      std::rethrow_exception(Failure);
    Mismatch Bad = *std::exchange(Open, std::nullopt);
    Bad.Field = From->getContext();
    // An entry fails itself only where a field after its triplet should begin.
    Bad.Start = Bad.Field->getRuleIndex() == TransferSyntax::RuleAdvancedEntry
                    ? Bad.Token
                    : Bad.Field->getStart()->getTokenIndex();
    Bad.List = findOpenList(Bad);
    Bad.IsOutOfStep = isOutOfStep(Bad);
    Bad.IsConsequence = std::exchange(HasFailed, true) && Bad.IsOutOfStep;
    Run.Tokens.seek(Bad.IsOutOfStep ? Run.endOfText() : nextField(Bad));
    Run.Found.push_back(Bad);
  }

private:
  std::optional<size_t> findOpenList(const Mismatch &Bad) {
    for (size_t At = Bad.Token; At-- > Bad.Start;) {
      if (Run.type(At) == TransferSyntax::CLOSE)
        break;
      if (Run.type(At) == TransferSyntax::OPEN)
        return At;
    }
    return std::nullopt;
  }

  bool isOutOfStep(const Mismatch &Bad) {
    // `GPU0` starts wrongly too, but is only misspelt.
    return Bad.Token == Bad.Start &&
           (Run.type(Bad.Token) != TransferSyntax::WORD ||
            Run.endsField(Bad.Token + 1));
  }

  size_t nextField(const Mismatch &Bad) {
    size_t Next = Bad.Token;
    if (Bad.List)
      Next = Run.findClose(Next).value_or(Run.endOfText());
    Next = Run.wordAt(Next).End;
    while (Next < Run.endOfText() && Run.endsField(Next))
      ++Next;
    return Next;
  }

  Recognizer &Run;
  /// The mismatch that is on its way up to its field.
  std::optional<Mismatch> Open;
  bool HasFailed = false;
};

Recognizer::Recognizer(const MappedText &Text, DiagnosticEngine &Diags)
    : Text(Text), Diags(Diags), Ascii(Text.text()), Input(Ascii.text() + '\n'),
      Lexer(&Input), Tokens(&Lexer), Parser(&Tokens) {
  Parser.setErrorHandler(std::make_shared<FieldRecovery>(*this));
  Tokens.fill();
}

bool Recognizer::endsField(size_t Token) {
  return Token == endOfText() || type(Token) == TransferSyntax::GAP ||
         type(Token) == TransferSyntax::MINUS;
}

std::optional<size_t> Recognizer::findClose(size_t Token) {
  for (; Token < endOfText() && type(Token) != TransferSyntax::OPEN; ++Token)
    if (type(Token) == TransferSyntax::CLOSE)
      return Token;
  return std::nullopt;
}

TokenSpan Recognizer::span(const antlr4::Token *Token) {
  return {Token->getTokenIndex(), Token->getTokenIndex() + 1};
}

TokenSpan Recognizer::span(antlr4::tree::TerminalNode *Node) {
  return span(Node->getSymbol());
}

TokenSpan Recognizer::span(ParserRuleContext *Rule) {
  return withoutGap(span(Rule->getStart()).through(span(Rule->getStop())));
}

TokenSpan Recognizer::withoutGap(TokenSpan Span) {
  while (Span.End > Span.Begin && endsField(Span.End - 1))
    --Span.End;
  return Span;
}

TokenSpan Recognizer::wordAt(size_t Token) {
  size_t End = Token;
  while (!endsField(End))
    ++End;
  return {Token, End};
}

TokenSpan Recognizer::restFrom(size_t Token) {
  return withoutGap({Token, endOfText()});
}

size_t Recognizer::byteOffset(size_t Token) {
  // Counted from the token before, so that a comment is not passed over.
  return Token == 0
             ? 0
             : Ascii.byteOffset(Tokens.get(Token - 1)->getStopIndex() + 1);
}

StringRef Recognizer::text(TokenSpan Span) {
  return Text.text().slice(byteOffset(Span.Begin), byteOffset(Span.End));
}

SourceRange Recognizer::range(TokenSpan Span) {
  return Text.rangeOf(byteOffset(Span.Begin), byteOffset(Span.End));
}

char32_t Recognizer::firstCharacter(size_t Token) {
  return Ascii.original(Tokens.get(Token)->getStartIndex());
}

void Recognizer::fixIt(Diagnostic &To, TokenSpan Span,
                       const Twine &Replacement) {
  if (Text.isVerbatim(byteOffset(Span.Begin), byteOffset(Span.End)))
    To.fixIt(range(Span), Replacement);
}

Diagnostic *Recognizer::reportLookalikes(size_t Token) {
  Diagnostic *Last = nullptr;
  while (!Unreported.empty() &&
         Unreported.front().EndByte <= byteOffset(Token)) {
    const AsciiText::Substitution &Odd = Unreported.consume_front();
    const Lookalike *Known = findLookalike(Odd.Character);
    // Its replacement would be no better than a quote itself.
    if (!Known || Known->Replacement == "\"")
      continue;
    const size_t Begin = Ascii.byteOffset(Odd.Index);
    const SourceRange Range = Text.rangeOf(Begin, Odd.EndByte);
    Last = &Diags.report(Range, diag::err_lookalike_in_transfer,
                         describeCharacter(Odd.Character), Known->advice());
    if (Text.isVerbatim(Begin, Odd.EndByte))
      Last->fixIt(Range, Known->Replacement);
    ++Errors;
  }
  return Last;
}

//===- StringReader.cpp - Reads the strings of scripts --------------------===//

#include "Basic/Diagnostics/Transfer.h"
#include "Parse/Transfer/DeviceReader.h"
#include "Parse/Transfer/Parser.h"
#include "Parse/Transfer/SyntaxErrors.h"

using namespace tb;

/// Applies \p Read to all of \p Text, which is to yield a \p Result.
template <typename Result, typename Reader>
static std::optional<Result> readString(const MappedText &Text,
                                        DiagnosticEngine &Diags, Reader Read) {
  Recognizer Run(Text, Diags);
  Run.parser().indent();
  Result Value = Read(Run);
  for (const Mismatch &Bad : Run.takeMismatches())
    if (!Bad.IsConsequence)
      reportMismatch(Run, Bad);
  Run.reportLookalikes(Run.position());
  if (!Run.atEnd() && Run.errorCount() == 0) {
    const TokenSpan Rest = Run.restFrom(Run.position());
    Run.report(Rest, diag::err_text_after_triplet, Run.text(Rest));
  }
  if (Run.errorCount() > 0)
    return std::nullopt;
  return Value;
}

std::optional<ast::TransferEntry> tb::parseEntry(const MappedText &Text,
                                                 DiagnosticEngine &Diags) {
  return readString<ast::TransferEntry>(Text, Diags, [](Recognizer &Run) {
    TransferSyntax::SimpleEntryContext *Syntax = Run.parser().simpleEntry();
    ast::TransferEntry Entry{readTriplet(Run, Syntax->triplet())};
    if (Syntax->pong())
      readPong(Run, Syntax->pong(), Entry);
    return Entry;
  });
}

static std::vector<ast::MemoryPattern> readMemoryList(Recognizer &Run) {
  std::vector<ast::MemoryPattern> List;
  do {
    TransferSyntax::MemoriesContext *Field = Run.parser().memories();
    const size_t Before = List.size();
    if (!Field->NONE_WORD())
      llvm::append_range(List, readMemories(Run, Field));
    if (List.size() == Before && !Field->exception)
      Run.report(Run.span(Field), diag::err_null_in_list,
                 Run.text(Run.span(Field)));
  } while (!Run.atEnd());
  return List;
}

std::optional<std::vector<ast::MemoryPattern>>
tb::parseMemoryList(const MappedText &Text, DiagnosticEngine &Diags) {
  return readString<std::vector<ast::MemoryPattern>>(Text, Diags,
                                                     readMemoryList);
}

static std::vector<ast::ExecutorPattern> readExecutorList(Recognizer &Run) {
  std::vector<ast::ExecutorPattern> List;
  do
    List.push_back(readExecutor(Run, Run.parser().executor()));
  while (!Run.atEnd());
  return List;
}

std::optional<std::vector<ast::ExecutorPattern>>
tb::parseExecutorList(const MappedText &Text, DiagnosticEngine &Diags) {
  return readString<std::vector<ast::ExecutorPattern>>(Text, Diags,
                                                       readExecutorList);
}

//===- Messages.cpp - Errors and warnings, as scripts look for them -------===//

#include "Compat/Messages.h"

#include "Basic/Diagnostics/Script.h"
#include "Basic/Diagnostics/Transfer.h"
#include "Compat/OptionVariables.h"
#include "Report/Figures.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;

static void print(raw_ostream &OS, StringRef Tag, StringRef Message) {
  OS << Tag << printableLines(Message, "\n" + std::string(Tag.size(), ' '))
     << '\n';
  OS.flush();
}

void compat::printError(raw_ostream &OS, StringRef Message) {
  print(OS, "[ERROR] ", Message);
}

/// Such words come with the system's messages, and with paths and names that
/// the user chose. A dot inside one leaves it legible.
static std::string withoutFailureWords(StringRef Message) {
  static constexpr StringRef Words[] = {
      "abort",      "fatal",       "traceback", "no such file",
      "test fail ", "test error ", "[ERROR]"};
  std::string Text =
      llvm::join(llvm::split(Message, "No such file or directory"),
                 "the path leads nowhere");
  for (const StringRef Word : Words)
    for (size_t At = 0;
         (At = StringRef(Text).find_insensitive(Word, At)) != StringRef::npos;)
      Text.insert(++At, "·");
  return Text;
}

void compat::printWarning(raw_ostream &OS, StringRef Message) {
  print(OS, "[WARN] ", withoutFailureWords(Message));
}

void compat::PendingWarnings::print(raw_ostream &OS, uint32_t UpToLine) {
  for (auto At = Waiting.begin(); At != Waiting.end() && At->first <= UpToLine;
       At = Waiting.erase(At))
    printWarning(OS, At->second);
}

std::string compat::describe(const Diagnostic &Found,
                             const SourceManager &Sources) {
  std::string Message = withoutFlags(Found.Message);
  if (!Found.Range.isValid())
    return Message;
  constexpr size_t MostQuoted = 160;
  const StringRef Line = Sources.text(Sources.lineAround(Found.Range)).trim();
  std::string Text = formatv("{0}:{1}: {2}", Sources.name(Found.Range.File),
                             Sources.lineNumber(Found.Range), Message);
  if (Found.Level == Severity::Error && Line.size() <= MostQuoted)
    Text += ("\n" + Line).str();
  for (const Diagnostic &Note : Found.Notes)
    // That one is about the flags of tbc.
    if (Note.Kind != &diag::note_other_machine)
      Text += "\n" + withoutFlags(Note.Message);
  return Text;
}

std::string compat::describeBriefly(const Diagnostic &Found,
                                    const SourceManager &Sources) {
  StringRef Text = Found.Message;
  if (Found.Kind == &diag::err_assertion_failed)
    Text.consume_front("assertion failed: ");
  else if (Found.Range.isValid())
    return formatv("{0}\nat {1}:{2}", Text, Sources.name(Found.Range.File),
                   Sources.lineNumber(Found.Range));
  return Text.str();
}

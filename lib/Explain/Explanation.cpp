//===- Explanation.cpp - Why each diagnostic exists, with an example ------===//

#include "Explain/Explanation.h"

#include "Basic/Text.h"
#include "Explain/Example.h"
#include "llvm/ADT/StringExtras.h"

using namespace tb;

std::string Explanation::reason(size_t Width) const {
  SmallVector<StringRef> Words;
  llvm::SplitString(Reason, Words);
  std::string Text;
  size_t LineStart = 0;
  for (const StringRef Word : Words) {
    if (!Text.empty()) {
      const bool Fits = Text.size() - LineStart + 1 + Word.size() <= Width;
      Text += Fits ? ' ' : '\n';
      LineStart = Fits ? LineStart : Text.size();
    }
    Text += Word;
  }
  return Text;
}

const Explanation *tb::findExplanation(StringRef Name) {
  const Explanation *Row = llvm::find_if(
      allExplanations(), [&](const Explanation &E) { return E.Name == Name; });
  return Row == allExplanations().end() ? nullptr : Row;
}

static Expected<const DiagnosticKind *> findKind(StringRef Name) {
  std::vector<StringRef> Names;
  for (const DiagnosticKind *Kind : allDiagnosticKinds()) {
    if (Kind->Name == Name)
      return Kind;
    Names.push_back(Kind->Name);
  }
  if (const std::optional<StringRef> Nearest = nearestName(Name, Names))
    return failure("no diagnostic is named '{0}'; did you mean '{1}'?", Name,
                   *Nearest);
  return failure("no diagnostic is named '{0}'; a message ends in its name, as "
                 "in [no-such-device]",
                 Name);
}

static void printSection(raw_ostream &OS, const Twine &Title,
                         ArrayRef<std::string> Lines) {
  OS << '\n' << Title << "\n\n";
  for (const std::string &Line : Lines)
    OS << "    " << Line << '\n';
}

Error tb::explain(raw_ostream &OS, StringRef Name) {
  Name = Name.trim("[]");
  Expected<const DiagnosticKind *> Kind = findKind(Name);
  if (!Kind)
    return Kind.takeError();
  const Explanation *Row = findExplanation(Name);
  const Explanation *Shown =
      Row && Row->Example.empty() ? findExplanation(Row->Follows) : Row;
  if (!Shown)
    return failure("'{0}' has no explanation, which is a fault in tbc", Name);

  constexpr size_t Width = 80;
  OS << severityName((*Kind)->Level) << ": " << Name << "\n\n"
     << Row->reason(Width) << '\n';
  if ((*Kind)->Level == Severity::Warning)
    OS << "\n-Wno-" << Name << " turns it off.\n";
  const Example Wrong(Shown->Example, Example::Wrong);
  printSection(OS,
               Row->Follows.empty() ? "Example:"
                                    : "Example, after " + Row->Follows + ":",
               Wrong.transcript());
  printSection(OS, "Corrected:",
               Example(Shown->Example, Example::Right).transcript(&Wrong));
  return Error::success();
}

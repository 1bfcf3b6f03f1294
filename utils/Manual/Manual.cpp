//===- Manual.cpp - Writes the pages of the manual that are tables --------===//

#include "Basic/CommandLine.h"
#include "Basic/Output.h"
#include "Basic/Text.h"
#include "Explain/Example.h"
#include "Explain/Explanation.h"
#include "llvm/ADT/StringExtras.h"

using namespace tb;

static constexpr StringRef DiagnosticsHead = R"(# Diagnostics

<!-- Made from lib/Explain/Tables by `cmake --build build --target docs`. -->

A message ends in its name, and `tbc --explain=NAME` prints its section of this page.
An example draws the diagnostic with its `-` lines, and is accepted with its `+` lines
in their place. [Editors](editors.md) describes the forms in which they are printed.
)";

static constexpr StringRef OptionsHead = R"(# Options

<!-- Made from lib/Basic/Options.td by `cmake --build build --target docs`. -->

[`with name = value`](language.md#options) sets an option on a test, or on anything in it
down to its scope. The innermost setting wins, then the flag, then the default. In a
script, a word is a string, as in `access = "staged"`. `tbbench` reads the variable as
TransferBench does.

| Name | Flag | Scope | Default | Values | Variable | Meaning |
| --- | --- | --- | --- | --- | --- | --- |
)";

/// Examples are short, and a line that both have is seldom out of order.
static void printDifference(raw_ostream &OS, ArrayRef<std::string> Wrong,
                            ArrayRef<std::string> Right) {
  OS << "\n```diff\n";
  while (!Wrong.empty() || !Right.empty()) {
    if (!Wrong.empty() && !llvm::is_contained(Right, Wrong.front())) {
      OS << "- " << Wrong.consume_front() << '\n';
    } else if (Wrong.empty() || Wrong.front() != Right.front()) {
      OS << "+ " << Right.consume_front() << '\n';
    } else {
      OS << "  " << Wrong.consume_front() << '\n';
      Right.consume_front();
    }
  }
  OS << "```\n";
}

static std::string escapeMarkdown(StringRef Text) {
  std::string Escaped;
  for (const char Byte : Text) {
    if (StringRef("\\*<|").contains(Byte))
      Escaped += '\\';
    Escaped += Byte;
  }
  return Escaped;
}

static void printExplanation(raw_ostream &OS, const Explanation &Row) {
  constexpr size_t Width = 92;
  OS << "\n### " << Row.Name << "\n\n"
     << escapeMarkdown(Row.reason(Width)) << '\n';
  if (Row.Example.empty())
    OS << formatv("It follows the example of [{0}](#{0}).\n", Row.Follows);
  else
    printDifference(OS, Example(Row.Example, Example::Wrong).transcript(),
                    Example(Row.Example, Example::Right).transcript());
}

static void printDiagnosticsPage(raw_ostream &OS) {
  static constexpr std::pair<Severity, StringRef> Sections[] = {
      {Severity::Error, "Errors"},
      {Severity::Warning, "Warnings"},
      {Severity::Note, "Notes"}};
  OS << DiagnosticsHead;
  for (const auto &[Level, Title] : Sections) {
    std::set<StringRef> Names;
    for (const DiagnosticKind *Kind : allDiagnosticKinds())
      if (Kind->Level == Level)
        Names.insert(Kind->Name);
    OS << "\n## " << Title << '\n';
    for (const StringRef Name : Names)
      if (const Explanation *Row = findExplanation(Name))
        printExplanation(OS, *Row);
  }
}

static std::string describeDefault(const OptionInfo &Row) {
  if (Row.Type == OptionType::Text)
    return "none";
  // The table holds what an executor other than a GPU kernel gets.
  if (&Row == &info(Option::Subexecs))
    return "[by executor](language.md#options)";
  return Row.Type == OptionType::Bytes ? formatBytes(Row.Default)
                                       : Row.format(Row.Default);
}

static void printOptionsPage(raw_ostream &OS) {
  static constexpr StringRef Scopes[] = {"statement", "transfer", "test"};
  OS << OptionsHead;
  for (const OptionInfo &Row : allOptions())
    OS << formatv("| `{0}` | `--{1}` | {2} | {3} | {4} | {5} | {6} |\n",
                  Row.Name, Row.flag(), Scopes[unsigned(Row.Scope)],
                  describeDefault(Row), escapeMarkdown(Row.describeValues()),
                  Row.Variable.empty() ? "" : "`" + Row.Variable.str() + "`",
                  escapeMarkdown(Row.Help));
}

static Error writePage(const Twine &Path, void (*Print)(raw_ostream &)) {
  std::string Page;
  llvm::raw_string_ostream OS(Page);
  Print(OS);
  return writeOutput(Path.str(), Page);
}

int main(int Argc, char **Argv) {
  if (Argc != 2)
    return reportFailure("tb-manual", failure("give the folder to write to"),
                         ExitUsage);
  const StringRef Folder = Argv[1];
  Error Failure = llvm::joinErrors(
      writePage(Folder + "/diagnostics.md", printDiagnosticsPage),
      writePage(Folder + "/options.md", printOptionsPage));
  return Failure ? reportFailure("tb-manual", std::move(Failure), 1) : 0;
}

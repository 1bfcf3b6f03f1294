//===- Help.h - What a program's --help says ------------------------------===//

#ifndef TB_UTILS_HELP_HELP_H
#define TB_UTILS_HELP_HELP_H

#include "Basic/LLVM.h"

namespace tb::help {

struct Choice {
  std::string Name;
  std::string Meaning;
};

struct Flag {
  /// "-o" or "--emit".
  std::string Name;
  /// What the help calls its value, such as "file"; empty if it takes none.
  std::string Value;
  std::string Meaning;
  std::vector<Choice> Choices;
  /// Values worth offering, if others are allowed too.
  std::vector<std::string> Suggestions;

  bool isLong() const { return StringRef(Name).starts_with("--"); }
  bool takesFolder() const { return Value == "folder"; }
  bool takesFile() const;
  /// The choices and the suggestions, with spaces between them.
  std::string words() const;
};

struct Section {
  std::string Title;
  std::vector<Flag> Flags;
  /// Any other lines, as they are.
  std::vector<std::string> Text;
};

struct Help {
  std::string Program;
  std::string Overview;
  /// What follows the program's name.
  std::string Usage;
  std::vector<Section> Sections;
  /// Values worth offering for an argument that is no flag.
  std::vector<std::string> Operands;

  std::vector<Flag> flags() const;
};

/// Reads the layout that parseCommandLine() prints.
Expected<Help> readHelp(StringRef Program, StringRef Text);

void printManPage(raw_ostream &OS, const Help &Of);
void printBashCompletion(raw_ostream &OS, const Help &Of);
void printZshCompletion(raw_ostream &OS, const Help &Of);
void printFishCompletion(raw_ostream &OS, const Help &Of);

} // namespace tb::help

#endif // TB_UTILS_HELP_HELP_H

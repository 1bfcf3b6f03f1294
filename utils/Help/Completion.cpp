//===- Completion.cpp - Prints completion for three shells ----------------===//

#include "Help.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;
using namespace tb::help;

/// \p Text with a backslash before each of \p Special.
static std::string escape(StringRef Text, StringRef Special) {
  std::string Escaped;
  for (const char Letter : Text) {
    if (Special.contains(Letter))
      Escaped += '\\';
    Escaped += Letter;
  }
  return Escaped;
}

// Bash splits --emit=pl into three words, and --emit= into two.
static constexpr StringRef BashStart = R"(() {
  local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]}
  local offer=(-f) words=
  if [[ $word == = ]]; then
    word=
  elif [[ $flag == = ]]; then
    flag=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  case $flag in
)";

static constexpr StringRef BashEnd = R"(  esac
  mapfile -t COMPREPLY < <(compgen "${offer[@]}" -W "$words" -- "$word")
  if [[ ${COMPREPLY[0]} == --*= ]]; then
    compopt -o nospace 2>/dev/null
  elif ((${#offer[@]} > 0)); then
    compopt -o filenames 2>/dev/null
  fi
  return 0
}
)";

void help::printBashCompletion(raw_ostream &OS, const Help &Of) {
  OS << '_' << Of.Program << BashStart;
  std::vector<std::string> Spellings;
  for (const Flag &Each : Of.flags()) {
    const bool TakesValue = !Each.Value.empty();
    Spellings.push_back(Each.Name + (TakesValue && Each.isLong() ? "=" : ""));
    if (TakesValue)
      OS << formatv("  {0}) offer=({1}) words='{2}' ;;\n", Each.Name,
                    Each.takesFolder() ? "-d"
                    : Each.takesFile() ? "-f"
                                       : "",
                    Each.words());
  }
  OS << formatv("  *)\n    words='{0}'\n"
                "    [[ $word == -* ]] && offer=() words='{1}'\n    ;;\n",
                llvm::join(Of.Operands, " "), llvm::join(Spellings, " "));
  OS << BashEnd << formatv("complete -F _{0} {0}\n", Of.Program);
}

static std::string zshAction(StringRef Words, bool TakesFile) {
  if (Words.empty())
    return TakesFile ? "_files" : " ";
  if (TakesFile)
    return ("{compadd " + Words + "; _files}").str();
  return ("(" + Words + ")").str();
}

static std::string zshSpecification(const Flag &Which) {
  const std::string Meaning = "[" + escape(Which.Meaning, "\\[]") + "]";
  if (Which.Value.empty())
    return Which.Name + Meaning;
  return formatv("*{0}{1}{2}:{3}:{4}", Which.Name, Which.isLong() ? "=" : "+",
                 Meaning, escape(Which.Value, ":"),
                 Which.takesFolder()
                     ? "_directories"
                     : zshAction(Which.words(), Which.takesFile()));
}

void help::printZshCompletion(raw_ostream &OS, const Help &Of) {
  OS << "#compdef " << Of.Program << "\n\n_arguments \\\n";
  for (const Flag &Each : Of.flags())
    OS << "  \"" << escape(zshSpecification(Each), "\\\"$`") << "\" \\\n";
  OS << "  '*:input:"
     << zshAction(llvm::join(Of.Operands, " "), /*TakesFile=*/true) << "'\n";
}

void help::printFishCompletion(raw_ostream &OS, const Help &Of) {
  for (const Flag &Each : Of.flags()) {
    OS << formatv("complete -c {0} {1} {2} -d '{3}'", Of.Program,
                  Each.isLong() ? "-l" : "-s", StringRef(Each.Name).ltrim('-'),
                  escape(Each.Meaning, "\\'"));
    if (!Each.Value.empty())
      OS << formatv(" {0} -a '{1}'", Each.takesFile() ? "-r" : "-x",
                    Each.takesFolder() ? "(__fish_complete_directories)"
                                       : Each.words());
    OS << '\n';
  }
  if (!Of.Operands.empty())
    OS << formatv("complete -c {0} -a '{1}'\n", Of.Program,
                  llvm::join(Of.Operands, " "));
}

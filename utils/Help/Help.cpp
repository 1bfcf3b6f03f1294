//===- Help.cpp - What a program's --help says ----------------------------===//

#include "Help.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;
using namespace tb::help;

bool Flag::takesFile() const {
  return StringRef(Value).starts_with("file") || Value == "path" ||
         Value == "machine";
}

std::string Flag::words() const {
  std::vector<std::string> Words = Suggestions;
  for (const Choice &Each : Choices)
    Words.push_back(Each.Name);
  return llvm::join(Words, " ");
}

std::vector<Flag> Help::flags() const {
  std::vector<Flag> All;
  for (const Section &Part : Sections)
    llvm::append_range(All, Part.Flags);
  return All;
}

/// "--emit=<stage>  - Print a stage", or "-o <file>  - Where to write".
static Flag readFlag(StringRef Line) {
  const auto [Spelling, Meaning] = Line.split(" - ");
  return {.Name = Spelling.substr(0, Spelling.find_first_of("=[ ")).str(),
          .Value = Spelling.split('<').second.rsplit('>').first.str(),
          .Meaning = Meaning.trim().str()};
}

static void readLine(StringRef Line, Section &Into) {
  StringRef Words = Line.trim();
  if (Line.starts_with("  -")) {
    Into.Flags.push_back(readFlag(Words));
  } else if (Into.Flags.empty() || !Line.starts_with("    ")) {
    if (!Words.empty() || !Into.Text.empty())
      Into.Text.push_back(Line.rtrim().str());
  } else if (Flag &Last = Into.Flags.back(); Words.consume_front("=")) {
    const auto [Name, Meaning] = Words.split(" - ");
    Last.Choices.push_back({Name.trim().str(), Meaning.trim().str()});
  } else {
    (Last.Choices.empty() ? Last.Meaning : Last.Choices.back().Meaning) +=
        (" " + Words).str();
  }
}

Expected<Help> help::readHelp(StringRef Program, StringRef Text) {
  Help Read{.Program = Program.str(), .Sections = {{"Description"}}};
  for (StringRef Line : llvm::split(Text, '\n')) {
    if (Line.consume_front("OVERVIEW: "))
      Read.Overview = Line;
    else if (Line.consume_front("USAGE: "))
      Read.Usage = Line.split(' ').second.trim();
    else if (Line.ends_with(":") && llvm::isUpper(Line.front()))
      Read.Sections.push_back({Line.drop_back().str()});
    else
      readLine(Line, Read.Sections.back());
  }
  llvm::erase_if(Read.Sections, [](const Section &Part) {
    return Part.Flags.empty() && Part.Text.empty();
  });
  if (Read.Overview.empty() || Read.flags().empty())
    return failure("'{0} --help' has no line 'OVERVIEW: ...', or lists no flag",
                   Program);
  return Read;
}

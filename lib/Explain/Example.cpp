//===- Example.cpp - The files and command of an explanation's example ----===//

#include "Explain/Example.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;

static std::string chooseSide(StringRef Marked, Example::Side Which) {
  std::string Text;
  while (!Marked.empty()) {
    const auto [Common, Rest] = Marked.split('`');
    const auto [Wrong, Right] = Rest.split('`').first.split("=>");
    Text += Common;
    Text += Which == Example::Wrong ? Wrong : Right;
    Marked = Rest.split('`').second;
  }
  return Text;
}

Example::Example(StringRef Marked, Side Which) {
  Marked = Marked.ltrim('\n');
  const StringRef Margin = Marked.take_while([](char C) { return C == ' '; });
  const std::string Text = chooseSide(Marked, Which);
  for (StringRef Line : llvm::split(Text, '\n')) {
    Line.consume_front(Margin);
    Line = Line.rtrim(' ');
    if (Line.consume_front("# tbc:"))
      Flags = Line.trim();
    else if (Line.consume_front("# file: "))
      Files.push_back({Line.str()});
    else if (!Line.empty() && Files.empty())
      Files.push_back({"example.tb", {Line.str()}});
    else if (!Line.empty())
      Files.back().Lines.push_back(Line.str());
  }
}

std::string Example::command() const {
  const StringRef Given = Flags;
  std::string Command = "$ tbc " + Files.front().Name;
  if (!Given.contains("--emit") && !Given.contains("-o "))
    Command += " --check";
  if (!Given.contains("--machine"))
    Command += " --machine=numa=2,gpus=4,nics=2";
  return Given.empty() ? Command : Command + " " + Flags;
}

std::vector<std::string> Example::transcript(const Example *Earlier) const {
  std::vector<std::string> Lines;
  for (const File &Each : Files) {
    if (Earlier && llvm::is_contained(Earlier->Files, Each))
      continue;
    Lines.push_back("$ cat " + Each.Name);
    llvm::append_range(Lines, Each.Lines);
    if (!Each.Lines.empty() && Each.Lines.front().starts_with("#!"))
      Lines.push_back("$ chmod +x " + Each.Name);
  }
  Lines.push_back(command());
  return Lines;
}

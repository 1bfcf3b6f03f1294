//===- Main.cpp - Makes man pages and shell completion --------------------===//
//
// `PROGRAM --help | tb-help PROGRAM FOLDER` writes them into FOLDER. Since
// they come from the program itself, they list the flags that it really has.
//
//===----------------------------------------------------------------------===//

#include "Basic/GpuTarget.h"
#include "Basic/Installation.h"
#include "Basic/Output.h"
#include "Compat/Preset.h"
#include "Explain/Explanation.h"
#include "Help.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace tb;
using namespace tb::help;
namespace sys = llvm::sys;

static const llvm::ExitOnError ExitOnFailure("tb-help: error: ");

/// The files of \p Folder in share/tbc, without their extensions.
static std::vector<std::string> namesIn(StringRef Folder) {
  std::vector<std::string> Names;
  std::error_code Failed;
  for (sys::fs::directory_iterator At(sharedPath(Folder), Failed), End;
       !Failed && At != End; At.increment(Failed))
    if (sys::fs::is_regular_file(At->path()))
      Names.emplace_back(sys::path::stem(At->path()));
  ExitOnFailure(llvm::errorCodeToError(Failed));
  llvm::sort(Names);
  return Names;
}

static std::vector<std::string> namesOf(const auto &Table) {
  std::vector<std::string> Names;
  for (const auto &Row : Table)
    Names.emplace_back(Row.Name);
  return Names;
}

/// The words of a meaning that ends as in "...: a, b or c (default a)".
static std::vector<std::string> wordsListedIn(StringRef Meaning) {
  const llvm::Regex List(": ([^ ]+(, [^ ]+)* or [^ ]+)( \\(default .*\\))?$");
  SmallVector<StringRef> Groups, Words;
  if (List.match(Meaning, &Groups))
    llvm::SplitString(Groups[1], Words, ", ");
  llvm::erase(Words, "or");
  return {Words.begin(), Words.end()};
}

static std::vector<std::string> suggestionsFor(const Flag &Which) {
  if (Which.Name == "--arch")
    return namesOf(allGpuTargets());
  if (Which.Name == "--explain")
    return namesOf(allExplanations());
  if (Which.Name == "--preset")
    return namesIn("presets");
  if (Which.Name == "--machine") {
    std::vector<std::string> Models = namesIn("machines");
    llvm::erase(Models, "defaults");
    Models.emplace_back("host");
    return Models;
  }
  if (Which.Value == "true|false")
    return {"true", "false"};
  return wordsListedIn(Which.Meaning);
}

/// The commands of a section that lists them, one to a line. A word in capitals
/// stands for what the user chooses.
static std::vector<std::string> commandsIn(const Section &Part) {
  std::vector<std::string> Commands;
  for (StringRef Line : Part.Text) {
    const StringRef Word = llvm::getToken(Line).first;
    if (Word == "PRESET")
      llvm::append_range(Commands, namesOf(compat::allPresets()));
    else if (Word != Word.upper())
      Commands.emplace_back(Word);
  }
  return Commands;
}

int main(int Argc, char **Argv) {
  if (Argc != 3)
    ExitOnFailure(failure("usage: PROGRAM --help | tb-help PROGRAM FOLDER"));
  const std::string Program = Argv[1], Folder = Argv[2];
  const auto Input =
      ExitOnFailure(llvm::errorOrToExpected(llvm::MemoryBuffer::getSTDIN()));
  Help Read = ExitOnFailure(readHelp(Program, Input->getBuffer()));
  for (Section &Part : Read.Sections) {
    for (Flag &Each : Part.Flags)
      Each.Suggestions = suggestionsFor(Each);
    if (Part.Title == "COMMANDS")
      Read.Operands = commandsIn(Part);
  }

  ExitOnFailure(llvm::errorCodeToError(sys::fs::create_directories(Folder)));
  const auto Write = [&](const Twine &Name, auto Print) {
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    Print(OS, Read);
    ExitOnFailure(writeOutput((Folder + "/" + Name).str(), Text));
  };
  Write(Program + ".1", printManPage);
  Write(Program, printBashCompletion);
  Write("_" + Program, printZshCompletion);
  Write(Program + ".fish", printFishCompletion);
}

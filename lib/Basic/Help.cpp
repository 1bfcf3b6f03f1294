//===- Help.cpp - Makes what --help prints easy to read -------------------===//

#include "Basic/Help.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/WithColor.h"

#include <cstdlib>
#include <deque>

using namespace tb;
namespace cl = llvm::cl;

static std::string breakLines(StringRef Text, size_t Width) {
  std::string Lines;
  while (Text.size() > Width) {
    const size_t Space = Text.rfind(' ', Width + 1);
    if (Space == StringRef::npos)
      break;
    Lines += Text.take_front(Space).str() + '\n';
    Text = Text.drop_front(Space + 1);
  }
  return Lines + Text.str();
}

[[noreturn]] static void exitAfterPrinting(StringRef Program) {
  llvm::raw_fd_ostream &OS = llvm::outs();
  OS.flush();
  if (!OS.has_error())
    std::exit(EXIT_SUCCESS);
  llvm::WithColor::error(llvm::errs(), Program)
      << "cannot write standard output: " << OS.error().message() << '\n';
  // Otherwise the streams' destructors would report it again, and abort.
  OS.clear_error();
  llvm::errs().clear_error();
  std::exit(EXIT_FAILURE);
}

static void printHelp() {
  constexpr size_t PageWidth = 100, LeastWidth = 40;
  const auto Flags = llvm::make_second_range(cl::getRegisteredOptions());
  size_t Indent = 0;
  for (cl::Option *Flag : Flags) {
    // LLVM forgets to count the brackets around an optional value.
    if (Flag->getValueExpectedFlag() == cl::ValueOptional &&
        !Flag->ValueStr.empty())
      Flag->setValueExpectedFlag(cl::ValueRequired);
    Indent = std::max(Indent, Flag->getOptionWidth());
  }
  const size_t Width = PageWidth - std::min(Indent, PageWidth - LeastWidth);
  // A flag only refers to its description.
  std::deque<std::string> Texts;
  for (cl::Option *Flag : Flags)
    Flag->setDescription(Texts.emplace_back(breakLines(Flag->HelpStr, Width)));
  cl::PrintHelpMessage(/*Hidden=*/false, /*Categorized=*/true);
}

void tb::arrangeHelp(StringRef Program, StringRef Version,
                     const cl::OptionCategory &Home) {
  cl::SetVersionPrinter([=](raw_ostream &OS) {
    OS << Program << ' ' << Version << '\n';
    exitAfterPrinting(Program);
  });
  auto &Category = const_cast<cl::OptionCategory &>(Home);
  auto &Flags = cl::getRegisteredOptions();
  Flags["version"]->Categories = {&Category};
  Flags["help"]->removeArgument();
  static cl::opt<bool> Help("help", cl::desc("Display the options"),
                            cl::ValueDisallowed, cl::cat(Category),
                            cl::callback([Program](const bool &) {
                              printHelp();
                              exitAfterPrinting(Program);
                            }));
  static cl::alias Short("h", cl::desc("The same"), cl::aliasopt(Help));
}

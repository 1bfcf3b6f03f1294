//===- Help.cpp - Makes what --help prints easy to read -------------------===//

#include "Basic/Help.h"

#include "llvm/ADT/STLExtras.h"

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

void tb::arrangeHelp(const cl::OptionCategory &Home) {
  constexpr size_t PageWidth = 100, LeastWidth = 40;
  auto &Flags = cl::getRegisteredOptions();
  Flags["help"]->setDescription("Display the options");
  for (const StringRef Name : {"help", "version"})
    Flags[Name]->Categories = {const_cast<cl::OptionCategory *>(&Home)};

  size_t Indent = 0;
  for (const cl::Option *Flag : llvm::make_second_range(Flags))
    Indent = std::max(Indent, Flag->getOptionWidth());
  const size_t Width = PageWidth - std::min(Indent, PageWidth - LeastWidth);
  // A flag only refers to its description.
  static std::deque<std::string> Texts;
  for (cl::Option *Flag : llvm::make_second_range(Flags))
    Flag->setDescription(Texts.emplace_back(breakLines(Flag->HelpStr, Width)));
}

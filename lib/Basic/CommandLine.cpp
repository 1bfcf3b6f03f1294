//===- CommandLine.cpp - What the programs' command lines share -----------===//

#include "Basic/CommandLine.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace tb;
namespace cl = llvm::cl;

static void removeForeignFlags(ArrayRef<const cl::OptionCategory *> Ours) {
  std::vector<cl::Option *> Foreign;
  for (const auto &Entry : cl::getRegisteredOptions()) {
    cl::Option *Flag = Entry.second;
    const bool IsOurs =
        llvm::any_of(Flag->Categories, [&](const auto *Category) {
          return llvm::is_contained(Ours, Category);
        });
    if (!IsOurs && !llvm::is_contained({"h", "help", "version"}, Flag->ArgStr))
      Foreign.push_back(Flag);
  }
  for (cl::Option *Flag : Foreign)
    Flag->removeArgument();
}

bool tb::parseCommandLine(int Argc, const char *const *Argv, StringRef Overview,
                          StringRef Version,
                          ArrayRef<const cl::OptionCategory *> Categories) {
  cl::SetVersionPrinter([=](raw_ostream &OS) {
    OS << llvm::sys::path::filename(Argv[0]) << ' ' << Version << '\n';
  });
  // This also registers LLVM's flags, so that they can be removed.
  cl::HideUnrelatedOptions(Categories);
  removeForeignFlags(Categories);
  cl::getRegisteredOptions()["help"]->setDescription("Display the options");
  return cl::ParseCommandLineOptions(Argc, Argv, Overview, &llvm::errs());
}

int tb::reportFailure(StringRef Program, Error Failure, int Status) {
  llvm::WithColor::error(llvm::errs(), Program)
      << toString(std::move(Failure)) << '\n';
  return Status;
}

OptionFlags::OptionFlags(cl::OptionCategory &Category) {
  static constexpr StringRef ValueNames[] = {"n", "bytes", "word", "true|false",
                                             "text"};
  for (const OptionInfo &Row : allOptions())
    Flags.push_back(std::make_unique<cl::opt<std::string>>(
        StringRef(Names.emplace_back(Row.flag())), cl::desc(Row.Help),
        cl::value_desc(ValueNames[unsigned(Row.Type)]), cl::cat(Category)));
}

Expected<Options> OptionFlags::read() const {
  Options Given;
  for (const auto &[Index, Row, Flag] : llvm::enumerate(allOptions(), Flags)) {
    if (Flag->getNumOccurrences() == 0)
      continue;
    if (!Given.parse(Option(Index), Flag->getValue()))
      return failure("--{0} must be {1}, not '{2}'", Row.flag(),
                     Row.describeValues(), Flag->getValue());
  }
  return Given;
}

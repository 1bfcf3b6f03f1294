//===- CommandLine.cpp - What the programs' command lines share -----------===//

#include "Basic/CommandLine.h"

#include "Basic/ChoiceFlag.h"
#include "Basic/Help.h"
#include "Basic/Lookalikes.h"
#include "Basic/Text.h"
#include "llvm/Support/FileSystem.h"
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

/// LLVM's parsers can return nothing but that they failed.
static std::vector<std::string> Refusals;

void tb::refuseChoice(const cl::Option &Flag, StringRef Given,
                      const cl::generic_parser_base &Choices) {
  std::vector<StringRef> Words;
  for (unsigned Index = 0; Index < Choices.getNumOptions(); ++Index)
    Words.push_back(Choices.getOption(Index));
  std::string &Message = Refusals.emplace_back(formatv(
      "--{0} must be {1}, not '{2}'", Flag.ArgStr,
      joinAsProse(std::vector<std::string>(Words.begin(), Words.end()), "or"),
      Given));
  if (const std::optional<StringRef> Nearest = nearestName(Given, Words))
    Message += formatv("; did you mean '{0}'?", *Nearest);
}

/// Web pages turn `--` into one long dash, which would pass for a file's name.
static void refusePastedFlag(StringRef Word) {
  StringRef Rest = Word;
  const char32_t First = Word.empty() ? 0 : takeCharacter(Rest);
  const Lookalike *Known = findLookalike(First);
  const StringRef Name = Rest.ltrim('-').split('=').first;
  if (Known && Known->Replacement == "-" &&
      cl::getRegisteredOptions().contains(Name) && !llvm::sys::fs::exists(Word))
    Refusals.push_back(formatv("'{0}' begins with {1}; write '{2}{3}'", Word,
                               describeCharacter(First),
                               Name.size() == 1 ? "-" : "--", Rest.ltrim('-')));
}

static bool takesColor(const raw_ostream &OS) {
  // Emacs compiles on a terminal that shows no colour, whatever TERM says.
  return OS.has_colors() && StringRef(std::getenv("NO_COLOR")).empty() &&
         !StringRef(std::getenv("INSIDE_EMACS")).contains("compile");
}

bool tb::parseCommandLine(int Argc, const char *const *Argv, StringRef Overview,
                          StringRef Version,
                          ArrayRef<const cl::OptionCategory *> Categories,
                          raw_ostream &Errors) {
  llvm::WithColor::setAutoDetectFunction(takesColor);
  cl::SetVersionPrinter([=](raw_ostream &OS) {
    OS << llvm::sys::path::filename(Argv[0]) << ' ' << Version << '\n';
  });
  // This also registers LLVM's flags, so that they can be removed.
  cl::HideUnrelatedOptions(Categories);
  removeForeignFlags(Categories);
  arrangeHelp(*Categories.front());
  for (const char *Word : ArrayRef(Argv, Argc).drop_front())
    refusePastedFlag(Word);
  // What LLVM then says of such a word only misleads.
  const bool IsParsed = cl::ParseCommandLineOptions(
      Argc, Argv, Overview, Refusals.empty() ? &Errors : &llvm::nulls());
  for (const std::string &Message : Refusals)
    llvm::WithColor::error(Errors, llvm::sys::path::filename(Argv[0]))
        << Message << '\n';
  return IsParsed && Refusals.empty();
}

int tb::reportFailure(StringRef Program, Error Failure, int Status) {
  llvm::WithColor::error(llvm::errs(), Program)
      << toString(std::move(Failure)) << '\n';
  return Status;
}

cl::ValueExpected tb::valueExpectedBy(const OptionInfo &Row) {
  return Row.Type == OptionType::Flag ? cl::ValueOptional : cl::ValueRequired;
}

static std::string helpOf(const OptionInfo &Row) {
  std::string Help = Row.Help.str();
  if (Row.Type == OptionType::Choice)
    Help += ": " + Row.describeValues();
  if (Row.Type == OptionType::Choice || Row.Default != 0)
    Help += " (default " + Row.format(Row.Default) + ")";
  return Help;
}

OptionFlags::OptionFlags(cl::OptionCategory &Category, ArrayRef<Option> Only) {
  static constexpr StringRef ValueNames[] = {"n", "bytes", "word", "true|false",
                                             "text"};
  for (const auto &[Index, Row] : llvm::enumerate(allOptions()))
    if (Only.empty() || llvm::is_contained(Only, Option(Index)))
      Flags.try_emplace(Option(Index),
                        StringRef(Texts.emplace_back(Row.flag())),
                        cl::desc(Texts.emplace_back(helpOf(Row))),
                        cl::value_desc(ValueNames[unsigned(Row.Type)]),
                        valueExpectedBy(Row), cl::cat(Category));
}

Expected<Options> OptionFlags::read() const {
  Options Given;
  for (const auto &[Which, Flag] : Flags) {
    const OptionInfo &Row = info(Which);
    const bool IsBare = Flag.empty() && Row.Type == OptionType::Flag;
    if (Flag.getNumOccurrences() != 0 &&
        !Given.parse(Which, IsBare ? "true" : Flag.getValue()))
      return failure("--{0} must be {1}, not '{2}'", Row.flag(),
                     Row.describeValues(), Flag.getValue());
  }
  return Given;
}

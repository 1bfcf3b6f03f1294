//===- CommandLine.cpp - What the programs' command lines share -----------===//

#include "Basic/CommandLine.h"

#include "Basic/ChoiceFlag.h"
#include "Basic/Help.h"
#include "Basic/Lookalikes.h"
#include "Basic/Text.h"
#include "llvm/ADT/StringExtras.h"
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

/// Takes the arguments that the program has no place for, since LLVM would not
/// say which they are.
static const std::optional<cl::list<std::string>> &catchSurplus() {
  static std::optional<cl::list<std::string>> Surplus;
  if (llvm::none_of(cl::SubCommand::getTopLevel().PositionalOpts,
                    [](const cl::Option *Place) {
                      return Place->getNumOccurrencesFlag() == cl::ZeroOrMore;
                    }))
    Surplus.emplace(cl::Positional);
  return Surplus;
}

/// Turns LLVM's lines into refusals, with a guess joined to its complaint.
static void adoptComplaints(StringRef Complaints, StringRef Program) {
  for (StringRef Line : llvm::split(Complaints, '\n')) {
    Line.consume_front((Program + ": ").str());
    if (Line.starts_with("Did you mean") && !Refusals.empty())
      Refusals.back() += (". " + Line).str();
    else if (!Line.empty())
      Refusals.push_back(Line.str());
  }
}

bool tb::parseCommandLine(int Argc, const char *const *Argv, StringRef Overview,
                          StringRef Version,
                          ArrayRef<const cl::OptionCategory *> Categories,
                          raw_ostream &Errors) {
  llvm::WithColor::setAutoDetectFunction(takesColor);
  const StringRef Program = llvm::sys::path::filename(Argv[0]);
  // This also registers LLVM's flags, so that they can be removed.
  cl::HideUnrelatedOptions(Categories);
  removeForeignFlags(Categories);
  arrangeHelp(Program, Version, *Categories.front());
  const auto &Surplus = catchSurplus();
  for (const char *Word : ArrayRef(Argv, Argc).drop_front())
    refusePastedFlag(Word);
  std::string Complaints;
  llvm::raw_string_ostream Collected(Complaints);
  const bool IsParsed =
      cl::ParseCommandLineOptions(Argc, Argv, Overview, &Collected);
  // All else that is said of a refused word only misleads.
  if (Refusals.empty())
    adoptComplaints(Complaints, Program);
  if (IsParsed && Refusals.empty() && Surplus && !Surplus->empty())
    Refusals.push_back(
        formatv("'{0}' is one argument too many; see --help", (*Surplus)[0]));
  for (const std::string &Message : Refusals)
    llvm::WithColor::error(Errors, Program) << Message << '\n';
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

std::string tb::helpOf(const OptionInfo &Row) {
  std::string Help = Row.Help.str();
  if (Row.Type == OptionType::Choice)
    Help += ": " + Row.describeValues();
  if (Row.Type != OptionType::Choice && Row.Default == 0)
    return Help;
  // The table holds what an executor other than a GPU kernel gets.
  const bool DependsOnExecutor = &Row == &info(Option::Subexecs);
  return formatv("{0} (default {1}{2})", Help,
                 Row.Type == OptionType::Bytes ? abbreviate(Row.Default)
                                               : Row.format(Row.Default),
                 DependsOnExecutor ? ", but by its size for a GPU kernel" : "");
}

StringRef tb::valueNameOf(const OptionInfo &Row) {
  static constexpr StringRef Names[] = {"n",          "bytes", "word",
                                        "true|false", "text",  "seconds"};
  return Names[unsigned(Row.Type)];
}

OptionFlags::OptionFlags(cl::OptionCategory &Category, ArrayRef<Option> Only) {
  for (const auto &[Index, Row] : llvm::enumerate(allOptions()))
    if (Only.empty() || llvm::is_contained(Only, Option(Index)))
      Flags.try_emplace(Option(Index),
                        StringRef(Texts.emplace_back(Row.flag())),
                        cl::desc(Texts.emplace_back(helpOf(Row))),
                        cl::value_desc(valueNameOf(Row)), valueExpectedBy(Row),
                        cl::cat(Category));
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

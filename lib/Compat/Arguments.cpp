//===- Arguments.cpp - TransferBench's command line -----------------------===//

#include "Compat/Arguments.h"

#include "Basic/Text.h"
#include "Compat/OptionVariables.h"
#include "Driver/Presets.h"
#include "Parse/Transfer/Size.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace tb;
using namespace tb::compat;
using Action = Arguments::Action;

static constexpr std::pair<StringRef, Action> Commands[] = {
    {"cmdline", Action::RunLine},
    {"dryrun", Action::DryRun},
    {"envvars", Action::ListVariables},
    {"help", Action::Help},
    {"presets", Action::ListPresets}};

/// Presets of TransferBench, and why there is none of that name here.
static constexpr std::pair<StringRef, StringRef> Lacking[] = {
    {"empty", "it times launches, and moves no data"},
    {"nvme", "there is no storage"},
    {"pcopy", "TransferBench has dropped it too; try one2all"},
    {"poda2a", "only NICs reach another rank's memory; try a2a or nica2a"},
    {"podp2p", "only NICs reach another rank's memory; try p2p or nicp2p"},
    {"rwrite", "TransferBench has dropped it too; try one2all"},
    {"tdmsweep", "there is no T executor"},
    {"wallclock", "it compares clocks, and moves no data"}};

static Error readSize(StringRef Text, Arguments &Into) {
  const std::optional<int64_t> Meant = parseBytes(Text);
  if (!Meant)
    return failure(
        "SIZE must be a number of bytes, with K, M or G if you like, "
        "not '{0}'",
        Text);
  const uint64_t Bytes = sizeInTransferBench(Text);
  if (Bytes != 0 && !info(Option::Size).accepts(int64_t(Bytes)))
    return failure("SIZE must be {0}, not {1}",
                   info(Option::Size).describeValues(), Bytes);
  if (Bytes != uint64_t(*Meant))
    Into.Warnings.push_back(formatv(
        "SIZE '{0}' is read as {1}, as TransferBench reads it: only the "
        "leading digits and a final K, M or G count",
        Text, formatBytes(Bytes)));
  Into.Bytes = Bytes;
  return Error::success();
}

static Error explainUnknown(StringRef Name) {
  std::vector<StringRef> Known;
  for (const auto &[Lacked, Why] : Lacking)
    if (Lacked == Name)
      return failure("tbbench does not have the preset '{0}': {1}", Name, Why);
  if (llvm::expectedToOptional(findPreset(Name)))
    return failure(
        "'{0}' is no preset of TransferBench; run it with 'tbrun --preset={0}'",
        Name);
  llvm::append_range(Known, llvm::make_first_range(Commands));
  for (const Preset &Each : allPresets())
    Known.push_back(Each.Name);
  if (const std::optional<StringRef> Near = nearestName(Name, Known))
    return failure("'{0}' is neither a preset nor a file; did you mean '{1}'?",
                   Name, *Near);
  return failure("'{0}' is neither a preset nor a file; the argument 'presets' "
                 "lists the presets",
                 Name);
}

/// A command or a preset outranks a file of the same name.
static Error readAction(StringRef Name, Arguments &Into) {
  const auto *Command =
      std::ranges::find(Commands, Name, &std::pair<StringRef, Action>::first);
  const ArrayRef<Preset> Presets = allPresets();
  const auto *Chosen = std::ranges::find(Presets, Name, &Preset::Name);
  if (Command != std::end(Commands))
    Into = {.Wanted = Command->second};
  else if (Chosen != Presets.end())
    Into = {.Wanted = Action::RunPreset, .Chosen = Chosen};
  else if (Name.find_first_of("/.") != StringRef::npos ||
           llvm::sys::fs::exists(Name))
    Into = {.Wanted = Action::RunFile, .Input = Name.str()};
  else
    return explainUnknown(Name);
  return Error::success();
}

/// Joins \p Words but for flags, which a transfer line would swallow.
static std::string dropFlags(ArrayRef<StringRef> Words, Arguments &Into) {
  std::vector<StringRef> Kept;
  for (const StringRef Word : Words) {
    if (!Word.starts_with("--") || Word.size() == 2 ||
        !llvm::isAlpha(Word[2])) {
      Kept.push_back(Word);
      continue;
    }
    const std::string Variable = withoutFlags(Word.str());
    Into.Warnings.push_back(formatv(
        "'{0}' is ignored: variables take the place of flags; {1}", Word,
        Variable == Word ? "the argument 'envvars' lists them"
                         : "set " + Variable));
  }
  return llvm::join(Kept, " ");
}

Expected<Arguments> compat::readArguments(ArrayRef<StringRef> Words) {
  Arguments Read;
  if (Words.empty())
    return Read;
  if (Error Failed = readAction(Words[0], Read))
    return Failed;
  const bool TakesLine =
      Read.Wanted == Action::RunLine || Read.Wanted == Action::DryRun;
  if (TakesLine && Words.size() < 3)
    return failure("{0} takes a size and then a line, as in "
                   "{0} 64M \"1 4 (G0->G0->G1)\"",
                   Words[0]);
  if (Words.size() == 1)
    return Read;
  if (Error Failed = readSize(Words[1], Read))
    return Failed;
  if (Read.Chosen && Read.Bytes == 0)
    return failure(
        "a preset needs a SIZE above 0; only files and cmdline sweep "
        "the sizes");
  const std::string Rest = dropFlags(Words.drop_front(2), Read);
  if (TakesLine)
    Read.Input = Rest;
  else if (!Rest.empty())
    Read.Warnings.push_back("'" + Rest + "' after SIZE is ignored");
  return Read;
}

//===- Settings.cpp - What the editor says in place of flags --------------===//

#include "LanguageServer/Settings.h"

#include "Basic/Embedding.h"
#include "Basic/Installation.h"
#include "Basic/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace tb;
using namespace tb::server;
namespace fs = llvm::sys::fs;
namespace json = llvm::json;

Settings::Settings() {
  Front.LibraryFolder = sharedPath();
  Front.Links = LinkPrograms::Skip;
}

namespace {

/// Has a function for each key.
struct SettingsReader {
  Error machine(const json::Value &V);
  Error ranks(const json::Value &V);
  Error definitions(const json::Value &V);
  Error importFolders(const json::Value &V);
  Error options(const json::Value &V);
  Error limits(const json::Value &V);
  Error warnings(const json::Value &V);
  std::string resolve(StringRef Path) const;

  StringRef Root;
  Settings Result;
  std::string Spec = "host";
  std::optional<unsigned> Ranks;
};

} // namespace

static Error wrongValue(StringRef Wanted, const json::Value &V) {
  return failure("it must be {0}, not {1}", Wanted, V);
}

static Error forEachString(const json::Value &V,
                           function_ref<Error(StringRef)> Action) {
  const json::Array *Items = V.getAsArray();
  if (!Items || !llvm::all_of(*Items, std::mem_fn(&json::Value::getAsString)))
    return wrongValue("a list of strings", V);
  for (const json::Value &Item : *Items)
    if (Error Failure = Action(*Item.getAsString()))
      return Failure;
  return Error::success();
}

/// Gives each value as a command line would spell it.
static Error forEachPair(const json::Value &V,
                         function_ref<Error(StringRef, StringRef)> Action) {
  // Lua has one spelling for an empty list and an empty object.
  if (V == json::Array())
    return Error::success();
  if (!V.getAsObject())
    return wrongValue("an object of names and values", V);
  for (const auto *Pair : json::sortedElements(*V.getAsObject())) {
    const std::string Spelled = formatv("{0}", Pair->second);
    if (Error Failure =
            Action(Pair->first, Pair->second.getAsString().value_or(Spelled)))
      return Failure;
  }
  return Error::success();
}

std::string SettingsReader::resolve(StringRef Path) const {
  llvm::SmallString<128> Full;
  fs::expand_tilde(Path, Full);
  llvm::sys::path::make_absolute(Root, Full);
  return Full.str().str();
}

Error SettingsReader::machine(const json::Value &V) {
  const std::optional<StringRef> Text = V.getAsString();
  if (!Text)
    return wrongValue("a string", V);
  const std::string Path = resolve(*Text);
  // Reading a pipe or a device might never end.
  if (bool IsOther = false; !fs::is_other(Path, IsOther) && IsOther)
    return failure("'{0}' is not a regular file", Path);
  Spec = *Text != "host" && fs::is_regular_file(Path) ? Path : Text->str();
  return Error::success();
}

Error SettingsReader::ranks(const json::Value &V) {
  const std::optional<int64_t> Count = V.getAsInteger();
  if (!Count || *Count < 1 || *Count > MaxRanks)
    return wrongValue(formatv("a number from 1 to {0}", MaxRanks).str(), V);
  Ranks = *Count;
  return Error::success();
}

Error SettingsReader::definitions(const json::Value &V) {
  return forEachPair(V, [&](StringRef Name, StringRef Text) -> Error {
    if (Name.empty() || llvm::isDigit(Name.front()) ||
        !llvm::all_of(Name,
                      [](char C) { return llvm::isAlnum(C) || C == '_'; }))
      return failure("'{0}' cannot be the name of a param", Name);
    Result.Front.Definitions.push_back((Name + "=" + Text).str());
    return Error::success();
  });
}

Error SettingsReader::importFolders(const json::Value &V) {
  return forEachString(V, [&](StringRef Folder) -> Error {
    const std::string &Path =
        Result.Front.ImportFolders.emplace_back(resolve(Folder));
    return fs::is_directory(Path) ? Error::success()
                                  : failure("'{0}' is not a folder", Path);
  });
}

Error SettingsReader::options(const json::Value &V) {
  return forEachPair(V, [&](StringRef Name, StringRef Text) {
    return setOptionByName(Name, Text, Result.Front.Defaults);
  });
}

Error SettingsReader::limits(const json::Value &V) {
  return forEachPair(V, [&](StringRef Name, StringRef Text) {
    return setLimitByName(Name, Text, Result.Front.Limits);
  });
}

Error SettingsReader::warnings(const json::Value &V) {
  SourceManager None;
  DiagnosticEngine Trial(None);
  return forEachString(V, [&](StringRef Flag) {
    return Trial.applyWarningFlag(Result.Warnings.emplace_back(Flag));
  });
}

static Error readKey(SettingsReader &Reader, StringRef Key,
                     const json::Value &V) {
  static constexpr std::pair<StringRef,
                             Error (SettingsReader::*)(const json::Value &)>
      Keys[] = {{"machine", &SettingsReader::machine},
                {"ranks", &SettingsReader::ranks},
                {"definitions", &SettingsReader::definitions},
                {"importFolders", &SettingsReader::importFolders},
                {"options", &SettingsReader::options},
                {"limits", &SettingsReader::limits},
                {"warnings", &SettingsReader::warnings}};
  std::vector<std::string> Known;
  for (const auto &[Name, Read] : Keys) {
    if (Name == Key)
      return V.getAsNull() ? Error::success() : (Reader.*Read)(V);
    Known.emplace_back(Name);
  }
  return failure("it is none of {0}", joinAsProse(Known));
}

Expected<Settings> server::readSettings(const json::Value &Given,
                                        StringRef Root,
                                        const MachineLoader &Load) {
  auto Blame = [](StringRef Key, Error Failure) {
    return failure("bad setting '{0}': {1}", Key, toString(std::move(Failure)));
  };
  SettingsReader Reader{Root};
  if (const json::Object *Keys = Given.getAsObject()) {
    for (const auto *Pair : json::sortedElements(*Keys))
      if (Error Failure = readKey(Reader, Pair->first, Pair->second))
        return Blame(Pair->first, std::move(Failure));
  } else if (!Given.getAsNull() && Given != json::Array()) {
    return failure("the settings must be an object, not {0}", Given);
  }
  std::optional<Machine> &Target = Reader.Result.Target;
  if (Error Failure = Load(Reader.Spec).moveInto(Target))
    return Blame("machine", std::move(Failure));
  Target->Ranks = Reader.Ranks.value_or(Target->Ranks);
  return std::move(Reader.Result);
}

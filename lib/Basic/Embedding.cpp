//===- Embedding.cpp - Stands in for flags where there are none -----------===//

#include "Basic/Embedding.h"

using namespace tb;

static std::string joinedBy(char Joint, StringRef Name) {
  std::string Joined = Name.str();
  std::ranges::replace_if(
      Joined, [](char C) { return C == '-' || C == '_'; }, Joint);
  return Joined;
}

Error tb::setOptionByName(StringRef Name, StringRef Text, Options &Into) {
  const std::optional<Option> Which = findOption(joinedBy('_', Name));
  if (!Which)
    return failure("there is no option '{0}'", Name);
  if (!Into.parse(*Which, Text))
    return failure("option '{0}' must be {1}, not '{2}'", Name,
                   info(*Which).describeValues(), Text);
  return Error::success();
}

Error tb::setLimitByName(StringRef Name, StringRef Text, InputLimits &Into) {
  for (const LimitInfo &Row : allLimits())
    if (Row.Flag == joinedBy('-', Name))
      return Row.parse(Text, Into);
  return failure("there is no limit '{0}'", Name);
}

namespace {
struct Advice {
  StringRef OfFlag, InEditor, InLibrary;
};
} // namespace

static constexpr Advice Table[] = {
    {"pass --machine=FILE or counts such as --machine=gpus=8",
     "give the setting 'machine' a file or counts such as gpus=8",
     "give CompileOptions::Machine a file or counts such as gpus=8"},
    {"pass --ranks=N", "use the setting 'ranks'", "set CompileOptions::Ranks"},
    {"pass --allow-link if you trust it", "only 'tbc --allow-link' does that",
     "the library runs no programs, so if you trust it, load a plan from "
     "'tbc --allow-link'"}};

static void replaceAll(std::string &Text, StringRef Old, StringRef New) {
  for (size_t At = Text.find(Old); At != std::string::npos;
       At = Text.find(Old, At + New.size()))
    Text.replace(At, Old.size(), New);
}

std::string tb::adviseSettings(StringRef Message, Embedder In) {
  std::string Text = Message.str();
  if (!Message.contains("--"))
    return Text;
  const bool IsEditor = In == Embedder::Editor;
  for (const Advice &Row : Table)
    replaceAll(Text, Row.OfFlag, IsEditor ? Row.InEditor : Row.InLibrary);
  const StringRef Limits =
      IsEditor ? "the setting 'limits'" : "CompileOptions::Limits";
  for (const LimitInfo &Row : allLimits())
    replaceAll(Text, ("--" + Row.Flag + " raises it").str(),
               (Limits + " raises '" + Row.Flag + "'").str());
  return Text;
}

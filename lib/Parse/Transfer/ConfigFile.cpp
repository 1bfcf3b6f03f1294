//===- ConfigFile.cpp - Sorts the lines of a .cfg file --------------------===//

#include "Basic/Diagnostics/Transfer.h"
#include "Parse/Transfer/Characters.h"
#include "Parse/Transfer/Parser.h"
#include "llvm/ADT/StringExtras.h"

using namespace tb;

bool tb::startsTransferLine(StringRef Line) {
  const AsciiText Ascii(Line);
  StringRef Rest = Ascii.text();
  // Brackets and arrows count as blanks, except in the first column.
  if (Rest.ltrim().size() < Rest.size())
    Rest = Rest.ltrim(" \t\v\f():>");
  if (!Rest.consume_front("-"))
    Rest.consume_front("+");
  return !Rest.empty() && llvm::isDigit(Rest.front());
}

static bool isBlankOrComment(StringRef Line) {
  const AsciiText Ascii(Line);
  const StringRef Rest = StringRef(Ascii.text()).ltrim();
  return Rest.empty() || Rest.starts_with("#");
}

std::vector<ast::ConfigItem> tb::parseConfigFile(FileId File,
                                                 DiagnosticEngine &Diags,
                                                 const InputLimits &Limits) {
  std::vector<ast::ConfigItem> Items;
  const StringRef Text = Diags.sources().text(File);
  for (StringRef Line : llvm::split(Text, '\n')) {
    if (Diags.hasStopped())
      break;
    const auto Begin = uint32_t(Line.data() - Text.data());
    if (isBlankOrComment(Line) && !Line.starts_with("##"))
      continue;
    const SourceRange Range{File, Begin, uint32_t(Begin + Line.size())};
    if (Line.starts_with("##"))
      Items.emplace_back(ast::ConfigEcho{Range});
    else if (startsTransferLine(Line))
      Items.emplace_back(parseTransferLine(Range, Diags, Limits));
    else
      Diags.report(Range, diag::warn_skipped_text).fixIt(Range.before(), "# ");
  }
  return Items;
}

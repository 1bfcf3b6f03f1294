//===- JsonInput.cpp - Parses JSON that a user supplies -------------------===//

#include "Basic/JsonInput.h"

#include "Basic/Lookalikes.h"

using namespace tb;
namespace json = llvm::json;

bool tb::nestsDeeperThan(StringRef Text, int MaxDepth) {
  int Depth = 0;
  bool IsInString = false;
  for (size_t I = 0; I < Text.size() && Depth <= MaxDepth; ++I) {
    const char C = Text[I];
    if (C == '"')
      IsInString = !IsInString;
    else if (IsInString)
      I += C == '\\';
    else
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
  }
  return Depth > MaxDepth;
}

/// \p Report is LLVM's, as in "[3:1, byte=40]: Expected object key". Its parser
/// stops just after the character that it did not expect.
static std::string describeMistake(StringRef Text, StringRef Report) {
  const auto [Place, Complaint] = Report.split("]: ");
  size_t End = 0;
  if (Place.rsplit('=').second.getAsInteger(10, End) || End == 0 ||
      End > Text.size())
    return Report.str();
  const char Found = Text[End - 1];
  const StringRef Before = Text.take_front(End - 1);
  if (StringRef("}]").contains(Found) && Before.rtrim().ends_with(","))
    return formatv("line {0} has a comma before '{1}'; remove it",
                   Before.rtrim().count('\n') + 1, Found);
  const size_t Line = Before.count('\n') + 1;
  if (StringRef("/#").contains(Found))
    return formatv("line {0} has a comment; remove it", Line);
  if (Text.drop_front(Before.size()).ltrim().starts_with("```"))
    return formatv("line {0} has a fence of Markdown; remove it",
                   Text.take_front(End).count('\n') + 1);
  if (Found == '\'')
    return formatv("line {0} has a single quote; write '\"'", Line);
  return formatv("line {0}, column {1}: {2}", Line,
                 Before.size() - Before.rfind('\n'), Complaint);
}

Expected<json::Value> tb::parseJson(StringRef Text) {
  constexpr int MaxDepth = 64;
  if (nestsDeeperThan(Text, MaxDepth))
    return failure("it is nested too deeply");
  if (Text.trim().empty())
    return failure("it is empty");
  Expected<json::Value> Root = json::parse(Text);
  if (Root)
    return Root;
  const std::string Mistake = describeMistake(Text, toString(Root.takeError()));
  return failure("it is not valid JSON: {0}",
                 describeFirstLookalike(Text).value_or(Mistake));
}

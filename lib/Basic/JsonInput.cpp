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

Expected<json::Value> tb::parseJson(StringRef Text) {
  constexpr int MaxDepth = 64;
  if (nestsDeeperThan(Text, MaxDepth))
    return failure("it is nested too deeply");
  Expected<json::Value> Root = json::parse(Text);
  if (Root)
    return Root;
  const std::string Mistake = toString(Root.takeError());
  return failure("it is not valid JSON: {0}",
                 describeFirstLookalike(Text).value_or(Mistake));
}

//===- WithClause.cpp - The options that a statement takes ----------------===//

#include "LanguageServer/WithClause.h"

#include "Basic/Options.h"

using namespace tb;
using namespace tb::server;

static bool awaitsOption(ArrayRef<Token> Clause) {
  if (Clause.empty() || !(Clause.back().is("with") || Clause.back().is(",")))
    return false;
  int Depth = 0;
  for (const Token &T : llvm::reverse(Clause)) {
    Depth += (T.is(")") || T.is("]")) - (T.is("(") || T.is("["));
    if (Depth < 0 || T.is("with"))
      return Depth == 0;
  }
  return false;
}

static OptionHelp describeOption(const OptionInfo &Row) {
  OptionHelp Result{Row.Name,
                    formatv("{0}.\n\nIt must be {1}.", Row.Help.rtrim('.'),
                            Row.describeValues())};
  if (Row.Type == OptionType::Choice)
    Row.Choices.split(Result.Choices, ' ');
  return Result;
}

std::vector<OptionHelp> server::optionsAfter(ArrayRef<Token> Clause) {
  std::vector<OptionHelp> Found;
  if (!awaitsOption(Clause))
    return Found;
  const Token &First = Clause.front();
  const OptionScope On = First.is("test")       ? OptionScope::Test
                         : First.is("transfer") ? OptionScope::Transfer
                                                : OptionScope::Statement;
  for (const OptionInfo &Row : allOptions())
    if (Row.Scope <= On)
      Found.push_back(describeOption(Row));

  const bool IsRoute = First.is("paint") || First.is("transport");
  if (IsRoute || First.is("code") || First.is("run")) {
    Found.push_back({"route",
                     "The shape of the way between two tiles.",
                     {"direct", "xy", "yx", "mesh"}});
    Found.push_back({"mover",
                     "Who moves a message over each step of its way.",
                     {"push", "pull", "dma"}});
  }
  if (IsRoute)
    Found.push_back({"via", "The tiles that relay a message, in order."});
  return Found;
}

std::optional<OptionHelp> server::optionNamed(StringRef Name,
                                              ArrayRef<Token> Clause) {
  for (OptionHelp &Known : optionsAfter(Clause))
    if (Known.Name == Name)
      return std::move(Known);
  return std::nullopt;
}

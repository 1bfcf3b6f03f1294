//===- Fit.cpp - Whether a printer can show a plan ------------------------===//

#include "Compat/Fit.h"

#include "Compat/Preset.h"
#include "Runtime/Rows.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;
using namespace tb::compat;

void Fit::require(bool Holds, const Twine &Need) {
  if (!Holds && !Lack)
    Lack = Need.str();
}

StringRef Fit::text(StringRef Name) {
  require(Params.has(Name), "there must be a param " + Name);
  return Lack ? "" : Params.text(Name);
}

int64_t Fit::number(StringRef Name, int64_t Min, int64_t Max) {
  int64_t Value = 0;
  require(llvm::to_integer(text(Name), Value, 10),
          Name + " must be a whole number");
  require(Value >= Min && Value <= Max, Name + " must not be " + Twine(Value));
  return Lack ? Min : Value;
}

void Fit::list(StringRef Name, bool MayBeEmpty) {
  const StringRef Text = text(Name);
  auto IsNumber = [](StringRef Item) {
    int64_t Value = 0;
    return llvm::to_integer(Item, Value, 10);
  };
  require(Text.empty() ? MayBeEmpty
                       : llvm::all_of(llvm::split(Text, ','), IsNumber),
          Name + " must list whole numbers");
}

uint64_t Fit::gpus(int64_t Fewest) {
  return number("NUM_GPU_DEVICES", Fewest, int64_t(target().Gpus.size()));
}

void Fit::check(StringRef Subject, const Twine &Need,
                function_ref<bool(const Test &, Rows)> Holds) {
  for (const Test &T : Made.Source.Tests) {
    if (Lack)
      return;
    TestResult Blank;
    listRows(Made, T, /*WithRanks=*/false, Blank);
    require(Holds(T, Blank.Transfers),
            Subject + " '" + T.Name + "' must " + Need);
  }
}

void Fit::eachTest(const Twine &Need,
                   function_ref<bool(const Test &, Rows)> Holds) {
  check("test", Need, Holds);
}

void Fit::eachTransfer(const Twine &Need,
                       function_ref<bool(const DeviceRoute &)> Holds) {
  check("each transfer of test", Need, [&](const Test &, Rows All) {
    return llvm::all_of(
        All, [&](const TransferResult &Row) { return Holds(Row.Devices); });
  });
}

void Fit::onlyCopies() {
  eachTransfer(
      "have one source and one destination", [](const DeviceRoute &Route) {
        return Route.Sources.size() == 1 && Route.Destinations.size() == 1;
      });
}

static bool isTransfer(const Statement &S) {
  return (S.Form == Statement::Kind::Transfer || S.isPingPong()) &&
         S.Sharers.empty();
}

std::optional<std::string> compat::findMisfit(const Preset &Chosen,
                                              const Plan &Made,
                                              const Parameters &Params) {
  Fit Needs(Made, Params);
  for (const PresetVariable &Row : Chosen.Variables)
    if (Row.Takes == PresetVariable::Form::Number)
      Needs.number(Row.Name);
    else if (Row.Takes == PresetVariable::Form::List)
      Needs.list(Row.Name, /*MayBeEmpty=*/true);
    else
      Needs.text(Row.Name);
  Needs.eachTest("consist of transfers", [](const Test &T, Fit::Rows All) {
    return !All.empty() && llvm::all_of(T.Statements, isTransfer);
  });
  if (Chosen.Needs)
    Chosen.Needs(Needs);
  return Needs.lack();
}

//===- Printer.cpp - Turns results into TransferBench's text --------------===//

#include "Compat/Printer.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;
using namespace tb::compat;

static int64_t toNumber(StringRef Text) {
  int64_t Value = 0;
  [[maybe_unused]] const bool IsNumber = llvm::to_integer(Text, Value, 10);
  assert(IsNumber && "the `param` must hold whole numbers");
  return Value;
}

void Parameters::set(StringRef Name, StringRef Value) { Values[Name] = Value; }

std::vector<StringRef> Parameters::names() const {
  std::vector<StringRef> Names(Values.keys().begin(), Values.keys().end());
  llvm::sort(Names);
  return Names;
}

StringRef Parameters::text(StringRef Name) const { return Values.at(Name); }

int64_t Parameters::number(StringRef Name) const {
  return toNumber(text(Name));
}

std::vector<int64_t> Parameters::list(StringRef Name) const {
  SmallVector<StringRef> Items;
  text(Name).split(Items, ',', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  std::vector<int64_t> Numbers;
  llvm::transform(Items, std::back_inserter(Numbers), toNumber);
  return Numbers;
}

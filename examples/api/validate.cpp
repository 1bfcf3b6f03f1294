//===- validate.cpp - A validation suite's use of the library -------------===//
//
// validate [MEMORY EXECUTOR MEMORY [FLOOR]] copies 1 MiB and 16 MiB, and fails
// if the data is wrong or the rate is below FLOOR, in GB/s.
//
//===----------------------------------------------------------------------===//

#include <tbc/tbc.h>

#include <iostream>

static const char *const Script = R"(
param FROM = "C0"
param BY = "C0"
param TO = "C0"
param FLOOR = 0.001

test "copy from {FROM} to {TO}" {
  transfer "{FROM} -> {BY} -> {TO}" with subexecs =
    1 expect bandwidth >= FLOOR * 1GB/s
}
)";

int main(int Argc, char **Argv) {
  tbc::CompileOptions Compiling;
  if (Argc >= 4)
    Compiling.Definitions = {
        {"FROM", Argv[1]}, {"BY", Argv[2]}, {"TO", Argv[3]}};
  if (Argc >= 5)
    Compiling.Definitions["FLOOR"] = Argv[4];
  const tbc::PlanResult Compiled = tbc::compile(Script, Compiling);
  if (!Compiled.Value) {
    std::cerr << Compiled.Error << '\n';
    return 2;
  }

  tbc::RunOptions Running;
  Running.Sizes = {1 << 20, 16 << 20};
  Running.Options = {{"iterations", "5"}, {"warmups", "1"}};
  const tbc::Results Found = tbc::run(*Compiled.Value, Running);
  for (const tbc::TestResult &Test : Found.Tests) {
    for (const tbc::TransferResult &Transfer : Test.Transfers)
      if (Transfer.GigabytesPerSecond)
        std::cout << Transfer.Route << ": " << Transfer.Bytes << " bytes at "
                  << *Transfer.GigabytesPerSecond << " GB/s\n";
    if (Test.Status != tbc::Outcome::Passed)
      std::cout << Test.Name << ": " << Test.Reason << '\n';
  }
  if (!Found.Error.empty())
    std::cerr << Found.Error << '\n';
  return Found.Passed ? 0 : 1;
}

//===- validate.cpp - A validation suite's use of the library -------------===//
//
// `validate [FLOOR]` copies within each NUMA node and into each GPU, and fails
// if the data is wrong or a rate is below FLOOR, in GB/s.
//
//===----------------------------------------------------------------------===//

#include <tbc/tbc.h>

#include <cstdlib>
#include <iostream>
#include <sstream>

/// A line, and so a test, for each device.
static std::string transfersFor(const tbc::Machine &Host) {
  std::ostringstream Lines;
  for (std::size_t N = 0; N < Host.Nodes.size(); ++N)
    if (Host.Nodes[N].Cores > 0 && Host.Nodes[N].MemoryBytes != 0U)
      Lines << "1 1 (C" << N << " -> C" << N << " -> C" << N << ")\n";
  for (std::size_t G = 0; G < Host.Gpus.size(); ++G)
    Lines << "1 1 (C" << Host.Gpus[G].NearestNode.value_or(0) << " -> D" << G
          << " -> G" << G << ")\n";
  return Lines.str();
}

static bool report(const tbc::TestResult &Test, double Floor) {
  if (Test.Status != tbc::Outcome::Passed) {
    std::cout << Test.Name << ": " << Test.Reason << '\n';
    return false;
  }
  const tbc::TransferResult &Copy = Test.Transfers.front();
  const double Rate = Copy.Measured.GigabytesPerSecond.value_or(0);
  std::cout << Copy.Route << ": " << Copy.Measured.Bytes << " bytes at " << Rate
            << " GB/s" << (Rate < Floor ? ", which is too slow\n" : "\n");
  return Rate >= Floor;
}

static int fail(const std::string &Why) {
  std::cerr << Why << '\n';
  return 2;
}

int main(int Argc, char **Argv) {
  const double Floor = Argc > 1 ? std::strtod(Argv[1], nullptr) : 0;
  const tbc::MachineResult Host = tbc::describeMachine();
  if (!Host.Value)
    return fail(Host.Error);
  const tbc::PlanResult Compiled = tbc::compile(transfersFor(*Host.Value));
  if (!Compiled.Value)
    return fail(Compiled.Error);

  tbc::RunOptions With;
  With.Sizes = {1 << 20, 16 << 20};
  With.Options = {{"iterations", "5"}, {"warmups", "1"}};
  const tbc::Results Found = tbc::run(*Compiled.Value, With);
  bool Passed = true;
  for (const tbc::TestResult &Test : Found.Tests)
    Passed &= report(Test, Floor);
  if (!Found.Error.empty())
    return fail(Found.Error);
  return Passed ? 0 : 1;
}

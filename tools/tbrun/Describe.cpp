//===- Describe.cpp - `tbrun --describe` ----------------------------------===//

#include "Describe.h"

#include "Compile.h"
#include "Launch/Signals.h"
#include "Predict/Probes.h"
#include "Report/ProgressBar.h"
#include "Runtime/Gpu/GpuBackend.h"

using namespace tb;

namespace {

class ProgressOnly : public Listener {
public:
  void progressed(const Progress &Now) override { Bar.show(Now); }
  void finished(const TestResult &) override { Bar.clear(); }

private:
  ProgressBar Bar{/*IsWanted=*/true};
};

} // namespace

/// Beyond the caches, so that it is the memory that is measured.
static uint64_t probeSize(const Machine &Host) {
  uint64_t Bytes = info(Option::Size).Default;
  for (const NumaNode &Node : Host.Nodes)
    Bytes = std::max(Bytes, llvm::PowerOf2Ceil(2 * Node.CacheBytes));
  return Bytes;
}

/// By the median time, which a disturbed run does not move.
static Expected<std::vector<double>> ratesOf(const Results &All,
                                             ArrayRef<Probe> Probes) {
  if (!All.Failure.empty())
    return failure("{0}", All.Failure);
  std::vector<double> Rates;
  for (const auto &[Ran, Test] : llvm::zip_equal(Probes, All.Tests)) {
    if (Test.Outcome != Status::Passed)
      return failure("cannot measure '{0}': {1}", Ran.Line, Test.Reason);
    const TransferResult &First = Test.Transfers.front();
    if (!First.Seconds || First.Seconds->Median <= 0)
      return failure("cannot measure '{0}': it is too short for the clock",
                     Ran.Line);
    Rates.push_back(double(First.Bytes) / First.Seconds->Median / 1e9);
  }
  return Rates;
}

Expected<Machine> tb::describeAsAsked(Request &Asked) {
  Expected<Machine> Host = describeHost();
  if (!Host || !Asked.Measures)
    return Host;
  const std::vector<Probe> Probes = listProbes(*Host);
  const uint64_t Size =
      Asked.How.Sizes.empty() ? probeSize(*Host) : Asked.How.Sizes.front();
  Asked.CompilerArguments = {"--no-simulator", formatv("--size={0}", Size)};
  for (const Probe &Each : Probes)
    Asked.CompilerArguments.insert(Asked.CompilerArguments.end(),
                                   {"-e", Each.Line});
  Asked.How.Interrupt = &catchSignals();
  Expected<Plan> Compiled =
      obtainPlan(Asked, [](const Plan &) { return Error::success(); });
  if (!Compiled)
    return Compiled.takeError();

  ProgressOnly Audience;
  Expected<std::vector<double>> Rates =
      ratesOf(runPlan(*Compiled, Asked.How, Audience), Probes);
  if (!Rates)
    return Rates.takeError();
  // The plan's machine is the host with what tbc's models add to it.
  Machine Measured = withMeasuredFigures(Compiled->Target, Probes, *Rates);
  if (Error Failed = Measured.verify())
    return failure("what was measured makes no machine: {0}",
                   toString(std::move(Failed)));
  return Measured;
}

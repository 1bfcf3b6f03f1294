//===- HealthCheck.cpp - The verdicts of healthcheck ----------------------===//
//
// The script's `expect` statements judge. This only words what they found.
//
//===----------------------------------------------------------------------===//

#include "Compat/Environment.h"
#include "Compat/Messages.h"
#include "Compat/Presets/Common.h"
#include "Compat/Rates.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;
using namespace tb::compat;

namespace {
/// A rate and the least that passes, in GB/s.
struct Reading {
  /// "GPU 00: Measured:" or "GPU 00 to GPU 01:".
  std::string Label;
  std::optional<double> Rate, Limit;

  bool isTooLow() const { return Rate && Limit && *Rate < *Limit; }
};

/// The tests whose names agree up to a colon.
struct Check {
  std::string Name;
  std::vector<Reading> Readings;
  /// Of tests that failed before their rates could be judged.
  std::vector<std::string> Errors;
  bool HasFailed = false;
  std::string WhySkipped;
};

class HealthPrinter final : public Printer {
public:
  explicit HealthPrinter(const Session &Run);
  bool takesFailures() const override { return true; }
  void add(const Test &Source, const TestResult &Result) override;
  int finish() override;

private:
  void warnOfIgnoredSettings() const;
  void print(const Check &Done);

  const Session &Run;
  Check Open;
  size_t Passed = 0, Failed = 0;
  /// The names of the checks that left a rate unjudged.
  std::vector<std::string> Unjudged;
};
} // namespace

static std::string labelOf(const DeviceRoute &Route) {
  const std::string Gpu = deviceLabel("GPU", Route.On.Index);
  for (const Memory &To : Route.Destinations)
    if (info(To.Kind).IsOnGpu && To.Index != Route.On.Index)
      return Gpu + " to " + deviceLabel("GPU", To.Index) + ":";
  return Gpu + ": Measured:";
}

/// Of \p Transfers together.
static Reading readingOf(const Expectation &E,
                         ArrayRef<TransferResult> Transfers) {
  Tally Rates, Predicted;
  for (const TransferResult &Transfer : Transfers) {
    Rates.add(rateOf(Transfer));
    if (const std::optional<double> Seconds = Transfer.Predicted.Seconds)
      Predicted.add(gigabytesPerSecond(Transfer.Bytes, Timing{*Seconds}));
  }
  Reading Made{labelOf(Transfers.front().Devices), Rates.sum()};
  if (!E.IsOfPredicted)
    Made.Limit = E.Limit / 1e9;
  else if (Predicted.count() == Transfers.size())
    Made.Limit = E.Limit * Predicted.sum().value_or(0);
  return Made;
}

HealthPrinter::HealthPrinter(const Session &Run) : Run(Run) {
  warnOfIgnoredSettings();
  const Test &First = Run.Running.Source.Tests.front();
  Run.OS << "Criteria come from "
         << (First.Expectations.front().IsOfPredicted
                 ? "the rates that this machine's model predicts"
                 : "TransferBench's limits for this kind of node")
         << ". Other work on the node lowers its rates.\n\n";
}

void HealthPrinter::warnOfIgnoredSettings() const {
  for (const OptionInfo &Row : allOptions())
    if (readText(Row.Variable))
      printWarning(Run.OS, Row.Variable.str() +
                               " is ignored: the criteria hold for the "
                               "settings that healthcheck chooses");
  if (!Run.IsSimulated && Run.Bytes != healthCheckPreset().DefaultBytes)
    printWarning(Run.OS, "SIZE is ignored: the criteria hold for the sizes "
                         "that healthcheck chooses");
}

void HealthPrinter::add(const Test &Source, const TestResult &Result) {
  const StringRef Name = StringRef(Source.Name).split(':').first;
  if (!Open.Name.empty() && Name != Open.Name)
    print(std::exchange(Open, {}));
  Open.Name = Name;

  Open.HasFailed |= Result.Outcome == Status::Failed;
  if (Result.Cause > Fault::UnmetExpectation) {
    Open.Errors.push_back(Source.Name + ": " + Result.Reason);
    return;
  }
  if (Result.Outcome == Status::Skipped)
    Open.WhySkipped = Result.Reason;
  for (const ExpectResult &Judged : Result.Expects)
    if (Judged.Outcome == Status::Skipped)
      Open.WhySkipped = Judged.Reason;

  const Expectation &E = Source.Expectations.front();
  const ArrayRef<TransferResult> All = Result.Transfers;
  const size_t Step =
      E.Form == Expectation::Kind::BandwidthSum ? All.size() : 1;
  for (size_t First = 0; First < All.size(); First += Step)
    Open.Readings.push_back(readingOf(E, All.slice(First, Step)));
}

void HealthPrinter::print(const Check &Done) {
  Run.OS << formatv("Testing {0,-34} ", Done.Name)
         << std::string(std::max<size_t>(Run.Running.Target.Gpus.size(), 2),
                        '.');
  if (!Done.WhySkipped.empty())
    Unjudged.push_back(Done.Name);
  if (Done.HasFailed) {
    ++Failed;
    Run.OS << formatv(
        "FAIL ({0} test(s))\n",
        llvm::count_if(Done.Readings, std::mem_fn(&Reading::isTooLow)) +
            Done.Errors.size());
  } else if (!Done.WhySkipped.empty()) {
    Run.OS << "SKIP (" << Done.WhySkipped << ")\n";
  } else {
    ++Passed;
    Run.OS << "PASS\n";
  }
  // Scripts take every line with "Criteria:" for a rate that failed.
  for (const Reading &Each : Done.Readings)
    if (Each.isTooLow() || Run.Params.number("VERBOSE"))
      Run.OS << formatv(
          " {0} {1} GB/s      {2} {3} GB/s\n", Each.Label,
          fixed(Each.Rate, 6, 2),
          Each.isTooLow() ? "Criteria:" : "Limit:", fixed(Each.Limit, 6, 2));
  for (const std::string &Reason : Done.Errors)
    printError(Run.OS, Reason);
}

int HealthPrinter::finish() {
  print(Open);
  static constexpr StringRef Advice =
      "measure a sound node with 'tbrun --describe --measure', and name that "
      "file in TB_MACHINE";
  if (Passed + Failed == 0 && !Run.IsSimulated) {
    printError(Run.OS, ("no rate could be judged; " + Advice).str());
    return 1;
  }
  if (!Unjudged.empty() && !Run.IsSimulated)
    printWarning(Run.OS, formatv("rates were left unjudged in: {0}\n{1}",
                                 llvm::join(Unjudged, ", "), Advice)
                             .str());
  return Failed == 0 ? 0 : 1;
}

static void needs(Fit &Needs) {
  Needs.eachTest("first expect 'bandwidth' or 'sum(bandwidth)'",
                 [](const Test &T, Fit::Rows) {
                   using Kind = Expectation::Kind;
                   return !T.Expectations.empty() &&
                          llvm::is_contained(
                              {Kind::Bandwidth, Kind::BandwidthSum},
                              T.Expectations.front().Form);
                 });
}

/// No variable may change a verdict. Only the simulator, which judges no rate,
/// takes another size.
static Error prepare(Job &Asked) {
  Options &Defaults = Asked.Compile.Front.Defaults;
  const Options Given = std::exchange(Defaults, {});
  if (Given.has(Option::Size) && Asked.How.Simulate)
    Defaults.set(Option::Size, Given.get(Option::Size));
  return Error::success();
}

Preset compat::healthCheckPreset() {
  return {.Name = "healthcheck",
          .Summary = "Whether each GPU's memory and links are fast enough",
          .Variables = {{"VERBOSE", "1: lists the rates that pass too"}},
          .MakePrinter = makePrinter<HealthPrinter>,
          .Needs = needs,
          .Prepare = prepare};
}

//===- Figures.cpp - What the formats derive from results alike -----------===//

#include "Report/Figures.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

#include <cmath>

using namespace tb;

std::optional<double> tb::statistic(const std::optional<Timing> &Seconds,
                                    double Timing::*Which) {
  if (!Seconds || !(Seconds->Mean > 0))
    return std::nullopt;
  const double Value = *Seconds.*Which;
  if (!std::isfinite(Value) || (Value <= 0 && Which != &Timing::Deviation))
    return std::nullopt;
  return Value;
}

std::optional<double> tb::secondsPerLap(const TransferResult &Transfer) {
  const std::optional<double> Mean = statistic(Transfer.Seconds, &Timing::Mean);
  if (!Mean || Transfer.Laps == 0)
    return std::nullopt;
  return *Mean / double(Transfer.Laps);
}

std::optional<double> tb::predictedRateOf(const TransferResult &Transfer) {
  return gigabytesPerSecond(Transfer.Bytes,
                            Timing{Transfer.Predicted.Seconds.value_or(0)});
}

std::optional<double> tb::percentReached(const TransferResult &Transfer) {
  const std::optional<double> Measured = gigabytesPerSecond(Transfer.Bytes,
                                                            Transfer.Seconds),
                              Predicted = predictedRateOf(Transfer);
  if (!Measured || !Predicted)
    return std::nullopt;
  return 100 * *Measured / *Predicted;
}

std::string tb::limitOf(const TransferResult &Transfer) {
  const Forecast &Expected = Transfer.Predicted;
  return Expected.Seconds
             ? Expected.Limit + (Expected.IsEstimate ? " (estimate)" : "")
             : "";
}

TransferResult tb::totalOf(const TestResult &Test) {
  TransferResult Total{.Location = Test.Location, .Seconds = Test.Seconds};
  Total.Predicted.Seconds = Test.PredictedSeconds;
  for (const TransferResult &Transfer : Test.Transfers)
    Total.Bytes += Transfer.Bytes;
  return Total;
}

std::vector<TransferResult> tb::sharesOf(const TransferResult &Shared) {
  std::vector<TransferResult> Rows;
  for (const ShareResult &Share : Shared.Shares) {
    const Span Indices = Share.Indices;
    Rows.push_back(
        {.Route = Share.On,
         .Location = Shared.Location,
         .Text = formatv(
             "indices {0}..<{1}, {2:P1}", Indices.Begin, Indices.End,
             double(Indices.size()) / double(Shared.Shares.back().Indices.End)),
         .Bytes = Share.Bytes,
         .Subexecs = Share.Subexecs,
         .Seconds = Share.Seconds});
  }
  return Rows;
}

bool tb::isValidated(const TestResult &Test) {
  return Test.Validation != Validate::Never &&
         (Test.Outcome == Status::Passed ||
          Test.Cause == Fault::UnmetExpectation);
}

bool tb::hasPassed(const Results &All) {
  return All.Failure.empty() &&
         llvm::none_of(All.Tests, [](const TestResult &Test) {
           return Test.Outcome == Status::Failed;
         });
}

StringRef tb::statusName(Status Outcome) {
  switch (Outcome) {
  case Status::Passed:
    return "passed";
  case Status::Failed:
    return "failed";
  case Status::Skipped:
    return "skipped";
  case Status::Proved:
    return "proved";
  }
  llvm_unreachable("unknown status");
}

std::vector<ArrayRef<TestResult>> tb::splitIntoSeries(
    ArrayRef<TestResult> Tests,
    function_ref<bool(const TestResult &, const TestResult &)> Continues) {
  std::vector<ArrayRef<TestResult>> Series;
  while (!Tests.empty()) {
    size_t Count = 1;
    while (Count < Tests.size() && Continues(Tests[Count - 1], Tests[Count]))
      ++Count;
    Series.push_back(Tests.take_front(Count));
    Tests = Tests.drop_front(Count);
  }
  return Series;
}

std::vector<ArrayRef<TestResult>>
tb::splitIntoSweeps(ArrayRef<TestResult> Tests) {
  return splitIntoSeries(
      Tests, [](const TestResult &Last, const TestResult &Next) {
        return Last.Name == Next.Name && Last.Size && Last.Size < Next.Size;
      });
}

std::string tb::nameAtSize(const TestResult &Test) {
  return "'" + Test.Name + "'" +
         (Test.Size ? " at " + formatBytes(*Test.Size) : "");
}

std::vector<PciDevice> tb::pciDevicesOf(const Machine &Host) {
  std::vector<PciDevice> Devices;
  for (const auto &[Index, Each] : llvm::enumerate(Host.Gpus))
    Devices.push_back(
        {formatv("gpu{0}", Index), Each.Name, Each.PciAddress, Each.Numa});
  for (const auto &[Index, Each] : llvm::enumerate(Host.Nics))
    Devices.push_back(
        {formatv("nic{0}", Index), Each.Name, Each.PciAddress, Each.Numa});
  return Devices;
}

std::string tb::formatTime(std::optional<double> Seconds) {
  if (!Seconds)
    return Unknown;
  static constexpr StringRef Units[] = {"ns", "us", "ms", "s"};
  double Value = *Seconds * 1e9;
  size_t Unit = 0;
  for (; Unit + 1 < std::size(Units) && Value >= 999.5; ++Unit)
    Value /= 1000;
  const int Decimals = int(Value < 99.95) + int(Value < 9.995);
  return formatv("{0} {1}", llvm::format("%.*f", Decimals, Value), Units[Unit]);
}

std::string tb::formatGbps(std::optional<double> Rate) {
  if (!Rate)
    return Unknown;
  return formatv(*Rate < 0.001 ? "{0:e1}"
                 : *Rate < 1   ? "{0:f3}"
                               : "{0:f2}",
                 *Rate);
}

std::string tb::formatNumber(double Value) {
  std::string Text;
  llvm::raw_string_ostream(Text) << llvm::format("%.9g", Value);
  return Text;
}

/// Takes the elements that it prints off the front of \p Elements.
static void printNested(raw_ostream &OS, ArrayRef<int64_t> Shape,
                        ArrayRef<std::string> &Elements,
                        function_ref<std::string(StringRef)> Spell) {
  if (Shape.empty()) {
    OS << Spell(Elements.consume_front());
    return;
  }
  OS << '[';
  llvm::ListSeparator Comma;
  for (int64_t I = 0; I < Shape.front(); ++I)
    printNested(OS << Comma, Shape.drop_front(), Elements, Spell);
  OS << ']';
}

std::string tb::formatNested(const PrintedValue &Value,
                             function_ref<std::string(StringRef)> Spell) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  ArrayRef<std::string> Elements = Value.Elements;
  printNested(OS, Value.Shape, Elements, Spell);
  return Text;
}

//===- Figures.h - What the formats derive from results alike -------------===//

#ifndef TB_REPORT_FIGURES_H
#define TB_REPORT_FIGURES_H

#include "Basic/Printable.h"
#include "Runtime/Results.h"

namespace tb {

/// The version of the JSON format.
inline constexpr int JsonSchema = 1;

/// Stands for a figure that was not measured.
inline constexpr const char *Unknown = "-";

/// One figure of a Timing, under the name that JSON and CSV give it.
struct Statistic {
  StringRef Name;
  double Timing::*Value;
};

inline constexpr Statistic Statistics[] = {
    {"mean", &Timing::Mean},     {"min", &Timing::Min},
    {"median", &Timing::Median}, {"p99", &Timing::P99},
    {"max", &Timing::Max},       {"stddev", &Timing::Deviation},
};

/// Nothing if the time was not measured, or was too short for the clock.
std::optional<double> statistic(const std::optional<Timing> &Seconds,
                                double Timing::*Which);

/// Nothing unless \p Transfer is a pingpong that was timed.
std::optional<double> secondsPerLap(const TransferResult &Transfer);

/// In GB/s; nothing if it is unknown.
std::optional<double> predictedRateOf(const TransferResult &Transfer);
/// The measured rate as a percentage of that.
std::optional<double> percentReached(const TransferResult &Transfer);
/// What limits it, and whether that is an estimate; empty without a prediction.
std::string limitOf(const TransferResult &Transfer);

/// All transfers of \p Test as one, which lasts as long as the test.
TransferResult totalOf(const TestResult &Test);

/// The shares of \p Shared as transfers of their own, whose routes are their
/// executors and whose texts are as "indices 0..<4096, 25.0%".
std::vector<TransferResult> sharesOf(const TransferResult &Shared);

/// Whether the data of \p Test was compared with the reference and is right.
bool isValidated(const TestResult &Test);
bool hasPassed(const Results &All);
StringRef statusName(Status Outcome);

/// Cuts \p Tests wherever one does not continue the one before.
std::vector<ArrayRef<TestResult>> splitIntoSeries(
    ArrayRef<TestResult> Tests,
    function_ref<bool(const TestResult &Last, const TestResult &Next)>
        Continues);
/// Each test with its results at all sizes.
std::vector<ArrayRef<TestResult>> splitIntoSweeps(ArrayRef<TestResult> Tests);

/// "'line 3' at 1 MiB".
std::string nameAtSize(const TestResult &Test);

struct PciDevice {
  /// "gpu0" or "nic1".
  std::string Name;
  std::string Model, Address;
  std::optional<unsigned> Numa;
};

std::vector<PciDevice> pciDevicesOf(const Machine &Host);

/// Three significant digits: "812 ns", "17.9 ms".
std::string formatTime(std::optional<double> Seconds);
/// "48.70", "0.125".
std::string formatGbps(std::optional<double> Rate);
/// "48.70 GB/s".
inline std::string formatThroughput(double BytesPerSecond) {
  return formatGbps(BytesPerSecond / 1e9) + " GB/s";
}

/// Nine significant digits, in a form that JSON and spreadsheets read.
std::string formatNumber(double Value);

/// "[[1, 2], [3, 4]]", with each element spelled by \p Spell.
std::string formatNested(const PrintedValue &Value,
                         function_ref<std::string(StringRef)> Spell);

} // namespace tb

#endif // TB_REPORT_FIGURES_H

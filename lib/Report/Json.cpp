//===- Json.cpp - Results as one JSON object ------------------------------===//

#include "Report/Figures.h"
#include "Report/Rates.h"
#include "Report/Reporter.h"
#include "Report/Verdict.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/JSON.h"

using namespace tb;
namespace json = llvm::json;

/// JSON has no numbers for "nan" and "inf", and null would hide which it is.
static std::string spellElement(StringRef Element) {
  return llvm::isDigit(Element.back()) ? Element.str()
                                       : '"' + Element.str() + '"';
}

namespace {

/// Writes nothing before the end, since the verdict comes first.
class JsonReporter : public Reporter {
public:
  explicit JsonReporter(raw_ostream &OS) : OS(OS), J(OS, /*IndentSize=*/2) {}
  void add(const TestResult &) override {}
  void finish(const Results &All) override;

private:
  void raw(StringRef Key, StringRef Value);
  void number(StringRef Key, std::optional<double> Value);
  void text(StringRef Key, StringRef Value);
  void texts(StringRef Key, ArrayRef<std::string> Values);
  void seconds(const std::optional<Timing> &Seconds);
  void prediction(const TransferResult &Transfer);
  void prints(ArrayRef<PrintedValue> Prints);
  void rates(const TestResult &Test);
  void write(const LinkResult &Link);
  void write(const ExpectResult &Expect);
  void write(const MemoryResult &Provided);
  void write(const Site &At);
  void write(const ShareResult &Share);
  void write(const TransferResult &Transfer);
  void write(const ExecutorResult &Group);
  void write(const TestResult &Test);
  void write(const Finding &Found);
  void write(const RunVerdict &Judged);
  void write(const PciDevice &Device);
  void write(const Circumstances &Around);

  template <typename T>
  void objects(StringRef Key, const std::vector<T> &Items) {
    J.attributeArray(Key, [&] {
      for (const T &Item : Items)
        J.object([&] { write(Item); });
    });
  }

  raw_ostream &OS;
  json::OStream J;
};

} // namespace

void JsonReporter::raw(StringRef Key, StringRef Value) {
  J.attributeBegin(Key);
  J.rawValue(Value);
  J.attributeEnd();
}

void JsonReporter::number(StringRef Key, std::optional<double> Value) {
  raw(Key, Value ? formatNumber(*Value) : "null");
}

/// An empty text is left out.
void JsonReporter::text(StringRef Key, StringRef Value) {
  if (!Value.empty())
    J.attribute(Key, asUtf8(Value));
}

void JsonReporter::texts(StringRef Key, ArrayRef<std::string> Values) {
  J.attributeArray(Key, [&] {
    for (const std::string &Value : Values)
      J.value(asUtf8(Value));
  });
}

void JsonReporter::seconds(const std::optional<Timing> &Seconds) {
  J.attributeObject("seconds", [&] {
    for (const Statistic &Each : Statistics)
      number(Each.Name, statistic(Seconds, Each.Value));
  });
}

void JsonReporter::prediction(const TransferResult &Transfer) {
  const Forecast &Expected = Transfer.Predicted;
  number("predicted_gbps", predictedRateOf(Transfer));
  number("percent_of_predicted", percentReached(Transfer));
  text(Expected.Seconds ? "limit" : "unpredicted", Expected.Limit);
  if (Expected.Seconds)
    J.attribute("estimate", Expected.IsEstimate);
}

void JsonReporter::prints(ArrayRef<PrintedValue> Prints) {
  llvm::StringMap<unsigned> Uses;
  J.attributeObject("prints", [&] {
    for (const PrintedValue &Value : Prints) {
      std::string Key = asUtf8(Value.Label);
      if (const unsigned Use = ++Uses[Key]; Use > 1)
        Key += " #" + llvm::utostr(Use);
      raw(Key, formatNested(Value, spellElement));
    }
  });
}

void JsonReporter::rates(const TestResult &Test) {
  if (Test.Rates.empty())
    return;
  J.attributeArray("rates", [&] {
    for (const Rate &Own : Test.Rates)
      J.object([&] {
        text("name", Own.Label);
        number("gbps", gigabytesPerSecond(Own, Test));
      });
  });
  objects("links", Test.Links);
}

void JsonReporter::write(const LinkResult &Link) {
  text("from", Link.From);
  text("to", Link.To);
  J.attribute("bytes", Link.Bytes);
}

void JsonReporter::write(const ExpectResult &Expect) {
  text("location", Expect.Location);
  text("text", Expect.Text);
  text("status", statusName(Expect.Outcome));
  text("reason", Expect.Reason);
}

void JsonReporter::write(const MemoryResult &Provided) {
  text("name", Provided.Name);
  text("allocation", Provided.Allocation);
}

void JsonReporter::write(const Site &At) {
  text("host", At.Host);
  J.attribute("rank", At.Rank);
  text("pci", At.PciAddress);
  if (!At.Network)
    return;
  J.attributeObject("network", [&] {
    const NetworkUse &Used = *At.Network;
    text("provider", Used.Provider);
    text("interface", Used.Interface);
    text("operation", Used.Writes ? "write" : "read");
    J.attribute("stand_in", Used.IsStandIn);
    J.attribute("staged", Used.IsStaged);
    text("peer_host", Used.PeerHost);
    J.attribute("peer_rank", Used.PeerRank);
    text("peer_interface", Used.PeerInterface);
    text("peer_pci", Used.PeerPciAddress);
  });
}

void JsonReporter::write(const ShareResult &Share) {
  text("executor", Share.On);
  J.attribute("begin", Share.Indices.Begin);
  J.attribute("end", Share.Indices.End);
  J.attribute("bytes", Share.Bytes);
  J.attribute("subexecs", Share.Subexecs);
  number("gbps", gigabytesPerSecond(Share.Bytes, Share.Seconds));
  seconds(Share.Seconds);
}

void JsonReporter::write(const TransferResult &Transfer) {
  J.attribute("route", asUtf8(Transfer.Route));
  text("location", Transfer.Location);
  text("text", Transfer.Text);
  J.attribute("bytes", Transfer.Bytes);
  number("subexecs", Transfer.Subexecs
                         ? std::optional<double>(Transfer.Subexecs)
                         : std::nullopt);
  J.attribute("searched", Transfer.WasSearched);
  number("gbps", gigabytesPerSecond(Transfer.Bytes, Transfer.Seconds));
  prediction(Transfer);
  if (Transfer.Laps) {
    J.attribute("laps", Transfer.Laps);
    number("seconds_per_lap", secondsPerLap(Transfer));
  }
  seconds(Transfer.Seconds);
  if (!Transfer.Shares.empty())
    objects("shares", Transfer.Shares);
  write(Transfer.RanAt);
}

void JsonReporter::write(const ExecutorResult &Group) {
  text("executor", Group.On.str());
  J.attribute("rank", Group.On.Rank);
  J.attributeArray("transfers", [&] {
    for (const size_t Index : Group.Transfers)
      J.value(Index);
  });
  J.attribute("bytes", Group.Bytes);
  number("gbps", gigabytesPerSecond(Group.Bytes, Group.Seconds));
  seconds(Group.Seconds);
}

void JsonReporter::write(const TestResult &Test) {
  J.attribute("name", asUtf8(Test.Name));
  text("location", Test.Location);
  text("digest", Test.Digest);
  text("status", statusName(Test.Outcome));
  text("reason", Test.Reason);
  J.attribute("validated", isValidated(Test));
  texts("warnings", Test.Warnings);
  texts("echoes", Test.Echoes);
  J.attribute("size", Test.Size);
  J.attribute("iterations", Test.Iterations);
  J.attribute("subiterations", Test.Subiterations);
  number("aggregate_gbps",
         gigabytesPerSecond(totalOf(Test).Bytes, Test.Seconds));
  number("predicted_aggregate_gbps", predictedRateOf(totalOf(Test)));
  number("predicted_seconds", Test.PredictedSeconds);
  seconds(Test.Seconds);
  prints(Test.Prints);
  rates(Test);
  objects("expects", Test.Expects);
  objects("memories", Test.Memories);
  objects("transfers", Test.Transfers);
  objects("executors", Test.Executors);
}

void JsonReporter::write(const Finding &Found) {
  text("kind", findingName(Found.Form));
  text("message", Found.Message);
  texts("details", Found.Details);
  texts("suspects", Found.Suspects);
  J.attributeArray("transfers", [&] {
    for (const auto &[Test, Transfer] : Found.Transfers)
      J.rawValue(formatv("[{0}, {1}]", Test, Transfer).str());
  });
}

void JsonReporter::write(const RunVerdict &Judged) {
  J.attribute("compared", Judged.Compared);
  objects("findings", Judged.Findings);
}

void JsonReporter::write(const PciDevice &Device) {
  text("name", Device.Name);
  text("model", Device.Model);
  text("pci", Device.Address);
  J.attribute("numa", Device.Numa);
}

void JsonReporter::write(const Circumstances &Around) {
  text("tbc", TB_VERSION);
  text("kernel", Around.Kernel);
  text("gpu_driver", Around.GpuDriver);
  text("gpu_runtime", Around.GpuRuntime);
  text("numa_mode", Around.NumaMode);
  objects("devices", pciDevicesOf(Around.Devices));
}

void JsonReporter::finish(const Results &All) {
  J.object([&] {
    J.attribute("schema", JsonSchema);
    J.attribute("passed", hasPassed(All));
    J.attribute("simulated", All.IsSimulated);
    text("reason", All.Failure);
    J.attributeObject("verdict", [&] { write(judgeRates(All)); });
    text("date", All.Around.Date);
    text("host", All.Host);
    J.attribute("ranks", All.Ranks);
    texts("targets", All.Targets);
    J.attributeObject("machine", [&] { write(All.Around); });
    objects("tests", All.Tests);
    texts("echoes", All.LastEchoes);
  });
  OS << '\n';
  OS.flush();
}

std::unique_ptr<Reporter> tb::makeJsonReporter(raw_ostream &OS) {
  return std::make_unique<JsonReporter>(OS);
}

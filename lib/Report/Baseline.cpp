//===- Baseline.cpp - Holds a run to the times of an earlier one ----------===//

#include "Report/Baseline.h"

#include "Basic/Encoding.h"
#include "Basic/JsonInput.h"
#include "Basic/Text.h"
#include "Report/Figures.h"
#include "Runtime/Wording.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

#include <cmath>

using namespace tb;
namespace json = llvm::json;

namespace {

/// The mean of the `seconds` of a test or a transfer.
struct MeanTime {
  std::optional<double> Seconds;
};

bool fromJSON(const json::Value &From, MeanTime &Into, json::Path Here) {
  const json::Object *Owner = From.getAsObject();
  const json::Value *Times = Owner ? Owner->get("seconds") : nullptr;
  if (!Times) {
    Here.report("expected an object with \"seconds\"");
    return false;
  }
  json::ObjectMapper Fields(*Times, Here.field("seconds"));
  if (!Fields || !Fields.map("mean", Into.Seconds))
    return false;
  if (!Into.Seconds || (std::isfinite(*Into.Seconds) && *Into.Seconds > 0))
    return true;
  Here.report("expected a time above 0");
  return false;
}

struct RecordedTest : Baseline::Entry {};

bool fromJSON(const json::Value &From, RecordedTest &Into, json::Path Here) {
  json::ObjectMapper Fields(From, Here);
  // Unlike an unsigned number, this may be written with a point.
  std::optional<int64_t> Size;
  MeanTime Whole;
  std::vector<MeanTime> Transfers;
  if (!Fields || !Fields.map("name", Into.Name) ||
      !Fields.map("digest", Into.Digest) || !Fields.map("size", Size) ||
      !fromJSON(From, Whole, Here) || !Fields.map("transfers", Transfers))
    return false;
  Into.Size = Size;
  Into.Seconds = Whole.Seconds;
  for (const MeanTime &Each : Transfers)
    Into.Transfers.push_back(Each.Seconds);
  return true;
}

} // namespace

static Expected<std::vector<RecordedTest>> readTests(StringRef Path) {
  // A device such as /dev/zero has no end.
  if (llvm::sys::fs::get_file_type(Path) ==
      llvm::sys::fs::file_type::character_file)
    return failure("it is a device");
  constexpr size_t MaxBytes = size_t{1} << 30;
  Expected<std::string> Text = readTextFile(Path, MaxBytes);
  if (!Text)
    return Text.takeError();
  Expected<json::Value> Root = parseJson(*Text);
  if (!Root)
    return Root.takeError();
  const json::Object *Run = Root->getAsObject();
  if (!Run || Run->getInteger("schema") != JsonSchema)
    return failure("it is not what 'tbrun --format=json' writes (schema {0})",
                   JsonSchema);
  if (Run->getBoolean("simulated") == true)
    return failure("it is of a simulated run, which has no times");
  json::Path::Root Top("results");
  std::vector<RecordedTest> Tests;
  if (!json::ObjectMapper(*Root, Top).map("tests", Tests))
    return Top.getError();
  return Tests;
}

Expected<Baseline> Baseline::read(StringRef Path, double Tolerance) {
  Expected<std::vector<RecordedTest>> Tests = readTests(Path);
  if (!Tests)
    return failure("cannot use '{0}' as a baseline: {1}", Path,
                   toString(Tests.takeError()));
  Baseline Made;
  Made.Path = Path;
  Made.Tolerance = Tolerance;
  for (const Entry &Each : *Tests)
    Made.ByName.emplace(Each.Name, Each);
  return Made;
}

Expected<const Baseline::Entry &>
Baseline::find(StringRef Name, StringRef Digest,
               std::optional<uint64_t> Size) const {
  const auto Named = llvm::make_second_range(
      llvm::make_range(ByName.equal_range(asUtf8(Name))));
  if (Named.empty())
    return failure("the baseline '{0}' is from another plan, or a part of this "
                   "one: it has no test '{1}'",
                   Path, Name);
  if (llvm::none_of(Named, [&](const Entry &E) { return E.Digest == Digest; }))
    return failure("the baseline '{0}' is from another plan: its test '{1}' "
                   "has other transfers",
                   Path, Name);
  for (const Entry &Each : Named)
    if (Each.Digest == Digest && Each.Size == Size && Each.Seconds)
      return Each;
  return failure("the baseline '{0}' has no time for '{1}'{2}", Path, Name,
                 Size ? " at " + formatBytes(*Size) : "");
}

/// What TestResult::Size will be, each time that \p T runs.
static std::vector<std::optional<uint64_t>> sizesOf(const Test &T,
                                                    const RunOptions &How) {
  std::optional<uint64_t> Compiled;
  for (const Statement &S : T.Statements)
    if (S.IsResizable)
      Compiled = S.bytes();
  if (!Compiled || How.Sizes.empty())
    return {Compiled};
  return {How.Sizes.begin(), How.Sizes.end()};
}

Error Baseline::checkCovers(const Program &Source,
                            const RunOptions &How) const {
  const llvm::Regex Pattern(How.TestPattern);
  for (const Test &T : Source.Tests) {
    if (!How.TestPattern.empty() && !Pattern.match(T.Name))
      continue;
    const std::string Digest = digestOf(T);
    for (const std::optional<uint64_t> Size : sizesOf(T, How))
      if (Error Failed = find(T.Name, Digest, Size).takeError())
        return Failed;
  }
  return Error::success();
}

static std::string describeLoss(const TransferResult &Now, double Before) {
  const double After = Now.Seconds->Mean;
  const auto Spell = [&](double Seconds) {
    return Now.Bytes ? formatThroughput(double(Now.Bytes) / Seconds)
                     : formatTime(Seconds);
  };
  return formatv("{0} is {1:f1}% slower than the baseline: {2} against {3}",
                 Now.Route, 100 * (1 - Before / After), Spell(After),
                 Spell(Before));
}

void Baseline::judge(TestResult &Test) const {
  if (!Test.Seconds)
    return;
  Expected<const Entry &> Before = find(Test.Name, Test.Digest, Test.Size);
  if (!Before)
    return addFault(Test, Fault::CouldNotRun, toString(Before.takeError()));
  if (Before->Transfers.size() != Test.Transfers.size())
    return addFault(Test, Fault::CouldNotRun,
                    formatv("the baseline '{0}' lists {1} transfers for this "
                            "test, which has {2}",
                            Path, Before->Transfers.size(),
                            Test.Transfers.size())
                        .str());

  std::vector<std::string> Losses;
  const auto Compare = [&](const TransferResult &Now,
                           std::optional<double> Then) {
    if (Then && Now.Seconds && *Then < (1 - Tolerance) * Now.Seconds->Mean)
      Losses.push_back(describeLoss(Now, *Then));
  };
  for (const auto &[Now, Then] :
       llvm::zip_equal(Test.Transfers, Before->Transfers))
    Compare(Now, Then);
  if (Test.Transfers.size() > 1 || Losses.empty()) {
    TransferResult Total = totalOf(Test);
    Total.Route = "the whole test";
    Compare(Total, Before->Seconds);
  }
  if (!Losses.empty())
    addFault(Test, Fault::UnmetExpectation, joinFindings(Losses));
}

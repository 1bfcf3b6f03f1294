//===- Readers.cpp - Gives any bytes to each of our readers ---------------===//

#include "Readers.h"

#include "Basic/DiagnosticPrinter.h"
#include "Basic/Installation.h"
#include "Driver/Emit.h"
#include "DryRun.h"
#include "Lower/Lower.h"
#include "Machine/Counts.h"
#include "Machine/Load.h"
#include "Machine/MachineFile.h"
#include "Machine/Print.h"
#include "Plan/PlanFile.h"
#include "Report/Baseline.h"
#include "Report/Reporter.h"
#include "Runtime/Rows.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

#include <sys/mman.h>
#include <unistd.h>

using namespace tb;

/// What we wrote ourselves must be read back.
template <typename T> static T demand(Expected<T> Result) {
  if (!Result)
    llvm::reportFatalInternalError(Result.takeError());
  return std::move(*Result);
}

/// The path of a file that holds \p Bytes until the next call.
static std::string asFile(StringRef Bytes) {
  static const int File = memfd_create("input", 0);
  if (ftruncate(File, 0) != 0 ||
      pwrite(File, Bytes.data(), Bytes.size(), 0) != ssize_t(Bytes.size()))
    llvm::reportFatalInternalError("cannot write the input to a file");
  return formatv("/proc/self/fd/{0}", File);
}

static void printStages(const Plan &P) {
  for (const Stage Wanted :
       {Stage::Machine, Stage::Transfers, Stage::Program, Stage::Tiles,
        Stage::Routes, Stage::Svg, Stage::Plan, Stage::Prediction,
        Stage::Variants, Stage::Hip})
    consumeError(emit(llvm::nulls(), Wanted, P, {}));
  makeJsonReporter(llvm::nulls())->finish(previewPlan(P));
}

static std::optional<Plan> lowerFor(const Machine &Target, StringRef Text) {
  CompilerSettings Settings{Target};
  Settings.Front.LibraryFolder = sharedPath();
  // Low, so that no input takes long.
  InputLimits &Limits = Settings.Front.Limits;
  Limits.Steps = Limits.ListedBytes = 1 << 15;
  Limits.Rounds = Limits.ValueSize = Limits.Terms = 1 << 10;
  Limits.Operations = Limits.TileOperations = Limits.Expansion = Limits.Tiles =
      1 << 10;

  SourceManager Sources;
  DiagnosticEngine Diags(Sources);
  std::optional<Program> Checked =
      check(Sources.add(Text.contains("#cfg") ? "input.cfg" : "input.tb", Text),
            Settings, Diags);
  printDiagnostics(llvm::nulls(), Diags);
  if (!Checked)
    return std::nullopt;
  return lower(std::move(*Checked), Target);
}

static Machine smallNode() {
  static const Machine Node = [] {
    Machine Counted = demand(machineFromCounts("numa=2,gpus=2,nics=2,cores=4"));
    llvm::cantFail(borrowFigures(Counted, sharedPath("machines")));
    return Counted;
  }();
  return Node;
}

std::optional<std::string> fuzz::lowerSource(StringRef Text) {
  Machine Target = smallNode();
  Target.Ranks = Text.contains("#ranks") ? 2 : 1;
  const std::optional<Plan> Lowered = lowerFor(Target, Text);
  return Lowered ? std::optional(encodePlan(*Lowered)) : std::nullopt;
}

bool fuzz::readSource(StringRef Text) {
  const std::optional<std::string> Stored = lowerSource(Text);
  if (!Stored)
    return false;
  const Plan Read = demand(decodePlan(*Stored));
  printStages(Read);
  dryRun(Read);
  return true;
}

/// docs/plan-format.md has the header: each section's length and checksum.
static std::string resealed(StringRef Bytes) {
  constexpr size_t FirstSection = 16, SecondSection = 32, HeaderBytes = 48;
  namespace endian = llvm::support::endian;
  std::string File = Bytes.str();
  if (File.size() < HeaderBytes)
    return File;
  const auto Seal = [&](size_t At, StringRef Section) {
    endian::write64le(&File[At], Section.size());
    endian::write64le(&File[At + 8], llvm::xxh3_64bits(Section));
  };
  const StringRef Body = Bytes.drop_front(HeaderBytes);
  const StringRef Code = Body.take_back(endian::read64le(&File[SecondSection]));
  Seal(FirstSection, Body.drop_back(Code.size()));
  Seal(SecondSection, Code);
  return File;
}

bool fuzz::readPlanFile(StringRef Bytes) {
  const std::optional<Plan> Read =
      llvm::expectedToOptional(decodePlan(resealed(Bytes)));
  if (!Read)
    return false;
  printStages(*Read);
  dryRun(*Read);
  return true;
}

bool fuzz::readMachine(StringRef Text) {
  const std::string Models = sharedPath("machines");
  std::optional<Machine> Read =
      llvm::expectedToOptional(loadMachine(asFile(Text), Models));
  if (!Read || errorToBool(borrowFigures(*Read, Models)))
    return false;
  printMachine(llvm::nulls(), *Read);
  demand(machineFromJson(machineToJson(*Read)));
  for (const StringRef Line :
       {"1 1 (C0 C0 C*)", "2 4 (G0 G0 G*) (P0 D0 G0)", "1 1 (G0 N0.1 G1)"})
    if (const std::optional<Plan> Lowered = lowerFor(*Read, Line))
      printStages(demand(decodePlan(encodePlan(*Lowered))));
  return true;
}

bool fuzz::readBaseline(StringRef Text) {
  const std::optional<Baseline> Read =
      llvm::expectedToOptional(Baseline::read(asFile(Text), 0.05));
  if (!Read)
    return false;
  // The run of which Inputs/baseline/run.json is the result.
  static const Plan Ran =
      demand(decodePlan(lowerSource("2 1 (C0 C0 C0) (C0 C0 N)").value_or("")));
  consumeError(Read->checkCovers(Ran.Source, {}));
  Results All = previewPlan(Ran);
  for (TestResult &Test : All.Tests) {
    Test.Outcome = Status::Passed;
    Test.Seconds = Timing{.Mean = 1};
    for (TransferResult &Row : Test.Transfers)
      Row.Seconds = Test.Seconds;
    Read->judge(Test);
  }
  makeJsonReporter(llvm::nulls())->finish(All);
  return true;
}

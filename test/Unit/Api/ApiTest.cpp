//===- ApiTest.cpp - The public library, as its host sees it --------------===//

#include "tbc/tbc.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "gmock/gmock.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <future>

using testing::HasSubstr;

static const char *const Copy = "1 1 (C0->C0->C0)";

static tbc::Plan planOf(const std::string &Text,
                        const tbc::CompileOptions &With = {}) {
  const tbc::PlanResult Compiled = tbc::compile(Text, With);
  EXPECT_EQ(Compiled.Error, "");
  return Compiled.Value.value();
}

static std::string errorOf(const tbc::CompileOptions &With) {
  const tbc::PlanResult Compiled = tbc::compile(Copy, With);
  EXPECT_FALSE(Compiled.Value);
  return Compiled.Error;
}

static std::string errorOf(const tbc::Results &Found) {
  EXPECT_FALSE(Found.Passed);
  EXPECT_TRUE(llvm::expectedToOptional(llvm::json::parse(Found.Json)));
  return Found.Error;
}

namespace {

class Api : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("tbc-api", Folder));
  }
  void TearDown() override {
    EXPECT_FALSE(llvm::sys::fs::remove_directories(Folder));
  }
  std::string path(const char *Name) const {
    return (Folder + "/" + Name).str();
  }

private:
  llvm::SmallString<128> Folder;
};

} // namespace

TEST_F(Api, TellsItsVersion) { EXPECT_EQ(tbc::version(), TB_VERSION); }

TEST_F(Api, DescribesMachines) {
  EXPECT_FALSE(tbc::describeMachine().Value.value().Nodes.empty());
  EXPECT_THAT(tbc::describeMachine("mi999").Error, HasSubstr("mi999"));

  const tbc::Machine Model = tbc::describeMachine("mi300x").Value.value();
  ASSERT_EQ(Model.Gpus.size(), 8U);
  const tbc::Gpu &Last = Model.Gpus[7];
  EXPECT_EQ(Last.Arch, "gfx942");
  EXPECT_EQ(Last.ComputeUnits, 304U);
  EXPECT_EQ(Last.Xccs, 8U);
  EXPECT_EQ(Last.NearestNode, 1U);
  EXPECT_EQ(Model.Nics.at(Last.NearestNics.at(0)).NearestNode, 1U);
  ASSERT_EQ(Last.Peers.size(), 7U);
  const tbc::Peer &Next = Last.Peers[6];
  EXPECT_EQ(std::tuple(Next.Index, Next.Fabric, Next.Hops),
            std::tuple(6U, "xgmi", 1U));
}

static void expectSevenRuns(const tbc::Measurement &Found, uint64_t Bytes) {
  EXPECT_EQ(Found.Bytes, Bytes);
  const tbc::Timing Seconds = Found.Seconds.value();
  std::vector<double> Sorted = Seconds.Samples;
  std::ranges::sort(Sorted);
  ASSERT_EQ(Sorted.size(), 7U);
  EXPECT_DOUBLE_EQ(Seconds.Min, Sorted[0]);
  EXPECT_DOUBLE_EQ(Seconds.Median, Sorted[3]);
  EXPECT_DOUBLE_EQ(Seconds.Max, Sorted[6]);
  EXPECT_DOUBLE_EQ(Found.GigabytesPerSecond.value(),
                   double(Bytes) / Seconds.Mean / 1e9);
}

TEST_F(Api, ReturnsMeasurements) {
  const tbc::Results Found =
      tbc::run(planOf("-2 (C0->C0->C0 2 0) (C0->C0->C0 1 1K)"),
               {.Options = {{"iterations", "7"}},
                .Sizes = {4096, 65536},
                .KeepSamples = true});
  ASSERT_TRUE(Found.Passed) << Found.Error;
  ASSERT_EQ(Found.Tests.size(), 2U);
  const tbc::TestResult &Test = Found.Tests[1];
  EXPECT_EQ(Test.Status, tbc::Outcome::Passed);
  EXPECT_EQ(Test.Iterations, 7U);
  EXPECT_EQ(Test.Size, 65536U);
  expectSevenRuns(Test.Measured, 66560);

  ASSERT_EQ(Test.Transfers.size(), 2U);
  EXPECT_EQ(Test.Transfers[0].Route, "C0 -> C0 -> C0");
  EXPECT_EQ(Test.Transfers[0].Subexecutors, 2U);
  expectSevenRuns(Test.Transfers[0].Measured, 65536);
  expectSevenRuns(Test.Transfers[1].Measured, 1024);

  ASSERT_EQ(Test.Executors.size(), 1U);
  EXPECT_EQ(Test.Executors[0].Name, "C0");
  EXPECT_THAT(Test.Executors[0].Transfers, testing::ElementsAre(0, 1));
  expectSevenRuns(Test.Executors[0].Measured, 66560);

  const llvm::json::Value Json = llvm::cantFail(llvm::json::parse(Found.Json));
  EXPECT_EQ(Json.getAsObject()->getArray("tests")->size(), 2U);
}

TEST_F(Api, ReturnsDiagnostics) {
  const tbc::PlanResult Compiled =
      tbc::compile("\n1 4 (G0->G0->G9)", {.Machine = "gpus=2"});
  EXPECT_FALSE(Compiled.Value);
  EXPECT_THAT(Compiled.Error, HasSubstr("<text>:2:14: error: no GPU 9"));
  ASSERT_EQ(Compiled.Diagnostics.size(), 1U);
  const tbc::Diagnostic &First = Compiled.Diagnostics[0];
  EXPECT_EQ(First.Level, tbc::Severity::Error);
  EXPECT_EQ(First.Name, "no-such-device");
  EXPECT_EQ(std::tuple(First.File, First.Line, First.Column),
            std::tuple("<text>", 2U, 14U));
}

TEST_F(Api, TellsWhichExpectationWasNotMet) {
  const tbc::Plan Both = planOf(R"(
    param WANTED = 1
    for n in [1, 2] {
      test "is {n}" {
        array a: i32[1] in "C0"
        a = n on "C0"
        expect a == WANTED
      }
    })",
                                {.Definitions = {{"WANTED", "2"}}});
  const tbc::Results Found = tbc::run(Both);
  EXPECT_FALSE(Found.Passed);
  EXPECT_EQ(Found.Error, "");
  EXPECT_EQ(Found.Tests.at(0).Status, tbc::Outcome::UnmetExpectation);
  EXPECT_NE(Found.Tests.at(0).Reason, "");
  EXPECT_EQ(Found.Tests.at(1).Status, tbc::Outcome::Passed);
  EXPECT_TRUE(tbc::run(Both, {.Tests = "is 2"}).Passed);
}

TEST_F(Api, TellsWhatBecameOfEachExpectation) {
  const tbc::Results Found = tbc::run(planOf(R"(test "t" {
    transfer "C0 -> C0 -> C0" with size = 4K
    expect bandwidth >= 0.9 * predicted
    expect time >= 0s
    expect time < 0s
  })",
                                             {.Machine = "numa=1"}));
  const std::vector<tbc::Expectation> &All = Found.Tests.at(0).Expectations;
  ASSERT_EQ(All.size(), 3U);
  EXPECT_EQ(All[0].Text, "bandwidth >= 0.9 * predicted");
  EXPECT_EQ(All[0].Location, "<text>:3");
  EXPECT_EQ(All[0].Status, tbc::ExpectStatus::Skipped);
  EXPECT_NE(All[0].Reason, "");
  EXPECT_EQ(All[1].Status, tbc::ExpectStatus::Passed);
  EXPECT_EQ(All[2].Status, tbc::ExpectStatus::Failed);
}

TEST_F(Api, TakesNamesInBothSpellings) {
  planOf(Copy, {.Options = {{"share-bytes", "64"}, {"search_min", "2"}},
                .Limits = {{"max_steps", "1M"}, {"max-tiles", "4"}}});
}

TEST_F(Api, AdvisesItsOwnSettings) {
  // Only a machine of this name draws the advice, and the real one may have
  // GPUs.
  std::ofstream(path("host")) << R"({"tb_machine": 1, "name": "host",
    "numa": [{"os_index": 0, "cores": 1}]})";
  const tbc::PlanResult Absent =
      tbc::compile("1 1 (G0 G0 G0)", {.Machine = path("host")});
  EXPECT_THAT(Absent.Error, HasSubstr("give CompileOptions::Machine a file"));
  EXPECT_THAT(Absent.Diagnostics.at(0).Notes.at(0).Message,
              HasSubstr("CompileOptions::Machine"));
  EXPECT_THAT(tbc::compile("1 1 (R0C0 R0C0 R3C0)").Error,
              HasSubstr("set CompileOptions::Ranks"));
  EXPECT_THAT(tbc::compile(R"(test "t" {
    array a: u8[4] in "C0"
    link a = program("/bin/true")
  })")
                  .Error,
              HasSubstr("the library runs no programs"));
}

TEST_F(Api, SimulatesAnotherMachineRepeatedly) {
#ifndef TB_HAS_SIMULATOR
  GTEST_SKIP() << "the simulator is not built";
#endif
  const tbc::Plan Peer = planOf(
      "1 1 (G0->D0->G7)", {.Machine = "mi300x", .Options = {{"size", "4K"}}});
  for (int Round = 0; Round < 2; ++Round) {
    const tbc::Results Found = tbc::run(Peer, {.Simulate = true});
    ASSERT_TRUE(Found.Passed) << Found.Json;
    EXPECT_TRUE(Found.IsSimulated);
    EXPECT_EQ(Found.Tests.at(0).Transfers.at(0).Measured.Bytes, 4096U);
    EXPECT_FALSE(Found.Tests.at(0).Transfers.at(0).Measured.GigabytesPerSecond);
  }
}

TEST_F(Api, ReturnsWarnings) {
#ifndef TB_HAS_SIMULATOR
  GTEST_SKIP() << "the simulator is not built";
#endif
  const tbc::Results Found =
      tbc::run(planOf("1 1 (G0->D0->G1)", {.Machine = "gpus=2"}),
               {.Options = {{"validate_on_device", "true"}},
                .Sizes = {4096},
                .Simulate = true});
  EXPECT_TRUE(Found.Passed);
  EXPECT_THAT(Found.Tests.at(0).Warnings,
              testing::ElementsAre(HasSubstr("'validate_on_device'")));
}

TEST_F(Api, SavesAndLoads) {
  EXPECT_EQ(tbc::savePlan(planOf(Copy), path("plan.bin")), std::nullopt);
  const tbc::PlanResult Loaded = tbc::loadPlan(path("plan.bin"));
  ASSERT_TRUE(Loaded.Value) << Loaded.Error;
  EXPECT_TRUE(tbc::run(*Loaded.Value, {.Sizes = {4096}}).Passed);

  EXPECT_THAT(tbc::savePlan(*Loaded.Value, path("no/plan.bin")).value(),
              HasSubstr("cannot write"));
  EXPECT_THAT(tbc::loadPlan(path("none")).Error, HasSubstr(path("none")));
  EXPECT_THAT(tbc::compileFile(path("none")).Error, HasSubstr(path("none")));
}

TEST_F(Api, FindsPresets) {
  const tbc::PlanResult Compiled = tbc::compilePreset(
      "broadcast", {.Definitions = {{"MIN", "4K"}, {"MAX", "4K"}}});
  ASSERT_TRUE(Compiled.Value) << Compiled.Error;
  const tbc::Results Found = tbc::run(*Compiled.Value);
  EXPECT_TRUE(Found.Passed);
  EXPECT_EQ(Found.Tests.at(0).Rates.at(1).Name, "busbw");
  EXPECT_GT(Found.Tests.at(0).Rates.at(1).GigabytesPerSecond, 0);
  EXPECT_THAT(tbc::compilePreset("broadcst").Error,
              HasSubstr("did you mean 'broadcast'"));
}

TEST_F(Api, RefusesWrongOptions) {
  EXPECT_THAT(errorOf({.Machine = "mi999"}), HasSubstr("mi999"));
  EXPECT_THAT(errorOf({.Definitions = {{"A=B", "1"}}}), HasSubstr("'A=B'"));
  EXPECT_THAT(errorOf({.Options = {{"speed", "1"}}}),
              HasSubstr("no option 'speed'"));
  EXPECT_THAT(errorOf({.Options = {{"unroll", "0"}}}),
              HasSubstr("'unroll' must be"));
  EXPECT_THAT(errorOf({.Archs = {"gfx1"}}), HasSubstr("gfx1"));
  EXPECT_THAT(errorOf({.Ranks = 0}), HasSubstr("Ranks must be"));
  EXPECT_THAT(errorOf({.Limits = {{"max-speed", "1"}}}),
              HasSubstr("no limit 'max-speed'"));
  EXPECT_THAT(errorOf({.Limits = {{"max-line-length", "4"}}}),
              HasSubstr("CompileOptions::Limits raises 'max-line-length'"));
  EXPECT_THAT(errorOf({.Clang = path("none")}), HasSubstr("no program"));

  const tbc::Plan Ran = planOf(Copy);
  EXPECT_THAT(errorOf(tbc::run(Ran, {.Options = {{"unroll", "2"}}})),
              HasSubstr("give it to compile()"));
  EXPECT_THAT(errorOf(tbc::run(Ran, {.Options = {{"pause", "true"}}})),
              HasSubstr("would pause"));
  EXPECT_THAT(errorOf(tbc::run(Ran, {.Sizes = {0}})),
              HasSubstr("Sizes must be"));
  EXPECT_THAT(errorOf(tbc::run(Ran, {.Tests = "("})),
              HasSubstr("regular expression"));
  EXPECT_THAT(errorOf(tbc::run(Ran, {.TimeoutSeconds = 0})),
              HasSubstr("TimeoutSeconds"));
  EXPECT_THAT(errorOf(tbc::run(planOf(Copy, {.Ranks = 2}))),
              HasSubstr("2 ranks"));
}

TEST_F(Api, Stops) {
  const std::atomic<bool> Stop = true;
  EXPECT_THAT(errorOf(tbc::run(planOf(Copy), {.Stop = &Stop})),
              HasSubstr("interrupted"));
  const tbc::Results Endless = tbc::run(
      planOf(Copy), {.Options = {{"iterations", "0"}}, .Sizes = {4096}});
  EXPECT_THAT(Endless.Tests.at(0).Reason, HasSubstr("nothing can interrupt"));
}

TEST_F(Api, ServesSeveralThreads) {
  std::vector<std::future<bool>> Calls;
  for (int Thread = 0; Thread < 4; ++Thread)
    Calls.push_back(std::async(std::launch::async, [] {
      return tbc::run(planOf(Copy), {.Sizes = {4096}}).Passed;
    }));
  for (std::future<bool> &Call : Calls)
    EXPECT_TRUE(Call.get());
}

static std::vector<void (*)(int)> signalHandlers() {
  std::vector<void (*)(int)> Handlers;
  for (int Signal = 1; Signal <= SIGSYS; ++Signal) {
    struct sigaction Action = {};
    sigaction(Signal, nullptr, &Action);
    Handlers.push_back(Action.sa_handler);
  }
  return Handlers;
}

/// Unlike the one before, the process is new, so no earlier call hides a
/// change.
TEST_F(Api, LeavesItsHostAlone) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto UseEverything = [&] {
    // With an empty cache, clang really runs.
    setenv("TB_CACHE_DIR", path("cache").c_str(), /*replace=*/1);
    const auto Before = signalHandlers();
    alarm(1000);
    // GoogleTest's greeting is still in the buffer.
    std::fflush(stdout);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    const tbc::Plan Ran = planOf(Copy);
    const bool Worked = !tbc::compile("1 (").Value &&
                        !tbc::savePlan(Ran, path("plan.bin")) &&
                        tbc::run(Ran, {.Sizes = {4096}}).Passed;
    TearDown();
    std::exit(!Worked                      ? 1
              : signalHandlers() != Before ? 2
              : alarm(0) == 0              ? 3
                                           : 0);
  };
  EXPECT_EXIT(UseEverything(), testing::ExitedWithCode(0), testing::Eq(""));
}

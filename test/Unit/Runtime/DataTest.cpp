//===- DataTest.cpp - What is filled in, split and checked ----------------===//

#include "Meddler.h"

#include "Runtime/Cpu/Team.h"
#include "Runtime/Gpu/Work.h"
#include "llvm/ADT/Sequence.h"

using namespace tb;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

static std::string transferWith(StringRef Settings,
                                StringRef Route = "C0 -> C0 -> C0") {
  return ("test \"t\" {\n transfer \"" + Route + "\" with " + Settings + "\n}")
      .str();
}

/// What the checked run leaves in the destination of a copy.
static std::vector<uint32_t> copiedWords(StringRef Settings) {
  Harness H(transferWith(Settings));
  Meddler Spy(H);
  std::vector<uint32_t> Words;
  Spy.After = [&](TestRun &Run) { Words = wordsOf(Run, 1).vec(); };
  EXPECT_EQ(H.run().Outcome, Status::Passed);
  return Words;
}

TEST(Fill, RepeatsItsBytesLastFirst) {
  EXPECT_THAT(copiedWords(R"(size = 8, fill = "DEADBEEF")"),
              ElementsAre(0xDEADBEEF, 0xDEADBEEF));
  const std::vector<uint32_t> Words =
      copiedWords(R"(size = 2M, fill = "030201")");
  constexpr uint32_t Cycle[] = {0x01030201, 0x02010302, 0x03020103};
  for (const auto &[Index, Word] : llvm::enumerate(Words))
    ASSERT_EQ(Word, Cycle[Index % 3]) << Index;
}

TEST(Fill, CompressibleLinesHaveTheirShares) {
  const std::vector<uint32_t> Words =
      copiedWords(R"(size = 6400, fill_compress = "10,15,20,25,30")");
  std::array<int, 5> Lines{};
  for (ArrayRef<uint32_t> Rest = Words; !Rest.empty();
       Rest = Rest.drop_front(16)) {
    const auto *Bytes = reinterpret_cast<const uint8_t *>(Rest.data());
    auto IsHalfZeroIn = [&](int Unit) {
      return llvm::all_of(llvm::seq(64), [&](int At) {
        return At % Unit < Unit / 2 || Bytes[At] == 0;
      });
    };
    constexpr std::array Units = {2, 4, 8, 64};
    ++Lines[(llvm::find_if(Units, IsHalfZeroIn) - Units.begin() + 1) % 5];
  }
  EXPECT_THAT(Lines, ElementsAre(10, 15, 20, 25, 30));
}

TEST(Fill, CannotHideACopyThatNeverRan) {
  // The poison, and the complement of what a transfer without sources writes.
  for (const auto &[Fill, Route] :
       {std::pair(R"(size = 64, fill = "A5")", "C0 -> C0 -> C0"),
        {R"(size = 64, fill = "B4")", "N -> C0 -> C0"}}) {
    Harness H(transferWith(Fill, Route));
    H.queues().clear();
    EXPECT_THAT(H.run().Reason, HasSubstr("16 of 16 elements")) << Route;
  }
}

TEST(Fill, ACopyMustKeepTheBitsOfANaNAndASumNeedNot) {
  for (const auto &[Route, Outcome] :
       {std::pair("C0 -> C0 -> C0", Status::Failed),
        {"C0C0 -> C0 -> C0", Status::Passed}}) {
    Harness H(transferWith(R"(size = 64, fill = "7FA00001")", Route));
    Meddler Spy(H);
    Spy.After = [](TestRun &Run) {
      wordsOf(Run, Run.addresses().size() - 1)[3] = 0x7FC00000;
    };
    EXPECT_EQ(H.run().Outcome, Outcome) << Route;
  }
}

/// Spoils the destination after one burst only; the next repairs it.
static TestResult runWithGlitch(Validate Mode, unsigned InBurst) {
  Harness H(transferWith("size = 64"));
  H.How.Settings.set(Option::Validate, int64_t(Mode));
  Meddler Spy(H);
  Spy.After = [&](TestRun &Run) {
    wordsOf(Run, 1)[2] += Spy.Bursts == InBurst;
  };
  return H.run();
}

TEST(Validate, AlwaysSeesWhatOnceMisses) {
  EXPECT_EQ(runWithGlitch(Validate::Once, 7).Outcome, Status::Passed);
  EXPECT_THAT(runWithGlitch(Validate::Always, 7).Reason,
              ContainsRegex("^in timed run 3: .*element 2"));
  EXPECT_THAT(runWithGlitch(Validate::Always, 3).Reason,
              ContainsRegex("^in warm-up 2: "));
}

TEST(Validate, NeverLooksAtNothing) {
  for (const unsigned Checked : {1, 14}) {
    EXPECT_EQ(runWithGlitch(Validate::Once, Checked).Cause, Fault::WrongData);
    EXPECT_EQ(runWithGlitch(Validate::Never, Checked).Outcome, Status::Passed);
  }
}

TEST(Validate, AlwaysPoisonsTheDestinationsBeforeEachRun) {
  Harness H(transferWith("size = 64"));
  H.How.Settings.set(Option::Validate, int64_t(Validate::Always));
  Meddler Spy(H);
  Spy.Before = [](TestRun &Run) {
    EXPECT_THAT(wordsOf(Run, 1).vec(), testing::Each(0xA5A5A5A5));
  };
  H.run();
  EXPECT_EQ(Spy.Bursts, 14U);
}

TEST(ShareBytes, LaterSubexecutorsTakeTheExtraBlocks) {
  // Ten blocks, of which the last is short.
  Harness H(transferWith("size = 9500, share_bytes = 1000, subexecs = 4"));
  const Operation &Op = H.operationOf(0);
  std::vector<int64_t> Ends;
  for (uint32_t Index = 0; Index < 4; ++Index)
    Ends.push_back(
        4 *
        gpu::subexecPart(H.P.Source.Tests[0], Op, Op.positions(), Index).End);
  EXPECT_THAT(Ends, ElementsAre(2000, 4000, 7000, 9500));
}

TEST(ShareBytes, AppliesToCpuThreads) {
  Harness H(transferWith("size = 9500, share_bytes = 1000, subexecs = 4"));
  std::vector<uint32_t> Source(9500 / 4, 1), Destination(Source.size());
  TestRun Run(H.P, H.P.Source.Tests[0], H.P.Schedules[0],
              {Source.data(), Destination.data()}, H.How);
  const auto Kernels = cantFail(CpuKernels::load(H.P, ""));
  // The leader does its share, and then does not wait for the others.
  Run.cancel();
  Team(Run, 0, *Kernels, {}, /*Hints=*/0).lead();
  EXPECT_EQ(4 * llvm::count(Destination, 1), 2000);
}

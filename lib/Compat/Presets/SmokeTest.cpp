//===- SmokeTest.cpp - The grid of marks of smoketest ---------------------===//

#include "Compat/Messages.h"
#include "Compat/Presets/Common.h"
#include "Compat/Presets/Numbers.h"

using namespace tb;
using namespace tb::compat;

/// Each is two tests: its number by DMA, and as many later with kernels.
static constexpr StringRef Kinds[] = {"Copy (H2D)",
                                      "Copy (D2H)",
                                      "Copy (D2D) (Remote Write)",
                                      "Copy (D2D) (Remote Read )",
                                      "Broadcast  (One to All)",
                                      "Gather     (All to One)",
                                      "All To All"};
static constexpr size_t KindCount = std::size(Kinds);
static constexpr char Pass = '*', Fail = 'F', Skip = '.';

namespace {
class SmokePrinter final : public Printer {
public:
  explicit SmokePrinter(const Session &Run);
  bool takesFailures() const override { return true; }
  void add(const Test &Source, const TestResult &Result) override;
  int finish() override;

private:
  /// The test's number, its thread blocks, its bytes, and the line of its kind.
  using Place = std::array<uint64_t, 4>;

  bool hasLinePerGpu(size_t Kind) const {
    return !Run.Params.number("RUN_PARALLEL") && Kind + 1 != KindCount;
  }
  std::string marksOf(uint64_t Number, uint64_t Blocks, uint64_t Line);
  void printKindsBefore(size_t End);
  void printLine(ArrayRef<std::string> Cells, char Filler = ' ') const;
  void printRule() const;

  const Session &Run;
  std::vector<int64_t> Sizes = Run.Params.list("SIZE_LIST");
  std::vector<int64_t> BlockCounts = Run.Params.list("GFX_SE_LIST");
  std::map<Place, char> Marks;
  std::map<char, size_t> Printed;
  size_t NextKind = 0;
  std::vector<std::string> Errors;
};
} // namespace

SmokePrinter::SmokePrinter(const Session &Run) : Run(Run) {
  const Machine &Target = Run.Running.Target;
  Run.OS << formatv("Running tests on {0} GPUs total across {1} rank(s)\n"
                    "Legend: {2}=Pass {3}=Skip {4}=Fail\n",
                    Target.Gpus.size() * Target.Ranks, Target.Ranks, Pass, Skip,
                    Fail);
  std::vector<std::string> Heading = {"Name", "GPU", "Test", "DMA", "Test"};
  for (const int64_t Blocks : BlockCounts)
    Heading.push_back(formatv("GFX {0,0+3}", Blocks));
  printLine(Heading);
  printRule();
}

/// Scripts split these lines at the ASCII bar.
void SmokePrinter::printLine(ArrayRef<std::string> Cells, char Filler) const {
  const size_t Widths[] = {Kinds[2].size(), 3, 4,
                           std::max<size_t>(3, Sizes.size()), 4};
  const char Bar = Run.Style.IsCsv ? ',' : '|';
  std::string Text = Run.Style.IsCsv ? "" : "|";
  for (const auto &[Column, Cell] : llvm::enumerate(Cells)) {
    const size_t Width = Column < std::size(Widths)
                             ? Widths[Column]
                             : std::max<size_t>(7, Sizes.size());
    std::string Padded = Filler + Cell;
    Padded.resize(std::max(Width, Cell.size()) + 2, Filler);
    Text += Padded + Bar;
  }
  Run.OS << Text << '\n';
}

void SmokePrinter::printRule() const {
  if (!Run.Style.IsCsv)
    printLine(std::vector<std::string>(5 + BlockCounts.size()), '-');
}

/// One for each size.
std::string SmokePrinter::marksOf(uint64_t Number, uint64_t Blocks,
                                  uint64_t Line) {
  std::string Text;
  for (const uint64_t Bytes : Sizes) {
    const auto Found = Marks.find({Number, Blocks, Bytes, Line});
    Text += Found == Marks.end() ? Skip : Found->second;
    ++Printed[Text.back()];
  }
  return Text;
}

void SmokePrinter::printKindsBefore(size_t End) {
  for (; NextKind < End; ++NextKind) {
    const bool IsPerGpu = hasLinePerGpu(NextKind);
    const uint64_t ByDma = NextKind + 1, ByKernel = ByDma + KindCount;
    const size_t Lines = IsPerGpu ? Run.Running.Target.Gpus.size() : 1;
    for (size_t Line = 0; Line < Lines; ++Line) {
      std::vector<std::string> Cells = {
          Kinds[NextKind].str(), IsPerGpu ? std::to_string(Line) : "ALL",
          formatv(" {0,0+2}", ByDma), marksOf(ByDma, 1, Line),
          formatv(" {0,0+2}", ByKernel)};
      for (const int64_t Blocks : BlockCounts)
        Cells.push_back(marksOf(ByKernel, Blocks, Line));
      printLine(Cells);
    }
    printRule();
  }
}

void SmokePrinter::add(const Test &Source, const TestResult &Result) {
  // As in "12: one to all by G, subexecs 304, 1024 bytes, GPU 3".
  const std::vector<uint64_t> Named = numbersIn(Source.Name);
  const size_t Kind = (Named[0] - 1) % KindCount;
  printKindsBefore(Kind);
  if (Result.Outcome == Status::Skipped)
    return;
  const Place At = {Named[0], Named[1], Named[2],
                    hasLinePerGpu(Kind) ? Named[3] : 0};
  Marks.try_emplace(At, Pass);
  if (Result.Outcome == Status::Failed) {
    Marks[At] = Fail;
    Errors.push_back(formatv("Test {0}: {1}", Source.Name, Result.Reason));
  }
}

int SmokePrinter::finish() {
  printKindsBefore(KindCount);
  for (const std::string &Reason : Errors)
    printError(Run.OS, Reason);
  // Scripts take what this fraction lacks for failures, so it leaves out skips.
  Run.OS << formatv("{0}/{1} PASS\n", Printed[Pass],
                    Printed[Pass] + Printed[Fail]);
  if (Errors.empty())
    Run.OS << "All tests passed\n";
  else
    printWarning(Run.OS, std::to_string(Printed[Fail]) + " Tests FAILED");
  return Errors.empty() ? 0 : 2;
}

static void needs(Fit &Needs) {
  const bool IsSerial = Needs.number("RUN_PARALLEL") == 0;
  Needs.eachTest("have its number, blocks and bytes in its name, and if it "
                 "has one GPU to itself, that GPU",
                 [&](const Test &T, Fit::Rows) {
                   const std::vector<uint64_t> Named = numbersIn(T.Name);
                   if (Named.empty() || Named[0] < 1 ||
                       Named[0] > 2 * KindCount)
                     return false;
                   const bool IsPerGpu = IsSerial && Named[0] % KindCount != 0;
                   return Named.size() >= (IsPerGpu ? 4U : 3U);
                 });
}

/// A SIZE takes the place of SIZE_LIST, and no SIZE leaves that its default.
static Error prepare(Job &Asked) {
  if (Asked.hasSize())
    Asked.Compile.Front.Definitions.emplace_back("SIZE_LIST=[size]");
  return Error::success();
}

Preset compat::smokeTestPreset() {
  using Form = PresetVariable::Form;
  return {
      .Name = "smoketest",
      .Summary = "Whether data arrives intact on every path of each GPU",
      .Variables = {CpuMemoryVariable,
                    {"GFX_SE_LIST", "Thread blocks of one GPU", Form::List},
                    GpuMemoryVariable,
                    {"RUN_PARALLEL", "0: one GPU at a time"},
                    {"SE_MAX_BYTES", "The most bytes for one thread block"},
                    {"SIZE_LIST", "Bytes of a transfer", Form::List},
                    {"TEST_LIST", "all; dma; gfx; fast; or numbers and ranges",
                     Form::Text},
                    {"USE_BDMA", "1: DMA copies go as batches"}},
      .MakePrinter = makePrinter<SmokePrinter>,
      .Needs = needs,
      .Prepare = prepare,
      .StatusOfRefusal = 2};
}

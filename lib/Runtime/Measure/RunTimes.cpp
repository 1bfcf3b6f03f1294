//===- RunTimes.cpp - The times of runs, from one to a summary ------------===//

#include "Runtime/Measure/RunTimes.h"

using namespace tb;

Tally::Tally(RunTimes Zero) : OfOpen(std::move(Zero)) {
  constexpr size_t SamplesInAll = 1 << 20, FewestSamples = 100;
  const size_t Count = OfOpen.all().size();
  Series.assign(Count,
                Statistics(std::max(SamplesInAll / Count, FewestSamples)));
}

void Tally::add(RunTimes &Sum, uint64_t Count) {
  for (auto [Total, More] : llvm::zip_equal(OfOpen.all(), Sum.all()))
    Total += More;
  Open += Count;
}

void Tally::closeRun() {
  for (auto [Times, Total] : llvm::zip_equal(Series, OfOpen.all()))
    Times.add(std::exchange(Total, 0) / double(Open));
  RepetitionsInRun = std::exchange(Open, 0);
  ++Runs;
}

Measurements Tally::summarize(TestResult &Result, bool KeepsSamples) {
  auto SamplesOf = [&](const Statistics &Times) {
    return KeepsSamples ? Times.kept().vec() : Samples();
  };
  Result.Iterations = Runs;
  Result.Subiterations = RepetitionsInRun;
  Measurements Measured{Series.front().summarize(), {}};
  Result.Seconds = Measured.Whole;
  Result.IterationSeconds = SamplesOf(Series.front());

  const auto OfStatements =
      ArrayRef(Series).slice(1, OfOpen.statements().size());
  for (const Statistics &Times : OfStatements)
    Measured.Statements.push_back(Times.summarize());
  for (TransferResult &Row : Result.Transfers) {
    Row.Seconds = Measured.Statements[Row.Statement];
    Row.Iterations = SamplesOf(OfStatements[Row.Statement]);
  }
  for (auto [Group, Times] :
       llvm::zip_equal(Result.Executors,
                       ArrayRef(Series).take_back(Result.Executors.size()))) {
    Group.Seconds = Times.summarize();
    Group.Iterations = SamplesOf(Times);
  }
  return Measured;
}

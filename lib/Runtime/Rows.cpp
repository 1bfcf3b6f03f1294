//===- Rows.cpp - The rows of a test's results, before a run --------------===//

#include "Runtime/Rows.h"

using namespace tb;

/// Every tile runs the same text, so the tile goes before it. That of a hop
/// names its tiles already.
static std::string textOf(const Statement &S, const Layout &Placed) {
  if (!S.Tile || S.Form == Statement::Kind::Hop)
    return S.Text;
  return formatv("({0},{1}) {2}", Placed.Tiles[*S.Tile].X,
                 Placed.Tiles[*S.Tile].Y, S.Text);
}

static DeviceRoute devicesOf(const Test &T, const Statement &S) {
  DeviceRoute Devices{.On = S.On};
  // The first source of half a pingpong is the flag that it polls.
  for (const View &V : llvm::drop_begin(S.Reads.Sources, S.isPingPong()))
    Devices.Sources.push_back(*T.Buffers[V.Buffer].Where);
  for (const View &V : S.Destinations)
    Devices.Destinations.push_back(*T.Buffers[V.Buffer].Where);
  return Devices;
}

std::vector<StatementId> tb::listRows(const Plan &P, const Test &T,
                                      bool WithRanks, TestResult &Result) {
  std::vector<StatementId> Rows;
  for (const auto &[Id, S] : llvm::enumerate(T.Statements)) {
    if (S.IsElided)
      continue;
    if (S.IsResizable)
      Result.Size = S.bytes();
    if (S.Form == Statement::Kind::Pong) {
      Result.Transfers.back().Route += " <+> " + T.route(S, WithRanks);
      Result.Transfers.back().PongDevices = devicesOf(T, S);
      continue;
    }
    Rows.push_back(Id);
    Result.Transfers.push_back(
        {.Route = T.route(S, WithRanks),
         .Location = P.Source.place(S.Written),
         .Text = textOf(S, T.Placed),
         .Bytes = S.bytes(),
         .Subexecs = unsigned(S.Settings.get(Option::Subexecs)),
         .Laps = S.isPingPong() ? uint64_t(S.Length) : 0,
         .Statement = StatementId(Id),
         .Devices = devicesOf(T, S)});
  }
  return Rows;
}

void tb::addPrediction(const Prediction &Foreseen, ArrayRef<StatementId> Rows,
                       TestResult &Result) {
  for (auto [Id, Row] : llvm::zip_equal(Rows, Result.Transfers))
    Row.Predicted = Foreseen.Statements[Id];
  Result.PredictedSeconds = Foreseen.Seconds;
  Result.Parts = Foreseen.Parts;
}

Results tb::previewPlan(const Plan &P) {
  Results All;
  All.Ranks = P.Target.Ranks;
  All.LastEchoes = P.Source.LastEchoes;
  for (const auto &[T, Queues] : llvm::zip_equal(P.Source.Tests, P.Schedules)) {
    TestResult &Result = All.Tests.emplace_back(
        TestResult{.Name = T.Name,
                   .Location = P.Source.place(T.Declared),
                   .Echoes = T.Echoes,
                   .Outcome = Status::Skipped,
                   .Reason = "it is predicted, not run"});
    Result.Rates = T.Rates;
    const std::vector<StatementId> Rows = listRows(P, T, All.Ranks > 1, Result);
    addPrediction(predict(P.Target, T, Queues), Rows, Result);
    for (auto [Id, Row] : llvm::zip_equal(Rows, Result.Transfers))
      Row.RanAt.Rank = T.Statements[Id].On.Rank;
  }
  return All;
}

//===- Graph.cpp - Placed operations and their dependencies ---------------===//

#include "Lower/Graph.h"

#include "Plan/PlanPrinter.h"
#include "Program/GpuOptions.h"
#include "Program/ProgramPrinter.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace tb;

static std::vector<View> simplified(ArrayRef<View> Views) {
  std::vector<View> Simple;
  for (const View &V : Views)
    Simple.push_back(V.simplified());
  return Simple;
}

/// The positions under one first index of the destination.
static int64_t grainOf(const Statement &S) {
  return S.Length == 0 ? 1 : S.Length / S.indices();
}

static Step stepOf(const Statement &S, const Node &N, const Test &Source) {
  const Operation &Work = N.Work;
  Step Shape{Step::Kind::Map, Work.formula(Source),
             operandShapes(Work.Sources, Source),
             operandShapes(Work.Destinations, Source)};
  if (S.isPingPong())
    Shape.Form =
        S.Form == Statement::Kind::Ping ? Step::Kind::Ping : Step::Kind::Pong;
  // An option that means nothing to an executor must not cost it a variant.
  const Options Tuning = S.isPingPong() ? Options() : S.Settings;
  Shape.Unroll = N.On.isCpu() ? Tuning.find(Option::Unroll).value_or(0)
                              : Tuning.get(Option::Unroll);
  Shape.Word = (N.On.isCpu() ? Options() : Tuning).get(Option::Word);
  Shape.Bypass = Nontemporal(Tuning.get(Option::Nontemporal));
  if (N.On.Kind == ExecutorKind::Kernel)
    Shape.Lanes = Arrangement::of(Tuning);
  return Shape;
}

/// The XCC that `xcc_table` gives to a kernel with one destination, on a GPU.
static std::optional<uint32_t> preferredXcc(const Statement &S, const Node &N,
                                            const Test &Source) {
  const StringRef Text = S.Settings.text(Option::XccTable);
  if (Text.empty() || N.On.Kind != ExecutorKind::Kernel || S.isPingPong() ||
      N.Work.Destinations.size() != 1)
    return std::nullopt;
  const Memory To = *Source.Buffers[N.Work.Destinations.front().Buffer].Where;
  if (!info(To.Kind).IsOnGpu)
    return std::nullopt;
  const std::vector<uint64_t> Table = readXccTable(Text);
  const auto Gpus = size_t(std::sqrt(Table.size()));
  return Table[N.On.Index * Gpus + To.Index];
}

static Node place(const Statement &S, StatementId Id, const Sharer &By,
                  const Layout &Placed) {
  Node N{.On = By.On,
         .Work = {.Statement = Id,
                  .Sources = simplified(S.Reads.Sources),
                  .Destinations = simplified(S.Destinations),
                  .Scalars = S.Reads.Scalars,
                  .Length = S.Length,
                  .Grain = grainOf(S),
                  .Subexecs = S.isPingPong() ? 1 : By.Subexecs}};

  if (S.Tile && S.Form == Statement::Kind::Assignment)
    N.Code = Placed.Tiles[*S.Tile].Code;
  if (!N.On.isNic())
    N.Work.SubIndex = std::exchange(N.On.SubIndex, std::nullopt);
  if (N.On.Kind == ExecutorKind::Kernel)
    N.Block = S.isPingPong() ? 1 : S.Settings.get(Option::Block);
  if (!S.isPingPong())
    N.Pieces = std::clamp<int64_t>(S.Length / N.Work.Grain, 1,
                                   S.Settings.get(Option::Chunks));
  return N;
}

/// Where there are fewer grains than executors, some get no node.
static void placeShares(Graph &G, StatementId Id) {
  const Statement &S = G.Source.Statements[Id];
  for (const auto &[Share, By] : llvm::enumerate(S.Sharers)) {
    const Span Indices = Span{0, S.indices()}.part(
        Share, S.Sharers.size(), S.Settings.get(Option::Grain));
    if (Indices.empty())
      continue;
    Node &N = G.Nodes.emplace_back(place(S, Id, By, G.Source.Placed));
    N.Work.Part = Portion{.Share = uint32_t(Share), .Indices = Indices};
    N.Seat = Lane{uint32_t(Share)};
    if (!S.isBalanced())
      N.Pieces = std::min<int64_t>(N.Pieces, Indices.size());
  }
}

void tb::placeStatement(Graph &G, StatementId Id) {
  const Statement &S = G.Source.Statements[Id];
  if (S.Sharers.empty() || S.Length == 0)
    G.Nodes.push_back(place(S, Id, S.executors().front(), G.Source.Placed));
  else
    placeShares(G, Id);
}

Graph tb::placeStatements(const Test &Source) {
  Graph G{Source, {}};
  G.Nodes.reserve(Source.Statements.size());
  for (StatementId Id = 0; Id < Source.Statements.size(); ++Id)
    placeStatement(G, Id);
  return G;
}

void tb::chooseSteps(Graph &G) {
  for (Node &N : G.Nodes) {
    N.Shape = stepOf(G.statementOf(N), N, G.Source);
    if (!N.Work.SubIndex)
      N.Work.SubIndex = preferredXcc(G.statementOf(N), N, G.Source);
  }
}

Error tb::verifyGraph(const Graph &G) {
  for (const auto &[Id, N] : llvm::enumerate(G.Nodes)) {
    NodeId Least = 0;
    for (const Dependency &D : N.After) {
      if (D.On < Least || D.On >= Id)
        return failure("the dependencies of node {0} are out of order", Id);
      Least = D.On + 1;
    }
    if (N.Shape.Sources != operandShapes(N.Work.Sources, G.Source) ||
        N.Shape.Destinations != operandShapes(N.Work.Destinations, G.Source))
      return failure("the operands of node {0} do not fit its step", Id);
  }
  return Error::success();
}

void tb::printGraph(raw_ostream &OS, const Graph &G, bool WithRanks) {
  const TestSpeller Names(G.Source, WithRanks);
  OS << "test \"" << G.Source.Name << "\"\n";
  for (const auto &[Id, N] : llvm::enumerate(G.Nodes)) {
    const Statement &S = G.statementOf(N);
    OS << formatv("  n{0}: {1} on {2}", Id,
                  S.isPingPong()
                      ? Names.spell(S)
                      : spellOperation(N.Work, N.Shape.Value, G.Source, Names),
                  Names.spell(N.On));
    OS << describePortion(N.Work);
    if (N.Pieces > 1)
      OS << " pieces=" << N.Pieces;
    llvm::ListSeparator Separator(", ", " after ");
    for (const Dependency &D : N.After) {
      OS << Separator << 'n' << D.On;
      if (D.Lead)
        OS << " lead=" << *D.Lead;
    }
    OS << '\n';
  }
}

//===- Elided.cpp - What elision has left out -----------------------------===//

#include "Lower/Elided.h"

#include <set>

using namespace tb;

void tb::markElided(Test &Source, const Schedule &Queues) {
  for (Statement &S : Source.Statements)
    S.IsElided = true;
  std::vector<bool> IsUsed(Source.Buffers.size());
  for (const Queue &Q : Queues.Queues)
    for (const Command &C : Q.Commands)
      for (const Operation &Op : C.Operations) {
        Source.Statements[Op.Statement].IsElided = false;
        for (const View &V :
             llvm::concat<const View>(Op.Sources, Op.Destinations))
          IsUsed[V.Buffer] = true;
      }
  for (const auto &[Id, B] : llvm::enumerate(Source.Buffers))
    if (B.Use == Buffer::Role::Message && !IsUsed[Id])
      B.Use = Buffer::Role::ElidedMessage;
}

std::vector<Node> tb::placeElided(const Test &Source) {
  Graph G{Source, {}};
  std::set<std::tuple<VariantId, FileId, uint32_t>> Seen;
  for (const auto &[Id, S] : llvm::enumerate(Source.Statements)) {
    if (!S.IsElided || !S.Tile)
      continue;
    if (const std::optional<VariantId> Code = Source.Placed.Tiles[*S.Tile].Code;
        Code && S.Form == Statement::Kind::Assignment &&
        Seen.insert({*Code, S.Written.Range.File, S.Written.Line}).second)
      placeStatement(G, Id);
  }
  chooseSteps(G);
  return std::move(G.Nodes);
}

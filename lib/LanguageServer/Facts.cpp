//===- Facts.cpp - What evaluation found at each place --------------------===//

#include "LanguageServer/Facts.h"

#include "Sema/Transfer/Printer.h"
#include "Sema/Values/Region.h"

using namespace tb;
using namespace tb::server;

std::optional<size_t> Samples::add(std::string Text) {
  const size_t At = llvm::find(Texts, Text) - Texts.begin();
  if (At == Limit) {
    HasMore = true;
    return std::nullopt;
  }
  if (At == Texts.size())
    Texts.push_back(std::move(Text));
  return At;
}

Facts::Place *FactRecorder::placeAt(SourceRange Where) {
  return Where.File == MainFile ? &Known.Places[{Where.Begin, Where.End}]
                                : nullptr;
}

static std::string show(const sema::Value &V) {
  const auto *Region = V.getIf<sema::Region>();
  if (!Region)
    return spell(V);
  const sema::TileSet &Tiles = *Region->Tiles;
  return formatv("a region of {0} tile{1}, within {2} x {3}", Tiles.size(),
                 Tiles.size() == 1 ? "" : "s", Tiles.extent().X,
                 Tiles.extent().Y);
}

void FactRecorder::sawValue(SourceRange Where, const sema::Value &V) {
  // Without a value of its own, the name of a function shows that of the call.
  if (!V.isValid() || V.is<sema::Nothing>() || V.is<sema::Closure>() ||
      V.is<sema::KernelClosure>() || V.is<sema::Builtin>())
    return;
  Facts::Place *Here = placeAt(Where);
  if (!Here || Here->Values.HasMore)
    return;
  if (const auto *Integer = V.getIf<int64_t>();
      Integer && std::exchange(Here->LastInteger, *Integer) == *Integer)
    return;
  Here->Values.add(show(V));
}

void FactRecorder::sawGeovar(ast::Name Name, sema::Point Tile,
                             const sema::Value &V) {
  if (!V.isValid())
    return;
  Facts::Geovar &Seen = Known.Geovars[Name.Text.str()];
  if (const std::optional<size_t> At = Seen.Values.add(show(V))) {
    Seen.Tiles.resize(Seen.Values.Texts.size());
    Seen.Tiles[*At].insert(Tile.key());
  }
}

void FactRecorder::sawTransfers(SourceRange Where, const Test &T,
                                ArrayRef<Statement> Made) {
  Facts::Place *Here = placeAt(Where);
  while (Here && !Here->Expansion.HasMore && !Made.empty())
    Here->Expansion.add(
        "(" + spellRoute(routeOf(T, Made.consume_front()), WithRanks) + ")");
}

void FactRecorder::sawExecutors(SourceRange Where,
                                ArrayRef<Mention<Executor>> Found) {
  Facts::Place *Here = placeAt(Where);
  while (Here && !Here->Expansion.HasMore && !Found.empty())
    Here->Expansion.add(Found.consume_front().Device.str(WithRanks));
}

void FactRecorder::sawProgram(const Program &Whole) {
  std::vector<size_t> Tiles(Whole.Variants.size());
  for (const Test &T : Whole.Tests)
    for (const Tile &Placed : T.Placed.Tiles)
      if (Placed.Code)
        ++Tiles[*Placed.Code];
  for (const auto &[V, Count] : llvm::zip(Whole.Variants, Tiles)) {
    size_t &Most = Known.Variants[V.Kernel][V.str()];
    Most = std::max(Most, Count);
  }
}

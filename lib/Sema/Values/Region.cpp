//===- Region.cpp - The builders of regions -------------------------------===//

#include "Sema/Values/Region.h"

#include "Basic/Diagnostics/Layout.h"
#include "Basic/Diagnostics/Script.h"

using namespace tb;
using namespace tb::sema;
using RegionPtr = std::shared_ptr<const Region>;

RegionPtr sema::requireRegion(Context &Ctx, const Value &V) {
  return Ctx.require<Region>(V, "a region") ? V.share<Region>() : nullptr;
}

static std::optional<int64_t> requireCoordinate(Context &Ctx, const Value &V) {
  return Ctx.requireInteger(V, "a coordinate", -MaxCoordinate, MaxCoordinate);
}

static std::optional<Point> requirePoint(Context &Ctx, ArrayRef<Value> XY) {
  const std::optional<int64_t> X = requireCoordinate(Ctx, XY[0]),
                               Y = requireCoordinate(Ctx, XY[1]);
  return X && Y ? std::optional(Point{*X, *Y}) : std::nullopt;
}

static bool affordTiles(Context &Ctx, int64_t Count, SourceRange Where) {
  // So that the steps also bound the memory of all regions together.
  constexpr int64_t StepsPerTile = 4;
  return Ctx.checkLimit(Count, Ctx.Limits.Tiles, Where, diag::err_tile_limit) &&
         Ctx.spendSteps(StepsPerTile * Count, Where);
}

static Value finishRegion(Context &Ctx, Region Made, SourceRange Where) {
  for (const Region::Part &P : Made.Parts)
    Made.Depth = std::max(Made.Depth, P.Inner->Depth + 1);
  const Point Low = Made.Tiles->corner(),
              High = Low + Made.Tiles->extent() - Point{1, 1};
  for (const int64_t Extreme : {Low.X, Low.Y, High.X, High.Y})
    if (!requireCoordinate(Ctx, Value(Extreme, Where)))
      return Invalid{};
  // Regions are placed and freed by recursion.
  if (!Ctx.checkLimit(Made.Depth, Ctx.Limits.regionDepth(), Where,
                      diag::err_region_depth_limit))
    return Invalid{};
  return Made;
}

Value sema::nameRegion(Context &Ctx, ast::Name Name, const Value &Tiles,
                       Attachments Block) {
  const RegionPtr Inner = requireRegion(Ctx, Tiles);
  if (!Inner)
    return Invalid{};
  return finishRegion(
      Ctx, {Inner->Tiles, {{Inner}}, Name, std::move(Block), Inner->IsOneTile},
      Name.Range);
}

static Value combine(const BuiltinCall &Call, std::vector<Region::Part> Parts,
                     bool IsOneTile = false) {
  int64_t Count = 0;
  for (const Region::Part &P : Parts)
    Count += P.Inner->Tiles->size();
  if (!affordTiles(Call.Ctx, Count, Call.Written))
    return Invalid{};
  auto Tiles = std::make_shared<TileSet>();
  for (const Region::Part &P : Parts)
    for (const Point At : P.Inner->Tiles->points())
      Tiles->insert(P.Into(At));
  return finishRegion(Call.Ctx, {Tiles, std::move(Parts), {}, {}, IsOneTile},
                      Call.Written);
}

template <bool IsOneTile> static Value rectangle(const BuiltinCall &Call) {
  auto Side = [&](unsigned Which) {
    return IsOneTile ? 1
                     : Call.Ctx.requireInteger(Call.Values[Which],
                                               "the side of a 'rect'", 0,
                                               MaxCoordinate);
  };
  const std::optional<Point> Corner = requirePoint(Call.Ctx, Call.Values);
  const std::optional<int64_t> Width = Side(2), Height = Side(3);
  if (!Corner || !Width || !Height ||
      !affordTiles(Call.Ctx, *Width * *Height, Call.Written))
    return Invalid{};
  auto Tiles = std::make_shared<TileSet>();
  for (int64_t I = 0; I < *Width * *Height; ++I)
    Tiles->insert(*Corner + Point{I % *Width, I / *Width});
  return finishRegion(Call.Ctx, {Tiles, {}, {}, {}, IsOneTile}, Call.Written);
}

/// The arguments, or the items of a list, where they are.
static std::optional<std::vector<Region::Part>>
collectParts(const BuiltinCall &Call) {
  std::vector<Value> Given = {Call.Values[0]};
  if (const auto *L = Call.Values[0].getIf<List>())
    Given = L->Items;
  for (const Argument &A : Call.Extras)
    Given.push_back(A.Content);
  std::vector<Region::Part> Parts;
  for (const Value &V : Given)
    if (!Parts.emplace_back(requireRegion(Call.Ctx, V)).Inner)
      return std::nullopt;
  return Parts;
}

static Value unite(const BuiltinCall &Call) {
  auto Parts = collectParts(Call);
  return Parts ? combine(Call, std::move(*Parts)) : Invalid{};
}

/// From the corner of \p R to that of the box to its right, or above it.
static Point pitchOf(const Region &R, bool IsVertical) {
  const Point Extent = R.Tiles->extent();
  return IsVertical ? Point{0, Extent.Y} : Point{Extent.X, 0};
}

template <bool IsVertical> static Value stack(const BuiltinCall &Call) {
  auto Parts = collectParts(Call);
  if (!Parts)
    return Invalid{};
  std::optional<Point> Next;
  for (Region::Part &P : *Parts) {
    const TileSet &Tiles = *P.Inner->Tiles;
    if (Tiles.size() == 0)
      continue;
    const Point Corner = Next.value_or(Tiles.corner());
    P.Into.Shift = Corner - Tiles.corner();
    Next = Corner + pitchOf(*P.Inner, IsVertical);
  }
  return combine(Call, std::move(*Parts));
}

static Value shift(const BuiltinCall &Call) {
  const RegionPtr R = requireRegion(Call.Ctx, Call.Values[0]);
  const auto By = requirePoint(Call.Ctx, Call.Values.drop_front());
  return R && By ? combine(Call, {{R, {*By}}}, R->IsOneTile) : Invalid{};
}

static Value rotate(const BuiltinCall &Call) {
  const RegionPtr R = requireRegion(Call.Ctx, Call.Values[0]);
  const auto *By =
      Call.Ctx.require<Rotation>(Call.Values[1], "R90, R180 or R270");
  if (!R || !By)
    return Invalid{};
  Transform Turn{{}, By->Turns};
  const Point Corner = R->Tiles->corner(), A = Turn(Corner),
              B = Turn(Corner + R->Tiles->extent() - Point{1, 1});
  Turn.Shift = Corner - Point{std::min(A.X, B.X), std::min(A.Y, B.Y)};
  return combine(Call, {{R, Turn}}, R->IsOneTile);
}

bool sema::checkGeovarName(Context &Ctx, StringRef Name, SourceRange Where) {
  if (isPredefinedGeovar(Name))
    Ctx.fail(Where, diag::err_geovar_predefined, Name);
  return !isPredefinedGeovar(Name);
}

/// For a call with a region, a count, perhaps more, and a name at the end.
static Value replicate(const BuiltinCall &Call, const RegionPtr &R,
                       Point Pitch) {
  Context &Ctx = Call.Ctx;
  const Value &Label = Call.Values.back();
  const auto Count =
      Ctx.requireInteger(Call.Values[1], "the number of copies", 0);
  StringRef Name = "k";
  if (!Label.is<Nothing>()) {
    if (!Ctx.require<MappedText>(Label, "the name of a geovar"))
      return Invalid{};
    Name = Label.get<MappedText>().text();
  }
  if (!Count || !checkGeovarName(Ctx, Name, Label.Written) ||
      !affordTiles(Ctx, *Count, Call.Written))
    return Invalid{};
  std::vector<Region::Part> Parts;
  for (int64_t I = 0; I < *Count; ++I)
    Parts.push_back({R,
                     {{I * Pitch.X, I * Pitch.Y}},
                     uint32_t(I),
                     "",
                     {{Name.str(), Value(I, Label.Written)}}});
  return combine(Call, std::move(Parts));
}

static Value repeat(const BuiltinCall &Call) {
  const RegionPtr R = requireRegion(Call.Ctx, Call.Values[0]);
  const auto Pitch = requirePoint(Call.Ctx, Call.Values.drop_front(2));
  return R && Pitch ? replicate(Call, R, *Pitch) : Invalid{};
}

template <bool IsVertical> static Value stackCopies(const BuiltinCall &Call) {
  const RegionPtr R = requireRegion(Call.Ctx, Call.Values[0]);
  return R ? replicate(Call, R, pitchOf(*R, IsVertical)) : Invalid{};
}

static Value placeArray(const BuiltinCall &Call) {
  Context &Ctx = Call.Ctx;
  const RegionPtr R = requireRegion(Ctx, Call.Values[0]);
  const Value &Offsets = Call.Values[1];
  if (!Offsets.isSequence())
    return Ctx.reject(Offsets, "a list of offsets");
  const int64_t Count = Offsets.itemCount();
  for (const auto &[Label, Values] : Call.Extras) {
    if (!Values.isSequence() || Values.itemCount() != Count)
      return Ctx.reject(Values, "a list with a value for each offset");
    if (!checkGeovarName(Ctx, Label.Text, Label.Range))
      return Invalid{};
  }
  if (!R || !affordTiles(Ctx, Count, Call.Written))
    return Invalid{};
  std::vector<Region::Part> Parts;
  for (int64_t I = 0; I < Count; ++I) {
    const std::optional<int64_t> Y = requireCoordinate(Ctx, Offsets.item(I));
    if (!Y)
      return Invalid{};
    Parts.push_back({R, {{0, *Y}}, {}, "x" + std::to_string(I)});
    for (const auto &[Label, Values] : Call.Extras)
      Parts.back().Geovars.push_back({Label.Text.str(), Values.item(I)});
  }
  return combine(Call, std::move(Parts));
}

using Extras = BuiltinInfo::Extras;
static constexpr BuiltinInfo Builders[] = {
    {"tile", "x y", rectangle<true>},
    {"rect", "x y w h", rectangle<false>},
    {"union", "a", unite, Extras::Positional},
    {"hstack", "a", stack<false>, Extras::Positional},
    {"vstack", "a", stack<true>, Extras::Positional},
    {"move", "r dx dy", shift},
    {"rotate", "r by", rotate},
    {"rep", "r n dx dy name?", repeat},
    {"diagplace", "r n dx dy name?", repeat},
    {"hstackrep", "r n name?", stackCopies<false>},
    {"vstackrep", "r n name?", stackCopies<true>},
    {"arrayplace", "r offsets", placeArray, Extras::Named}};

void sema::declareRegionBuilders(Scope &Names) {
  for (const BuiltinInfo &Info : Builders)
    Names.declare({Info.Name}, Builtin{&Info});
  Names.declare({"R90"}, Rotation{1});
  Names.declare({"R180"}, Rotation{2});
  Names.declare({"R270"}, Rotation{3});
}

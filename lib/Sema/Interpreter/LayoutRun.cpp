//===- LayoutRun.cpp - The steps of a run, geovars and links --------------===//

#include "Sema/Interpreter/LayoutRun.h"

#include "Basic/Diagnostics/Layout.h"
#include "Basic/Diagnostics/Script.h"
#include "Sema/Observer.h"
#include "Sema/Values/Operators.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace tb;
using namespace tb::sema;

LayoutRun::LayoutRun(Interpreter &Script, Grid Devices,
                     std::shared_ptr<const Region> Whole,
                     RouteSettings Settings)
    : Script(Script), Ctx(Script.Ctx), Builder(*Script.Current),
      Settings(std::move(Settings)),
      Placed(Ctx, std::move(Devices), std::move(Whole)), Wires(Ctx, Placed),
      Names(Ctx, Placed, Arrays) {}

bool LayoutRun::build(SourceRange Where) {
  Tally.emplace(Ctx.Diags);
  // Each step would only repeat the mistakes of the one before it.
  IsBuilt = Placed.place(Where, *Tally) && assignGeovars() && launchAll() &&
            forEach(&Attachments::Links, &LayoutRun::link) &&
            forEach(&Attachments::Terminals, &LayoutRun::checkTerminal) &&
            forEach(&Attachments::Paints, &LayoutRun::paint) &&
            forEach(&Attachments::Transports, &LayoutRun::transport) &&
            drawKernelStrokes() &&
            Schedule(Ctx, Placed, Wires, Programs, Builder, *Tally).merge();
  Tally.reset();
  if (IsBuilt)
    Builder.setLayout(describe());
  return IsBuilt;
}

Layout LayoutRun::describe() {
  Layout Result{int32_t(Placed.grid().Width), int32_t(Placed.grid().Height)};
  for (TileId Id = 0; Id < Placed.tileCount(); ++Id) {
    const Point At = Placed.pointOf(Id);
    Result.Tiles.push_back(
        {int32_t(At.X), int32_t(At.Y), Placed.executorOf(Id),
         Id < Codes.size() ? Codes[Id].Variant : std::nullopt});
  }
  Result.Routes = std::move(Wires.Routes);
  return Result;
}

void LayoutRun::blame(std::optional<TileId> Tile) {
  Tally->blame(Tile ? std::optional(Placed.pointOf(*Tile)) : std::nullopt);
}

bool LayoutRun::inScope(const Scope *Around, std::optional<Viewpoint> Seen,
                        function_ref<bool()> Action) {
  const llvm::SaveAndRestore Inside(Script.Names, Around->makeInner());
  const llvm::SaveAndRestore Pure(Script.IsInFormula, true);
  const llvm::SaveAndRestore There(Here, Seen);
  blame(Seen ? std::optional(Seen->Tile) : std::nullopt);
  return Action();
}

//===--- Geovars ----------------------------------------------------------===//

Value LayoutRun::force(TileId Tile, GeovarValue &Slot) {
  if (Slot.Content)
    return *Slot.Content;
  if (std::exchange(Slot.IsBeingEvaluated, true))
    return Ctx.fail(Slot.written(), diag::err_geovar_cycle, Slot.Name);
  inScope(Slot.Source->Names, Viewpoint{Slot.In, Tile}, [&] {
    const Value V = Script.evaluate(*Slot.Source->Syntax->Value);
    Slot.Content = V.is<Nothing>() ? Ctx.reject(V, "a value") : V;
    return true;
  });
  return *Slot.Content;
}

bool LayoutRun::checkGeovars(TileId Tile) {
  bool IsSound = true;
  llvm::SmallDenseMap<StringRef, const GeovarValue *> First;
  for (GeovarValue &Slot : Geovars[Tile]) {
    const Value V = force(Tile, Slot);
    IsSound &= V.isValid();
    if (SemaObserver *Observer = Ctx.Settings.Observer)
      Observer->sawGeovar({Slot.Name, Slot.written()}, Placed.pointOf(Tile), V);
    if (!V.isValid() || !Slot.written().isValid())
      continue;
    const GeovarValue &Other =
        *First.try_emplace(Slot.Name, &Slot).first->second;
    if (&Other == &Slot || isSameConstant(Ctx, *Other.Content, V))
      continue;
    blame(Tile);
    Diagnostic &D =
        Ctx.Diags.report(Slot.written(), diag::err_geovar_conflict, Slot.Name,
                         spell(*Other.Content), spell(V));
    if (Other.written() != Slot.written())
      D.note(Other.written(), diag::note_other_statement);
    IsSound = false;
  }
  return IsSound;
}

bool LayoutRun::assignGeovars() {
  Geovars.resize(Placed.tileCount());
  for (const Instance &In : Placed.instances()) {
    if (In.Role)
      for (const auto &[Name, Content] : In.Role->Geovars)
        for (const TileId Tile : Placed.tilesOf(In))
          Geovars[Tile].push_back({Name, nullptr, &In, Content});
    for (const Attached<ast::Geovar> &S : In.Shape->Block.Geovars) {
      const std::vector<TileId> Tiles = Placed.tilesOf(In, S.On.get());
      if (!Ctx.spendSteps(4 * int64_t(Tiles.size()), S.Written))
        return false;
      for (const TileId Tile : Tiles)
        Geovars[Tile].push_back({S.Syntax->Declared.Text, &S, &In});
    }
  }
  bool IsSound = true;
  for (TileId Tile = 0; Tile < Geovars.size(); ++Tile)
    IsSound &= checkGeovars(Tile);
  return IsSound;
}

Value LayoutRun::readPredefined(char Name) {
  const TileSet &Tiles = Here->In->tiles();
  const Point Local = Placed.localPoint(*Here);
  if (Name == 'i')
    return int64_t(*Tiles.find(Local));
  if (Name == 'x' || Name == 'y')
    return Name == 'x' ? Local.X - Tiles.corner().X
                       : Local.Y - Tiles.corner().Y;
  const Value Size = Name == 'w' ? Tiles.extent().X : Tiles.extent().Y;
  if (Active)
    Active->Key.addConstant("@" + Twine(Name), Size);
  return Size;
}

Value LayoutRun::readGeovar(ast::Name Name) {
  if (isPredefinedGeovar(Name.Text))
    return readPredefined(Name.Text.front());
  // Among the `@k` of nested replications, the innermost is the last.
  GeovarValue *Found = nullptr;
  for (GeovarValue &Slot : Geovars[Here->Tile])
    if (Slot.Name == Name.Text && (!Found || !Found->written().isValid()))
      Found = &Slot;
  if (Found)
    return force(Here->Tile, *Found);
  std::vector<StringRef> Known;
  for (const GeovarValue &Slot : Geovars[Here->Tile])
    Known.push_back(Slot.Name);
  Ctx.reportUnknown(Name, diag::err_geovar_without_value, Known);
  return Invalid{};
}

//===--- Links ------------------------------------------------------------===//

bool LayoutRun::linkFormula(Viewpoint Seen, const Attached<ast::Link> &S) {
  const ast::Link &Syntax = *S.Syntax;
  Value Target = Arrays[Seen.Tile].lookup(Syntax.Target.Text);
  Target.Written = Syntax.Target.Range;
  const Buffer *Unfilled = Builder.findUnfilled(Target);
  if (!Unfilled)
    return false;
  SmallVector<int64_t> Lead;
  if (!Seen.In->Shape->IsOneTile)
    Lead.push_back(*Seen.In->tiles().find(Placed.localPoint(Seen)));
  // A formula may also name the copies around its region.
  const ArrayRef<uint32_t> Copies = Seen.In->Copies;
  if (Syntax.Indices.size() ==
      Copies.size() + Lead.size() + Unfilled->Shape.size())
    Lead.insert(Lead.begin(), Copies.begin(), Copies.end());
  std::optional<std::vector<uint8_t>> Bytes =
      Script.evaluateLink(Syntax, *Unfilled, Lead);
  if (Bytes)
    Builder.fill(Target, std::move(*Bytes));
  return Bytes.has_value();
}

/// A file or a program gives the arrays of \p Tiles one after another.
bool LayoutRun::linkSource(const Instance &In, ArrayRef<TileId> Tiles,
                           const ast::Link &S) {
  Buffer All{(In.Shape->Declared.Text + "." + S.Target.Text).str()};
  All.Type = ElementType::U8;
  All.Shape = {0};
  std::vector<std::pair<Value, size_t>> Targets;
  for (const TileId Tile : Tiles) {
    Value Target = Arrays[Tile].lookup(S.Target.Text);
    Target.Written = S.Target.Range;
    const Buffer *Unfilled = Builder.findUnfilled(Target);
    if (!Unfilled)
      return false;
    All.Shape[0] += Unfilled->bytes();
    if (!Ctx.checkLimit(All.Shape[0], Ctx.Limits.ListedBytes, S.Value->Range,
                        diag::err_listed_bytes_limit))
      return false;
    Targets.emplace_back(Target, Unfilled->bytes());
  }
  const std::optional<std::vector<uint8_t>> Bytes = Script.evaluateLink(S, All);
  if (!Bytes)
    return false;
  // A program that has been skipped gives no bytes.
  ArrayRef<uint8_t> Rest = *Bytes;
  for (const auto &[Target, Size] : Targets) {
    Builder.fill(Target, Rest.take_front(Size));
    Rest = Rest.drop_front(std::min(Size, Rest.size()));
  }
  return true;
}

bool LayoutRun::link(const Instance &In, const Attached<ast::Link> &S) {
  const ast::Name Name = S.Syntax->Target;
  std::vector<TileId> Tiles;
  llvm::SetVector<StringRef> Known;
  for (const TileId Tile : Placed.tilesOf(In)) {
    Known.insert_range(llvm::make_first_range(Arrays[Tile]));
    if (Arrays[Tile].contains(Name.Text))
      Tiles.push_back(Tile);
  }
  if (Tiles.empty() && In.tiles().size() > 0) {
    blame(std::nullopt);
    Ctx.reportUnknown(Name, diag::err_unknown_member, Known.getArrayRef(),
                      "this region");
    return false;
  }
  if (S.Syntax->Indices.empty())
    return inScope(S.Names, std::nullopt,
                   [&] { return linkSource(In, Tiles, *S.Syntax); });
  bool IsSound = true;
  for (const TileId Tile : Tiles)
    IsSound &= inScope(S.Names, Viewpoint{&In, Tile},
                       [&] { return linkFormula({&In, Tile}, S); });
  return IsSound;
}

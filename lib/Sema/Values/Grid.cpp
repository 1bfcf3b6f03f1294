//===- Grid.cpp - Which executor each tile is -----------------------------===//

#include "Sema/Values/Grid.h"

#include "Basic/Diagnostics/Layout.h"
#include "Sema/Observer.h"
#include "Sema/Transfer/Checks.h"
#include "Sema/Values/Wildcards.h"

using namespace tb;
using namespace tb::sema;

Grid Grid::ofGpus(const Machine &Target) {
  Grid Made{int64_t(Target.Gpus.size()), Target.Ranks, {}, /*IsDefault=*/true};
  for (uint32_t Rank = 0; Rank < Made.Height; ++Rank)
    for (uint32_t Gpu = 0; Gpu < Made.Width; ++Gpu)
      Made.Executors.push_back({ExecutorKind::Kernel, Rank, Gpu});
  return Made;
}

static bool checkTileExecutor(Context &Ctx, const Mention<Executor> &On) {
  const ExecutorKindInfo &Kind = info(On.Device.Kind);
  if (!Kind.Computes)
    Ctx.fail(On.Range, diag::err_tile_cannot_compute, On.Device.str(),
             Kind.Description);
  return Kind.Computes && checkExecutor(On, Ctx.Target, Ctx.Diags);
}

Value sema::makeGrid(const BuiltinCall &Call) {
  Context &Ctx = Call.Ctx;
  const Value &Names = Call.Values[2], &Fold = Call.Values[3];
  const auto Width =
      Ctx.requireInteger(Call.Values[0], "the width", 1, MaxCoordinate);
  const auto Height =
      Ctx.requireInteger(Call.Values[1], "the height", 1, MaxCoordinate);
  const auto Patterns = readExecutors(Ctx, Names, "executors such as \"G*\"");
  if (!Width || !Height || !Patterns ||
      (!Fold.is<Nothing>() && !Ctx.require<bool>(Fold, "a bool")))
    return Invalid{};
  const auto Listed =
      expandExecutors(*Patterns, Ctx.Target, Ctx.Limits, Ctx.Diags);
  if (!Listed || !spendOnExpansion(Ctx, Listed->size(), Names.Written))
    return Invalid{};

  if (SemaObserver *Observer = Ctx.Settings.Observer)
    Observer->sawExecutors(Names.Written, *Listed);

  const int64_t Needed = *Width * *Height;
  const bool ServesAll =
      Listed->size() == 1 &&
      Names.get<MappedText>().text().find_first_of("*[") == StringRef::npos;
  const bool Folds = Fold.is<bool>() && Fold.get<bool>() && !Listed->empty();
  if (int64_t(Listed->size()) < Needed && !ServesAll && !Folds)
    return Ctx.fail(Names.Written, diag::err_too_few_executors, *Width, *Height,
                    Needed, Listed->size());
  Grid Made{*Width, *Height};
  for (const Mention<Executor> &On : ArrayRef(*Listed).take_front(Needed)) {
    if (!checkTileExecutor(Ctx, On))
      return Invalid{};
    Made.Executors.push_back(On.Device);
  }
  return Made;
}

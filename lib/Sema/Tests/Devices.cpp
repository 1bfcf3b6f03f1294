//===- Devices.cpp - The memory of an array, the executors of a statement -===//

#include "Sema/Tests/Devices.h"

#include "Basic/Diagnostics/Sharing.h"
#include "Basic/Diagnostics/Statement.h"
#include "Sema/Observer.h"
#include "Sema/Transfer/Checks.h"
#include "Sema/Values/Wildcards.h"

using namespace tb;
using namespace tb::sema;

std::optional<Memory> sema::findMemory(Context &Ctx, const Value &Name) {
  const auto Patterns = readMemories(Ctx, Name);
  if (!Patterns)
    return std::nullopt;
  const auto Found =
      expandMemories(*Patterns, Ctx.Target, Ctx.Limits, Ctx.Diags);
  if (!Found)
    return std::nullopt;
  if (Found->size() != 1) {
    Diagnostic &D =
        Ctx.Diags.report(Name.Written, diag::err_not_one_device, Found->size());
    if (Found->size() == Ctx.Target.Ranks && Patterns->size() == 1 &&
        Patterns->front()[ast::DevicePart::Rank].empty())
      D.note(Found->front().Range, diag::note_on_every_rank,
             Found->front().Device.str(/*WithRank=*/true));
    return std::nullopt;
  }
  if (!checkMemory(Found->front(), Ctx.Target, Ctx.Diags))
    return std::nullopt;
  return Found->front().Device;
}

static std::optional<Memory> firstOf(ArrayRef<Mention<Memory>> List) {
  return List.empty() ? std::nullopt : std::optional(List.front().Device);
}

/// A statement runs once, so an executor without a rank cannot be on every rank
/// as it is in a transfer line.
static void placeBesideData(ast::ExecutorPattern &On,
                            const TransferRoute &Route) {
  // A bare `N` follows its source by itself.
  if (!On[ast::DevicePart::Rank].empty() || On[ast::DevicePart::Index].empty())
    return;
  const uint32_t Rank =
      (Route.Sources.empty() ? Route.Destinations : Route.Sources)
          .front()
          .Device.Rank;
  On.Choices.insert(
      On.Choices.begin(),
      {.Part = ast::DevicePart::Rank, .First = Rank, .Last = Rank});
}

std::optional<std::vector<Mention<Executor>>>
sema::findExecutors(Context &Ctx, const Value &Name,
                    const TransferRoute &Route) {
  auto Patterns = readExecutors(Ctx, Name, "an executor such as \"G0\"");
  if (!Patterns)
    return std::nullopt;
  for (ast::ExecutorPattern &On : *Patterns)
    placeBesideData(On, Route);
  auto Found =
      expandExecutors(*Patterns, Ctx.Target, Ctx.Limits, Ctx.Diags,
                      firstOf(Route.Sources), firstOf(Route.Destinations));
  if (Found && Ctx.Settings.Observer)
    Ctx.Settings.Observer->sawExecutors(Name.Written, *Found);
  if (!Found || !Found->empty())
    return Found;
  Ctx.fail(Name.Written, diag::err_no_executor);
  return std::nullopt;
}

Executor sema::ownerOf(Memory Where, const Machine &Target) {
  if (info(Where.Kind).IsOnGpu)
    return {ExecutorKind::Kernel, Where.Rank, Where.Index};
  return {ExecutorKind::Cpu, Where.Rank, *Target.numaOf(Where)};
}

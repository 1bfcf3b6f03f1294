//===- Expansion.cpp - Turns wildcards into devices -----------------------===//

#include "Sema/Transfer/Expansion.h"

#include "Basic/Diagnostics/Transfer.h"
#include "Sema/Transfer/DeviceExpander.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"

using namespace tb;
using llvm::SaturatingAdd;
using llvm::SaturatingMultiply;

/// The memories and executors that each transfer of the limit may have.
static constexpr uint64_t MentionsPerTransfer = 4;

static auto memoriesOf(const ast::Triplet &Triplet) {
  return llvm::concat<const ast::MemoryPattern>(Triplet.Sources,
                                                Triplet.Destinations);
}

static uint64_t mentionsIn(const ast::Triplet &Triplet) {
  return Triplet.Sources.size() + 1 + Triplet.Destinations.size();
}

/// Steps to the next combination, last list fastest. False after the last one.
static bool advance(MutableArrayRef<size_t> Picks,
                    ArrayRef<SmallVector<Memory>> Lists) {
  for (size_t At = Picks.size(); At-- > 0; Picks[At] = 0)
    if (++Picks[At] < Lists[At].size())
      return true;
  return false;
}

static uint32_t repeats(const DeviceExpander &Devices,
                        const ast::Triplet &Triplet) {
  uint32_t Repeats = Devices.repeats(Triplet.On);
  for (const ast::MemoryPattern &Pattern : memoriesOf(Triplet))
    Repeats = std::max(Repeats, Devices.repeats(Pattern));
  return Repeats;
}

static uint64_t count(const DeviceExpander &Devices,
                      const ast::Triplet &Triplet) {
  uint64_t Count = SaturatingMultiply<uint64_t>(repeats(Devices, Triplet),
                                                Devices.count(Triplet.On));
  for (const ast::MemoryPattern &Pattern : memoriesOf(Triplet))
    Count = SaturatingMultiply(Count, Devices.count(Pattern));
  return Count;
}

/// The transfers of an entry, and the devices that they mention.
static std::pair<uint64_t, uint64_t> measure(const DeviceExpander &Devices,
                                             const ast::Triplet &First,
                                             const ast::Triplet *Pong) {
  uint64_t Count = count(Devices, First);
  uint64_t Mentions = mentionsIn(First);
  if (Pong) {
    // Each half is expanded, even if the other turns out to be empty.
    Count = SaturatingMultiply(std::max<uint64_t>(Count, 1),
                               std::max<uint64_t>(count(Devices, *Pong), 1));
    Mentions += mentionsIn(*Pong);
  }
  return {Count, SaturatingMultiply(Count, Mentions)};
}

uint64_t tb::countTransfers(const ast::TransferEntry &Entry,
                            const Machine &Target) {
  const auto [Transfers, Mentions] =
      measure(DeviceExpander(Target), Entry.Route, Entry.Pong.get());
  return std::max(Transfers, llvm::divideCeil(Mentions, MentionsPerTransfer));
}

namespace {
/// Expands one line, triplet or list, within one limit.
class Expander {
public:
  Expander(const Machine &Target, const InputLimits &Limits,
           DiagnosticEngine &Diags)
      : Devices(Target), MaxTransfers(Limits.Expansion), Diags(Diags) {}

  /// Adds an entry to the total, and reports if that passes a limit. Only what
  /// has been admitted may be expanded.
  bool admit(const ast::Triplet &First, const ast::Triplet *Pong = nullptr);
  std::vector<TransferRoute> expand(const ast::Triplet &Triplet);

  template <typename Device, typename Pattern, typename... Context>
  std::optional<std::vector<Mention<Device>>>
  expandList(ArrayRef<Pattern> List, const Context &...Extra);

private:
  bool admit(SourceRange Where, uint64_t Transfers, uint64_t Mentions);
  void expandOnRank(const ast::Triplet &Triplet, uint32_t Rank,
                    std::vector<TransferRoute> &Routes);

  DeviceExpander Devices;
  uint64_t MaxTransfers;
  DiagnosticEngine &Diags;
  uint64_t TotalTransfers = 0, TotalMentions = 0;
};
} // namespace

bool Expander::admit(SourceRange Where, uint64_t Transfers, uint64_t Mentions) {
  TotalTransfers = SaturatingAdd(TotalTransfers, Transfers);
  TotalMentions = SaturatingAdd(TotalMentions, Mentions);
  const uint64_t MaxMentions = MentionsPerTransfer * MaxTransfers;
  const bool FewTransfers = TotalTransfers <= MaxTransfers;
  if (FewTransfers && TotalMentions <= MaxMentions)
    return true;
  Diags.report(Where, diag::err_expansion_too_large,
               FewTransfers ? MaxMentions : MaxTransfers, FewTransfers);
  return false;
}

bool Expander::admit(const ast::Triplet &First, const ast::Triplet *Pong) {
  const auto [Transfers, Mentions] = measure(Devices, First, Pong);
  return admit(Pong ? First.Range.through(Pong->Range) : First.Range, Transfers,
               Mentions);
}

void Expander::expandOnRank(const ast::Triplet &Triplet, uint32_t Rank,
                            std::vector<TransferRoute> &Routes) {
  // An empty list goes first: the others were admitted however long they are.
  for (const ast::MemoryPattern &Pattern : memoriesOf(Triplet))
    if (Devices.count(Pattern) == 0 && Devices.expand(Pattern, Rank).empty())
      return;
  SmallVector<SmallVector<Memory>, 2> Lists;
  for (const ast::MemoryPattern &Pattern : memoriesOf(Triplet))
    if (Lists.emplace_back(Devices.expand(Pattern, Rank)).empty())
      return;

  SmallVector<size_t> Picks(Lists.size());
  do {
    TransferRoute Route;
    for (const auto &[At, Pattern] : llvm::enumerate(memoriesOf(Triplet)))
      (At < Triplet.Sources.size() ? Route.Sources : Route.Destinations)
          .push_back({Lists[At][Picks[At]], Pattern.Range});
    RouteEnds Touches;
    if (!Route.Sources.empty())
      Touches.Source = Route.Sources.front().Device;
    if (!Route.Destinations.empty())
      Touches.Destination = Route.Destinations.front().Device;
    for (Executor On : Devices.expand(Triplet.On, Rank, Touches)) {
      Route.On = {On, Triplet.On.Range};
      Routes.push_back(Route);
    }
  } while (advance(Picks, Lists));
}

std::vector<TransferRoute> Expander::expand(const ast::Triplet &Triplet) {
  std::vector<TransferRoute> Routes;
  for (uint32_t Rank : llvm::seq(repeats(Devices, Triplet)))
    expandOnRank(Triplet, Rank, Routes);
  if (Routes.empty())
    Devices.warnOfEmpty(Diags);
  return Routes;
}

template <typename Device, typename Pattern, typename... Context>
std::optional<std::vector<Mention<Device>>>
Expander::expandList(ArrayRef<Pattern> List, const Context &...Extra) {
  std::vector<Mention<Device>> Found;
  for (const Pattern &Item : List) {
    const uint32_t Repeats = Devices.repeats(Item);
    if (!admit(Item.Range, /*Transfers=*/0,
               SaturatingMultiply<uint64_t>(Repeats, Devices.count(Item))))
      return std::nullopt;
    const size_t Before = Found.size();
    for (uint32_t Rank : llvm::seq(Repeats))
      for (Device Each : Devices.expand(Item, Rank, Extra...))
        Found.push_back({Each, Item.Range});
    if (Found.size() == Before)
      Devices.warnOfEmpty(Diags);
  }
  return Found;
}

static void appendExpansion(Expander &Wildcards,
                            const ast::TransferEntry &Entry,
                            std::vector<ExpandedEntry> &Expanded) {
  std::vector<TransferRoute> Routes = Wildcards.expand(Entry.Route);
  if (Entry.Pong) {
    const std::vector<TransferRoute> Pongs = Wildcards.expand(*Entry.Pong);
    for (const TransferRoute &Ping : Routes)
      for (const TransferRoute &Pong : Pongs)
        Expanded.push_back({&Entry, Ping, Pong});
  } else {
    for (TransferRoute &Route : Routes)
      Expanded.push_back({&Entry, std::move(Route)});
  }
}

std::optional<std::vector<ExpandedEntry>>
tb::expandLine(const ast::TransferLine &Line, const Machine &Target,
               const InputLimits &Limits, DiagnosticEngine &Diags) {
  Expander Wildcards(Target, Limits, Diags);
  for (const ast::TransferEntry &Entry : Line.Entries)
    if (!Wildcards.admit(Entry.Route, Entry.Pong.get()))
      return std::nullopt;

  std::vector<ExpandedEntry> Expanded;
  for (const ast::TransferEntry &Entry : Line.Entries) {
    appendExpansion(Wildcards, Entry, Expanded);
  }
  return Expanded;
}

std::optional<std::vector<ExpandedEntry>>
tb::expandEntry(const ast::TransferEntry &Entry, const Machine &Target,
                const InputLimits &Limits, DiagnosticEngine &Diags) {
  Expander Wildcards(Target, Limits, Diags);
  if (!Wildcards.admit(Entry.Route, Entry.Pong.get()))
    return std::nullopt;
  std::vector<ExpandedEntry> Expanded;
  appendExpansion(Wildcards, Entry, Expanded);
  return Expanded;
}

std::optional<std::vector<Mention<Memory>>>
tb::expandMemories(ArrayRef<ast::MemoryPattern> List, const Machine &Target,
                   const InputLimits &Limits, DiagnosticEngine &Diags) {
  return Expander(Target, Limits, Diags).expandList<Memory>(List);
}

std::optional<std::vector<Mention<Executor>>>
tb::expandExecutors(ArrayRef<ast::ExecutorPattern> List, const Machine &Target,
                    const InputLimits &Limits, DiagnosticEngine &Diags,
                    std::optional<Memory> Source,
                    std::optional<Memory> Destination) {
  return Expander(Target, Limits, Diags)
      .expandList<Executor>(List, RouteEnds{Source, Destination});
}

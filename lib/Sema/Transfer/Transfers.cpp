//===- Transfers.cpp - Makes tests of transfer lines ----------------------===//

#include "Sema/Transfer/Transfers.h"

#include "Basic/Diagnostics/Transfer.h"
#include "Sema/Transfer/Checks.h"
#include "Sema/Transfer/Expansion.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace tb;

/// What a transfer without sources writes, as in TransferBench: 13323083.0.
static constexpr ElementBits FillBits = 0x4B4B4B4B;
static constexpr uint64_t BytesPerDefaultBlock = 256 << 10;

unsigned tb::defaultSubexecs(Executor On, uint64_t Bytes,
                             const Machine &Target) {
  if (On.Kind != ExecutorKind::Kernel)
    return 1;
  return std::clamp<uint64_t>(llvm::divideCeil(Bytes, BytesPerDefaultBlock), 1,
                              std::max(Target.Gpus[On.Index].ComputeUnits, 1U));
}

static Contents sourceContents(const Options &Settings, uint64_t Seed) {
  if (const StringRef List = Settings.text(Option::FillCompress);
      !List.empty()) {
    constexpr size_t KindsOfLine = 5;
    std::vector<uint8_t> Percentages;
    for (const StringRef Each : llvm::split(List, ','))
      llvm::to_integer(Each, Percentages.emplace_back(), 10);
    Percentages.resize(KindsOfLine);
    return {Contents::Kind::Compressible, Seed, std::move(Percentages)};
  }
  // The digits are those of a little-endian number, so the last byte is first.
  if (const std::string Bytes = llvm::fromHex(Settings.text(Option::Fill));
      !Bytes.empty())
    return {Contents::Kind::Repeated, 0, {Bytes.rbegin(), Bytes.rend()}};
  return {Contents::Kind::Pattern, Seed};
}

/// A fill may be the poison itself, and a copy that never ran would pass. Its
/// complement differs from it in every bit.
static Contents destinationContents(const Options &Settings) {
  Contents Opposite = sourceContents(Settings, /*Seed=*/0);
  if (Opposite.Form != Contents::Kind::Repeated)
    return {};
  for (uint8_t &Byte : Opposite.Bytes)
    Byte = ~Byte;
  return Opposite;
}

namespace {
/// Appends routes that have passed their checks to a test.
class RouteAppender {
public:
  RouteAppender(Test &T, const Options &Defaults, const Machine &Target,
                const SourceManager &Sources)
      : T(T), Defaults(Defaults), Target(Target), Sources(Sources) {}

  void addTransfer(const TransferRoute &Route, SourceRange Written,
                   const Options &Own);
  void addPingPong(const ExpandedEntry &Entry);

private:
  View addBuffer(const Mention<Memory> &Where, ElementType Type, int64_t Length,
                 Contents Initial, uint32_t ByteOffset = 0);
  View addFlags(const Mention<Memory> &Where, int64_t Count);
  Statement &addStatement(Statement::Kind Form, SourceRange Written,
                          Executor On);
  void addHalf(Statement::Kind Form, const TransferRoute &Route,
               SourceRange Written, const View &Flag, const View &OtherFlag,
               uint32_t Laps);

  Test &T;
  const Options &Defaults;
  const Machine &Target;
  const SourceManager &Sources;
};
} // namespace

View RouteAppender::addBuffer(const Mention<Memory> &Where, ElementType Type,
                              int64_t Length, Contents Initial,
                              uint32_t ByteOffset) {
  T.Buffers.push_back({.Declared = Origin::of(Where.Range, Sources),
                       .Where = Where.Device,
                       .Type = Type,
                       .Shape = {Length},
                       .ByteOffset = ByteOffset,
                       .Initial = std::move(Initial)});
  return View::dense(T.Buffers.size() - 1, 0, Length);
}

/// The view is of the first.
View RouteAppender::addFlags(const Mention<Memory> &Where, int64_t Count) {
  const View All =
      addBuffer(Where, ElementType::U32, Count, {Contents::Kind::Constant, 0});
  return View::dense(All.Buffer, 0, 1);
}

Statement &RouteAppender::addStatement(Statement::Kind Form,
                                       SourceRange Written, Executor On) {
  return T.Statements.emplace_back(Statement{
      .Form = Form, .Written = Origin::of(Written, Sources), .On = On});
}

void RouteAppender::addTransfer(const TransferRoute &Route, SourceRange Written,
                                const Options &Own) {
  Statement &S =
      addStatement(Statement::Kind::Transfer, Written, Route.On.Device);
  S.Settings = Own.over(Defaults);
  S.IsResizable = !Own.has(Option::Size);
  S.Length = S.Settings.get(Option::Size) / info(ElementType::F32).Bytes;
  S.Reads.Value = Formula::sum(ElementType::F32, Route.Sources.size());
  if (!S.Settings.has(Option::Subexecs))
    S.Settings.set(Option::Subexecs, defaultSubexecs(S.On, S.bytes(), Target));

  auto AddBuffer = [&](const Mention<Memory> &Where, Contents Initial) {
    return addBuffer(Where, ElementType::F32, S.Length, std::move(Initial),
                     S.Settings.get(Option::Offset));
  };
  // The buffer's own number is the seed, so no two sources look alike.
  for (const Mention<Memory> &Where : Route.Sources)
    S.Reads.Sources.push_back(
        AddBuffer(Where, sourceContents(S.Settings, T.Buffers.size())));
  for (const Mention<Memory> &Where : Route.Destinations)
    S.Destinations.push_back(AddBuffer(
        Where,
        Route.Sources.empty() ? Contents() : destinationContents(S.Settings)));
  if (Route.Sources.empty())
    S.Reads.Scalars = {FillBits};
}

void RouteAppender::addHalf(Statement::Kind Form, const TransferRoute &Route,
                            SourceRange Written, const View &Flag,
                            const View &OtherFlag, uint32_t Laps) {
  Statement &S = addStatement(Form, Written, Route.On.Device);
  S.Destinations = {Flag};
  S.Reads = {Formula::sum(ElementType::U32, 1), {OtherFlag}};
  for (const Mention<Memory> &Where : Route.Sources)
    S.Reads.Sources.push_back(addFlags(Where, 1));
  S.Length = Laps;
  S.Settings = Defaults;
  S.Settings.set(Option::Subexecs, 1);
}

void RouteAppender::addPingPong(const ExpandedEntry &Entry) {
  const ast::TransferEntry &Written = *Entry.Written;
  const int64_t Slots = Defaults.get(Option::FlagSlots);
  const View PingFlag = addFlags(Entry.Route.Destinations.front(), Slots);
  const View PongFlag = addFlags(Entry.Pong->Destinations.front(), Slots);
  addHalf(Statement::Kind::Ping, Entry.Route, Written.Route.Range, PingFlag,
          PongFlag, Written.Laps);
  addHalf(Statement::Kind::Pong, *Entry.Pong, Written.Pong->Range, PongFlag,
          PingFlag, Written.Laps);
}

static bool checkHalf(const TransferRoute &Half, SourceRange Written,
                      const Machine &Target, DiagnosticEngine &Diags) {
  const Executor On = Half.On.Device;
  if (On.Kind != ExecutorKind::Kernel)
    Diags.report(Half.On.Range, diag::err_pingpong_executor,
                 On.str(Target.Ranks > 1), info(On.Kind).Description);
  else if (Half.Destinations.empty())
    Diags.report(Written, diag::err_pingpong_without_flag);
  else if (Half.Sources.size() > 1)
    Diags.report(Half.Sources[1].Range, diag::err_pingpong_many_memories, 0);
  else if (Half.Destinations.size() > 1)
    Diags.report(Half.Destinations[1].Range, diag::err_pingpong_many_memories,
                 1);
  else
    return checkRoute(Half, Target, Diags);
  return false;
}

static bool checkPolling(const TransferRoute &Half, const TransferRoute &Other,
                         const Machine &Target, DiagnosticEngine &Diags) {
  const DiagnosticContext Polling(Diags, [&](Diagnostic &Report) {
    Report.note(Half.On.Range, diag::note_pingpong_polls,
                Half.On.Device.str(Target.Ranks > 1));
  });
  return checkRoute({Other.Destinations, Half.On}, Target, Diags);
}

bool tb::checkEntry(const ExpandedEntry &Entry, const Machine &Target,
                    DiagnosticEngine &Diags) {
  if (!Entry.Pong)
    return checkRoute(Entry.Route, Target, Diags);
  const bool CanPing =
      checkHalf(Entry.Route, Entry.Written->Route.Range, Target, Diags);
  const bool CanPong =
      checkHalf(*Entry.Pong, Entry.Written->Pong->Range, Target, Diags);
  return CanPing && CanPong &&
         checkPolling(Entry.Route, *Entry.Pong, Target, Diags) &&
         checkPolling(*Entry.Pong, Entry.Route, Target, Diags);
}

static Options optionsOf(const ast::TransferEntry &Entry) {
  Options Own;
  Own.set(Option::Subexecs, Entry.Subexecs);
  if (Entry.Bytes != 0)
    Own.set(Option::Size, Entry.Bytes);
  return Own;
}

std::optional<Test> tb::analyzeTransferLine(const ast::TransferLine &Line,
                                            const Options &Defaults,
                                            const Machine &Target,
                                            const InputLimits &Limits,
                                            DiagnosticEngine &Diags) {
  const std::optional<std::vector<ExpandedEntry>> Entries =
      expandLine(Line, Target, Limits, Diags);
  if (!Entries || Entries->empty())
    return std::nullopt;

  Test T;
  T.Declared = Origin::of(Line.Range, Diags.sources());
  T.Name = "line " + std::to_string(T.Declared.Line);
  RouteAppender Builder(T, Defaults, Target, Diags.sources());
  T.Statements.reserve(Entries->size());
  T.Buffers.reserve(2 * Entries->size());
  bool IsSound = !Line.HasErrors;
  for (const ExpandedEntry &Entry : *Entries) {
    if (!checkEntry(Entry, Target, Diags))
      IsSound = false;
    else if (Entry.Pong)
      Builder.addPingPong(Entry);
    else
      Builder.addTransfer(Entry.Route, Entry.Written->Route.Range,
                          optionsOf(*Entry.Written));
  }
  if (!checkResources(T, Target, Diags) || !IsSound)
    return std::nullopt;
  return T;
}

bool tb::appendTransfers(Test &T, const ast::TransferEntry &Entry,
                         const Options &Own, const Options &Defaults,
                         const Machine &Target, const InputLimits &Limits,
                         DiagnosticEngine &Diags) {
  const std::optional<std::vector<ExpandedEntry>> Entries =
      expandEntry(Entry, Target, Limits, Diags);
  if (!Entries)
    return false;
  // The halves of a pingpong take their settings from the builder.
  const Options Outer = Entry.Pong ? Own.over(Defaults) : Defaults;
  RouteAppender Builder(T, Outer, Target, Diags.sources());
  bool IsSound = true;
  for (const ExpandedEntry &Each : *Entries) {
    if (!checkEntry(Each, Target, Diags))
      IsSound = false;
    else if (Each.Pong)
      Builder.addPingPong(Each);
    else
      Builder.addTransfer(Each.Route, Entry.Route.Range, Own);
  }
  return IsSound;
}

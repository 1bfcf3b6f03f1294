//===- MachineQueries.cpp - The members of `machine` ----------------------===//

#include "Sema/Values/MachineQueries.h"

#include "Basic/Diagnostics/Script.h"
#include "Basic/Diagnostics/Transfer.h"
#include "Sema/Tests/Devices.h"
#include "Sema/Transfer/Checks.h"
#include "Sema/Transfer/Transfers.h"
#include "Sema/Values/Builtins.h"
#include "Sema/Values/Sequences.h"
#include "Sema/Values/Wildcards.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace tb;
using namespace tb::sema;

/// Null after an error.
static const Gpu *requireGpu(Context &Ctx, const Value &V) {
  const std::optional<int64_t> Index =
      Ctx.requireInteger(V, "the number of a GPU", 0, INT32_MAX);
  if (!Index ||
      !checkMemory({{MemoryKind::Global, 0, uint32_t(*Index)}, V.Written},
                   Ctx.Target, Ctx.Diags))
    return nullptr;
  return &Ctx.Target.Gpus[*Index];
}

static Value hops(const BuiltinCall &Call) {
  const Gpu *From = requireGpu(Call.Ctx, Call.Values[0]);
  const Gpu *To = requireGpu(Call.Ctx, Call.Values[1]);
  if (!From || !To)
    return Invalid{};
  if (From == To)
    return int64_t(0);
  const GpuPath *Path = Call.Ctx.Target.path(Call.Values[0].get<int64_t>(),
                                             Call.Values[1].get<int64_t>());
  if (!Path || Path->Hops != 0)
    return Path ? int64_t(Path->Hops) : int64_t(-1);
  if (const Value &Unknown = Call.Values[2]; !Unknown.is<Nothing>())
    return Unknown;
  return Call.Ctx.fail(Call.Written, diag::err_unknown_hops, Path->From,
                       Path->To);
}

static Value makeText(StringRef Text, SourceRange Where) {
  MappedText Made(Where);
  Made.appendComputed(Text, Where);
  return Made;
}

static Value fabric(const BuiltinCall &Call) {
  const Gpu *From = requireGpu(Call.Ctx, Call.Values[0]);
  const Gpu *To = requireGpu(Call.Ctx, Call.Values[1]);
  if (!From || !To)
    return Invalid{};
  const GpuPath *Path = Call.Ctx.Target.path(Call.Values[0].get<int64_t>(),
                                             Call.Values[1].get<int64_t>());
  return makeText(Path ? fabricName(Path->Over) : "", Call.Written);
}

static Value numaOf(const BuiltinCall &Call) {
  const Gpu *G = requireGpu(Call.Ctx, Call.Values[0]);
  if (!G)
    return Invalid{};
  if (!G->Numa)
    return Call.Ctx.fail(Call.Written, diag::err_unknown_numa_node,
                         spell(Call.Values[0]));
  return int64_t(*G->Numa);
}

static Value listOf(const BuiltinCall &Call, ArrayRef<unsigned> Numbers) {
  std::vector<Value> Items;
  for (const unsigned Number : Numbers)
    Items.emplace_back(int64_t(Number), Call.Written);
  return makeList(Call.Ctx, std::move(Items), Call.Written);
}

static Value nicsOf(const BuiltinCall &Call) {
  const Gpu *G = requireGpu(Call.Ctx, Call.Values[0]);
  return G ? listOf(Call, G->NearestNics) : Invalid{};
}

static Value computeUnitsOf(const BuiltinCall &Call) {
  const Gpu *G = requireGpu(Call.Ctx, Call.Values[0]);
  return G ? Value(int64_t(G->ComputeUnits)) : Invalid{};
}

static Value coresOf(const BuiltinCall &Call) {
  const std::vector<NumaNode> &Nodes = Call.Ctx.Target.Nodes;
  const std::optional<int64_t> Index = Call.Ctx.requireInteger(
      Call.Values[0], "the number of a NUMA node", 0, Nodes.size() - 1);
  return Index ? Value(int64_t(Nodes[*Index].Cores)) : Invalid{};
}

static Value nicsNear(const BuiltinCall &Call) {
  const std::optional<Memory> Where = findMemory(Call.Ctx, Call.Values[0]);
  return Where ? listOf(Call, Call.Ctx.Target.nicsNear(*Where)) : Invalid{};
}

/// Whether \p Found is not empty, and all of it passes \p Check.
/// Both functions take the engine to report to as their last argument.
template <typename Expander, typename Checker>
static Value allExist(const BuiltinCall &Call, Expander Expand, Checker Check) {
  DiagnosticEngine Unread(Call.Ctx.Diags.sources());
  const auto Found = Expand(Unread);
  // Too many to ask about is no answer, so that is reported after all.
  if (!Found &&
      Unread.diagnostics().back().Kind == &diag::err_expansion_too_large) {
    Expand(Call.Ctx.Diags);
    return Invalid{};
  }
  if (Found && !spendOnExpansion(Call.Ctx, Found->size(), Call.Written))
    return Invalid{};
  return Found && !Found->empty() &&
         llvm::all_of(*Found,
                      [&](const auto &Each) { return Check(Each, Unread); });
}

// In these two, a mistake in the text is an error. What the checks find is only
// the answer, so it goes to an engine that nobody reads.

static Value has(const BuiltinCall &Call) {
  Context &Ctx = Call.Ctx;
  const auto Patterns = readMemories(Ctx, Call.Values[0]);
  if (!Patterns)
    return Invalid{};
  return allExist(
      Call,
      [&](DiagnosticEngine &Diags) {
        return expandMemories(*Patterns, Ctx.Target, Ctx.Limits, Diags);
      },
      [&](const Mention<Memory> &Where, DiagnosticEngine &Diags) {
        return checkMemory(Where, Ctx.Target, Diags);
      });
}

static Value canRun(const BuiltinCall &Call) {
  Context &Ctx = Call.Ctx;
  const auto Entry = readEntry(Ctx, Call.Values[0]);
  if (!Entry)
    return Invalid{};
  return allExist(
      Call,
      [&](DiagnosticEngine &Diags) {
        return expandEntry(*Entry, Ctx.Target, Ctx.Limits, Diags);
      },
      [&](const ExpandedEntry &Each, DiagnosticEngine &Diags) {
        return checkEntry(Each, Ctx.Target, Diags);
      });
}

static Value countCores(const Machine &M) {
  int64_t Cores = 0;
  for (const NumaNode &Node : M.Nodes)
    Cores += Node.Cores;
  return Cores;
}

/// The fewest, so that a count of thread blocks made from it suits every GPU.
static Value countComputeUnits(const Machine &M) {
  if (M.Gpus.empty())
    return int64_t(0);
  return int64_t(
      std::ranges::min_element(M.Gpus, {}, &Gpu::ComputeUnits)->ComputeUnits);
}

template <DeviceClass Class> static Value countDevices(const Machine &M) {
  return int64_t(M.count(Class));
}

static constexpr std::pair<StringRef, Value (*)(const Machine &)> Counts[] = {
    {"gpus", countDevices<DeviceClass::Gpu>},
    {"numa", countDevices<DeviceClass::Numa>},
    {"nics", countDevices<DeviceClass::Nic>},
    {"cores", countCores},
    {"cus", countComputeUnits},
    {"ranks", [](const Machine &M) -> Value { return int64_t(M.Ranks); }}};

static constexpr std::pair<StringRef, StringRef (*)(const Gpu &)> Traits[] = {
    {"arch", [](const Gpu &G) -> StringRef { return G.Arch; }},
    {"vendor", [](const Gpu &G) { return vendorName(G.Vendor); }}};

/// Empty unless there are GPUs, and \p Trait is the same for all.
static StringRef commonTrait(const Machine &M,
                             StringRef (*Trait)(const Gpu &)) {
  const auto All = llvm::map_to_vector(M.Gpus, Trait);
  return !All.empty() && llvm::all_equal(All) ? All.front() : "";
}

static constexpr BuiltinInfo Functions[] = {
    {"hops", "a b unknown?", hops},    {"fabric", "a b", fabric},
    {"numa_of", "gpu", numaOf},        {"nics_of", "gpu", nicsOf},
    {"cus_of", "gpu", computeUnitsOf}, {"cores_of", "node", coresOf},
    {"nics_near", "memory", nicsNear}, {"has", "memory", has},
    {"can_run", "transfer", canRun}};

std::vector<StringRef> sema::machineMembers() {
  std::vector<StringRef> Names;
  llvm::append_range(Names, llvm::make_first_range(Counts));
  llvm::append_range(Names, llvm::make_first_range(Traits));
  for (const BuiltinInfo &Info : Functions)
    Names.push_back(Info.Name);
  return Names;
}

Value sema::queryMachine(Context &Ctx, ast::Name Field) {
  for (const auto &[Name, Count] : Counts)
    if (Name == Field.Text)
      return Count(Ctx.Target);
  for (const auto &[Name, Trait] : Traits)
    if (Name == Field.Text)
      return makeText(commonTrait(Ctx.Target, Trait), Field.Range);
  for (const BuiltinInfo &Info : Functions)
    if (Info.Name == Field.Text)
      return Builtin{&Info};
  Ctx.reportUnknown(Field, diag::err_unknown_member, machineMembers(),
                    "the machine");
  return Invalid{};
}

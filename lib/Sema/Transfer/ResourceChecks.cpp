//===- ResourceChecks.cpp - What only a whole test shows ------------------===//

#include "Basic/Diagnostics/Transfer.h"
#include "Basic/Text.h"
#include "Machine/Wavefront.h"
#include "Program/GpuOptions.h"
#include "Sema/Transfer/Advice.h"
#include "Sema/Transfer/Checks.h"
#include "llvm/Support/MathExtras.h"

#include <deque>
#include <map>

using namespace tb;

/// The most hardware queues that tbrun asks for, less the one for kernels.
static constexpr uint64_t AmdCopyQueues = 15, NvidiaCopyQueues = 31;

static int64_t subexecsOf(const Statement &S) {
  return S.Settings.get(Option::Subexecs);
}

/// The device of \p On, whichever part of it is named.
static Executor withoutSubIndex(Executor On) {
  return {On.Kind, On.Rank, On.Index};
}

namespace {
class ResourceChecker {
public:
  ResourceChecker(const Test &T, const Machine &Target,
                  DiagnosticEngine &Diags);

  bool check() {
    for (const Statement &S : llvm::make_pointee_range(Parts)) {
      checkSearch(S);
      warnOfSplitWavefront(S);
      checkSubIndex(S);
      warnOfIdleSubexecs(S);
      warnOfTwoFills(S);
    }
    checkCapacity();
    warnOfLoad();
    return IsSound;
  }

private:
  template <typename... Ts>
  Diagnostic &error(const Origin &Where, const DiagnosticKind &Kind,
                    const Ts &...Arguments) {
    IsSound = false;
    return Diags.report(Where.Range, Kind, Arguments...);
  }
  std::string name(Executor On) const { return On.str(Target.Ranks > 1); }

  void checkSearch(const Statement &S);
  void warnOfSplitWavefront(const Statement &S);
  void checkSubIndex(const Statement &S);
  void checkCapacity();
  void warnOfIdleSubexecs(const Statement &S);
  void warnOfTwoFills(const Statement &S);
  void warnOfLoad();
  void warnIfOverloaded(const Statement &S, Executor On, uint64_t Load);

  const Test &T;
  const Machine &Target;
  DiagnosticEngine &Diags;
  /// The statements, with one for each executor in the place of a shared one.
  std::vector<const Statement *> Parts;
  std::deque<Statement> Shares;
  bool IsSound = true;
  const Statement *FirstSearching = nullptr, *FirstFixed = nullptr;
  /// The first use of each executor; null once it has been found mixed.
  std::map<Executor, const Statement *> FirstUse;
  bool HasSplitWavefront = false, HasTwoFills = false;
};
} // namespace

ResourceChecker::ResourceChecker(const Test &T, const Machine &Target,
                                 DiagnosticEngine &Diags)
    : T(T), Target(Target), Diags(Diags) {
  for (const Statement &S : T.Statements) {
    if (S.Sharers.empty())
      Parts.push_back(&S);
    std::map<Executor, int64_t> Subexecs;
    for (const Sharer &By : S.Sharers)
      Subexecs[By.On] += By.Subexecs;
    for (const auto &[On, Count] : Subexecs) {
      Statement &Share = Shares.emplace_back(S);
      Share.On = On;
      Share.Settings.set(Option::Subexecs, Count);
      Parts.push_back(&Share);
    }
  }
}

void ResourceChecker::checkSearch(const Statement &S) {
  const bool Searches = subexecsOf(S) == 0;
  if (Searches && !info(S.On.Kind).Computes) {
    error(S.Written, diag::err_search_on_executor, name(S.On),
          info(S.On.Kind).Description);
    return;
  }
  const Statement *&First = Searches ? FirstSearching : FirstFixed;
  if (S.Form != Statement::Kind::Transfer || First)
    return;
  First = &S;
  if (FirstSearching && FirstFixed)
    error(FirstFixed->Written, diag::err_partial_search,
          subexecsOf(*FirstFixed))
        .note(FirstSearching->Written.Range, diag::note_searching_transfer);
}

void ResourceChecker::warnOfSplitWavefront(const Statement &S) {
  if (S.On.Kind != ExecutorKind::Kernel || S.isPingPong() || HasSplitWavefront)
    return;
  const GpuTarget *Arch = findGpuTarget(Target.Gpus[S.On.Index].Arch);
  const int64_t Lanes = S.Settings.get(Option::Block);
  HasSplitWavefront = Arch && Lanes % Arch->Wavefront != 0;
  if (HasSplitWavefront)
    Diags.report(S.Written.Range, diag::warn_block_splits_wavefront, Lanes,
                 Arch->Wavefront, Arch->Name);
}

void ResourceChecker::checkSubIndex(const Statement &S) {
  if (!S.On.isGpu())
    return;
  const Executor Device = withoutSubIndex(S.On);
  const Statement *&First = FirstUse.try_emplace(Device, &S).first->second;
  if (!First || First->On.SubIndex.has_value() == S.On.SubIndex.has_value())
    return;
  error(S.Written, diag::err_mixed_subindices, name(Device))
      .note(First->Written.Range, diag::note_first_subindex, name(First->On));
  First = nullptr;
}

void ResourceChecker::checkCapacity() {
  struct Demand {
    uint64_t Bytes = 0;
    /// The buffer with which the device became full.
    const Buffer *Overflow = nullptr;
  };
  using Place = std::tuple<DeviceClass, unsigned, uint32_t>;
  auto CapacityOf = [&](const Place &At) {
    const auto [Class, Index, Rank] = At;
    return (Class == DeviceClass::Gpu ? Target.Gpus[Index].MemoryBytes
                                      : Target.Nodes[Index].MemoryBytes)
        .value_or(UINT64_MAX);
  };

  std::map<Place, Demand> Demands;
  for (const Buffer &B : T.Buffers) {
    // Managed memory moves out of a GPU that is full, and lowering lets
    // messages share their memory.
    if (!B.Where || B.Use != Buffer::Role::Array ||
        B.Where->Kind == MemoryKind::Managed)
      continue;
    const Place At =
        info(B.Where->Kind).IsOnGpu
            ? Place{DeviceClass::Gpu, B.Where->Index, B.Where->Rank}
            : Place{DeviceClass::Numa, *Target.numaOf(*B.Where), B.Where->Rank};
    Demand &Sum = Demands[At];
    Sum.Bytes = llvm::SaturatingAdd(Sum.Bytes, B.bytes() + B.ByteOffset);
    if (!Sum.Overflow && Sum.Bytes > CapacityOf(At))
      Sum.Overflow = &B;
  }
  for (const auto &[At, Sum] : Demands)
    if (Sum.Overflow)
      error(Sum.Overflow->Declared, diag::err_device_too_small,
            formatBytes(Sum.Bytes), deviceNoun(get<0>(At)), get<1>(At),
            formatBytes(CapacityOf(At)));
}

void ResourceChecker::warnOfIdleSubexecs(const Statement &S) {
  const uint64_t Blocks =
      llvm::divideCeil(S.bytes(), S.Settings.get(Option::ShareBytes));
  if (S.Form == Statement::Kind::Transfer && S.On.Kind != ExecutorKind::Dma &&
      uint64_t(subexecsOf(S)) > Blocks)
    Diags.report(S.Written.Range, diag::warn_idle_subexecs,
                 formatBytes(S.bytes()), Blocks, subexecsOf(S));
}

void ResourceChecker::warnOfTwoFills(const Statement &S) {
  if (S.Form == Statement::Kind::Transfer && S.Settings.has(Option::Fill) &&
      S.Settings.has(Option::FillCompress) && !std::exchange(HasTwoFills, true))
    Diags.report(S.Written.Range, diag::warn_two_fills);
}

/// What \p On can run at once: cores, compute units or queues. 0 if unknown.
static uint64_t capacityOf(Executor On, const Options &Settings,
                           const Machine &Target) {
  if (On.isCpu())
    return Target.Nodes[On.Index].Cores;
  const Gpu &Device = Target.Gpus[On.Index];
  if (On.Kind != ExecutorKind::Kernel)
    return Device.Vendor == GpuVendor::Amd ? AmdCopyQueues : NvidiaCopyQueues;
  const StringRef Mask = Settings.text(Option::CuMask);
  if (Mask.empty() || Device.Vendor != GpuVendor::Amd)
    return Device.ComputeUnits;
  const unsigned Xccs = std::max(Device.Xccs, 1U);
  return uint64_t(UnitMask(Mask).countBelow(Device.ComputeUnits / Xccs)) * Xccs;
}

/// How much of that \p S takes.
static uint64_t loadOf(const Statement &S, const Machine &Target) {
  if (!info(S.On.Kind).Computes)
    return 1;
  if (S.On.isCpu() || S.isPingPong() ||
      SubexecKind(S.Settings.get(Option::SubexecKind)) == SubexecKind::Block)
    return subexecsOf(S);
  return llvm::divideCeil(subexecsOf(S) * wavefrontOf(Target.Gpus[S.On.Index]),
                          S.Settings.get(Option::Block));
}

void ResourceChecker::warnIfOverloaded(const Statement &S, Executor On,
                                       uint64_t Load) {
  const uint64_t Capacity = capacityOf(On, S.Settings, Target);
  if (Capacity == 0 || Load <= Capacity)
    return;
  if (info(On.Kind).Computes)
    Diags.report(S.Written.Range, diag::warn_oversubscribed, name(On), Load,
                 info(On.Kind).Subexec, Capacity, On.isGpu());
  else
    Diags.report(S.Written.Range, diag::warn_shared_hardware_queues, Load,
                 On.Index, Capacity);
}

/// Transfers all start together. Statements on arrays may wait for each other,
/// so each is judged alone.
void ResourceChecker::warnOfLoad() {
  std::map<Executor, std::pair<const Statement *, uint64_t>> Loads;
  for (const Statement &S : llvm::make_pointee_range(Parts)) {
    if (S.On.isNic())
      continue;
    if (S.Form == Statement::Kind::Assignment ||
        S.Form == Statement::Kind::Hop) {
      warnIfOverloaded(S, withoutSubIndex(S.On), loadOf(S, Target));
      continue;
    }
    auto Add = [&](ExecutorKind Kind, uint64_t Load) {
      auto &[Last, Sum] = Loads[{Kind, S.On.Rank, S.On.Index}];
      Last = &S;
      Sum += Load;
    };
    const bool Computes = info(S.On.Kind).Computes;
    if (Computes)
      Add(S.On.Kind, loadOf(S, Target));
    // The streams of a GPU are all counted as its DMA executor's.
    if (!Computes || (S.On.isGpu() && !S.isPingPong() &&
                      !S.Settings.get(Option::SingleStream)))
      Add(ExecutorKind::Dma, 1);
  }
  for (const auto &[On, Load] : Loads)
    warnIfOverloaded(*Load.first, On, Load.second);
}

bool tb::checkResources(const Test &T, const Machine &Target,
                        DiagnosticEngine &Diags) {
  return checkGpuOptions(T, Target, Diags) &&
         ResourceChecker(T, Target, Diags).check() &&
         checkSharing(T, Target, Diags);
}

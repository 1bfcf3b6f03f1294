//===- GpuOptionChecks.cpp - Whether a GPU can do as asked ----------------===//

#include "Basic/Diagnostics/Kernel.h"
#include "Machine/Wavefront.h"
#include "Program/GpuOptions.h"
#include "Sema/Transfer/Checks.h"

#include <set>

using namespace tb;

namespace {

/// Most of these options come from the command line and reach every statement,
/// so each finding is reported for the first in a test.
class GpuOptionChecker {
public:
  GpuOptionChecker(const Test &T, const Machine &Target,
                   DiagnosticEngine &Diags)
      : T(T), Target(Target), Diags(Diags) {}

  void check(const Statement &S, const Executor &On);
  bool isSound() const { return IsSound; }

private:
  template <typename... Ts>
  void report(const Statement &S, const DiagnosticKind &Kind,
              const Ts &...Arguments) {
    if (Reported.insert(&Kind).second)
      Diags.report(S.Written.Range, Kind, Arguments...);
  }
  template <typename... Ts> void error(const Ts &...Arguments) {
    IsSound = false;
    report(Arguments...);
  }
  bool requireAmd(const Statement &S, Option Which, unsigned Gpu);

  void checkWaves(const Statement &S, const Gpu &Device);
  void checkKernelChoice(const Statement &S);
  void checkUnitMask(const Statement &S, unsigned Gpu);
  void checkXccTable(const Statement &S, unsigned Gpu);
  void checkHsaCopy(const Statement &S, unsigned Gpu);

  const Test &T;
  const Machine &Target;
  DiagnosticEngine &Diags;
  std::set<const DiagnosticKind *> Reported;
  bool IsSound = true, HasSeenXccTable = false;
};

} // namespace

bool GpuOptionChecker::requireAmd(const Statement &S, Option Which,
                                  unsigned Gpu) {
  if (Target.Gpus[Gpu].Vendor == GpuVendor::Amd)
    return true;
  error(S, diag::err_option_needs_amd, info(Which).Name, Gpu);
  return false;
}

void GpuOptionChecker::checkWaves(const Statement &S, const Gpu &Device) {
  const int64_t Lanes = S.Settings.get(Option::Block);
  for (const Option Which : {Option::SubexecKind, Option::WaveOrder})
    if (S.Settings.get(Which) != info(Which).Default &&
        Lanes % wavefrontOf(Device) != 0)
      error(S, diag::err_block_of_broken_waves, info(Which).Name,
            wavefrontOf(Device), Lanes);
}

void GpuOptionChecker::checkKernelChoice(const Statement &S) {
  const Formula &Value = S.Reads.Value;
  const auto Choice = KernelChoice(S.Settings.get(Option::KernelChoice));
  const bool Fits =
      Choice == KernelChoice::Auto ||
      (Choice == KernelChoice::Copy
           ? Value.isCopy() && S.Destinations.size() == 1
           : Value == Formula::sum(Value.type(), S.Reads.Sources.size()));
  if (!Fits)
    report(S, diag::warn_kernel_choice_unfit, Choice == KernelChoice::Copy);
}

void GpuOptionChecker::checkUnitMask(const Statement &S, unsigned Gpu) {
  const StringRef Text = S.Settings.text(Option::CuMask);
  if (Text.empty())
    return;
  const tb::Gpu &Device = Target.Gpus[Gpu];
  const unsigned Units = Device.ComputeUnits / std::max(Device.Xccs, 1U);
  if (Device.Vendor == GpuVendor::Nvidia)
    report(S, diag::warn_cu_mask_ignored, Gpu);
  else if (Units != 0 && UnitMask(Text).last() >= Units)
    error(S, diag::err_mask_beyond_units, Text, Gpu, Units - 1,
          Device.Xccs > 1);
}

void GpuOptionChecker::checkXccTable(const Statement &S, unsigned Gpu) {
  const StringRef Text = S.Settings.text(Option::XccTable);
  if (Text.empty() || !requireAmd(S, Option::XccTable, Gpu) ||
      std::exchange(HasSeenXccTable, true))
    return;
  const std::vector<uint64_t> Table = readXccTable(Text);
  const size_t Gpus = Target.Gpus.size();
  if (Table.size() != Gpus * Gpus)
    return error(S, diag::err_xcc_table_size, Table.size(), Gpus, Gpus * Gpus);
  // The count of a GPU that the machine does not know is checked at run time.
  constexpr unsigned MostXccs = 16;
  for (const auto &[Place, Xcc] : llvm::enumerate(Table)) {
    const unsigned Known = Target.Gpus[Place / Gpus].Xccs;
    if (const unsigned Xccs = Known == 0 ? MostXccs : Known; Xcc >= Xccs)
      error(S, diag::err_xcc_table_entry, Place / Gpus, Place % Gpus, Xccs);
  }
}

void GpuOptionChecker::checkHsaCopy(const Statement &S, unsigned Gpu) {
  if (!requireAmd(S, Option::HsaDma, Gpu))
    return;
  auto KindOf = [&](const View &V) { return T.Buffers[V.Buffer].Where->Kind; };
  for (const View &V :
       llvm::concat<const View>(S.Reads.Sources, S.Destinations))
    if (!info(KindOf(V)).IsMapped || KindOf(V) == MemoryKind::Managed)
      error(S, diag::err_hsa_cannot_serve, false, info(KindOf(V)).Description);
  auto IsOnHost = [&](const View &V) { return !info(KindOf(V)).IsOnGpu; };
  if (llvm::any_of(S.Reads.Sources, IsOnHost) &&
      llvm::any_of(S.Destinations, IsOnHost))
    error(S, diag::err_hsa_cannot_serve, true, "");
}

void GpuOptionChecker::check(const Statement &S, const Executor &On) {
  const Options &Asked = S.Settings;
  if (On.Kind == ExecutorKind::Dma && Asked.get(Option::HsaDma))
    checkHsaCopy(S, On.Index);
  if (On.Kind != ExecutorKind::Kernel)
    return;
  checkUnitMask(S, On.Index);
  if (S.isPingPong()) {
    if (Asked.get(Option::FlagStride) == 0 && Asked.get(Option::FlagSlots) > 1)
      error(S, diag::err_flags_without_stride, Asked.get(Option::FlagSlots));
    return;
  }
  checkWaves(S, Target.Gpus[On.Index]);
  checkKernelChoice(S);
  checkXccTable(S, On.Index);
  if (S.isStagedOn(On) && Asked.get(Option::HsaDma))
    report(S, diag::warn_staging_without_hsa);
  if (BlockOrder(Asked.get(Option::BlockOrder)) != BlockOrder::Sequential &&
      !Asked.get(Option::SingleStream))
    report(S, diag::warn_block_order_without_launch);
}

bool tb::checkGpuOptions(const Test &T, const Machine &Target,
                         DiagnosticEngine &Diags) {
  GpuOptionChecker Checker(T, Target, Diags);
  for (const Statement &S : T.Statements)
    for (const Sharer &By : S.executors())
      Checker.check(S, By.On);
  return Checker.isSound();
}

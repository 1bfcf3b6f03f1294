//===- SharingChecks.cpp - What can be shared, staged and enqueued --------===//

#include "Basic/Diagnostics/Sharing.h"
#include "Program/GpuOptions.h"
#include "Program/Packing.h"
#include "Sema/Transfer/Checks.h"

using namespace tb;

namespace {

/// In the order of the choices of err_enqueue_needs_host.
enum class HostDuty { Balancing, PingPong, ChosenEngine, BlockingCopy, Timing };

class SharingChecker {
public:
  SharingChecker(const Test &T, const Machine &Target, DiagnosticEngine &Diags)
      : T(T), Target(Target), Diags(Diags) {}

  bool checkStaging(const Statement &S);
  bool checkEnqueue(const Statement &S);
  void warnOfIdleSharers(const Statement &S);

private:
  static auto operands(const Statement &S) {
    return llvm::concat<const View>(S.Reads.Sources, S.Destinations);
  }
  const Memory &memoryOf(const View &V) const {
    return *T.Buffers[V.Buffer].Where;
  }
  std::string name(const Executor &On) const {
    return On.str(Target.Ranks > 1);
  }
  bool warnOfShortCopies(const Statement &S, const Executor &On, const View &V);
  std::optional<HostDuty> findHostDuty(const Statement &S,
                                       const Executor &On) const;

  const Test &T;
  const Machine &Target;
  DiagnosticEngine &Diags;
};

} // namespace

void SharingChecker::warnOfIdleSharers(const Statement &S) {
  if (S.Sharers.empty() || S.Length == 0)
    return;
  const int64_t Grain = S.Settings.get(Option::Grain);
  const uint64_t Grains = llvm::divideCeil(S.indices(), Grain);
  if (Grains < S.Sharers.size())
    Diags.report(S.Written.Range, diag::warn_too_few_grains, Grains, Grain,
                 S.Sharers.size());
}

/// The elements in each copy of a chunk of \p Indices indices.
static int64_t blockLength(Packing Form, int64_t Indices) {
  if (haveEqualExtents(Form.Outside, Form.Inside)) {
    if (!Form.IsWhole)
      Form.Outside.Axes.front().Extent = Form.Inside.Axes.front().Extent =
          Indices;
    alignForCopy(Form.Outside, Form.Inside);
  }
  const View::Axis &Last = Form.Outside.Axes.back();
  return Last.Stride == 1 ? Last.Extent : 1;
}

bool SharingChecker::warnOfShortCopies(const Statement &S, const Executor &On,
                                       const View &V) {
  constexpr int64_t ShortBytes = 256, ManyCopies = 4096;
  if (!On.isGpu() || V.length() == 0 || !needsStaging(memoryOf(V), On))
    return false;
  const int64_t Widest = llvm::divideCeil(
      S.indices(), S.executors().size() * S.Settings.get(Option::Chunks));
  const Packing Form = pack(V, S.indices(), Widest, /*ForDma=*/true, 0);
  const int64_t Length = blockLength(Form, Widest);
  const int64_t Bytes = Length * info(T.Buffers[V.Buffer].Type).Bytes;
  const int64_t Copies = llvm::divideCeil(Form.Outside.length(), Length);
  if (Bytes >= ShortBytes || Copies < ManyCopies)
    return false;
  Diags.report(S.Written.Range, diag::warn_staged_in_short_copies,
               T.Buffers[V.Buffer].Name, Copies, Bytes);
  return true;
}

bool SharingChecker::checkStaging(const Statement &S) {
  for (const Sharer &By : S.executors()) {
    if (!S.isStagedOn(By.On))
      continue;
    if (S.Form == Statement::Kind::Transfer || S.isPingPong()) {
      Diags.report(S.Written.Range, diag::err_staged_transfer);
      return false;
    }
    if (const int64_t Chunks = S.Settings.get(Option::Chunks);
        Chunks > MaxStagedChunks) {
      Diags.report(S.Written.Range, diag::err_too_many_staged_chunks,
                   MaxStagedChunks, Chunks);
      return false;
    }
    if (llvm::any_of(operands(S), [&](const View &V) {
          return warnOfShortCopies(S, By.On, V);
        }))
      break;
  }
  return true;
}

std::optional<HostDuty> SharingChecker::findHostDuty(const Statement &S,
                                                     const Executor &On) const {
  if (S.isBalanced())
    return HostDuty::Balancing;
  if (S.isPingPong())
    return HostDuty::PingPong;
  const bool OnlyCopies = !info(On.Kind).Computes;
  if (copiesThroughHsa(S, On))
    return HostDuty::ChosenEngine;
  if (asksForHostClock(S, /*IsLaunch=*/!OnlyCopies && !S.isStagedOn(On)))
    return HostDuty::Timing;
  auto IsUnpinned = [&](const View &V) {
    return !info(memoryOf(V).Kind).IsMapped;
  };
  auto IsOnHost = [&](const View &V) {
    return !info(memoryOf(V).Kind).IsOnGpu;
  };
  if (llvm::any_of(operands(S), IsUnpinned) ||
      (OnlyCopies && IsOnHost(S.Reads.Sources.front()) &&
       llvm::any_of(S.Destinations, IsOnHost)))
    return HostDuty::BlockingCopy;
  return std::nullopt;
}

bool SharingChecker::checkEnqueue(const Statement &S) {
  // The option is the test's, and every statement has inherited it.
  if (!S.Settings.get(Option::Enqueue))
    return true;
  for (const Sharer &By : S.executors()) {
    if (!By.On.isGpu() || By.On.Rank != T.Statements.front().On.Rank) {
      Diags.report(S.Written.Range, diag::err_enqueue_needs_gpus, name(By.On));
      return false;
    }
    if (const std::optional<HostDuty> Duty = findHostDuty(S, By.On)) {
      Diags.report(S.Written.Range, diag::err_enqueue_needs_host,
                   unsigned(*Duty));
      return false;
    }
  }
  return true;
}

bool tb::checkSharing(const Test &T, const Machine &Target,
                      DiagnosticEngine &Diags) {
  SharingChecker Checker(T, Target, Diags);
  return llvm::all_of(T.Statements, [&](const Statement &S) {
    Checker.warnOfIdleSharers(S);
    return Checker.checkStaging(S) && Checker.checkEnqueue(S);
  });
}

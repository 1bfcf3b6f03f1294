//===- Variants.cpp - One kernel for each distinct shape ------------------===//

#include "Lower/Variants.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace tb;

static StringRef verbFor(const Step &S) {
  if (S.isTiled())
    return S.Form == Step::Kind::Transpose ? "transpose" : "multiply";
  if (S.standsAlone())
    return "contract";
  if (S.Destinations.empty())
    return "read";
  if (S.Sources.empty())
    return "fill";
  if (S.Value.isCopy())
    return "copy";
  return S.Value == Formula::sum(S.Value.type(), S.Sources.size()) ? "sum"
                                                                   : "map";
}

/// "copy_1to1", or with all that can differ
/// "sum_2to1_f16_strided_u8_w2_nt_both".
static std::string nameFor(const Step &S, bool IsForGpu) {
  if (S.isPingPong())
    return S.Form == Step::Kind::Ping ? "ping" : "pong";
  std::string Name = formatv("{0}_{1}to{2}", verbFor(S), S.Sources.size(),
                             S.Destinations.size());
  if (S.Value.type() != ElementType::F32)
    Name += "_" + info(S.Value.type()).Name.str();
  if (!S.Pads)
    Name += "_unpadded";
  if (!S.standsAlone() &&
      llvm::any_of(llvm::concat<const Step::Operand>(S.Sources, S.Destinations),
                   [](const Step::Operand &O) { return O.Axes > 0; }))
    Name += "_strided";
  if (S.Unroll != (IsForGpu ? info(Option::Unroll).Default : 0))
    Name += "_u" + std::to_string(S.Unroll);
  if (S.Word != info(Option::Word).Default)
    Name += "_w" + std::to_string(S.Word);
  if (S.Bypass != Nontemporal::Auto)
    Name += "_nt_" + info(Option::Nontemporal).format(int64_t(S.Bypass));
  if (S.Lanes.IsOneTeam)
    Name += "_team";
  if (S.Lanes.Order != Arrangement().Order)
    Name += "_" + info(Option::WaveOrder).format(int64_t(S.Lanes.Order));
  return Name;
}

/// A name follows from the shape, not from the order of the file, so that other
/// files find the kernel in the cache.
static std::string nameFor(ArrayRef<Step> Steps, bool IsForGpu) {
  std::string Name = nameFor(Steps.front(), IsForGpu);
  if (Steps.size() == 2)
    Name += "_and_" + nameFor(Steps.back(), IsForGpu);
  if (Steps.size() > 2)
    Name += formatv("_and_{0}_more", Steps.size() - 1);
  return Name;
}

/// "worker_ROLE_1".
static std::string nameFor(const Variant &V) {
  constexpr size_t Longest = 64;
  std::string Name;
  for (const char Letter : V.str().substr(0, Longest)) {
    if (llvm::isAlnum(Letter))
      Name += Letter;
    else if (!Name.ends_with('_'))
      Name += '_';
  }
  return StringRef(Name).trim('_').str();
}

bool tb::isKernelOf(const Kernel &K, const Variant &V) {
  return StringRef(K.Name).split('_').second.starts_with(nameFor(V));
}

KernelId VariantSet::kernelFor(ArrayRef<const Node *> Launched) {
  const Node &Any = *Launched.front();
  std::set<Step> Distinct;
  if (!Any.Code)
    for (const Node *N : Launched)
      Distinct.insert(N->Shape);
  const bool IsForGpu = Any.On.isGpu();
  const auto [Entry, IsNew] =
      Known.try_emplace({Any.Block,
                         Any.Shape.Lanes.Subexec,
                         IsForGpu && Any.Work.SubIndex,
                         Any.Code,
                         {Distinct.begin(), Distinct.end()}},
                        Kernels.size());
  if (!IsNew)
    return Entry->second;

  const auto &[Block, Subexec, PicksXcc, Code, Steps] = Entry->first;
  std::string Name =
      (IsForGpu ? "gpu_" : "cpu_") +
      (Code ? nameFor(OfTiles[*Code]) : nameFor(Steps, IsForGpu));
  if (IsForGpu && !Any.Shape.isPingPong() &&
      Block != info(Option::Block).Default)
    Name += "_b" + std::to_string(Block);
  if (Subexec == SubexecKind::Wave)
    Name += "_waves";
  if (PicksXcc)
    Name += "_xcc";
  // A numbered name may itself be taken, by a kernel that the user named so.
  for (const std::string Stem = Name; Namesakes.contains(Name);)
    Name = Stem + "_v" + std::to_string(++Namesakes[Stem]);
  Namesakes[Name] = 1;
  Kernels.push_back({Name, IsForGpu, Block, PicksXcc, Steps});
  return Entry->second;
}

uint32_t VariantSet::stepIndex(KernelId Id, const Step &Shape) {
  std::vector<Step> &Steps = Kernels[Id].Steps;
  const uint32_t Index = llvm::find(Steps, Shape) - Steps.begin();
  if (Index == Steps.size())
    Steps.push_back(Shape);
  return Index;
}

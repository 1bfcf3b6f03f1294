//===- DeviceExpander.cpp - The devices that one name stands for ----------===//

#include "Sema/Transfer/DeviceExpander.h"

#include "Basic/Diagnostics/Transfer.h"
#include "Sema/Transfer/Advice.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"

using namespace tb;
using ast::DevicePart;

static constexpr unsigned SlotLetters = 26;

namespace {
/// What the choices of one part come to, where `*` has \p All values. A part
/// that was left out has the one value \p Default.
class Values {
public:
  Values(ArrayRef<ast::Choice> Set, uint32_t All, uint32_t Default = 0)
      : Set(Set), All(All), Default(Default) {}

  bool isAll() const { return !Set.empty() && Set.front().IsAll; }
  uint64_t size() const {
    if (isAll())
      return All;
    uint64_t Count = Set.empty() ? 1 : 0;
    for (const ast::Choice &C : Set)
      Count += C.Last - C.First + 1;
    return Count;
  }
  SmallVector<uint32_t> list() const {
    if (isAll())
      return llvm::to_vector(llvm::seq(All));
    SmallVector<uint32_t> List(Set.empty() ? 1 : 0, Default);
    for (const ast::Choice &C : Set)
      llvm::append_range(List, llvm::seq_inclusive(C.First, C.Last));
    return List;
  }

private:
  ArrayRef<ast::Choice> Set;
  uint32_t All, Default;
};
} // namespace

//===--- Counting ---------------------------------------------------------===//

unsigned DeviceExpander::subIndexCount(ExecutorKind Kind,
                                       uint32_t Index) const {
  const Gpu *Device =
      Index < Target.Gpus.size() ? &Target.Gpus[Index] : nullptr;
  switch (Kind) {
  case ExecutorKind::Cpu:
    return 1;
  // A GPU that does not exist yields one result, which the checks then refuse.
  case ExecutorKind::Kernel:
    return Device ? Device->Xccs : 1;
  case ExecutorKind::Dma:
    return Device ? Device->DmaEngines : 1;
  case ExecutorKind::BatchedDma:
    return 0;
  case ExecutorKind::NamedNic:
  case ExecutorKind::NearestNic:
    return Target.count(info(Kind).IndexedBy);
  }
  llvm_unreachable("every kind is handled");
}

unsigned DeviceExpander::slotCount(uint32_t Gpu) const {
  if (Gpu >= Target.Gpus.size())
    return 1;
  return std::min<size_t>(Target.Gpus[Gpu].NearestNics.size(), SlotLetters);
}

uint64_t DeviceExpander::count(const ast::MemoryPattern &Pattern) const {
  const unsigned Devices = Target.count(info(Pattern.Kind).IndexedBy);
  return Values(Pattern[DevicePart::Rank], Target.Ranks).size() *
         Values(Pattern[DevicePart::Index], Devices).size();
}

uint64_t DeviceExpander::count(const ast::ExecutorPattern &Pattern) const {
  unsigned SubIndices = subIndexCount(Pattern.Kind, Target.Gpus.size());
  unsigned Slots = 1;
  // Only a star asks the machine.
  const bool HasStar = llvm::any_of(
      Pattern.Choices, [](const ast::Choice &C) { return C.IsAll; });
  for (uint32_t Gpu : llvm::seq<uint32_t>(HasStar ? Target.Gpus.size() : 0)) {
    SubIndices = std::max(SubIndices, subIndexCount(Pattern.Kind, Gpu));
    Slots = std::max(Slots, slotCount(Gpu));
  }
  const unsigned Devices = Target.count(info(Pattern.Kind).IndexedBy);
  uint64_t Count = 1;
  for (const auto &[Part, All] : {std::pair(DevicePart::Rank, Target.Ranks),
                                  {DevicePart::Index, Devices},
                                  {DevicePart::Slot, Slots},
                                  {DevicePart::SubIndex, SubIndices},
                                  {DevicePart::Subslot, Slots}})
    Count = llvm::SaturatingMultiply(
        Count, std::max<uint64_t>(Values(Pattern[Part], All).size(), 1));
  return Count;
}

//===--- Expanding --------------------------------------------------------===//

void DeviceExpander::warnOfEmpty(DiagnosticEngine &Diags) const {
  Diags.report(Empty.Where, diag::warn_empty_wildcard,
               Diags.sources().text(Empty.Where), unsigned(Empty.What),
               deviceNoun(Empty.Class));
}

/// `*` passes over the NUMA nodes that lack what it is asked for.
SmallVector<uint32_t>
DeviceExpander::indices(SourceRange Where, ArrayRef<ast::Choice> Set,
                        DeviceClass Class,
                        function_ref<bool(const NumaNode &)> IsUsable) {
  const Values Chosen(Set, Target.count(Class));
  SmallVector<uint32_t> List = Chosen.list();
  if (Chosen.isAll() && Class == DeviceClass::Numa)
    llvm::erase_if(
        List, [&](uint32_t Node) { return !IsUsable(Target.Nodes[Node]); });
  if (List.empty())
    Empty = {Where, Lack::Device, Class};
  return List;
}

SmallVector<Memory> DeviceExpander::expand(const ast::MemoryPattern &Pattern,
                                           uint32_t Rank) {
  const SmallVector<uint32_t> Indices = indices(
      Pattern.Range, Pattern[DevicePart::Index], info(Pattern.Kind).IndexedBy,
      [](const NumaNode &Node) { return Node.MemoryBytes != 0; });
  SmallVector<Memory> List;
  if (Indices.empty())
    return List;
  for (uint32_t On :
       Values(Pattern[DevicePart::Rank], Target.Ranks, Rank).list())
    for (uint32_t Index : Indices)
      List.push_back({Pattern.Kind, On, Index});
  return List;
}

void DeviceExpander::addSubIndices(const ast::ExecutorPattern &Pattern,
                                   Executor On, SmallVector<Executor> &List) {
  const ArrayRef<ast::Choice> Set = Pattern[DevicePart::SubIndex];
  const Values Chosen(Set, subIndexCount(On.Kind, On.Index));
  if (Chosen.size() == 0)
    Empty = {Pattern.Range, Lack::SubIndex};
  for (uint32_t SubIndex : Chosen.list()) {
    if (!Set.empty() && !On.isCpu())
      On.SubIndex = SubIndex;
    List.push_back(On);
  }
}

SmallVector<DeviceExpander::NicEnd>
DeviceExpander::nicEndsNearHost(Memory Near, ArrayRef<ast::Choice> Slots) {
  // Any end will do for a node that does not exist; the checks refuse it.
  if (Near.Index >= Target.Nodes.size())
    return {NicEnd{0}};
  const std::vector<unsigned> Nics = Target.nicsNear(Near);
  SmallVector<NicEnd> List;
  for (uint32_t Slot : Values(Slots, Nics.size()).list()) {
    if (Slot >= Nics.size())
      break;
    NicEnd &End = List.emplace_back(NicEnd{.Nic = Nics[Slot]});
    for (uint32_t Gpu = 0; Gpu < Target.Gpus.size() && !End.Gpu; ++Gpu)
      for (uint32_t Own : llvm::seq(slotCount(Gpu)))
        if (Target.Gpus[Gpu].NearestNics[Own] == End.Nic)
          End = {Gpu, Own, End.Nic};
  }
  return List;
}

SmallVector<DeviceExpander::NicEnd>
DeviceExpander::nicEnds(SourceRange Where, ArrayRef<ast::Choice> Gpus,
                        ArrayRef<ast::Choice> Slots,
                        std::optional<Memory> Near) {
  const bool IsImplied = Gpus.empty() && Near;
  Empty = {Where,
           Target.Gpus.empty() && !IsImplied ? Lack::Device : Lack::NearNic};
  if (IsImplied && info(Near->Kind).IndexedBy == DeviceClass::Numa)
    return nicEndsNearHost(*Near, Slots);

  SmallVector<NicEnd> List;
  for (uint32_t Gpu :
       Values(Gpus, Target.Gpus.size(), Near ? Near->Index : 0).list()) {
    if (IsImplied && slotCount(Gpu) == 0)
      continue;
    for (uint32_t Slot : Values(Slots, slotCount(Gpu)).list()) {
      NicEnd &End = List.emplace_back(NicEnd{Gpu, Slot});
      if (Gpu < Target.Gpus.size() && Slot < slotCount(Gpu))
        End.Nic = Target.Gpus[Gpu].NearestNics[Slot];
    }
  }
  return List;
}

void DeviceExpander::addNearestNics(const ast::ExecutorPattern &Pattern,
                                    uint32_t Rank, const RouteEnds &Touches,
                                    SmallVector<Executor> &List) {
  const SmallVector<NicEnd> Here =
      nicEnds(Pattern.Range, Pattern[DevicePart::Index],
              Pattern[DevicePart::Slot], Touches.Source);
  if (Here.empty())
    return;
  const SmallVector<NicEnd> There =
      nicEnds(Pattern.Range, Pattern[DevicePart::SubIndex],
              Pattern[DevicePart::Subslot], Touches.Destination);
  for (const NicEnd &From : Here) {
    for (const NicEnd &To : There) {
      // An end with neither a GPU nor a NIC is wrong, and is left as written.
      if ((From.Gpu && To.Gpu) || !From.Nic || !To.Nic)
        List.push_back({ExecutorKind::NearestNic, Rank, From.Gpu.value_or(0),
                        To.Gpu.value_or(0), uint8_t(From.Slot),
                        uint8_t(To.Slot)});
      else
        List.push_back({ExecutorKind::NamedNic, Rank, *From.Nic, To.Nic});
    }
  }
}

SmallVector<Executor>
DeviceExpander::expand(const ast::ExecutorPattern &Pattern, uint32_t Rank,
                       const RouteEnds &Touches) {
  if (Pattern[DevicePart::Index].empty() && Touches.Source)
    Rank = Touches.Source->Rank;
  SmallVector<Executor> List;
  for (uint32_t On :
       Values(Pattern[DevicePart::Rank], Target.Ranks, Rank).list()) {
    if (Pattern.Kind == ExecutorKind::NearestNic) {
      addNearestNics(Pattern, On, Touches, List);
      continue;
    }
    for (uint32_t Index :
         indices(Pattern.Range, Pattern[DevicePart::Index],
                 info(Pattern.Kind).IndexedBy,
                 [](const NumaNode &Node) { return Node.Cores > 0; }))
      addSubIndices(Pattern, {Pattern.Kind, On, Index}, List);
  }
  return List;
}

//===- TestBuffers.cpp - The memory of one test ---------------------------===//

#include "Runtime/Phases/TestBuffers.h"

#include "Reference/Slice.h"
#include "Runtime/Cpu/MemoryBudget.h"
#include "Runtime/Engine/Fit.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;

TestBuffers::TestBuffers(const Test &T, const Platform &On,
                         const RunOptions &How)
    : On(On), How(How) {
  std::map<Memory, size_t> Shared;
  for (const Buffer &B : T.Buffers) {
    if (!isHeldBy(B, How.rank())) {
      Places.emplace_back();
      continue;
    }
    size_t Index = Blocks.size();
    if (&On.providerOf(*B.Where) == &On.Cpu)
      Index = Shared.try_emplace(*B.Where, Index).first->second;
    if (Index == Blocks.size())
      Blocks.push_back({*B.Where});
    Places.emplace_back(append(Index, B));
  }
}

TestBuffers::Place TestBuffers::append(size_t BlockIndex, const Buffer &B) {
  // Streams that start at one offset in a page compete for the same cache sets
  // all the way. So each buffer starts five sixteenths of a page after the
  // last.
  constexpr uint64_t Page = 4096, Stagger = 5 * 256;
  // Far beyond any memory, and yet safe to add to.
  constexpr uint64_t Absurd = uint64_t{1} << 62;
  Block &Into = Blocks[BlockIndex];
  const uint64_t Start = llvm::alignTo(Into.Bytes + GuardBytes, Page,
                                       Into.Buffers++ * Stagger % Page) +
                         B.ByteOffset;
  Into.Bytes =
      std::min(Start + std::min(B.bytes(), Absurd) + GuardBytes, Absurd);
  return {BlockIndex, Start};
}

Error TestBuffers::checkBudget(uint64_t OtherBytes) const {
  MemoryDemand Demand{OtherBytes, {}};
  for (const Block &B : Blocks) {
    const bool IsOnGpu = info(B.Where.Kind).IsOnGpu;
    if (IsOnGpu && !How.Simulate)
      continue;
    Demand.Total = llvm::SaturatingAdd(Demand.Total, B.Bytes);
    // The figures of a single node say nothing new, and can lag in a virtual
    // machine.
    if (IsOnGpu || How.Simulate || On.Here.Nodes.size() == 1)
      continue;
    if (const auto Node = expectedToOptional(findNode(On.Here, B.Where)))
      Demand.OnNode[(*Node)->OsIndex] += B.Bytes;
  }
  return checkMemoryBudget(Demand);
}

Error TestBuffers::allocate() {
  for (Block &B : Blocks)
    if (Error E = On.providerOf(B.Where)
                      .allocate(B.Where, B.Bytes)
                      .moveInto(B.Storage))
      return E;
  return Error::success();
}

std::set<Memory> TestBuffers::preferReadingInPlace() {
  std::set<Memory> OutOfReach;
  for (Block &B : Blocks)
    if (!B.Storage->preferReadingInPlace())
      OutOfReach.insert(B.Where);
  return OutOfReach;
}

std::vector<void *> TestBuffers::addresses() const {
  std::vector<void *> Addresses;
  for (const std::optional<Place> &At : Places)
    Addresses.push_back(
        At ? static_cast<uint8_t *>(Blocks[At->Block].Storage->address()) +
                 At->Offset
           : nullptr);
  return Addresses;
}

std::vector<MemoryResult> TestBuffers::describe() const {
  std::map<Memory, std::vector<std::string>> Ways;
  for (const Block &B : Blocks)
    if (std::string Way = B.Storage->describe();
        !llvm::is_contained(Ways[B.Where], Way))
      Ways[B.Where].push_back(std::move(Way));
  std::vector<MemoryResult> Memories;
  for (const auto &[Where, Descriptions] : Ways)
    Memories.push_back({Where.str(/*WithRank=*/How.Ranks != nullptr),
                        llvm::join(Descriptions, "; ")});
  return Memories;
}

Error TestBuffers::fill(BufferId Id, int64_t Offset, size_t Size, Filler Fill) {
  if (How.isInterrupted())
    return failure("interrupted");
  const Place &At = *Places[Id];
  return Blocks[At.Block].Storage->fill(At.Offset + Offset, Size, Fill);
}

Error TestBuffers::inspect(BufferId Id, int64_t Offset, size_t Size,
                           Inspector Inspect) {
  if (How.isInterrupted())
    return failure("interrupted");
  const Place &At = *Places[Id];
  return Blocks[At.Block].Storage->inspect(At.Offset + Offset, Size, Inspect);
}

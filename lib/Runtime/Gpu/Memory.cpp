//===- Memory.cpp - Memory that a GPU runtime provides --------------------===//

#include "Runtime/Gpu/Memory.h"
#include "Basic/Text.h"
#include "Runtime/Cpu/Placement.h"
#include "Runtime/Engine/Fit.h"

#include <cstring>

using namespace tb;
using namespace tb::gpu;

namespace {

class GpuMemory final : public Allocation {
public:
  GpuMemory(Session &Gpus, Memory Where, uint64_t Size)
      : Gpus(Gpus), Where(Where), Size(Size) {}

  Error allocate(unsigned Gpu) {
    return Gpus.driver().allocate(Gpu, Where.Kind, Size).moveInto(Block);
  }
  Error allocateOnNode(unsigned Gpu);

  void *address() const override { return Block.get(); }
  Error fill(uint64_t Offset, size_t Count, Filler Fill) override {
    return Gpus.fill(Where, {at(Offset, Count), Count}, Fill);
  }
  Error inspect(uint64_t Offset, size_t Count, Inspector Inspect) override {
    if (!IsReadInPlace)
      return Gpus.inspect(Where, {at(Offset, Count), Count}, Inspect);
    Gpus.inspectOnHost({at(Offset, Count), Count}, Inspect);
    return Error::success();
  }
  bool preferReadingInPlace() override;
  std::string describe() const override {
    return Gpus.driver().describeAllocation(Where.Kind) + Placement +
           (IsReadInPlace ? ", checked in place" : "");
  }

private:
  uint8_t *at(uint64_t Offset, [[maybe_unused]] uint64_t Count) const {
    assert(Offset + Count <= Size && "out of bounds");
    return Block.get<uint8_t>() + Offset;
  }

  Session &Gpus;
  const Memory Where;
  const uint64_t Size;
  Handle Block;
  std::string Placement;
  bool IsReadInPlace = false;
};

} // namespace

bool GpuMemory::preferReadingInPlace() {
  if (!info(Where.Kind).IsOnGpu)
    return true;
  IsReadInPlace = Where.Kind == MemoryKind::Managed ||
                  Gpus.machine().Gpus[Where.Index].IsHostAccessible;
  return IsReadInPlace;
}

Error GpuMemory::allocateOnNode(unsigned Gpu) {
  Expected<const NumaNode *> Node = findNode(Gpus.machine(), Where);
  if (!Node)
    return Node.takeError();
  unsigned OsNode = (*Node)->OsIndex;
  ThreadBinding Binding;
  Expected<bool> IsBound = Binding.bind(OsNode);
  if (!IsBound)
    return IsBound.takeError();
  if (!*IsBound)
    Gpus.driver().ignoreNumaPolicy();
  if (Error Failed = allocate(Gpu))
    return Failed;
  // Pages that the host has never touched are not in its page tables.
  std::memset(Block.get(), 0, Size);

  Expected<bool> IsVerified = verifyPages({at(0, Size), Size}, OsNode);
  if (!IsVerified)
    return IsVerified.takeError();
  if (!*IsVerified && Gpus.machine().Nodes.size() != 1)
    return failure("cannot verify that {0} lies on its NUMA node: the system "
                   "forbids move_pages; a container needs CAP_SYS_NICE",
                   Where.str());
  Placement =
      formatv(", on node {0} ({1})", OsNode,
              *IsVerified ? "verified" : "unverified: move_pages is forbidden");
  return Error::success();
}

Expected<std::unique_ptr<Allocation>> gpu::allocateMemory(Session &Gpus,
                                                          Memory Where,
                                                          uint64_t Bytes,
                                                          unsigned Helper) {
  const MemoryKindInfo &Kind = info(Where.Kind);
  unsigned Gpu = Kind.IndexedBy == DeviceClass::Gpu ? Where.Index : Helper;
  auto Made = std::make_unique<GpuMemory>(Gpus, Where, Bytes);
  if (Error Failed = Kind.IsOnGpu || Gpus.isSimulated()
                         ? Made->allocate(Gpu)
                         : Made->allocateOnNode(Gpu))
    return failure("cannot allocate {0} of {1}: {2}", formatBytes(Bytes),
                   Where.str(), toString(std::move(Failed)));
  return Made;
}

//===- HostMemory.cpp - Host memory without a GPU runtime -----------------===//

#include "Runtime/Cpu/HostMemory.h"

#include "Runtime/Cpu/Placement.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"

#include <cstring>
#include <sys/mman.h>

using namespace tb;

namespace {

constexpr uint64_t HugePageBytes = 2 << 20;

class HostMemory final : public Allocation {
public:
  HostMemory() = default;
  HostMemory(const HostMemory &) = delete;
  ~HostMemory() override {
    if (!Reserved.empty())
      munmap(Reserved.data(), Reserved.size());
  }

  Error map(uint64_t Bytes);
  Error place(unsigned OsNode, bool IsOnlyNode);

  void *address() const override { return Pages.data(); }
  Error fill(uint64_t Offset, size_t Size, Filler Fill) override {
    Fill(Pages.slice(Offset, Size));
    return Error::success();
  }
  Error inspect(uint64_t Offset, size_t Size, Inspector Inspect) override {
    Inspect(Pages.slice(Offset, Size));
    return Error::success();
  }
  std::string describe() const override {
    return formatv("mmap, {0}, {1}, not pinned", Placement, describePages());
  }

private:
  std::string describePages() const;

  const uint64_t PageBytes = llvm::sys::Process::getPageSizeEstimate();
  MutableArrayRef<uint8_t> Reserved, Pages;
  std::string Placement;
};

} // namespace

Error HostMemory::map(uint64_t Bytes) {
  // Rounding up at most doubles what is asked for.
  const uint64_t Size = llvm::alignTo(
      Bytes, Bytes >= HugePageBytes / 2 ? HugePageBytes : PageBytes);
  // The margins stay inaccessible. They leave room to align, and keep the
  // system from merging this mapping with its neighbours in what it reports.
  const uint64_t WithMargins = Size + HugePageBytes + PageBytes;
  void *Start =
      mmap(nullptr, WithMargins, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Start == MAP_FAILED)
    return failure("mmap: {0}", llvm::sys::StrError());
  Reserved = {static_cast<uint8_t *>(Start), WithMargins};
  Pages =
      Reserved.slice(HugePageBytes - uintptr_t(Start) % HugePageBytes, Size);
  if (mprotect(Pages.data(), Size, PROT_READ | PROT_WRITE) != 0)
    return failure("mprotect: {0}", llvm::sys::StrError());
  // A refusal shows in describe(), which counts the pages that were given.
  madvise(Pages.data(), Size, MADV_HUGEPAGE);
  return Error::success();
}

Error HostMemory::place(unsigned OsNode, bool IsOnlyNode) {
  auto Forbidden = [](StringRef Call) {
    return failure("the system forbids {0}, without which memory cannot be "
                   "kept to one NUMA node; a container needs CAP_SYS_NICE",
                   Call);
  };
  Expected<bool> IsBound = bindPages(Pages, OsNode);
  if (!IsBound)
    return IsBound.takeError();
  if (!*IsBound && !IsOnlyNode)
    return Forbidden("mbind");

  for (uint64_t Offset = 0; Offset < Pages.size(); Offset += PageBytes)
    Pages[Offset] = 0;

  Expected<bool> IsVerified = verifyPages(Pages, OsNode);
  if (!IsVerified)
    return IsVerified.takeError();
  if (!*IsVerified && !IsOnlyNode)
    return Forbidden("move_pages");

  Placement = formatv(
      "{0} {1} ({2})",
      *IsBound ? "bound to node" : "not bound (mbind is forbidden), on node",
      OsNode, *IsVerified ? "verified" : "unverified: move_pages is forbidden");
  return Error::success();
}

std::string HostMemory::describePages() const {
  const std::optional<uint64_t> Huge = countHugeBytes(Pages.data());
  if (!Huge)
    return "unknown page size";
  if (*Huge == 0)
    return "small pages";
  if (*Huge >= Pages.size())
    return "huge pages";
  return formatv("{0}% huge pages", *Huge * 100 / Pages.size());
}

Expected<std::unique_ptr<Allocation>>
tb::allocateHostMemory(unsigned OsNode, bool IsOnlyNode, uint64_t Bytes) {
  auto Result = std::make_unique<HostMemory>();
  if (Error E = Result->map(Bytes))
    return E;
  if (Error E = Result->place(OsNode, IsOnlyNode))
    return E;
  return Result;
}

//===- Driver.h - What the GPU back end needs of a vendor's runtime -------===//
//
// One thin layer over HIP and CUDA, so that scheduling, timing and memory are
// written once. It offers nothing that waits for a device: callers poll, and
// so every wait can have a deadline.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_GPU_DRIVER_H
#define TB_RUNTIME_GPU_DRIVER_H

#include "Plan/Plan.h"
#include "Runtime/Gpu/SharedCalls.h"

#include "llvm/ADT/FunctionExtras.h"

#include <bit>
#include <memory>

namespace tb::gpu {

class Driver;

/// Something of the runtime's that releases itself. It must not outlive its
/// driver, which keeps the error if the release fails.
class Handle {
public:
  Handle() = default;
  Handle(Driver &Owner, unsigned Gpu, void *Raw,
         llvm::unique_function<Error()> Release)
      : Owner(&Owner), Gpu(Gpu), Raw(Raw), Release(std::move(Release)) {}
  Handle(Handle &&Other) noexcept { swap(Other); }
  Handle &operator=(Handle Other) noexcept {
    swap(Other);
    return *this;
  }
  ~Handle();

  explicit operator bool() const { return Owner != nullptr; }
  unsigned gpu() const { return Gpu; }
  template <typename T = void> T *get() const { return static_cast<T *>(Raw); }

private:
  void swap(Handle &Other) noexcept;

  Driver *Owner = nullptr;
  unsigned Gpu = 0;
  void *Raw = nullptr;
  llvm::unique_function<Error()> Release;
};

struct Copy {
  void *To = nullptr;
  const void *From = nullptr;
  size_t Bytes = 0;

  Copy part(Span Range) const {
    return {static_cast<char *>(To) + Range.Begin,
            static_cast<const char *>(From) + Range.Begin,
            size_t(Range.size())};
  }
};

/// Copies as the runtimes take a batch of them.
template <typename Address> struct BatchColumns {
  explicit BatchColumns(ArrayRef<Copy> Batch) {
    for (const Copy &Item : Batch) {
      To.push_back(reinterpret_cast<Address>(Item.To));
      From.push_back(reinterpret_cast<Address>(const_cast<void *>(Item.From)));
      Bytes.push_back(Item.Bytes);
    }
  }
  SmallVector<Address> To, From;
  SmallVector<size_t> Bytes;
};

/// What may carry out a copy.
enum class Mover {
  /// Whatever the runtime thinks best, which within one GPU is a kernel.
  Any,
  /// A DMA engine, where the runtime can be told so.
  Dma,
};

enum class Timed : bool { No, Yes };

/// Copies that are handed straight to DMA engines. They pass through no stream.
class EngineChannel {
public:
  virtual ~EngineChannel() = default;
  /// Copies the bytes \p Part of each of the channel's copies. Only while idle.
  virtual Error start(Span Part) = 0;
  /// Once true, the bytes are visible to the whole system.
  virtual Expected<bool> isIdle() = 0;
};

/// "hipMalloc failed on GPU 1: hipErrorOutOfMemory (2)". Nothing as \p Gpu is
/// for a call that concerns none.
Error callFailed(StringRef Call, std::optional<unsigned> Gpu, StringRef Reason,
                 int Status);

/// Every error names the call and the GPU. One thread at a time may use it.
class Driver {
public:
  virtual ~Driver() = default;

  unsigned count() const { return Ordinals.size(); }
  /// From now on GPU n is the one that was GPU Order[n]. Only before anything
  /// is created.
  void renumber(ArrayRef<unsigned> Order);

  /// "HIP 6.3".
  virtual std::string runtimeName() const = 0;
  /// All but the NUMA node and the NICs.
  virtual Expected<Gpu> describe(unsigned Gpu) = 0;
  /// Nothing if \p From cannot reach the memory of \p To.
  virtual Expected<std::optional<GpuPath>> findPath(unsigned From,
                                                    unsigned To) = 0;
  /// The rate of Share::StartTick and Share::StopTick.
  virtual Expected<double> ticksPerSecond(unsigned Gpu) = 0;
  /// Lets \p From reach the memory of \p To, but not the reverse.
  virtual Expected<Handle> enablePeer(unsigned From, unsigned To) = 0;

  /// Host memory follows the NUMA policy of the calling thread.
  virtual Expected<Handle> allocate(unsigned Gpu, MemoryKind Kind,
                                    size_t Bytes) = 0;
  /// For a system that forbids NUMA policies, as containers do. HIP fails every
  /// allocation for which it cannot read the policy.
  void ignoreNumaPolicy() { FollowsNumaPolicy = false; }
  /// Pinned host memory on any node.
  virtual Expected<Handle> allocateStaging(unsigned Gpu, size_t Bytes) = 0;
  /// The call and the flags that allocate() uses.
  virtual std::string describeAllocation(MemoryKind Kind) const = 0;

  Expected<Handle> createStream(unsigned Gpu);
  /// Its kernels run only on the compute units in \p Mask; see
  /// UnitMask::bits().
  virtual Expected<Handle> createMaskedStream(unsigned Gpu,
                                              ArrayRef<uint32_t> Mask) = 0;
  Expected<bool> isIdle(const Handle &Stream);

  /// When it happens, earlier writes of its stream are visible in \p Releases.
  Expected<Handle> createEvent(unsigned Gpu, Scope Releases, Timed HasTime);
  Error record(const Handle &Stream, const Handle &Event);
  /// Makes later work of \p Stream wait for the latest record() of \p Event, of
  /// any GPU. If there has been none, it waits for nothing.
  Error follow(const Handle &Stream, const Handle &Event);
  Expected<bool> hasHappened(const Handle &Event);
  /// Both are timed events of one GPU, and have happened.
  Error measure(const Handle &Start, const Handle &Stop, float &Milliseconds);

  /// \p Code must outlive the result.
  Expected<Handle> loadModule(unsigned Gpu, const std::string &Code);
  /// Valid for as long as \p Loaded is.
  Expected<void *> findKernel(const Handle &Loaded, const std::string &Name);
  Error launch(const Handle &Stream, void *Kernel, unsigned Blocks,
               unsigned Lanes, void *Argument);

  /// Blocks until the stream is idle if either end is unpinned, or if both are
  /// on the host.
  virtual Error copy(const Handle &Stream, Copy Bytes, Mover By) = 0;
  /// Fails, saying what is needed, unless copyBatch() may be called.
  virtual Error requireBatches() const = 0;
  /// \p Batch is not empty, and its copies may run in any order.
  virtual Error copyBatch(const Handle &Stream, ArrayRef<Copy> Batch) = 0;
  /// Fails if \p Engine cannot serve one of \p Copies. With none, the runtime
  /// picks.
  virtual Expected<std::unique_ptr<EngineChannel>>
  openEngine(unsigned Gpu, std::optional<unsigned> Engine,
             ArrayRef<Copy> Copies) = 0;

  /// Gives up on work that will not stop. A release would wait for that work,
  /// so from now on nothing is released, and no more work is taken.
  void abandon();
  bool isAbandoned() const { return IsAbandoned; }
  /// The first release that has failed since the last call.
  Error takeFailedRelease();
  /// Releases what the driver itself holds, once every other handle is gone,
  /// and returns takeFailedRelease().
  Error close();

protected:
  virtual Error makeCurrent(unsigned Gpu) = 0;
  virtual std::string nameOf(int Status) const = 0;
  virtual void releaseOwnHandles() = 0;

  SharedCalls Shared;
  /// What the runtime calls each GPU.
  std::vector<int> Ordinals;
  bool FollowsNumaPolicy = true;

  Error check(const char *Call, std::optional<unsigned> Gpu, int Status) const;
  Error select(unsigned Gpu);

  /// Makes a call for which it does not matter which GPU is current.
  template <typename Function, typename... Ts>
  Error ask(std::optional<unsigned> Gpu, const Function &F, Ts... Values) {
    return check(F.Name, Gpu, F(Values...));
  }
  template <typename Function, typename... Ts>
  Error call(unsigned Gpu, const Function &F, Ts... Values) {
    if (Error Failed = select(Gpu))
      return Failed;
    return ask(Gpu, F, Values...);
  }
  /// As call(), but false if it answers \p Tolerated.
  template <typename Function, typename... Ts>
  Expected<bool> attempt(int Tolerated, unsigned Gpu, const Function &F,
                         Ts... Values) {
    if (Error Failed = select(Gpu))
      return Failed;
    int Status = F(Values...);
    if (Status == Tolerated)
      return false;
    if (Error Failed = check(F.Name, Gpu, Status))
      return Failed;
    return true;
  }
  /// Calls `Make(&Object, Values...)`, and `Destroy(Object)` in the end.
  template <typename Maker, typename Object, typename... Ts>
  Expected<Handle> create(unsigned Gpu, const Maker &Make,
                          const Symbol<int(Object)> &Destroy, Ts... Values) {
    Object Made{};
    if (Error Failed = call(Gpu, Make, &Made, Values...))
      return Failed;
    // Older HIP runtimes answer a kind of memory that they lack this way.
    if (!Made)
      return failure("{0} on GPU {1} returned nothing", Make.Name, Gpu);
    return Handle(*this, Gpu, reinterpret_cast<void *>(Made), [=, this] {
      Error Unselected = select(Gpu);
      return joinErrors(std::move(Unselected), ask(Gpu, Destroy, Made));
    });
  }
  using TextGetter = Symbol<int(char *, int, int)>;
  /// Sets the name, the PCI address and the memory of \p Facts.
  Error askIdentity(unsigned Gpu, const TextGetter &Name,
                    const TextGetter &PciAddress,
                    const Symbol<int(size_t *, int)> &MemoryBytes,
                    tb::Gpu &Facts);

private:
  friend class Handle;
  void release(llvm::unique_function<Error()> &Release);

  std::optional<unsigned> Current;
  std::string FirstFailedRelease;
  bool IsAbandoned = false;
};

} // namespace tb::gpu

#endif // TB_RUNTIME_GPU_DRIVER_H

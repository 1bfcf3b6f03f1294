//===- Simulator.h - A GPU runtime without a vendor -----------------------===//
//
// The objects and rules that HIP, HSA and CUDA share. Each of those is a thin
// file that translates its arguments and calls in here, through enter().
//
//===----------------------------------------------------------------------===//

#ifndef TB_SIMULATOR_SIMULATOR_H
#define TB_SIMULATOR_SIMULATOR_H

#include "Simulator/Copy.h"
#include "Simulator/Launch.h"
#include "Simulator/Settings.h"

#include "llvm/ADT/StringMap.h"

namespace tb::sim {

/// Each vendor has its own numbers for these.
enum class Status {
  Success,
  NotReady,
  InvalidValue,
  OutOfMemory,
  NotInitialized,
  NoDevice,
  InvalidDevice,
  InvalidContext,
  InvalidHandle,
  InvalidImage,
  NotFound,
  PeerUnsupported,
  PeerAlreadyEnabled,
  PeerNotEnabled,
  Injected,
};

/// No two objects ever get the same one, and none gets 0.
using Handle = uintptr_t;

template <class T> Handle handleOf(T *Opaque) {
  return reinterpret_cast<Handle>(Opaque);
}

/// Where a caller expects a handle, as one of the vendor's opaque pointers.
class HandleSlot {
public:
  template <class T> HandleSlot(T **Where) : Slot(static_cast<void *>(Where)) {}
  Status fill(Handle Value) const {
    std::memcpy(Slot, &Value, sizeof(Value));
    return Status::Success;
  }

private:
  void *Slot;
};

struct EventKind {
  bool ReleasesToSystem = false;
  bool HasTiming = true;
};

/// What the simulator knows of one host thread.
struct ThreadState {
  std::optional<unsigned> CurrentGpu;
  AgentId Agent = HostAgent;
  std::string Activity;
};

/// A call that breaks a rule makes a finding, as well as returning an error. In
/// each method, `Gpu` is the caller's current one, and exists.
class Simulator {
public:
  Simulator(Machine Target, Settings Setup);

  /// Counts the call \p Name, and runs \p Body unless a fault is due.
  Status call(StringRef Name, function_ref<Status()> Body);
  uint64_t callCount(std::optional<StringRef> Name) const;
  /// Makes a finding of the running call, and returns \p Answer.
  Status refuse(Status Answer, const Twine &Reason);
  ThreadState &thread();
  Agent &caller() { return Everyone[thread().Agent]; }
  uint64_t liveObjects() const;

  /// Runs \p Body with GPU \p Index, if there is one.
  Status withGpu(int64_t Index, function_ref<Status(const Gpu &)> Body);
  Status enablePeer(unsigned Gpu, int64_t Peer);
  Status disablePeer(unsigned Gpu, int64_t Peer);

  /// Counted uses of something, such as a context, that lives while it has any.
  Status retain(const std::string &What);
  Status release(const std::string &What);
  bool isRetained(const std::string &What) const { return Uses.contains(What); }

  Status allocate(void **Result, uint64_t Bytes, Placement Where);
  /// Waits for the work of the memory's GPU, or for pinned memory of every GPU.
  Status free(void *Address, bool IsPinned);
  void accessFromHost(const void *Address, ArrayRef<Interval> Parts,
                      AccessKind Kind);

  Status createStream(HandleSlot Result, unsigned Gpu);
  /// Neighbouring bits of \p Mask are compute units of different XCCs.
  Status createMaskedStream(HandleSlot Result, unsigned Gpu,
                            ArrayRef<uint32_t> Mask);
  Status destroyStream(Handle Id) { return destroy(Streams, Id, "stream"); }
  /// An idle stream has released its writes to the system.
  Status queryStream(Handle Id);
  /// The copies of one call run in no order.
  Status copy(Handle StreamId, ArrayRef<CopyRequest> Copies);

  Status createEvent(HandleSlot Result, unsigned Gpu, EventKind Kind);
  Status destroyEvent(Handle Id) { return destroy(Events, Id, "event"); }
  Status recordEvent(Handle Id, Handle StreamId);
  /// These two succeed and order nothing if the event was never recorded.
  Status awaitEvent(Handle StreamId, Handle Id);
  Status queryEvent(Handle Id);
  Status elapsedMilliseconds(float *Result, Handle StartId, Handle StopId);

  Handle createSignal(int64_t Value);
  Status destroySignal(Handle Id);
  Status storeSignal(Handle Id, int64_t Value);
  Status loadSignal(int64_t *Result, Handle Id);
  /// In no order with other copies; afterwards it takes 1 from \p Done.
  Status copyOnEngine(unsigned Gpu, std::optional<unsigned> Engine,
                      CopyRequest What, ArrayRef<Handle> Awaited, Handle Done);

  Status loadModule(HandleSlot Result, unsigned Gpu, const void *Image);
  Status unloadModule(Handle Id);
  Status findKernel(HandleSlot Result, Handle ModuleId, const char *Name);
  /// Grids and blocks have one dimension, and kernels one pointer as argument.
  Status launch(unsigned Gpu, Handle KernelId, std::array<unsigned, 3> Grid,
                std::array<unsigned, 3> Block, Handle StreamId,
                void **Arguments);

  const Machine Target;
  const Settings Setup;
  Findings Found;
  Agents Everyone;
  AddressSpace Memory{Target, Found};

private:
  struct Event {
    unsigned Gpu = 0;
    EventKind Kind;
    std::shared_ptr<Milestone> LastRecording;
  };
  struct LoadedModule {
    unsigned Gpu = 0;
    std::shared_ptr<Library> Code;
  };
  struct LoadedKernel {
    Handle Module = 0;
    KernelEntry Entry;
  };
  template <class T> using Table = std::map<Handle, T>;

  template <class T> Handle add(Table<T> &Objects, T New) {
    Objects.emplace(++LastHandle, std::move(New));
    return LastHandle;
  }
  /// Null, with a finding, if there is none.
  template <class T> T *lookUp(Table<T> &Objects, Handle Id, StringRef What) {
    if (auto Known = Objects.find(Id); Known != Objects.end())
      return &Known->second;
    refuse(Status::InvalidHandle,
           "the " + What + " was never created, or is destroyed");
    return nullptr;
  }
  template <class T>
  Status destroy(Table<T> &Objects, Handle Id, StringRef What) {
    if (!lookUp(Objects, Id, What))
      return Status::InvalidHandle;
    Objects.erase(Id);
    return Status::Success;
  }

  /// What the calling thread's agent is doing.
  std::string describeCaller();
  void submit(const std::shared_ptr<Stream> &To, Task New);
  /// Submits work that reads as \p What in findings.
  Status submitWork(const std::shared_ptr<Stream> &To,
                    std::unique_ptr<Work> Does, const Twine &What);
  Status checkCopy(Accessor Who, const CopyRequest &What);
  /// Lets the streams run a little, as while the host looks at them.
  void passTime();

  /// Tells a thread's state from one that an earlier simulator left.
  const uint64_t Generation;
  Dice Random;
  LaunchEnvironment Launches{Target, Memory, Found, Random};
  Scheduler Pending{Random};

  StringRef RunningCall;
  llvm::StringMap<uint64_t> CallsByName;
  uint64_t AllCalls = 0;
  bool IsStalled = false;

  Handle LastHandle = 0;
  std::map<std::string, uint64_t> Uses;
  Table<std::shared_ptr<Stream>> Streams;
  Table<Event> Events;
  Table<std::shared_ptr<Milestone>> Signals;
  Table<LoadedModule> Modules;
  Table<LoadedKernel> Kernels;
};

} // namespace tb::sim

#endif // TB_SIMULATOR_SIMULATOR_H

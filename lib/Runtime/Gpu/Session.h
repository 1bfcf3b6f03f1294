//===- Session.h - The GPUs, for as long as a plan runs -------------------===//
//
// Holds what outlasts a test, such as loaded code, and the only loops of the
// back end that wait.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_GPU_SESSION_H
#define TB_RUNTIME_GPU_SESSION_H

#include "Reference/BufferAccess.h"
#include "Runtime/Engine/Counter.h"
#include "Runtime/Engine/Simulation.h"
#include "Runtime/Gpu/Driver.h"
#include "Runtime/RunOptions.h"

#include <map>

namespace tb::gpu {

/// Of the targets that \p P has code for, the one for a GPU of \p Arch. An AMD
/// GPU needs its own; NVIDIA's driver compiles the PTX of any earlier one.
std::optional<StringRef> chooseTarget(const Plan &P, StringRef Arch);

class Session {
public:
  /// \p Found has the GPUs of \p Gpus, in its order. \p Simulator is null for
  /// real ones. It, \p P and \p How must outlive this.
  Session(std::unique_ptr<Driver> Gpus, Machine Found, const Plan &P,
          const RunOptions &How, const Simulation *Simulator)
      : Gpus(std::move(Gpus)), Found(std::move(Found)), P(P), How(How),
        Simulator(Simulator) {}
  ~Session() { consumeError(close()); }

  Driver &driver() { return *Gpus; }
  /// The machine that is really there, which need not be the plan's.
  const Machine &machine() const { return Found; }
  bool isSimulated() const { return Simulator != nullptr; }

  /// Loads the kernel's module if that GPU does not have it yet.
  Expected<void *> findKernel(unsigned Gpu, KernelId Id);
  std::vector<std::string> loadedTargets() const;

  /// \p From can reach the memory of \p To while any copy of the result lives.
  Expected<std::shared_ptr<Handle>> enablePeer(unsigned From, unsigned To);

  /// As those of Allocation, for \p Bytes in \p Where.
  Error fill(Memory Where, MutableArrayRef<uint8_t> Bytes, Filler Fill);
  Error inspect(Memory Where, ArrayRef<uint8_t> Bytes, Inspector Inspect);
  /// By the host's own loads.
  void inspectOnHost(ArrayRef<uint8_t> Bytes, Inspector Inspect) const;

  /// Copies of any size, to and from \p Address in \p Where.
  Error write(Memory Where, void *Address, ArrayRef<uint8_t> Bytes);
  Error read(Memory Where, const void *Address, MutableArrayRef<uint8_t> Bytes);

  /// How long a kernel may spin for another; drain() outlasts it.
  std::chrono::duration<double> spinLimit() const { return grace() / 2; }
  /// After an error: gives work a little time to end, and else abandons it.
  void drain(function_ref<Expected<bool>()> IsIdle);

  /// As Driver::close().
  Error close();

private:
  std::chrono::duration<double> grace() const;
  /// False if \p IsDone is still false after \p Limit, or soon after an
  /// interrupt.
  Expected<bool> await(function_ref<Expected<bool>()> IsDone,
                       std::chrono::duration<double> Limit) const;
  void fillOnHost(MutableArrayRef<uint8_t> Bytes, Filler Fill) const;
  Error prepareStaging(unsigned Gpu);
  Error copyAndWait(unsigned Gpu, Copy Bytes);

  std::unique_ptr<Driver> Gpus;
  Machine Found;
  const Plan &P;
  const RunOptions &How;
  const Simulation *Simulator;

  std::map<std::pair<unsigned, const Module *>, Handle> Modules;
  std::map<std::pair<unsigned, unsigned>, std::weak_ptr<Handle>> Peers;
  /// A copy from unpinned memory would block with no deadline, so all data goes
  /// through this pinned buffer, on a stream for each GPU.
  Handle Staging;
  std::map<unsigned, Handle> StagingStreams;
};

} // namespace tb::gpu

#endif // TB_RUNTIME_GPU_SESSION_H

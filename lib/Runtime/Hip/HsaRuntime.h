//===- HsaRuntime.h - The XCCs and DMA engines of AMD GPUs ----------------===//
//
// Agents are found as the owners of HIP's allocations. Matching them by PCI
// address instead would confuse the partitions of one GPU.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_HIP_HSARUNTIME_H
#define TB_RUNTIME_HIP_HSARUNTIME_H

#include "Runtime/Gpu/Driver.h"
#include "Runtime/Hip/HsaApi.h"

namespace tb::hsa {

class Runtime {
public:
  /// Finds the copy of HSA that the HIP runtime \p Hip uses.
  static Expected<std::unique_ptr<Runtime>> load(gpu::Library Hip);

  /// The other calls may be made while the result lives.
  Expected<gpu::Handle> start(gpu::Driver &Owner);

  /// Sets the XCCs and engines of \p Facts, where HSA knows them. \p Memory is
  /// any of that GPU's.
  Error countUnits(const gpu::Handle &Memory, Gpu &Facts) const;

  /// As Driver::openEngine().
  Expected<std::unique_ptr<gpu::EngineChannel>>
  openEngine(gpu::Driver &Owner, unsigned Gpu, std::optional<unsigned> Engine,
             ArrayRef<gpu::Copy> Copies) const;

private:
  class Channel;

  Error check(const char *Call, std::optional<unsigned> Gpu,
              Status Answer) const;
  Expected<Agent> findOwner(unsigned Gpu, const void *Address) const;
  Error checkEngine(unsigned Gpu, unsigned Engine, Agent To, Agent From) const;

  Api Hsa;
};

} // namespace tb::hsa

#endif // TB_RUNTIME_HIP_HSARUNTIME_H

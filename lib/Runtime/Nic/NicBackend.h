//===- NicBackend.h - Runs the I and N executors --------------------------===//

#ifndef TB_RUNTIME_NIC_NICBACKEND_H
#define TB_RUNTIME_NIC_NICBACKEND_H

#include "Runtime/Engine/Backend.h"
#include "Runtime/Nic/Fabric.h"
#include "Runtime/Nic/Interface.h"

#include <map>

namespace tb {

/// Whether \p T has a NIC executor on any rank.
bool usesNics(const Test &T);

/// Preparing it is a meeting, so if one rank uses it for a test, all must.
class NicBackend final : public Backend {
public:
  /// Finds the interfaces that this rank needs for \p Tests of \p P, and loads
  /// libfabric only if there are any.
  Error open(const Plan &P, ArrayRef<size_t> Tests, const RunOptions &How,
             bool IsOneHost);
  /// By the number of the plan's NIC.
  const std::map<unsigned, Interface> &interfaces() const { return Chosen; }

  Expected<std::unique_ptr<QueueSet>> prepare(TestRun &Run) override;

private:
  nic::Fabric *Library = nullptr;
  std::map<unsigned, Interface> Chosen;
};

} // namespace tb

#endif // TB_RUNTIME_NIC_NICBACKEND_H

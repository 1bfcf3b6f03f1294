//===- Interface.h - Which real interface is a plan's NIC -----------------===//

#ifndef TB_RUNTIME_NIC_INTERFACE_H
#define TB_RUNTIME_NIC_INTERFACE_H

#include "Machine/Machine.h"
#include "Runtime/Nic/Fabric.h"
#include "Runtime/RunOptions.h"

namespace tb {

struct Interface {
  /// As libfabric names them, such as "verbs;ofi_rxm" and "mlx5_0".
  std::string Provider;
  std::string Name;
  std::string PciAddress;
  /// In the order in which they are preferred.
  std::vector<nic::Address> Addresses;

  /// Whether it is software, which has nothing to do with the plan's NIC.
  bool isStandIn() const;
  bool isVerbs() const;
};

/// Those that drive RDMA hardware, unless \p How names another.
std::vector<std::string> providersToAsk(const RunOptions &How);

/// The one of \p Offered, all that those providers have, which serves as NIC
/// \p Index of \p Target. \p IsOneHost says that all ranks share this host.
Expected<Interface> chooseInterface(const Machine &Target, unsigned Index,
                                    ArrayRef<Interface> Offered,
                                    const RunOptions &How, bool IsOneHost);

} // namespace tb

#endif // TB_RUNTIME_NIC_INTERFACE_H

//===- Addressing.h - What the options of a NIC come to -------------------===//
//
// libfabric connects through the RDMA connection manager, which derives the
// port and the GID from the source address. So these options pick one of the
// addresses on offer. What no address decides can only be warned of.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_NIC_ADDRESSING_H
#define TB_RUNTIME_NIC_ADDRESSING_H

#include "Basic/Options.h"
#include "Runtime/Nic/Interface.h"

namespace tb::nic {

struct Addressing {
  /// Nothing leaves the choice to the provider's order.
  std::optional<Address> Source;
  /// One for each option that is set and has no effect.
  std::vector<std::string> Warnings;
};

/// Fails if \p Used has no address as \p Settings describe it. The tables of an
/// RDMA device are read under \p Sysfs.
Expected<Addressing> chooseAddress(const Interface &Used,
                                   const Options &Settings,
                                   StringRef Sysfs = "/sys");

} // namespace tb::nic

#endif // TB_RUNTIME_NIC_ADDRESSING_H

//===- PciVendors.h - The makers whose devices we look for ----------------===//

#ifndef TB_MACHINE_PCIVENDORS_H
#define TB_MACHINE_PCIVENDORS_H

namespace tb::pci {

constexpr unsigned Amd = 0x1002, Nvidia = 0x10de, Cray = 0x17db;

} // namespace tb::pci

#endif // TB_MACHINE_PCIVENDORS_H

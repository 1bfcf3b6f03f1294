//===- Hwloc.h - Machines as hwloc sees them ------------------------------===//
//
// Only callers of these functions link hwloc.
//
//===----------------------------------------------------------------------===//

#ifndef TB_MACHINE_HWLOC_H
#define TB_MACHINE_HWLOC_H

#include "Machine/Machine.h"

namespace tb {

/// The part of this host that the calling thread may use. No GPU runtime is
/// loaded, so GPUs are those on the PCI bus.
Expected<Machine> discoverHost();

/// From now on this thread scans the host only once, since a scan of PCI is
/// slow. Not for a process that may outlive a change of the host.
void keepHostTopology();

/// Likewise without GPUs and NICs, which take nearly all of the time.
Expected<Machine> discoverNodes();

/// Sets Numa and NearestNics of each GPU of \p Host from its PciAddress. This
/// is for a caller that has replaced the GPUs of discoverHost() with those that
/// a runtime reports. A GPU that is not on this host's bus gets no node, and
/// the NICs whose PCI domain is closest to its own. The wiring is read afresh.
Error placeGpus(Machine &Host);

/// Reads what `lstopo --of xml` writes, in version 1, 2 or 3.
Expected<Machine> machineFromHwlocXml(StringRef Xml);

} // namespace tb

#endif // TB_MACHINE_HWLOC_H

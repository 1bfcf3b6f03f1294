//===- Wavefront.h - How many lanes of a GPU run in step ------------------===//

#ifndef TB_MACHINE_WAVEFRONT_H
#define TB_MACHINE_WAVEFRONT_H

#include "Machine/Machine.h"

namespace tb {

/// An architecture that is not in GpuTargets.td gets its vendor's usual.
inline unsigned wavefrontOf(const Gpu &Device) {
  const GpuTarget *Known = findGpuTarget(Device.Arch);
  return Known ? Known->Wavefront : Device.Vendor == GpuVendor::Amd ? 64 : 32;
}

} // namespace tb

#endif // TB_MACHINE_WAVEFRONT_H

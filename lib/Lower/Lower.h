//===- Lower.h - From a program to a plan ---------------------------------===//

#ifndef TB_LOWER_LOWER_H
#define TB_LOWER_LOWER_H

#include "Lower/Graph.h"

namespace tb {

/// \p Source gains its staging buffers, and must outlive the graph.
Graph buildGraph(Test &Source);

/// A plan whose kernels are described, but not yet compiled.
Plan lower(Program Source, Machine Target);

} // namespace tb

#endif // TB_LOWER_LOWER_H

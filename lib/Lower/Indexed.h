//===- Indexed.h - Finds transposes, products and tables ------------------===//

#ifndef TB_LOWER_INDEXED_H
#define TB_LOWER_INDEXED_H

#include "Basic/Diagnostic.h"
#include "Lower/Graph.h"

namespace tb {

/// Replaces the Map step of each node that a special loop does better, or that
/// has a sum, and takes such a node out of its tile's kernel. Marks the sources
/// that a GPU reads as constant memory.
void chooseIndexedSteps(Graph &G);

/// Of the first statement of each test that asks such a loop for an
/// Arrangement.
void warnOfIgnoredArrangements(const Plan &P, DiagnosticEngine &Diags);

} // namespace tb

#endif // TB_LOWER_INDEXED_H

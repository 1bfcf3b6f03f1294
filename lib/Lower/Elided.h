//===- Elided.h - What elision has left out -------------------------------===//

#ifndef TB_LOWER_ELIDED_H
#define TB_LOWER_ELIDED_H

#include "Lower/Graph.h"

namespace tb {

/// Marks the statements and messages that \p Queues does without.
void markElided(Test &Source, const Schedule &Queues);

/// Of each variant, each line that elision left out somewhere, as written.
std::vector<Node> placeElided(const Test &Source);

} // namespace tb

#endif // TB_LOWER_ELIDED_H

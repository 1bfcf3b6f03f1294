//===- Explanations.cpp - The rows of all tables of explanations ----------===//

#include "Explain/Explanation.h"

using namespace tb;

static constexpr Explanation Table[] = {
#include "Explain/Explanations.inc"
};

ArrayRef<Explanation> tb::allExplanations() { return Table; }

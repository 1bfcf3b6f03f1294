//===- Readers.h - Gives any bytes to each of our readers -----------------===//
//
// What a reader accepts goes on through the stages that trust it. A refusal is
// as good as a success; a crash, a sanitizer's report or a broken promise ends
// the process.
//
//===----------------------------------------------------------------------===//

#ifndef TB_TEST_FUZZ_READERS_H
#define TB_TEST_FUZZ_READERS_H

#include "Plan/Plan.h"

namespace tb::fuzz {

/// A script, or with "#cfg" in it a configuration, for a node with two of every
/// device; with "#ranks" in it, for two such nodes. Returns the plan's file,
/// without code, or nothing if the source is refused.
std::optional<std::string> lowerSource(StringRef Text);

/// These return whether the input was accepted.
bool readSource(StringRef Text);
/// Lengths and checksums are made right first.
bool readPlanFile(StringRef Bytes);
bool readMachine(StringRef Text);
bool readBaseline(StringRef Text);

} // namespace tb::fuzz

#endif // TB_TEST_FUZZ_READERS_H

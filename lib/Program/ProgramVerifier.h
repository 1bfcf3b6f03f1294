//===- ProgramVerifier.h - Checks that a test is well formed --------------===//
//
// Sema makes only well-formed tests, but one that was read from a plan may be
// anything. What passes here can be interpreted and printed safely.
//
//===----------------------------------------------------------------------===//

#ifndef TB_PROGRAM_PROGRAMVERIFIER_H
#define TB_PROGRAM_PROGRAMVERIFIER_H

#include "Machine/Machine.h"
#include "Program/Program.h"

namespace tb {

/// The most elements in a buffer or a view. Sums of a few never overflow.
inline constexpr int64_t MaxLength = int64_t{1} << 56;

/// Each check returns false after noting the flaw, so that checks chain with
/// &&. The verifiers of later forms build on them.
class TestVerifier {
public:
  TestVerifier(const Program &Whole, const Test &Source, const Machine &Target)
      : Source(Source), Whole(Whole), Target(Target) {}

  bool checkTest();
  /// The flaw that was noted, unless \p IsSound.
  Error conclude(bool IsSound) const;

protected:
  bool require(bool Condition, StringRef Otherwise);
  bool checkExecutor(const Executor &On);
  /// A view on which \p Length positions of statement \p S work.
  bool checkOperand(const View &V, const Statement &S, int64_t Length);
  /// Its sources must have been checked.
  bool checkFormula(const Computation &C);
  /// Sources and formula together, which give \p Length results.
  bool checkReads(const Computation &C, const Statement &S, int64_t Length);
  ElementType typeOf(const View &V) const {
    return Source.Buffers[V.Buffer].Type;
  }

  const Test &Source;
  /// Set by a verifier that checks for itself how much of a staging buffer a
  /// view touches.
  bool LetsViewsSlide = false;

private:
  bool checkSums(const Computation &C, int64_t Length);
  bool checkOrigin(const Origin &Where);
  bool checkOptions(const Options &Settings);
  bool checkShape(ArrayRef<int64_t> Shape);
  bool checkBuffer(const Buffer &B);
  bool checkView(const View &V, int64_t Length);
  bool claimResizableBuffers();
  bool checkStatement(const Statement &S);
  bool checkPingPong(const Statement &S);
  bool checkLayout(const Layout &Placed);
  bool checkObservation(const Observation &O);
  bool checkExpectation(const Expectation &E);

  const Program &Whole;
  const Machine &Target;
  /// For each buffer, the resizable transfer that alone may use it, or null.
  std::vector<const Statement *> ResizedWith;
  StringRef Flaw;
};

/// Why \p Value is no formula of such operands; empty if it is one.
StringRef findFlaw(const Formula &Value, ArrayRef<ElementType> Sources,
                   size_t Scalars);

} // namespace tb

#endif // TB_PROGRAM_PROGRAMVERIFIER_H

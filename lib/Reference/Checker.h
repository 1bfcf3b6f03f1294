//===- Checker.h - Judges a run against the program's meaning -------------===//
//
// Sees the Program and the bytes in memory, and nothing of how the work was
// scheduled. A transfer is judged block by block, with no copy of its buffers.
//
//===----------------------------------------------------------------------===//

#ifndef TB_REFERENCE_CHECKER_H
#define TB_REFERENCE_CHECKER_H

#include "Program/Program.h"
#include "Reference/BufferAccess.h"

#include <memory>

namespace tb {

/// Wrong data in one buffer, or a wrong checksum.
struct Discrepancy {
  /// The statement that should have written it, or that uses the buffer.
  std::optional<StatementId> Statement;
  /// Names the transfer, the offset, the expected and actual value, and the
  /// number of wrong elements.
  std::string Message;
};

struct PrintedValue {
  std::string Label;
  SmallVector<int64_t, 1> Shape;
  /// Row-major, as formatElement() spells them.
  std::vector<std::string> Elements;
};

class Checker {
public:
  /// Both must outlive the checker. \p WithRanks is for naming devices. It
  /// touches only the buffers of \p Rank, and computes only what they and its
  /// checks depend on.
  Checker(const Program &Whole, const Test &Checked, bool WithRanks,
          unsigned Rank = 0);
  ~Checker();

  bool namesRanks() const;
  /// Whether its rank is the one to judge \p E.
  bool answersFor(const Expectation &E) const;

  /// The host memory that it will need to follow chains of statements.
  uint64_t workingBytes() const;

  /// Gives every buffer its first values, and poisons all else.
  Error initialize(BufferAccess &Buffers) const;
  /// Does so again for the buffers that a statement writes.
  Error restore(BufferAccess &Buffers) const;
  /// Compares the buffers that a statement reads with their first values.
  Expected<std::vector<Discrepancy>>
  compareSources(BufferAccess &Buffers) const;

  /// Compares every buffer and guard with what one run should leave.
  /// \p Checksums has Share::Checksum, summed, for each statement; only those
  /// of statements without destinations are looked at.
  Expected<std::vector<Discrepancy>> compare(BufferAccess &Buffers,
                                             ArrayRef<uint64_t> Checksums);

  /// Whether further runs leave the same data, so that compare() still holds.
  bool isRepeatable() const;

  /// These two speak of the data after one run, once compare() has found it
  /// right. A print that another rank evaluates gets no elements.
  PrintedValue evaluate(const Print &P);
  /// Nothing if \p E, which is on data, holds; else where it fails, with both
  /// values.
  std::optional<std::string> findViolation(const Expectation &E);

private:
  struct State;
  std::unique_ptr<State> Self;
};

} // namespace tb

#endif // TB_REFERENCE_CHECKER_H

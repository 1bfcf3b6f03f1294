//===- Comparer.h - Finds wrong data, and says whose it is ----------------===//

#ifndef TB_REFERENCE_COMPARER_H
#define TB_REFERENCE_COMPARER_H

#include "Reference/Checker.h"
#include "Reference/Crew.h"
#include "Reference/Interpreter.h"

#include <array>

namespace tb {

/// Calls \p Visit for as many elements of \p B at a time as can be lent.
inline Error forEachLoan(const Buffer &B, function_ref<Error(Span)> Visit) {
  const int64_t Most = MaxLentBytes / info(B.Type).Bytes;
  for (int64_t First = 0; First < B.length(); First += Most)
    if (Error Failure = Visit({First, std::min(First + Most, B.length())}))
      return Failure;
  return Error::success();
}

inline std::array<int64_t, 2> guardOffsets(const Buffer &B) {
  return {-GuardBytes, int64_t(B.bytes())};
}

/// Each comparison appends to \p Found. An error is a failure to read.
class Comparer {
public:
  /// The reference's first values, or its final ones.
  using Values = Column (Interpreter::*)(const View &, Span) const;

  Comparer(const Program &Whole, const Test &Checked, bool WithRanks,
           const Interpreter &Reference, Crew &Threads)
      : Whole(Whole), Checked(Checked), WithRanks(WithRanks),
        Reference(Reference), Threads(Threads) {}

  Error elements(BufferAccess &Buffers, BufferId Id, Values Right,
                 std::vector<Discrepancy> &Found) const;
  Error guards(BufferAccess &Buffers, BufferId Id,
               std::vector<Discrepancy> &Found) const;
  void checksums(ArrayRef<uint64_t> Checksums,
                 std::vector<Discrepancy> &Found) const;

private:
  /// The first wrong element of a buffer, and how many there are.
  struct Difference {
    int64_t Element = 0;
    ElementBits Wanted = 0, Found = 0;
    int64_t Count = 0;

    void merge(const Difference &Other);
  };

  Difference findDifference(BufferId Id, const Column &Wanted,
                            const uint8_t *Actual, int64_t First) const;

  Expected<Difference> findDifference(BufferAccess &Buffers, BufferId Id,
                                      Values Right) const;
  bool mayBeComputed(BufferId Id) const;
  std::optional<StatementId> blame(BufferId Id, int64_t Element) const;
  std::string nameOf(BufferId Id, std::optional<StatementId> User) const;
  Discrepancy discrepancy(std::optional<StatementId> Blamed,
                          const std::string &What) const;

  const Program &Whole;
  const Test &Checked;
  bool WithRanks;
  const Interpreter &Reference;
  Crew &Threads;
};

} // namespace tb

#endif // TB_REFERENCE_COMPARER_H

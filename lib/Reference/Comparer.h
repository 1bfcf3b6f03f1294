//===- Comparer.h - Finds wrong data, and says whose it is ----------------===//

#ifndef TB_REFERENCE_COMPARER_H
#define TB_REFERENCE_COMPARER_H

#include "Reference/Checker.h"
#include "Reference/Interpreter.h"

#include <array>

namespace tb {

/// Elements moved to or from a device at a time.
inline constexpr int64_t BlockLength = 256 * ColumnLength;

inline std::array<int64_t, 2> guardOffsets(const Buffer &B) {
  return {-GuardBytes, int64_t(B.bytes())};
}

/// Each comparison appends to \p Found. An error is a failure to read.
class Comparer {
public:
  /// The reference's first values, or its final ones.
  using Values = Column (Interpreter::*)(const View &, Span) const;

  Comparer(const Program &Whole, const Test &Checked, bool WithRanks,
           const Interpreter &Reference)
      : Whole(Whole), Checked(Checked), WithRanks(WithRanks),
        Reference(Reference) {}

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
  };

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
};

} // namespace tb

#endif // TB_REFERENCE_COMPARER_H

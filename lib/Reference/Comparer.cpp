//===- Comparer.cpp - Finds wrong data, and says whose it is --------------===//

#include "Reference/Comparer.h"

#include "Program/Footprint.h"
#include "Reference/Arithmetic.h"
#include "Reference/Pattern.h"
#include "Reference/Slice.h"
#include "llvm/ADT/StringExtras.h"

#include <mutex>

using namespace tb;

/// The last statement that writes the element; else one that writes the buffer,
/// or failing that reads it.
std::optional<StatementId> Comparer::blame(BufferId Id, int64_t Element) const {
  std::optional<StatementId> ElementWriter, Writer, Reader;
  auto IsOfBuffer = [&](const View &V) { return V.Buffer == Id; };
  for (const auto &[Index, S] : llvm::enumerate(Checked.Statements)) {
    if (llvm::any_of(S.Destinations, [&](const View &V) {
          return findSharedElement(V, View::dense(Id, Element, 1));
        }))
      ElementWriter = Index;
    if (llvm::any_of(S.Destinations, IsOfBuffer))
      Writer = Index;
    if (llvm::any_of(S.Reads.Sources, IsOfBuffer))
      Reader = Index;
  }
  if (ElementWriter)
    return ElementWriter;
  return Writer ? Writer : Reader;
}

/// "array 'c' in G1", or "destination 0 in G1".
std::string Comparer::nameOf(BufferId Id,
                             std::optional<StatementId> User) const {
  const Buffer &B = Checked.Buffers[Id];
  std::string Name = "array '" + B.Name + "'";
  if (B.Name.empty() && User) {
    const Statement &S = Checked.Statements[*User];
    for (const auto &[Index, V] : llvm::enumerate(S.Reads.Sources))
      if (V.Buffer == Id)
        Name = "source " + std::to_string(Index);
    for (const auto &[Index, V] : llvm::enumerate(S.Destinations))
      if (V.Buffer == Id)
        Name = "destination " + std::to_string(Index);
  }
  return Name + " in " + B.Where->str(WithRanks);
}

Discrepancy Comparer::discrepancy(std::optional<StatementId> Blamed,
                                  const std::string &What) const {
  if (!Blamed)
    return {Blamed, Whole.place(Checked.Declared) + ": " + What};
  const Statement &S = Checked.Statements[*Blamed];
  const std::string Name = S.Text.empty()
                               ? "transfer " + std::to_string(*Blamed)
                               : "'" + S.Text + "'";
  return {Blamed, formatv("{0}: {1} ({2}): {3}", Whole.place(S.Written), Name,
                          Checked.route(S, WithRanks), What)};
}

/// Arithmetic leaves the bits of a NaN open, and a copy must keep them. What an
/// assignment computes may be copied on; a transfer's buffers are its own.
bool Comparer::mayBeComputed(BufferId Id) const {
  return llvm::any_of(Checked.Statements, [&](const Statement &S) {
    return !S.Reads.Value.isCopy() &&
           (S.Form == Statement::Kind::Assignment ||
            llvm::any_of(S.Destinations,
                         [&](const View &V) { return V.Buffer == Id; }));
  });
}

void Comparer::Difference::merge(const Difference &Other) {
  const int64_t Both = Count + Other.Count;
  if (Other.Count != 0 && (Count == 0 || Other.Element < Element))
    *this = Other;
  Count = Both;
}

/// \p Wanted and \p Actual both start at element \p First.
Comparer::Difference Comparer::findDifference(BufferId Id, const Column &Wanted,
                                              const uint8_t *Actual,
                                              int64_t First) const {
  Difference Wrong;
  if (std::memcmp(Wanted.bytes().data(), Actual, Wanted.bytes().size()) == 0)
    return Wrong;
  const ElementType Type = Wanted.type();
  const bool AnyNaNWillDo = mayBeComputed(Id);
  for (size_t At = 0; At < Wanted.size(); ++At) {
    const ElementBits Found = loadElement(Type, Actual + At * info(Type).Bytes);
    if (Found != Wanted[At] &&
        !(AnyNaNWillDo && isNaN(Type, Found) && isNaN(Type, Wanted[At])))
      Wrong.merge({First + int64_t(At), Wanted[At], Found, 1});
  }
  return Wrong;
}

Expected<Comparer::Difference> Comparer::findDifference(BufferAccess &Buffers,
                                                        BufferId Id,
                                                        Values Right) const {
  const Buffer &B = Checked.Buffers[Id];
  const int64_t Width = info(B.Type).Bytes;
  const View All = View::dense(Id, 0, B.length());
  Difference Wrong;
  std::mutex Merging;
  const auto CompareLoan = [&](Span Lent, ArrayRef<uint8_t> Bytes) {
    Threads.share(Lent, [&](Span Slice) {
      const Difference Here = findDifference(
          Id, (Reference.*Right)(All, Slice),
          &Bytes[(Slice.Begin - Lent.Begin) * Width], Slice.Begin);
      if (Here.Count == 0)
        return;
      const std::scoped_lock Held(Merging);
      Wrong.merge(Here);
    });
  };
  if (Error Failure = forEachLoan(B, [&](Span Lent) {
        return Buffers.inspect(Id, Lent.Begin * Width, Lent.size() * Width,
                               std::bind_front(CompareLoan, Lent));
      }))
    return Failure;
  return Wrong;
}

static std::string describeValue(ElementType Type, ElementBits Bits) {
  const bool IsPoison =
      Bits == (PoisonByte * 0x0101010101010101U) >> (64 - 8 * info(Type).Bytes);
  return formatv(
      "{0} (0x{1}{2})", formatElement(Type, Bits),
      llvm::utohexstr(Bits, /*LowerCase=*/true, 2 * info(Type).Bytes),
      IsPoison ? ", as if never written" : "");
}

Error Comparer::elements(BufferAccess &Buffers, BufferId Id, Values Right,
                         std::vector<Discrepancy> &Found) const {
  const Buffer &B = Checked.Buffers[Id];
  if (B.Use != Buffer::Role::Array)
    return Error::success();
  Expected<Difference> Wrong = findDifference(Buffers, Id, Right);
  if (!Wrong || Wrong->Count == 0)
    return Wrong.takeError();
  const std::optional<StatementId> Blamed = blame(Id, Wrong->Element);
  Found.push_back(discrepancy(
      Blamed, formatv("{0} of {1} elements of {2} are wrong, the first at "
                      "byte offset {3} (element {4}): expected {5}, actual {6}",
                      Wrong->Count, B.length(), nameOf(Id, Blamed),
                      Wrong->Element * info(B.Type).Bytes, Wrong->Element,
                      describeValue(B.Type, Wrong->Wanted),
                      describeValue(B.Type, Wrong->Found))));
  return Error::success();
}

Error Comparer::guards(BufferAccess &Buffers, BufferId Id,
                       std::vector<Discrepancy> &Found) const {
  for (const int64_t Offset : guardOffsets(Checked.Buffers[Id])) {
    std::array<uint8_t, GuardBytes> Wanted, Actual;
    fillGuard(Id, Offset, Wanted);
    const auto Keep = [&](ArrayRef<uint8_t> Bytes) {
      llvm::copy(Bytes, Actual.begin());
    };
    if (Error Failure = Buffers.inspect(Id, Offset, GuardBytes, Keep))
      return Failure;
    if (Wanted == Actual)
      continue;
    const int64_t At = llvm::mismatch(Wanted, Actual).first - Wanted.begin();
    const int64_t Count =
        llvm::count_if(llvm::zip(Wanted, Actual), [](const auto &Pair) {
          return std::get<0>(Pair) != std::get<1>(Pair);
        });
    const std::optional<StatementId> Blamed =
        blame(Id, Offset < 0 ? 0 : Checked.Buffers[Id].length() - 1);
    Found.push_back(discrepancy(
        Blamed, formatv("a write {0} of {1}: {2} guard bytes are wrong, the "
                        "first at byte offset {3}: "
                        "expected {4:x2}, actual {5:x2}",
                        Offset < 0 ? "before the start" : "past the end",
                        nameOf(Id, Blamed), Count, Offset + At, Wanted[At],
                        Actual[At])));
  }
  return Error::success();
}

void Comparer::checksums(ArrayRef<uint64_t> Checksums,
                         std::vector<Discrepancy> &Found) const {
  for (const auto &[Id, S] : llvm::enumerate(Checked.Statements)) {
    const std::optional<ElementBits> Wanted = Reference.checksum(Id);
    if (!Wanted)
      continue;
    const ElementBits Actual =
        Checksums[Id] &
        llvm::maskTrailingOnes<uint64_t>(8 * info(S.Reads.Value.type()).Bytes);
    if (Actual != *Wanted)
      Found.push_back(discrepancy(
          Id, formatv("the checksum of the {0} elements read is wrong: "
                      "expected {1:x}, actual {2:x}",
                      S.Length, *Wanted, Actual)));
  }
}

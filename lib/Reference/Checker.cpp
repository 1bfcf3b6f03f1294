//===- Checker.cpp - Judges a run against the program's meaning -----------===//

#include "Reference/Checker.h"

#include "Program/Footprint.h"
#include "Reference/Arithmetic.h"
#include "Reference/Interpreter.h"
#include "Reference/Pattern.h"
#include "Reference/Slice.h"
#include "llvm/ADT/StringExtras.h"

using namespace tb;

/// Elements moved to or from a device at a time.
static constexpr int64_t BlockLength = 256 * ColumnLength;

namespace {

/// The first wrong element of a buffer, and how many there are.
struct Difference {
  int64_t Element = 0;
  ElementBits Wanted = 0, Found = 0;
  int64_t Count = 0;
};

} // namespace

struct Checker::State {
  using Values = Column (Interpreter::*)(const View &, Span) const;
  Expected<Difference> findDifference(BufferAccess &Buffers, BufferId Id,
                                      Values Right) const;
  Error compareElements(BufferAccess &Buffers, BufferId Id, Values Right,
                        std::vector<Mismatch> &Found) const;
  Error compareGuards(BufferAccess &Buffers, BufferId Id,
                      std::vector<Mismatch> &Found) const;
  void compareChecksums(ArrayRef<uint64_t> Checksums,
                        std::vector<Mismatch> &Found) const;
  std::optional<StatementId> blame(BufferId Id, int64_t Element) const;
  std::string nameOf(BufferId Id, std::optional<StatementId> User) const;
  Mismatch mismatch(std::optional<StatementId> Blamed,
                    const std::string &What) const;
  Column observe(const Observation &O, Span Positions) const;
  bool mayBeComputed(BufferId Id) const;

  const Program &Whole;
  const Test &Checked;
  bool WithRanks;
  unsigned Rank;
  Interpreter Reference;
};

Checker::Checker(const Program &Whole, const Test &Checked, bool WithRanks,
                 unsigned Rank)
    : Self(new State{Whole, Checked, WithRanks, Rank,
                     Interpreter(Checked, Rank)}) {}

Checker::~Checker() = default;

bool Checker::namesRanks() const { return Self->WithRanks; }

bool Checker::answersFor(const Expectation &E) const {
  return judgeOf(Self->Checked, E) == Self->Rank;
}

uint64_t Checker::workingBytes() const { return Self->Reference.copyBytes(); }

bool Checker::isRepeatable() const { return Self->Reference.keepsItsInputs(); }

static std::array<int64_t, 2> guardOffsets(const Buffer &B) {
  return {-GuardBytes, int64_t(B.bytes())};
}

static Error writeFirstValues(BufferAccess &Buffers, BufferId Id,
                              const Buffer &B) {
  for (int64_t First = 0; First < B.length(); First += BlockLength) {
    Column Block(B.Type, std::min(BlockLength, B.length() - First));
    readFirstValues(B, First, 1, Block.size(), Block.as<uint8_t>());
    if (Error Failure =
            Buffers.write(Id, First * info(B.Type).Bytes, Block.bytes()))
      return Failure;
  }
  return Error::success();
}

Error Checker::initialize(BufferAccess &Buffers) const {
  for (const auto &[Id, B] : llvm::enumerate(Self->Checked.Buffers)) {
    if (!isHeldBy(B, Self->Rank))
      continue;
    for (const int64_t Offset : guardOffsets(B)) {
      std::array<uint8_t, GuardBytes> Guard;
      fillGuard(Id, Offset, Guard);
      if (Error Failure = Buffers.write(Id, Offset, Guard))
        return Failure;
    }
    if (Error Failure = writeFirstValues(Buffers, Id, B))
      return Failure;
  }
  return Error::success();
}

Error Checker::restore(BufferAccess &Buffers) const {
  const Test &T = Self->Checked;
  std::vector<bool> IsWritten(T.Buffers.size());
  for (const Statement &S : T.Statements)
    for (const View &V : S.Destinations)
      IsWritten[V.Buffer] = true;
  for (const auto &[Id, B] : llvm::enumerate(T.Buffers))
    if ((IsWritten[Id] || B.Use == Buffer::Role::Staging) &&
        isHeldBy(B, Self->Rank))
      if (Error Failure = writeFirstValues(Buffers, Id, B))
        return Failure;
  return Error::success();
}

/// The last statement that writes the element; else one that writes the buffer,
/// or failing that reads it.
std::optional<StatementId> Checker::State::blame(BufferId Id,
                                                 int64_t Element) const {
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
std::string Checker::State::nameOf(BufferId Id,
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

Mismatch Checker::State::mismatch(std::optional<StatementId> Blamed,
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
bool Checker::State::mayBeComputed(BufferId Id) const {
  return llvm::any_of(Checked.Statements, [&](const Statement &S) {
    return !S.Reads.Value.isCopy() &&
           (S.Form == Statement::Kind::Assignment ||
            llvm::any_of(S.Destinations,
                         [&](const View &V) { return V.Buffer == Id; }));
  });
}

Expected<Difference> Checker::State::findDifference(BufferAccess &Buffers,
                                                    BufferId Id,
                                                    Values Right) const {
  const Buffer &B = Checked.Buffers[Id];
  const int64_t Width = info(B.Type).Bytes;
  const View All = View::dense(Id, 0, B.length());
  Difference Wrong;
  std::vector<uint8_t> Block;
  for (int64_t First = 0; First < B.length(); First += BlockLength) {
    const Span Elements{First, std::min(First + BlockLength, B.length())};
    Block.resize(Elements.size() * Width);
    if (Error Failure = Buffers.read(Id, First * Width, Block))
      return Failure;
    forEachSlice(Elements, ColumnLength, [&](Span Slice) {
      const Column Wanted = (Reference.*Right)(All, Slice);
      const uint8_t *Actual = &Block[(Slice.Begin - First) * Width];
      if (std::memcmp(Wanted.bytes().data(), Actual, Wanted.bytes().size()) ==
          0)
        return;
      const bool AnyNaNWillDo = mayBeComputed(Id);
      for (int64_t At = 0; At < Slice.size(); ++At) {
        const ElementBits Found = loadElement(B.Type, Actual + At * Width);
        if (Found == Wanted[At] ||
            (AnyNaNWillDo && isNaN(B.Type, Found) && isNaN(B.Type, Wanted[At])))
          continue;
        if (Wrong.Count++ == 0)
          Wrong = {Slice.Begin + At, Wanted[At], Found, 1};
      }
    });
  }
  return Wrong;
}

Error Checker::State::compareGuards(BufferAccess &Buffers, BufferId Id,
                                    std::vector<Mismatch> &Found) const {
  for (const int64_t Offset : guardOffsets(Checked.Buffers[Id])) {
    std::array<uint8_t, GuardBytes> Wanted, Actual;
    fillGuard(Id, Offset, Wanted);
    if (Error Failure = Buffers.read(Id, Offset, Actual))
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
    Found.push_back(mismatch(
        Blamed, formatv("a write {0} of {1}: {2} guard bytes are wrong, the "
                        "first at byte offset {3}: "
                        "expected {4:x2}, actual {5:x2}",
                        Offset < 0 ? "before the start" : "past the end",
                        nameOf(Id, Blamed), Count, Offset + At, Wanted[At],
                        Actual[At])));
  }
  return Error::success();
}

void Checker::State::compareChecksums(ArrayRef<uint64_t> Checksums,
                                      std::vector<Mismatch> &Found) const {
  for (const auto &[Id, S] : llvm::enumerate(Checked.Statements)) {
    const std::optional<ElementBits> Wanted = Reference.checksum(Id);
    if (!Wanted)
      continue;
    const ElementBits Actual =
        Checksums[Id] &
        llvm::maskTrailingOnes<uint64_t>(8 * info(S.Reads.Value.type()).Bytes);
    if (Actual != *Wanted)
      Found.push_back(mismatch(
          Id, formatv("the checksum of the {0} elements read is wrong: "
                      "expected {1:x}, actual {2:x}",
                      S.Length, *Wanted, Actual)));
  }
}

static std::string describeValue(ElementType Type, ElementBits Bits) {
  const bool IsPoison =
      Bits == (PoisonByte * 0x0101010101010101U) >> (64 - 8 * info(Type).Bytes);
  return formatv(
      "{0} (0x{1}{2})", formatElement(Type, Bits),
      llvm::utohexstr(Bits, /*LowerCase=*/true, 2 * info(Type).Bytes),
      IsPoison ? ", as if never written" : "");
}

Error Checker::State::compareElements(BufferAccess &Buffers, BufferId Id,
                                      Values Right,
                                      std::vector<Mismatch> &Found) const {
  const Buffer &B = Checked.Buffers[Id];
  if (B.Use != Buffer::Role::Array)
    return Error::success();
  Expected<Difference> Wrong = findDifference(Buffers, Id, Right);
  if (!Wrong || Wrong->Count == 0)
    return Wrong.takeError();
  const std::optional<StatementId> Blamed = blame(Id, Wrong->Element);
  Found.push_back(mismatch(
      Blamed, formatv("{0} of {1} elements of {2} are wrong, the first at "
                      "byte offset {3} (element {4}): expected {5}, actual {6}",
                      Wrong->Count, B.length(), nameOf(Id, Blamed),
                      Wrong->Element * info(B.Type).Bytes, Wrong->Element,
                      describeValue(B.Type, Wrong->Wanted),
                      describeValue(B.Type, Wrong->Found))));
  return Error::success();
}

Expected<std::vector<Mismatch>>
Checker::compareSources(BufferAccess &Buffers) const {
  const Test &T = Self->Checked;
  std::vector<bool> IsRead(T.Buffers.size());
  for (const Statement &S : T.Statements)
    for (const View &V : S.Reads.Sources)
      IsRead[V.Buffer] = true;
  std::vector<Mismatch> Found;
  for (const auto &[Id, B] : llvm::enumerate(T.Buffers))
    if (IsRead[Id] && isHeldBy(B, Self->Rank))
      if (Error Failure = Self->compareElements(
              Buffers, Id, &Interpreter::firstValues, Found))
        return Failure;
  return Found;
}

Expected<std::vector<Mismatch>> Checker::compare(BufferAccess &Buffers,
                                                 ArrayRef<uint64_t> Checksums) {
  Self->Reference.run();
  std::vector<Mismatch> Found;
  for (const auto &[Id, B] : llvm::enumerate(Self->Checked.Buffers)) {
    if (!isHeldBy(B, Self->Rank))
      continue;
    if (Error Failure = Self->compareElements(Buffers, Id,
                                              &Interpreter::finalValues, Found))
      return Failure;
    if (Error Failure = Self->compareGuards(Buffers, Id, Found))
      return Failure;
  }
  Self->compareChecksums(Checksums, Found);
  return Found;
}

Column Checker::State::observe(const Observation &O, Span Positions) const {
  return compute(O.Reads, Positions.size(), [&](unsigned Index) {
    const View &V = O.Reads.Sources[Index];
    return O.IsOld[Index] ? Reference.firstValues(V, Positions)
                          : Reference.finalValues(V, Positions);
  });
}

PrintedValue Checker::evaluate(const Print &P) {
  Self->Reference.run();
  PrintedValue Printed{P.Label, P.Value.Shape, {}};
  if (judgeOf(Self->Checked, P) != Self->Rank)
    return Printed;
  forEachSlice(Span{0, P.Value.length()}, ColumnLength, [&](Span Positions) {
    const Column Values = Self->observe(P.Value, Positions);
    for (size_t At = 0; At < Values.size(); ++At)
      Printed.Elements.push_back(formatElement(Values.type(), Values[At]));
  });
  return Printed;
}

/// "at [2, 5], ", or nothing for a single element.
static std::string describePosition(ArrayRef<int64_t> Shape, int64_t Position) {
  std::vector<std::string> Subscripts;
  for (const int64_t Extent : llvm::reverse(Shape)) {
    Subscripts.push_back(std::to_string(Position % Extent));
    Position /= Extent;
  }
  return Shape.empty()
             ? ""
             : "at [" + llvm::join(llvm::reverse(Subscripts), ", ") + "], ";
}

std::optional<std::string> Checker::findViolation(const Expectation &E) {
  Self->Reference.run();
  const int64_t Length = E.Left.length();
  int64_t Failures = 0;
  std::string First;
  forEachSlice(Span{0, Length}, ColumnLength, [&](Span Positions) {
    const Column Left = Self->observe(E.Left, Positions),
                 Right = Self->observe(E.Right, Positions);
    const Column Holds = relate(Left, E.Relation, Right);
    const size_t At = llvm::find(Holds.bytes(), 0) - Holds.bytes().begin();
    if (Failures == 0 && At < Holds.size())
      First = formatv("{0}the left side is {1} and the right side is {2}",
                      describePosition(E.Left.Shape, Positions.Begin + At),
                      formatElement(Left.type(), Left[At]),
                      formatElement(Right.type(), Right[At]));
    Failures += llvm::count(Holds.bytes(), 0);
  });
  if (E.Relation == Comparison::NotEqual ? Failures < Length : Failures == 0)
    return std::nullopt;
  if (Length == 0)
    return "both sides are empty";
  return Length == 1 ? First
                     : formatv("{0}; it fails for {1} of {2} elements", First,
                               Failures, Length)
                           .str();
}

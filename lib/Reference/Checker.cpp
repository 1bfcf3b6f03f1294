//===- Checker.cpp - Judges a run against the program's meaning -----------===//

#include "Reference/Checker.h"

#include "Reference/Arithmetic.h"
#include "Reference/Comparer.h"
#include "Reference/Pattern.h"
#include "Reference/Slice.h"
#include "llvm/ADT/StringExtras.h"

using namespace tb;

struct Checker::State {
  Error writeFirstValues(BufferAccess &Buffers, BufferId Id);
  Column observe(const Observation &O, Span Positions) const;

  const Program &Whole;
  const Test &Checked;
  bool WithRanks;
  unsigned Rank;
  Interpreter Reference;
  Crew Threads;
  const Comparer Compare{Whole, Checked, WithRanks, Reference, Threads};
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

Error Checker::State::writeFirstValues(BufferAccess &Buffers, BufferId Id) {
  const Buffer &B = Checked.Buffers[Id];
  const int64_t Width = info(B.Type).Bytes;
  return forEachLoan(B, [&](Span Lent) {
    const auto Fill = [&](MutableArrayRef<uint8_t> Bytes) {
      Threads.share(Lent, [&](Span Slice) {
        readFirstValues(B, Slice.Begin, 1, Slice.size(),
                        &Bytes[(Slice.Begin - Lent.Begin) * Width]);
      });
    };
    return Buffers.fill(Id, Lent.Begin * Width, Lent.size() * Width, Fill);
  });
}

Error Checker::initialize(BufferAccess &Buffers) const {
  for (const auto &[Id, B] : llvm::enumerate(Self->Checked.Buffers)) {
    if (!isHeldBy(B, Self->Rank))
      continue;
    for (const int64_t Offset : guardOffsets(B)) {
      const auto Fill = std::bind_front(fillGuard, Id, Offset);
      if (Error Failure = Buffers.fill(Id, Offset, GuardBytes, Fill))
        return Failure;
    }
    if (Error Failure = Self->writeFirstValues(Buffers, Id))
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
      if (Error Failure = Self->writeFirstValues(Buffers, Id))
        return Failure;
  return Error::success();
}

Expected<std::vector<Discrepancy>>
Checker::compareSources(BufferAccess &Buffers) const {
  const Test &T = Self->Checked;
  std::vector<bool> IsRead(T.Buffers.size());
  for (const Statement &S : T.Statements)
    for (const View &V : S.Reads.Sources)
      IsRead[V.Buffer] = true;
  std::vector<Discrepancy> Found;
  for (const auto &[Id, B] : llvm::enumerate(T.Buffers))
    if (IsRead[Id] && isHeldBy(B, Self->Rank))
      if (Error Failure = Self->Compare.elements(
              Buffers, Id, &Interpreter::firstValues, Found))
        return Failure;
  return Found;
}

Expected<std::vector<Discrepancy>>
Checker::compare(BufferAccess &Buffers, ArrayRef<uint64_t> Checksums) {
  Self->Reference.run();
  std::vector<Discrepancy> Found;
  for (const auto &[Id, B] : llvm::enumerate(Self->Checked.Buffers)) {
    if (!isHeldBy(B, Self->Rank))
      continue;
    if (Error Failure = Self->Compare.elements(
            Buffers, Id, &Interpreter::finalValues, Found))
      return Failure;
    if (Error Failure = Self->Compare.guards(Buffers, Id, Found))
      return Failure;
  }
  Self->Compare.checksums(Checksums, Found);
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

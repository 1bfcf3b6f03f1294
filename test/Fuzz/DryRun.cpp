//===- DryRun.cpp - Trusts a plan as a run would, without its code --------===//

#include "DryRun.h"

#include "Reference/Checker.h"

using namespace tb;

static constexpr int64_t MaxElements = 1 << 10;

static void demandWithin(int64_t Begin, int64_t End, Span Allowed) {
  if (Begin < Allowed.Begin || End > Allowed.End)
    llvm::reportFatalInternalError("a verified plan reaches out of a buffer");
}

namespace {

/// Takes every write, and reads as zeros.
class NoMemory : public BufferAccess {
public:
  explicit NoMemory(const Test &Source) : Source(Source) {}

  Error fill(BufferId Id, int64_t Offset, size_t Size, Filler Fill) override {
    const int64_t End = Source.Buffers.at(Id).bytes() + GuardBytes;
    demandWithin(Offset, Offset + Size, {-GuardBytes, End});
    std::vector<uint8_t> Zeros(Size);
    Fill(Zeros);
    return Error::success();
  }
  Error inspect(BufferId Id, int64_t Offset, size_t Size,
                Inspector Inspect) override {
    return fill(Id, Offset, Size, Inspect);
  }

private:
  const Test &Source;
};

} // namespace

static bool isSmall(const Test &T) {
  const auto IsShort = [](const View &V) { return V.length() <= MaxElements; };
  const auto Reads = [&](const Computation &C) {
    return llvm::all_of(C.Sources, IsShort);
  };
  return llvm::all_of(
             T.Buffers,
             [](const Buffer &B) { return B.length() <= MaxElements; }) &&
         llvm::all_of(T.Statements,
                      [&](const Statement &S) {
                        return S.Length <= MaxElements && Reads(S.Reads);
                      }) &&
         llvm::all_of(
             T.Prints,
             [](const Print &P) { return P.Value.length() <= MaxElements; }) &&
         llvm::all_of(T.Expectations, [](const Expectation &E) {
           return E.Form != Expectation::Kind::Data ||
                  E.Left.length() <= MaxElements;
         });
}

static void interpret(const Program &Whole, const Test &T) {
  Checker Judge(Whole, T, /*WithRanks=*/true);
  NoMemory Memory(T);
  llvm::cantFail(Judge.initialize(Memory));
  llvm::cantFail(
      Judge.compare(Memory, std::vector<uint64_t>(T.Statements.size())));
  for (const Print &P : T.Prints)
    Judge.evaluate(P);
  for (const Expectation &E : T.Expectations)
    if (E.Form == Expectation::Kind::Data && Judge.answersFor(E))
      Judge.findViolation(E);
}

static void visitElements(const Test &T, const Operation &Op) {
  if (Op.positions().empty() || T.Statements.at(Op.Statement).isPingPong())
    return;
  for (const View &V : llvm::concat<const View>(Op.Sources, Op.Destinations)) {
    const View Placed = Op.located(V, T);
    const int64_t Depth = V.length() / Op.Length;
    const int64_t Begin = Op.positions().Begin * Depth;
    const int64_t End =
        std::min(Op.positions().End * Depth, Begin + MaxElements);
    for (int64_t Position = Begin; Position < End; ++Position)
      demandWithin(Placed.element(Position), Placed.element(Position) + 1,
                   {0, T.Buffers.at(V.Buffer).length()});
  }
}

void fuzz::dryRun(const Plan &P) {
  for (auto [T, Queues] : llvm::zip_equal(P.Source.Tests, P.Schedules)) {
    if (isSmall(T))
      interpret(P.Source, T);
    for (const Queue &Q : Queues.Queues)
      for (const Command &C : Q.Commands) {
        for (const Wait &W : C.Waits)
          Queues.piecesAwaited(C, C.Pieces - 1, W);
        for (const Operation &Op : C.Operations)
          visitElements(T, Op);
      }
  }
}

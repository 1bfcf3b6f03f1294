//===- ProgramVerifier.cpp - Checks that a test is well formed ------------===//

#include "Program/ProgramVerifier.h"

using namespace tb;

bool TestVerifier::require(bool Condition, StringRef Otherwise) {
  if (!Condition)
    Flaw = Otherwise;
  return Condition;
}

Error TestVerifier::conclude(bool IsSound) const {
  return IsSound ? Error::success()
                 : failure("in test '{0}', {1}", Source.Name, Flaw);
}

bool TestVerifier::checkOrigin(const Origin &Where) {
  return require(Where.Range.isValid() &&
                     Where.Range.File <= Whole.Files.size(),
                 "a location is in no file");
}

bool TestVerifier::checkOptions(const Options &Settings) {
  return llvm::all_of(Settings.settings(), [&](const Options::Setting &S) {
    return require(S.isValid(), "an option is out of range");
  });
}

bool TestVerifier::checkExecutor(const Executor &On) {
  auto Exists = [&](uint32_t Index, uint8_t Slot) {
    return Index < Target.count(info(On.Kind).IndexedBy) &&
           (On.Kind != ExecutorKind::NearestNic ||
            Slot < Target.Gpus[Index].NearestNics.size());
  };
  return require(
      On.Rank < Target.Ranks && Exists(On.Index, On.Slot) &&
          (!On.isNic() || (On.SubIndex && Exists(*On.SubIndex, On.Subslot))),
      "an executor is not on the machine");
}

bool TestVerifier::checkShape(ArrayRef<int64_t> Shape) {
  View AllElements;
  for (const int64_t Extent : Shape)
    AllElements.Axes.push_back({Extent, 0});
  return require(AllElements.bounds() && AllElements.length() <= MaxLength,
                 "a shape is out of range");
}

static bool isValidFill(const Buffer &B) {
  const std::vector<uint8_t> &Bytes = B.Initial.Bytes;
  if (B.Initial.Form == Contents::Kind::Compressible)
    return B.Type == ElementType::F32 && Bytes.size() == 5 &&
           llvm::sum_of(Bytes, 0) == 100;
  return B.Initial.Form != Contents::Kind::Repeated || !Bytes.empty();
}

bool TestVerifier::checkBuffer(const Buffer &B) {
  return checkOrigin(B.Declared) && checkShape(B.Shape) &&
         require(!B.Where || (B.Where->Rank < Target.Ranks &&
                              B.Where->Index <
                                  Target.count(info(B.Where->Kind).IndexedBy)),
                 "a memory is not on the machine") &&
         require(info(Option::Offset).accepts(B.ByteOffset) &&
                     B.ByteOffset % info(B.Type).Bytes == 0,
                 "a buffer is misaligned") &&
         require(B.Initial.Form != Contents::Kind::Listed ||
                     B.Initial.Bytes.size() == B.bytes(),
                 "a buffer has first values of another length") &&
         require(isValidFill(B), "a buffer has a malformed fill");
}

bool TestVerifier::checkView(const View &V, int64_t Length) {
  const std::optional<Span> Bounds = V.bounds();
  return require(
             V.Buffer < Source.Buffers.size() && Bounds &&
                 (Source.Buffers[V.Buffer].Use == Buffer::Role::Staging
                      ? LetsViewsSlide
                      : Bounds->Begin >= 0 &&
                            Bounds->End <= Source.Buffers[V.Buffer].length()),
             "a view is out of bounds") &&
         require(V.length() == Length && V.Axes.size() <= UINT8_MAX,
                 "a view has a wrong length");
}

bool TestVerifier::checkOperand(const View &V, const Statement &S,
                                int64_t Length) {
  return checkView(V, S.isPingPong() ? 1 : Length) &&
         require(Source.Buffers[V.Buffer].Where.has_value(),
                 "a statement uses a buffer that is in no memory") &&
         require(ResizedWith[V.Buffer] == (S.IsResizable ? &S : nullptr),
                 "a resizable transfer shares a buffer");
}

StringRef tb::findFlaw(const Formula &Value, ArrayRef<ElementType> Sources,
                       size_t Scalars) {
  SmallVector<ElementType> Stack;
  for (const Term &T : Value.Terms) {
    bool Fits = Stack.size() >= arity(T.Op);
    for (unsigned Operand = 0; Fits && Operand < arity(T.Op); ++Operand)
      Fits = Stack.pop_back_val() == T.Type || T.Op == Opcode::Cast;
    if (T.Op == Opcode::Source)
      Fits = T.Index < Sources.size() && Sources[T.Index] == T.Type;
    if (T.Op == Opcode::Sum || T.Op == Opcode::Scalar)
      Fits &= T.Index < Scalars;
    if (!Fits || (T.Op == Opcode::Sqrt && !isFloat(T.Type)))
      return "a formula does not fit its operands";
    Stack.push_back(T.Type);
  }
  return Stack.size() == 1 ? "" : "a formula has no single result";
}

bool TestVerifier::checkFormula(const Computation &C) {
  SmallVector<ElementType> Types;
  for (const View &V : C.Sources)
    Types.push_back(typeOf(V));
  const StringRef Found = findFlaw(C.Value, Types, C.Scalars.size());
  return require(Found.empty(), Found);
}

/// From the result down, each sum multiplies the positions of what it adds up.
bool TestVerifier::checkSums(const Computation &C, int64_t Length) {
  struct Level {
    int64_t Depth = 1;
    unsigned Sums = 0;
  };
  SmallVector<Level> Pending(1);
  for (const Term &T : llvm::reverse(C.Value.Terms)) {
    Level Here = Pending.pop_back_val();
    int64_t Positions = 0;
    bool Fits = T.Op != Opcode::Sum ||
                (C.Scalars[T.Index] <= MaxLength && ++Here.Sums <= UINT8_MAX &&
                 !llvm::MulOverflow<int64_t>(Here.Depth, C.Scalars[T.Index],
                                             Here.Depth));
    Fits = Fits && !llvm::MulOverflow(Here.Depth, Length, Positions);
    if (Fits && T.Op == Opcode::Source)
      Fits = C.Sources[T.Index].length() == Positions &&
             C.Sources[T.Index].every(Here.Depth);
    if (!require(Fits, "a sum does not fit its sources"))
      return false;
    Pending.append(arity(T.Op), Here);
  }
  return true;
}

bool TestVerifier::checkReads(const Computation &C, const Statement &S,
                              int64_t Length) {
  const bool Contracts = C.Value.contracts();
  return llvm::all_of(C.Sources,
                      [&](const View &V) {
                        return checkOperand(V, S,
                                            Contracts ? V.length() : Length);
                      }) &&
         checkFormula(C) &&
         (!Contracts || (require(S.Form == Statement::Kind::Assignment,
                                 "a transfer has a sum") &&
                         checkSums(C, Length)));
}

bool TestVerifier::claimResizableBuffers() {
  ResizedWith.assign(Source.Buffers.size(), nullptr);
  for (const Statement &S : Source.Statements) {
    if (!S.IsResizable)
      continue;
    for (const View &V :
         llvm::concat<const View>(S.Reads.Sources, S.Destinations)) {
      if (!checkView(V, S.Length) ||
          !require(S.Form == Statement::Kind::Transfer &&
                       typeOf(V) == ElementType::F32 &&
                       Source.Buffers[V.Buffer].Initial.Form !=
                           Contents::Kind::Listed,
                   "a statement cannot be resized"))
        return false;
      ResizedWith[V.Buffer] = &S;
    }
  }
  return true;
}

bool TestVerifier::checkPingPong(const Statement &S) {
  auto HoldsFlags = [&](const View &First) {
    return First.Offset + S.Settings.get(Option::FlagSlots) <=
           Source.Buffers[First.Buffer].length();
  };
  const bool IsPing = S.Form == Statement::Kind::Ping;
  const size_t Partner = &S - Source.Statements.data() + (IsPing ? 1 : -1);
  return require(Partner < Source.Statements.size() &&
                     Source.Statements[Partner].isPingPong() &&
                     Source.Statements[Partner].Form != S.Form &&
                     S.Destinations.size() == 1 && !S.Reads.Sources.empty() &&
                     S.Reads.Value.type() == ElementType::U32 &&
                     HoldsFlags(S.Destinations.front()) &&
                     HoldsFlags(S.Reads.Sources.front()),
                 "a pingpong is malformed");
}

bool TestVerifier::checkStatement(const Statement &S) {
  auto CheckOperand = [&](const View &V) {
    return checkOperand(V, S, S.Length);
  };
  auto CheckType = [&](const View &V) {
    return require(typeOf(V) == S.Reads.Value.type(),
                   "a destination has another type than its value");
  };
  auto CheckSharer = [&](const Sharer &Each) {
    return checkExecutor(Each.On) &&
           require(S.Form == Statement::Kind::Assignment &&
                       Each.On.Rank == S.On.Rank,
                   "a statement cannot be shared that way");
  };
  return checkOrigin(S.Written) && checkExecutor(S.On) &&
         llvm::all_of(S.Sharers, CheckSharer) && checkOptions(S.Settings) &&
         require(S.Length >= 0 && S.Length <= MaxLength,
                 "a length is out of range") &&
         require(!S.Tile || *S.Tile < Source.Placed.Tiles.size(),
                 "a statement is on no tile") &&
         require(!S.Reads.Sources.empty() || !S.Destinations.empty(),
                 "a statement touches no memory") &&
         checkReads(S.Reads, S, S.Length) &&
         llvm::all_of(S.Destinations, CheckOperand) &&
         llvm::all_of(S.Destinations, CheckType) &&
         (!S.isPingPong() || checkPingPong(S));
}

bool TestVerifier::checkObservation(const Observation &O) {
  auto CheckSource = [&](const View &V) {
    return checkView(V, O.length()) &&
           require(!ResizedWith[V.Buffer] &&
                       Source.Buffers[V.Buffer].Use == Buffer::Role::Array,
                   "a check reads what is no array");
  };
  return checkShape(O.Shape) &&
         require(O.IsOld.size() == O.Reads.Sources.size() &&
                     !O.Reads.Value.contracts(),
                 "a check is malformed") &&
         llvm::all_of(O.Reads.Sources, CheckSource) && checkFormula(O.Reads);
}

bool TestVerifier::checkExpectation(const Expectation &E) {
  if (!checkOrigin(E.Written))
    return false;
  if (E.Form == Expectation::Kind::Data)
    return checkObservation(E.Left) && checkObservation(E.Right) &&
           require(E.Left.length() == E.Right.length() &&
                       E.Left.Reads.Value.type() == E.Right.Reads.Value.type(),
                   "an expectation compares unlike values");
  return llvm::all_of(E.Covers, [&](StatementId Id) {
    return require(Id < Source.Statements.size(),
                   "an expectation covers no statement");
  });
}

bool TestVerifier::checkLayout(const Layout &Placed) {
  auto CheckTile = [&](const Tile &T) {
    return checkExecutor(T.On) &&
           require(T.X >= 0 && T.X < Placed.Width && T.Y >= 0 &&
                       T.Y < Placed.Height &&
                       (!T.Code || *T.Code < Whole.Variants.size()),
                   "a tile is malformed");
  };
  auto CheckRoute = [&](const Route &R) {
    return checkOrigin(R.Written) &&
           llvm::all_of(
               R.Movers,
               [&](const Executor &On) { return checkExecutor(On); }) &&
           require(R.Path.size() >= 2 &&
                       *llvm::max_element(R.Path) < Placed.Tiles.size(),
                   "a route is malformed");
  };
  return llvm::all_of(Placed.Tiles, CheckTile) &&
         llvm::all_of(Placed.Routes, CheckRoute);
}

bool TestVerifier::checkTest() {
  return checkOrigin(Source.Declared) && checkOptions(Whole.Defaults) &&
         checkOptions(Source.Settings) && checkLayout(Source.Placed) &&
         llvm::all_of(Source.Buffers,
                      [&](const Buffer &B) { return checkBuffer(B); }) &&
         claimResizableBuffers() &&
         llvm::all_of(Source.Statements,
                      [&](const Statement &S) { return checkStatement(S); }) &&
         llvm::all_of(Source.Prints,
                      [&](const Print &P) {
                        return checkOrigin(P.Written) &&
                               checkObservation(P.Value);
                      }) &&
         llvm::all_of(Source.Expectations, [&](const Expectation &E) {
           return checkExpectation(E);
         });
}

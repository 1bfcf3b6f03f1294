//===- PlanVerifier.cpp - Checks that a plan is safe to schedule ----------===//

#include "Plan/PlanVerifier.h"

#include "Program/ProgramVerifier.h"

#include <map>
#include <numeric>

using namespace tb;

namespace {

/// Each check returns false after noting the flaw, so that checks chain with
/// &&.
class ScheduleVerifier : TestVerifier {
public:
  ScheduleVerifier(const Plan &P, const Test &Source, const Schedule &Queues)
      : TestVerifier(P.Source, Source, P.Target), P(P), Queues(Queues) {}

  Error verify();

private:
  bool checkCommand(const Command &C, const Executor &On);
  bool checkOperation(const Operation &Op, const Command &C,
                      const Executor &On);
  bool checkOperands(const Operation &Op, const Step &Code);
  bool checkLoop(const Operation &Op, const Step &Code);
  bool checkPortion(const Operation &Op);
  bool checkRoom(const View &V, const Operation &Op);
  bool checkShares();
  bool checkRanks(const Operation &Op, const Executor &On);
  bool checkWait(const Wait &W, const Command &Waiter);
  bool checkNoCycle();

  const Plan &P;
  const Schedule &Queues;
};

} // namespace

bool ScheduleVerifier::checkOperands(const Operation &Op, const Step &Code) {
  const Statement &S = Source.Statements[Op.Statement];
  return require(Code.isPingPong() == S.isPingPong() &&
                     Code.Sources == operandShapes(Op.Sources, Source) &&
                     Code.Destinations ==
                         operandShapes(Op.Destinations, Source),
                 "an operation does not fit its kernel") &&
         checkReads({Code.Value, Op.Sources, Op.Scalars}, S, Op.Length) &&
         checkLoop(Op, Code);
}

/// Whether \p Value has one sum, of two factors that each begin with a source.
static bool isProduct(const Formula &Value) {
  const SplitFormula Parts(Value);
  const auto Factors =
      Parts.Sums.size() == 1 ? Parts.Sums.front().factors() : std::nullopt;
  return Factors && llvm::all_of(*Factors, [](const Formula &Factor) {
           return Factor.Terms.front().Op == Opcode::Source &&
                  !Factor.contracts();
         });
}

static bool fitsItsLoop(const Step &Code) {
  if (Code.Form == Step::Kind::Product)
    return isProduct(Code.Value);
  return Code.Value.contracts() == (Code.Form == Step::Kind::Contraction) &&
         (Code.Form != Step::Kind::Transpose || Code.Sources.size() == 1);
}

bool ScheduleVerifier::checkLoop(const Operation &Op, const Step &Code) {
  bool Fits = Op.Band >= 0 && Op.Band <= MaxLength;
  if (Fits && Code.isTiled()) {
    // The last two scalars are the rows and the columns.
    uint64_t Matrices = Op.Length;
    Fits = Op.Scalars.size() >= 2 &&
           llvm::all_of(ArrayRef(Op.Scalars).take_back(2),
                        [&](uint64_t Extent) {
                          return Extent > 0 &&
                                 std::exchange(Matrices, Matrices / Extent) %
                                         Extent ==
                                     0;
                        }) &&
           llvm::all_of(Op.Sources,
                        [&](const View &V) { return V.length() >= Op.Length; });
  }
  return require(Fits, "an operation does not fit its loop");
}

bool ScheduleVerifier::checkPortion(const Operation &Op) {
  const Statement &S = Source.Statements[Op.Statement];
  const Portion &Part = *Op.Part;
  return require(S.Length > 0 && !S.IsResizable && !S.isPingPong() &&
                     Op.Length > 0 && Part.Share < S.executors().size() &&
                     Part.Chunk < Part.Chunks && Part.Indices.Begin >= 0 &&
                     !Part.Indices.empty() && Part.Indices.End <= S.indices() &&
                     (Part.Does == Portion::Task::StageWhole ||
                      (Op.Length % Op.Grain == 0 &&
                       Op.Length / Op.Grain == S.indices())) &&
                     (!Op.isStagingCopy() ||
                      (Op.Sources.size() == 1 && Op.Destinations.size() == 1)),
                 "an operation does no part of its statement");
}

/// Whether a staging buffer holds the widest chunk that \p Op can come to do.
bool ScheduleVerifier::checkRoom(const View &V, const Operation &Op) {
  const Buffer &B = Source.Buffers[V.Buffer];
  if (B.Use != Buffer::Role::Staging)
    return true;
  if (!require(Op.Part && V.length() % Op.Length == 0,
               "a staging buffer is used whole"))
    return false;
  const Statement &S = Source.Statements[Op.Statement];
  const int64_t Most = S.isBalanced() ? S.indices() : Op.Part->Indices.size();
  Operation Widest = Op;
  Widest.Part = {
      Op.Part->Does, 0, {0, int64_t(llvm::divideCeil(Most, Op.Part->Chunks))}};
  const Span Touched = *Widest.footprint(V, Source).bounds();
  return require(Touched.Begin >= 0 && Touched.End <= B.length(),
                 "a chunk does not fit its staging buffer");
}

/// The shares of a statement must follow each other, from its first index to
/// its last.
bool ScheduleVerifier::checkShares() {
  std::map<StatementId, std::map<uint32_t, Span>> Splits;
  bool AreSound = true;
  for (const Queue &Q : Queues.Queues)
    for (const Command &C : Q.Commands)
      for (const Operation &Op : C.Operations)
        if (const std::optional<Portion> &Part = Op.Part)
          AreSound &= Splits[Op.Statement]
                          .try_emplace(Part->Share, Part->Indices)
                          .first->second == Part->Indices;
  for (const auto &[Id, Shares] : Splits) {
    int64_t Cut = 0;
    for (const Span &Indices : llvm::make_second_range(Shares))
      AreSound &=
          Indices.Begin == std::exchange(Cut, Indices.End) &&
          Indices.Begin % Source.Statements[Id].Settings.get(Option::Grain) ==
              0;
    AreSound &= Cut == Source.Statements[Id].indices();
  }
  return require(AreSound, "the shares of a statement lose or repeat an index");
}

bool ScheduleVerifier::checkRanks(const Operation &Op, const Executor &On) {
  auto IsHere = [&](const View &V) {
    return Source.Buffers[V.Buffer].Where->Rank == On.Rank;
  };
  const auto Views = llvm::concat<const View>(Op.Sources, Op.Destinations);
  if (!On.isNic())
    return require(llvm::all_of(Views, IsHere),
                   "an executor uses the memory of another rank");
  const Statement &S = Source.Statements[Op.Statement];
  return require(S.On == On && S.Reads.Sources.size() == 1 &&
                     S.Destinations.size() == 1 && !Op.Part &&
                     Op.Destinations.size() == 1 && llvm::any_of(Views, IsHere),
                 "a NIC executor is given no copy from or to its rank");
}

bool ScheduleVerifier::checkOperation(const Operation &Op, const Command &C,
                                      const Executor &On) {
  if (!require(Op.Statement < Source.Statements.size(),
               "an operation has no statement"))
    return false;
  const Statement &S = Source.Statements[Op.Statement];
  const bool Contracts = !Op.isStagingCopy() && S.Reads.Value.contracts();
  const auto Views = llvm::concat<const View>(Op.Sources, Op.Destinations);
  if (!require(Op.Length >= 0 && Op.Length <= MaxLength && Op.Grain > 0 &&
                   Op.Grain <= MaxLength &&
                   info(Option::Subexecs).accepts(Op.Subexecs),
               "an operation has a count out of range") ||
      !require(!Op.Sources.empty() || !Op.Destinations.empty(),
               "an operation touches no memory") ||
      !require(!S.isPingPong() || (On.isGpu() && C.Pieces == 1 &&
                                   Op.Sources == S.Reads.Sources &&
                                   Op.Destinations == S.Destinations),
               "a pingpong is malformed") ||
      (Op.Part && !checkPortion(Op)) ||
      !llvm::all_of(Views, [&](const View &V) {
        return checkOperand(V, S, Contracts ? V.length() : Op.Length) &&
               checkRoom(V, Op) &&
               require(!C.Kernel || V == V.simplified(),
                       "a view is not simplified") &&
               require(Source.Buffers[V.Buffer].isAllocated(),
                       "an operation uses a buffer that is not allocated") &&
               require(On.Kind != ExecutorKind::Kernel || !C.Kernel ||
                           info(Source.Buffers[V.Buffer].Where->Kind).IsMapped,
                       "a GPU kernel uses unpinned memory");
      }))
    return false;
  if (!checkRanks(Op, On))
    return false;
  if (!C.Kernel)
    return require(
        !S.isPingPong() && Op.Sources.size() == 1 && !Op.Destinations.empty() &&
            (Op.isStagingCopy() ||
             (S.Reads.Value.isCopy() && S.Reads.Sources.size() == 1)) &&
            llvm::all_of(Views,
                         [&](const View &V) {
                           return (V.isDense() || Op.isStagingCopy()) &&
                                  typeOf(V) == typeOf(Op.Sources.front());
                         }),
        "an executor that only copies is given more to do");
  const Kernel &Code = P.Kernels[*C.Kernel];
  return require(Op.StepIndex < Code.Steps.size() &&
                     Code.IsForGpu == On.isGpu(),
                 "an operation has no step in its kernel") &&
         checkOperands(Op, Code.Steps[Op.StepIndex]);
}

bool ScheduleVerifier::checkWait(const Wait &W, const Command &Waiter) {
  return require(W.Queue < Queues.Queues.size() &&
                     W.Command < Queues.Queues[W.Queue].Commands.size(),
                 "a wait is for a command that does not exist") &&
         require(!W.Lead || (Waiter.Operations.size() == 1 &&
                             Queues.awaited(W).Operations.size() == 1 &&
                             *W.Lead >= -MaxLength && *W.Lead <= MaxLength),
                 "a wait has a lead that does not fit its commands");
}

bool ScheduleVerifier::checkCommand(const Command &C, const Executor &On) {
  const bool MayBatch = On.Kind == ExecutorKind::Kernel && C.Pieces == 1;
  return require(C.Operations.size() == 1 ||
                     (MayBatch && !C.Operations.empty()),
                 "a command has a wrong number of operations") &&
         require(info(Option::Chunks).accepts(C.Pieces),
                 "a command has a wrong number of pieces") &&
         require(C.Kernel
                     ? info(On.Kind).Computes && *C.Kernel < P.Kernels.size()
                     : !info(On.Kind).Computes ||
                           (On.isGpu() && C.Operations.size() == 1 &&
                            C.Operations.front().isStagingCopy()),
                 "a command has a wrong kernel") &&
         llvm::all_of(
             C.Operations,
             [&](const Operation &Op) { return checkOperation(Op, C, On); }) &&
         llvm::all_of(C.Waits, [&](const Wait &W) { return checkWait(W, C); });
}

/// Runs the queues in thought. A queue that must wait sleeps on the command
/// that it needs, so each wait is looked at twice at most.
bool ScheduleVerifier::checkNoCycle() {
  struct Cursor {
    uint32_t Command = 0;
    uint32_t Wait = 0;
  };
  std::vector<Cursor> Cursors(Queues.Queues.size());
  std::multimap<std::pair<QueueId, uint32_t>, QueueId> Sleepers;
  std::vector<QueueId> Awake(Cursors.size());
  std::iota(Awake.begin(), Awake.end(), 0);
  while (!Awake.empty()) {
    const QueueId Id = Awake.back();
    Cursor &At = Cursors[Id];
    const std::vector<Command> &Commands = Queues.Queues[Id].Commands;
    if (At.Command == Commands.size()) {
      Awake.pop_back();
    } else if (At.Wait == Commands[At.Command].Waits.size()) {
      const auto [First, Last] = Sleepers.equal_range({Id, At.Command});
      for (const auto &Sleeper : llvm::make_range(First, Last))
        Awake.push_back(Sleeper.second);
      Sleepers.erase(First, Last);
      At = {At.Command + 1, 0};
    } else if (const Wait &W = Commands[At.Command].Waits[At.Wait];
               Cursors[W.Queue].Command > W.Command) {
      ++At.Wait;
    } else {
      Sleepers.insert({{W.Queue, W.Command}, Id});
      Awake.pop_back();
    }
  }
  return require(Sleepers.empty(), "its queues wait for each other in a cycle");
}

Error ScheduleVerifier::verify() {
  auto CheckQueue = [&](const Queue &Q) {
    return checkExecutor(Q.On) &&
           llvm::all_of(Q.Commands, [&](const Command &C) {
             return checkCommand(C, Q.On);
           });
  };
  if (!checkTest())
    return conclude(false);
  LetsViewsSlide = true;
  return conclude(llvm::all_of(Queues.Queues, CheckQueue) && checkShares() &&
                  checkNoCycle());
}

/// A variant's kernel keeps the steps of elided statements, so there may be no
/// operation to check a step against.
static bool isSound(const Step &Code) {
  SmallVector<ElementType> Types;
  for (const Step::Operand &Source : Code.Sources)
    Types.push_back(Source.Type);
  return findFlaw(Code.Value, Types, Code.Value.Terms.size()).empty() &&
         fitsItsLoop(Code);
}

static Error verifyKernel(const Kernel &K) {
  if (K.Steps.empty() || !llvm::all_of(K.Steps, isSound))
    return failure("kernel '{0}' has a malformed step", K.Name);
  if (K.IsForGpu && !info(Option::Block).accepts(K.Block))
    return failure("kernel '{0}' has blocks of {1} lanes", K.Name, K.Block);
  for (const Step &S : K.Steps)
    if (S.Lanes.Subexec != K.Steps.front().Lanes.Subexec ||
        (S.Lanes != Arrangement() &&
         (!K.IsForGpu || S.Form != Step::Kind::Map)))
      return failure("kernel '{0}' cannot arrange its lanes that way", K.Name);
  return Error::success();
}

Error tb::verifyPlan(const Plan &P) {
  if (P.Schedules.size() != P.Source.Tests.size())
    return failure("it has {0} schedules for {1} tests", P.Schedules.size(),
                   P.Source.Tests.size());
  for (const Kernel &K : P.Kernels)
    if (Error Flaw = verifyKernel(K))
      return Flaw;
  for (const Module &M : P.Modules)
    if (llvm::any_of(M.Kernels,
                     [&](KernelId Id) { return Id >= P.Kernels.size(); }))
      return failure("its code for {0} names a kernel that does not exist",
                     M.Target);
  for (const auto &[Source, Queues] : llvm::zip(P.Source.Tests, P.Schedules))
    if (Error Flaw = ScheduleVerifier(P, Source, Queues).verify())
      return Flaw;
  return Error::success();
}

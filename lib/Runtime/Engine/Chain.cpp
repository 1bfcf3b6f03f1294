//===- Chain.cpp - Many runs as one, with no pause between them -----------===//

#include "Runtime/Engine/Chain.h"

#include "llvm/ADT/IntEqClasses.h"

using namespace tb;

uint64_t tb::mostChainedRuns(const Schedule &Once) {
  constexpr uint64_t SharesInAll = 1 << 22, SharesPerCommand = 32;
  uint64_t Shares = 1;
  for (const Queue &Q : Once.Queues)
    for (const Command &C : Q.Commands)
      for (const Operation &Op : C.Operations)
        Shares += C.Pieces * (Op.Subexecs + SharesPerCommand);
  return std::max<uint64_t>(SharesInAll / Shares, 1);
}

/// For each queue, the others with which it keeps in step.
static std::vector<std::vector<QueueId>> findPartners(const Schedule &Once,
                                                      Lockstep Among) {
  const QueueId Count = Once.Queues.size();
  llvm::IntEqClasses Groups(Count);
  for (const auto &[Id, Q] : llvm::enumerate(Once.Queues)) {
    if (Among == Lockstep::AllQueues)
      Groups.join(0, Id);
    for (const Command &C : Q.Commands)
      for (const Wait &W : C.Waits)
        Groups.join(W.Queue, Id);
  }
  Groups.compress();
  std::vector<std::vector<QueueId>> Partners(Count);
  for (QueueId Id = 0; Id < Count; ++Id)
    for (QueueId Other = 0; Other < Count; ++Other)
      if (Other != Id && Groups[Other] == Groups[Id])
        Partners[Id].push_back(Other);
  return Partners;
}

static void appendRun(Schedule &Chain, const Schedule &Once, uint32_t Run,
                      ArrayRef<std::vector<QueueId>> Partners) {
  auto CommandsBefore = [&](QueueId Id) {
    return uint32_t(Run * Once.Queues[Id].Commands.size());
  };
  for (const auto &[Id, Q] : llvm::enumerate(Once.Queues))
    for (Command C : Q.Commands) {
      for (Wait &W : C.Waits)
        W.Command += CommandsBefore(W.Queue);
      std::vector<Command> &Commands = Chain.Queues[Id].Commands;
      if (Commands.size() == CommandsBefore(Id))
        for (const QueueId Other : Partners[Id])
          if (CommandsBefore(Other) != 0)
            C.Waits.push_back({Other, CommandsBefore(Other) - 1});
      Commands.push_back(std::move(C));
    }
}

Schedule tb::chainRuns(const Schedule &Once, unsigned Runs, Lockstep Among) {
  const std::vector<std::vector<QueueId>> Partners = findPartners(Once, Among);
  Schedule Chain;
  for (const Queue &Q : Once.Queues)
    Chain.Queues.emplace_back().On = Q.On;
  for (uint32_t Run = 0; Run < Runs; ++Run)
    appendRun(Chain, Once, Run, Partners);
  return Chain;
}

void tb::copyOutcomes(TestRun &Chained, unsigned Index, TestRun &Once) {
  for (const auto &[Id, Q] : llvm::enumerate(Once.schedule().Queues))
    for (const auto &[Place, C] : llvm::enumerate(Q.Commands))
      for (uint32_t Op = 0; Op < C.Operations.size(); ++Op)
        Once.outcome(Id, Place, Op) =
            Chained.outcome(Id, Index * Q.Commands.size() + Place, Op);
}

//===- PreparedRun.cpp - A schedule that is ready to run again ------------===//

#include "Runtime/Phases/PreparedRun.h"

#include "Runtime/Engine/Chain.h"
#include "Runtime/Ranks/Neighbours.h"

using namespace tb;

static RunOptions withTimeoutFor(uint64_t Runs, RunOptions How) {
  How.Timeout *= double(Runs);
  return How;
}

PreparedRun::PreparedRun(const TestContext &Ctx, const Schedule &Queues,
                         const TestBuffers &Buffers, uint64_t Runs)
    : Ctx(Ctx), How(withTimeoutFor(Runs, Ctx.How)),
      Own(Ctx.On.Neighbours ? shareOf(Queues, Ctx.T, How.rank()) : Queues),
      Run(Ctx.P, Ctx.T, Own, Buffers.addresses(), How), Shares(Own, Run),
      Driver(Run, Ctx.On.Now) {}

PreparedRun::~PreparedRun() {
  for (const std::string &Message : Run.warnings())
    Ctx.warn(Message);
}

Expected<double> PreparedRun::runOnce() {
  Expected<double> Seconds = drive();
  if (Seconds)
    sumUpOutcomes();
  return Seconds;
}

void PreparedRun::adopt(PreparedRun &Chain, unsigned Index) {
  copyOutcomes(Chain.Run, Index, Run);
  sumUpOutcomes();
}

void PreparedRun::sumUpOutcomes() {
  OfStatements.assign(Ctx.T.Statements.size(), {});
  for (const auto &[QueueIndex, Q] : llvm::enumerate(Own.Queues))
    for (const auto &[CommandIndex, C] : llvm::enumerate(Q.Commands))
      for (const auto &[Index, Op] : llvm::enumerate(C.Operations)) {
        const Outcome &Part = Run.outcome(QueueIndex, CommandIndex, Index);
        Outcome &Whole = OfStatements[Op.Statement];
        Whole.Seconds = std::max(Whole.Seconds, Part.Seconds);
        Whole.Checksum += Part.Checksum;
      }
  Shares.timeStatements(OfStatements);
}

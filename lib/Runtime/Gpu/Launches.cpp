//===- Launches.cpp - Runs the commands of a kernel executor --------------===//
//
// Each piece is one launch, with a Share for each block or wave. The shares of
// a whole queue lie in one table in GPU memory, after its operands. The table
// is written before a run and read after it, so the timed span holds the
// launches alone.
//
//===----------------------------------------------------------------------===//

#include "Machine/Wavefront.h"
#include "Plan/Share.h"
#include "Program/GpuOptions.h"
#include "Runtime/Gpu/Seating.h"
#include "Runtime/Gpu/Work.h"
#include "Runtime/Wording.h"

using namespace tb;
using namespace tb::gpu;

namespace {

template <typename T> MutableArrayRef<uint8_t> bytesOf(std::vector<T> &Items) {
  return {reinterpret_cast<uint8_t *>(Items.data()), Items.size() * sizeof(T)};
}

struct Launch : Seating {
  void *Function = nullptr;
  size_t FirstShare = 0;
  /// One for each operation.
  std::vector<size_t> FirstOperands;

  size_t firstShareOf(uint32_t Piece) const {
    return FirstShare + Piece * shares();
  }
};

/// What the sub-executors of one operation have reported.
struct Tally {
  uint64_t Start = UINT64_MAX, Stop = 0, Checksum = 0;
};

class Launches final : public Work {
public:
  Launches(Session &Gpus, TestRun &Run, QueueId Id)
      : Gpus(Gpus), Run(Run), Id(Id), Own(Run.schedule().Queues[Id]),
        Local{MemoryKind::Global, Own.On.Rank, Own.On.Index} {}

  Error prepare();
  Error arm() override;
  Error submit(PieceId Piece, const Handle &Stream) override;
  Error collect() override;

private:
  const Statement &statementOf(const Operation &Op) const {
    return Run.test().Statements[Op.Statement];
  }
  const Kernel &kernelOf(const Command &Cmd) const {
    return Run.plan().Kernels[*Cmd.Kernel];
  }
  Share *sharesOnGpu() const {
    return reinterpret_cast<Share *>(Table.get<uint64_t>() + Operands.size());
  }
  Error fillTable();
  Error addLaunch(const Command &Cmd);
  Error seat(const Command &Cmd, Seating &Layout) const;
  void addOperands(Operation Op);
  Share makeShare(const Command &Cmd, const Launch &Layout, uint32_t Piece,
                  Seat Whose) const;
  void addShares(const Command &Cmd, const Launch &Layout);
  Error clearFlags(const Operation &Op);
  Error add(ArrayRef<Share> Repeats, const Operation &Op, Tally &Sum) const;

  Session &Gpus;
  TestRun &Run;
  const QueueId Id;
  const Queue &Own;
  const Memory Local;
  double TicksPerSecond = 0;

  /// One for each command.
  std::vector<Launch> Layouts;
  size_t ShareCount = 0;
  std::vector<uint64_t> Operands;
  std::vector<Share> FreshShares;
  Handle Table;
};

} // namespace

Error Launches::prepare() {
  if (Error Failed =
          Gpus.driver().ticksPerSecond(Local.Index).moveInto(TicksPerSecond))
    return Failed;
  for (const Command &Cmd : Own.Commands)
    if (Error Failed = addLaunch(Cmd))
      return Failed;

  // Blocks write their shares, so each gets a cache line to itself.
  Operands.resize(llvm::alignTo(Operands.size(), 256 / sizeof(uint64_t)));
  size_t Bytes = bytesOf(Operands).size() + ShareCount * sizeof(Share);
  if (Error Failed = Gpus.driver()
                         .allocate(Local.Index, Local.Kind, Bytes)
                         .moveInto(Table))
    return Failed;
  return fillTable();
}

/// Works out the shares, and writes the operands, for the present positions.
Error Launches::fillTable() {
  FreshShares.resize(ShareCount);
  for (auto [Cmd, Layout] : llvm::zip_equal(Own.Commands, Layouts)) {
    for (auto [Op, First] : llvm::zip(Cmd.Operations, Layout.FirstOperands))
      if (Op.Part)
        llvm::copy(packOperands(Op, Run.test(), Run.addresses()),
                   &Operands[First]);
    addShares(Cmd, Layout);
  }
  return Gpus.write(Local, Table.get(), bytesOf(Operands));
}

Error Launches::addLaunch(const Command &Cmd) {
  Launch &Layout = Layouts.emplace_back();
  Layout.FirstShare = ShareCount;
  if (!Cmd.Kernel)
    return Error::success();
  if (Error Failed =
          Gpus.findKernel(Local.Index, *Cmd.Kernel).moveInto(Layout.Function))
    return Failed;
  if (Error Failed = seat(Cmd, Layout))
    return Failed;
  for (const Operation &Op : Cmd.Operations) {
    Layout.FirstOperands.push_back(Operands.size());
    addOperands(Op);
  }
  ShareCount += Layout.shares() * Cmd.Pieces;
  return Error::success();
}

Error Launches::seat(const Command &Cmd, Seating &Layout) const {
  const Gpu &Device = Gpus.machine().Gpus[Local.Index];
  const Kernel &Code = kernelOf(Cmd);
  Layout.Repeats = Code.PicksXcc ? std::max(Device.Xccs, 1U) : 1;
  for (const Operation &Op : Cmd.Operations)
    if (Op.SubIndex >= Layout.Repeats)
      return failure("GPU {0} has no XCC {1} on this machine; it has {2}",
                     Local.Index, *Op.SubIndex, Layout.Repeats);
  if (Code.sharesByWave()) {
    const unsigned Wave = wavefrontOf(Device);
    if (Code.Block % Wave != 0)
      return failure("a block of {0} lanes cannot be cut into the wavefronts "
                     "of GPU {1}, which have {2}",
                     Code.Block, Local.Index, Wave);
    Layout.SeatsInBlock = Code.Block / Wave;
  }
  Layout.Seats =
      orderSeats(Cmd, BlockOrder(Run.settings().get(Option::BlockOrder)),
                 Run.options().Seed);
  return Error::success();
}

void Launches::addOperands(Operation Op) {
  if (const Statement &S = statementOf(Op); S.isPingPong()) {
    const FlagRing Flags(S.Settings);
    const uint64_t Polls = S.Settings.get(Option::SpinLimit);
    const auto Rules = std::bit_cast<std::array<ElementBits, 4>>(RallyRules{
        uint64_t(Gpus.spinLimit().count() * TicksPerSecond),
        Polls == 0 ? UINT64_MAX : Polls, Flags.Slots * sizeof(uint32_t),
        Flags.Stride * sizeof(uint32_t)});
    Op.Scalars.assign(Rules.begin(), Rules.end());
  }
  llvm::append_range(Operands, packOperands(Op, Run.test(), Run.addresses()));
}

Share Launches::makeShare(const Command &Cmd, const Launch &Layout,
                          uint32_t Piece, Seat Whose) const {
  const Operation &Op = Cmd.Operations[Whose.Operation];
  Span Part = Cmd.positions(Op, Piece);
  if (!statementOf(Op).isPingPong() &&
      !kernelOf(Cmd).Steps[Op.StepIndex].Lanes.IsOneTeam)
    Part = subexecPart(Run.test(), Op, Part, Whose.Subexec);
  return {.Operands = std::bit_cast<uint64_t>(
              Table.get<uint64_t>() + Layout.FirstOperands[Whose.Operation]),
          .Begin = Part.Begin,
          .End = Part.End,
          .Step = Op.StepIndex,
          .Xcc = Op.SubIndex ? int(*Op.SubIndex) : -1,
          .Seat = {uint16_t(Whose.Subexec), uint16_t(Op.Subexecs - 1)},
          .Status = ShareNotRun};
}

void Launches::addShares(const Command &Cmd, const Launch &Layout) {
  for (uint32_t Piece = 0; Piece != Cmd.Pieces; ++Piece) {
    Share *Shares = FreshShares.data() + Layout.firstShareOf(Piece);
    Share Next{};
    for (size_t Index = 0; Index != Layout.shares() / Layout.Repeats; ++Index) {
      // A spare wave gets the step of its neighbour, and nothing to do.
      if (Index < Layout.Seats.size())
        Next = makeShare(Cmd, Layout, Piece, Layout.Seats[Index]);
      else
        Next.End = Next.Begin;
      for (unsigned Repeat = 0; Repeat != Layout.Repeats; ++Repeat)
        Shares[Layout.shareOf(Index, Repeat)] = Next;
    }
  }
}

Error Launches::clearFlags(const Operation &Op) {
  const View &First = Op.Destinations.front();
  auto *Start = static_cast<uint32_t *>(Run.addresses()[First.Buffer]);
  std::vector<uint32_t> Cleared(FlagRing(statementOf(Op).Settings).Slots);
  return Gpus.write(*Run.test().Buffers[First.Buffer].Where,
                    Start + First.Offset, bytesOf(Cleared));
}

Error Launches::arm() {
  for (const Command &Cmd : Own.Commands)
    for (const Operation &Op : Cmd.Operations)
      if (statementOf(Op).isPingPong())
        if (Error Failed = clearFlags(Op))
          return Failed;
  if (Run.isBalanced(Id))
    if (Error Failed = fillTable())
      return Failed;
  return Gpus.write(Local, sharesOnGpu(), bytesOf(FreshShares));
}

Error Launches::submit(PieceId Piece, const Handle &Stream) {
  const Launch &Layout = Layouts[Piece.Command];
  return Gpus.driver().launch(Stream, Layout.Function, Layout.blocks(),
                              kernelOf(Run.command(Piece)).Block,
                              sharesOnGpu() + Layout.firstShareOf(Piece.Piece));
}

Error Launches::add(ArrayRef<Share> Repeats, const Operation &Op,
                    Tally &Sum) const {
  const Statement &Written = statementOf(Op);
  auto Fail = [&](const Twine &Reason) {
    return failure("{0} at {1} {2}",
                   Written.executors()[Op.Part ? Op.Part->Share : 0].On.str(),
                   Run.plan().Source.place(Written.Written), Reason);
  };
  unsigned Done = 0;
  for (const Share &Report : Repeats) {
    if (Report.Status == ShareTimedOut)
      return Fail(formatv("waited {0} for the other half of its pingpong",
                          formatSeconds(Gpus.spinLimit().count())));
    if (Report.Status == ShareOutOfPolls)
      return Fail(formatv("heard nothing from the other half of its pingpong "
                          "within spin_limit = {0}",
                          Written.Settings.get(Option::SpinLimit)));
    if (Report.Status != ShareDone)
      continue;
    ++Done;
    Sum.Start = std::min<uint64_t>(Sum.Start, Report.StartTick);
    Sum.Stop = std::max<uint64_t>(Sum.Stop, Report.StopTick);
    Sum.Checksum += Report.Checksum;
  }
  if (Done == 1)
    return Error::success();
  if (!Op.SubIndex)
    return Fail("has a thread block that did not run");
  return Fail(formatv("needs 1 of every {0} thread blocks on XCC {1}, but GPU "
                      "{2} put {3} there",
                      Repeats.size(), *Op.SubIndex, Local.Index, Done));
}

Error Launches::collect() {
  std::vector<Share> Reports(ShareCount);
  if (Error Failed = Gpus.read(Local, sharesOnGpu(), bytesOf(Reports)))
    return Failed;
  for (auto [Index, Cmd, Layout] : llvm::enumerate(Own.Commands, Layouts)) {
    std::vector<Tally> Sums(Layout.FirstOperands.size());
    SmallVector<Share, 8> Repeats(Layout.Repeats);
    for (uint32_t Piece = 0; Piece != Cmd.Pieces; ++Piece)
      for (auto [Place, Whose] : llvm::enumerate(Layout.Seats)) {
        for (auto [Repeat, Report] : llvm::enumerate(Repeats))
          Report = Reports[Layout.firstShareOf(Piece) +
                           Layout.shareOf(Place, Repeat)];
        if (Error Failed = add(Repeats, Cmd.Operations[Whose.Operation],
                               Sums[Whose.Operation]))
          return Failed;
      }
    for (auto [Op, Sum] : llvm::enumerate(Sums))
      Run.outcome(Id, Index, Op) = {
          .Seconds = double(Sum.Stop - Sum.Start) / TicksPerSecond,
          .Checksum = Sum.Checksum,
          .BeganOnGpu = double(Sum.Start) / TicksPerSecond};
  }
  return Error::success();
}

Expected<std::unique_ptr<Work>> gpu::prepareLaunches(Session &Gpus,
                                                     TestRun &Run, QueueId Id) {
  auto Prepared = std::make_unique<Launches>(Gpus, Run, Id);
  if (Error Failed = Prepared->prepare())
    return Failed;
  return Prepared;
}

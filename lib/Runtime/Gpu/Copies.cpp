//===- Copies.cpp - Runs the commands of a DMA executor -------------------===//
//
// A command on a stream is timed by events around it, unless the host's
// clock is asked for. One that goes straight to an engine has only that clock.
//
//===----------------------------------------------------------------------===//

#include "Program/Packing.h"
#include "Runtime/Gpu/Order.h"
#include "Runtime/Gpu/Work.h"

using namespace tb;
using namespace tb::gpu;

namespace {

struct CopyCommand {
  /// The whole of the source to each destination, unless it is staged.
  std::vector<Copy> Copies;
  /// Empty if the host times it.
  Handle Start, Stop;
  /// Null if it goes to the stream.
  std::unique_ptr<EngineChannel> Engine;
};

class Copies final : public Work {
public:
  Copies(Session &Gpus, TestRun &Run, QueueId Id)
      : Gpus(Gpus), Run(Run), Id(Id), Own(Run.schedule().Queues[Id]) {}

  Error prepare();
  Error submit(PieceId Piece, const Handle &Stream) override;
  Expected<bool> areEnginesIdle() override;
  Error collect() override;

private:
  bool isBatched() const { return Own.On.Kind == ExecutorKind::BatchedDma; }
  const MemoryKindInfo &kindOf(const View &V) const {
    return info(Run.test().Buffers[V.Buffer].Where->Kind);
  }
  void warnIfKernelsCopy(const Operation &Op);
  Error addCommand(const Command &Cmd);
  SmallVector<Copy> stagingCopies(const Operation &Op) const;
  SmallVector<Copy> plainCopies(PieceId Piece) const;
  Span bytesOf(const Operation &Op, Span Positions) const {
    int64_t Element = elementBytes(Run.test(), Op);
    return {Positions.Begin * Element, Positions.End * Element};
  }
  Error enqueue(PieceId Piece, const Handle &Stream);

  Session &Gpus;
  TestRun &Run;
  const QueueId Id;
  const Queue &Own;
  std::vector<CopyCommand> Commands;
  /// The command whose engine has not been seen idle since it was started.
  CopyCommand *OnEngine = nullptr;
};

} // namespace

Error Copies::prepare() {
  if (isBatched())
    if (Error Failed = Gpus.driver().requireBatches())
      return Failed;
  for (const Command &Cmd : Own.Commands)
    if (Cmd.Kernel)
      Commands.emplace_back();
    else if (Error Failed = addCommand(Cmd))
      return Failed;
  return Error::success();
}

/// HSA then copies with a kernel, even on a chosen engine, and says nothing.
void Copies::warnIfKernelsCopy(const Operation &Op) {
  if (Op.isStagingCopy() ||
      Gpus.machine().Gpus[Own.On.Index].Vendor != GpuVendor::Amd)
    return;
  auto GpuOf = [&](const View &V) {
    return Run.test().Buffers[V.Buffer].Where->Index;
  };
  const View &From = Op.Sources.front();
  const bool IsToPeer = llvm::any_of(Op.Destinations, [&](const View &To) {
    return kindOf(From).IsOnGpu && kindOf(To).IsOnGpu &&
           GpuOf(From) != GpuOf(To);
  });
  auto WarnIfOff = [&](const char *Variable) {
    if (StringRef(std::getenv(Variable)) == "0")
      Run.warn(formatv("{0} is 0, so kernels copy in place of the DMA engines "
                       "of GPU {1}",
                       Variable, Own.On.Index));
  };
  WarnIfOff("HSA_ENABLE_SDMA");
  if (IsToPeer)
    WarnIfOff("HSA_ENABLE_PEER_SDMA");
}

Error Copies::addCommand(const Command &Cmd) {
  const Operation &Op = Cmd.Operations.front();
  warnIfKernelsCopy(Op);
  Span Whole = bytesOf(Op, {0, Op.Length});
  auto AddressOf = [&](const View &V) {
    return static_cast<char *>(Run.addresses()[V.Buffer]) +
           V.Offset * elementBytes(Run.test(), Op);
  };
  CopyCommand &Added = Commands.emplace_back();
  // No runtime defines a copy onto itself, as in `a = a`.
  for (const View &Destination : Op.Destinations)
    if (!Op.isStagingCopy() && Destination != Op.Sources.front())
      Added.Copies.push_back({AddressOf(Destination),
                              AddressOf(Op.Sources.front()),
                              size_t(Whole.size())});

  unsigned Gpu = Own.On.Index;
  if (carrierOf(Run.test(), Cmd) == Carrier::Engine) {
    unsigned Engines = Gpus.machine().Gpus[Gpu].DmaEngines;
    if (Engines != 0 && Op.SubIndex >= Engines)
      return failure(
          "GPU {0} has no DMA engine {1} on this machine; it has {2}", Gpu,
          *Op.SubIndex, Engines);
    return Gpus.driver()
        .openEngine(Gpu, Op.SubIndex, Added.Copies)
        .moveInto(Added.Engine);
  }
  if (isTimedByHost(Run.test(), Cmd))
    return Error::success();
  for (Handle *Event : {&Added.Start, &Added.Stop})
    if (Error Failed = Gpus.driver()
                           .createEvent(Gpu, Scope::Device, Timed::Yes)
                           .moveInto(*Event))
      return Failed;
  return Error::success();
}

SmallVector<Copy> Copies::stagingCopies(const Operation &Op) const {
  const Test &T = Run.test();
  View From = Op.located(Op.Sources.front(), T),
       To = Op.located(Op.Destinations.front(), T);
  Span Positions = Op.positions();
  if (!Positions.empty() && haveEqualExtents(From, To)) {
    From = Op.footprint(Op.Sources.front(), T);
    To = Op.footprint(Op.Destinations.front(), T);
    alignForCopy(From, To);
    Positions = {0, To.length()};
  }
  const int64_t Width = elementBytes(T, Op);
  auto AddressOf = [&](const View &V, int64_t Element) {
    return static_cast<char *>(Run.addresses()[V.Buffer]) + Element * Width;
  };
  SmallVector<Copy> Blocks;
  forEachBlock(
      From, To, Positions, [&](int64_t Read, int64_t Written, int64_t Count) {
        Blocks.push_back({AddressOf(To, Written), AddressOf(From, Read),
                          size_t(Count * Width)});
      });
  return Blocks;
}

SmallVector<Copy> Copies::plainCopies(PieceId Piece) const {
  const Operation &Op = Run.command(Piece).Operations.front();
  Span All = Run.command(Piece).positions(Op, Piece.Piece);
  SmallVector<Copy> Parts;
  for (uint32_t Item = 0; Item != (isBatched() ? Op.Subexecs : 1); ++Item) {
    Span Bytes =
        bytesOf(Op, isBatched() ? subexecPart(Run.test(), Op, All, Item) : All);
    if (!Bytes.empty())
      for (const Copy &Whole : Commands[Piece.Command].Copies)
        Parts.push_back(Whole.part(Bytes));
  }
  return Parts;
}

Error Copies::enqueue(PieceId Piece, const Handle &Stream) {
  const Operation &Op = Run.command(Piece).Operations.front();
  const SmallVector<Copy> Parts =
      Op.isStagingCopy() ? stagingCopies(Op) : plainCopies(Piece);
  if (isBatched() && !Parts.empty())
    return Gpus.driver().copyBatch(Stream, Parts);
  // HIP refuses to be told how to copy between two memories that it does not
  // know.
  auto IsUnpinned = [&](const View &V) { return !kindOf(V).IsMapped; };
  const Mover By = IsUnpinned(Op.Sources.front()) &&
                           llvm::any_of(Op.Destinations, IsUnpinned)
                       ? Mover::Any
                       : Mover::Dma;
  for (const Copy &Part : Parts)
    if (Error Failed = Gpus.driver().copy(Stream, Part, By))
      return Failed;
  return Error::success();
}

Error Copies::submit(PieceId Piece, const Handle &Stream) {
  const Command &Cmd = Run.command(Piece);
  CopyCommand &State = Commands[Piece.Command];
  if (State.Engine) {
    const Operation &Op = Cmd.Operations.front();
    Span Bytes = bytesOf(Op, Cmd.positions(Op, Piece.Piece));

    OnEngine = &State;
    return Bytes.empty() ? Error::success() : State.Engine->start(Bytes);
  }

  if (State.Start && Piece.Piece == 0)
    if (Error Failed = Gpus.driver().record(Stream, State.Start))
      return Failed;
  if (Error Failed = enqueue(Piece, Stream))
    return Failed;
  if (State.Stop && Piece.Piece + 1 == Cmd.Pieces)
    return Gpus.driver().record(Stream, State.Stop);
  return Error::success();
}

Expected<bool> Copies::areEnginesIdle() {
  if (!OnEngine)
    return true;
  Expected<bool> IsIdle = OnEngine->Engine->isIdle();
  if (IsIdle && *IsIdle)
    OnEngine = nullptr;
  return IsIdle;
}

Error Copies::collect() {
  for (auto [Index, State] : llvm::enumerate(Commands)) {
    if (!State.Start)
      continue;
    float Milliseconds = 0;
    if (Error Failed =
            Gpus.driver().measure(State.Start, State.Stop, Milliseconds))
      return Failed;
    Run.outcome(Id, Index, 0).Seconds = Milliseconds / 1e3;
  }
  return Error::success();
}

Expected<std::unique_ptr<Work>> gpu::prepareCopies(Session &Gpus, TestRun &Run,
                                                   QueueId Id) {
  auto Prepared = std::make_unique<Copies>(Gpus, Run, Id);
  if (Error Failed = Prepared->prepare())
    return Failed;
  return Prepared;
}

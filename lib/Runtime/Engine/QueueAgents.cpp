//===- QueueAgents.cpp - Shows the simulator each queue apart -------------===//

#include "Runtime/Engine/QueueAgents.h"

using namespace tb;

QueueAgents::QueueAgents(TestRun &Run, const TbSimControl &Simulator)
    : Run(Run), Simulator(Simulator) {
  nameBuffers();
  for (const Queue &Each : Run.schedule().Queues) {
    auto Create = [&](int Gpu) {
      return Simulator.CreateAgent(Each.On.str().c_str(), Gpu);
    };
    uint32_t Runner = Create(Each.On.isGpu() ? int(Each.On.Index) : TbSimNoGpu);
    Queues.push_back({Runner, Each.On.isGpu() ? Create(TbSimNoGpu) : Runner});
  }
  Run.addObserver(*this);
}

QueueAgents::~QueueAgents() {
  Run.removeObserver(*this);
  for (const Strands &Each : Queues) {
    // Even after a run that was cut short, the host has seen its threads stop.
    Simulator.ActAs(Each.Watcher, nullptr);
    uint64_t Last = Simulator.Release();
    actAsHost();
    Simulator.Acquire(Last);
    Simulator.RetireAgent(Each.Runner);
    if (Each.Watcher != Each.Runner)
      Simulator.RetireAgent(Each.Watcher);
  }
}

void QueueAgents::nameBuffers() const {
  for (auto [Named, Address] :
       llvm::zip_equal(Run.test().Buffers, Run.addresses())) {
    if (!Address)
      continue;
    std::string Name = Named.Name.empty() ? "a buffer" : "'" + Named.Name + "'";
    Simulator.Declare(Address, Named.bytes(),
                      (Name + " in " + Named.Where->str()).c_str(),
                      expectedGpu(*Named.Where));
  }
}

void QueueAgents::startRun() {
  uint64_t Start = Simulator.Release();
  for (Strands &Each : Queues) {
    Each.Marks.clear();
    Simulator.ActAs(Each.Runner, nullptr);
    Simulator.Acquire(Start);
  }
  actAsHost();
}

void QueueAgents::endRun() {
  for (const Strands &Each : Queues)
    if (!Each.Marks.empty())
      Simulator.Acquire(Each.Marks.back());
}

void QueueAgents::waited(PieceId Waiter, QueueId Other, uint64_t Pieces) {
  Simulator.ActAs(Queues[Waiter.Queue].Runner, nullptr);
  if (Pieces != 0)
    Simulator.Acquire(Queues[Other].Marks[Pieces - 1]);
}

void QueueAgents::began(PieceId Id) {
  const Strands &Own = Queues[Id.Queue];
  Simulator.ActAs(Own.Runner, Run.describe(Id).c_str());
  if (!Own.Marks.empty())
    Simulator.Acquire(Own.Marks.back());
  if (Run.schedule().Queues[Id.Queue].On.isGpu())
    return;
  const Command &Begun = Run.command(Id);
  for (const Operation &Op : Begun.Operations)
    reportAccesses(Op, Begun.positions(Op, Id.Piece));
}

void QueueAgents::finished(PieceId Id) {
  polls(Id.Queue);
  Queues[Id.Queue].Marks.push_back(Simulator.Release());
}

void QueueAgents::polls(QueueId Queue) {
  Simulator.ActAs(Queues[Queue].Watcher, nullptr);
}

void QueueAgents::reportAccesses(const Operation &Op, Span Positions) const {
  for (const View &Source : Op.Sources) {
    const int64_t Depth = Op.Length == 0 ? 0 : Source.length() / Op.Length;
    reportAccess(Op.located(Source, Run.test()),
                 {Positions.Begin * Depth, Positions.End * Depth}, TbSimRead);
  }
  for (const View &Destination : Op.Destinations)
    reportAccess(Op.located(Destination, Run.test()), Positions, TbSimWrite);
}

/// Sorts \p Parts, and joins those that touch.
static void coalesce(std::vector<TbSimInterval> &Parts) {
  llvm::sort(Parts, [](auto A, auto B) { return A.Begin < B.Begin; });
  size_t Kept = 0;
  for (TbSimInterval Part : Parts) {
    if (Kept != 0 && Part.Begin <= Parts[Kept - 1].End)
      Parts[Kept - 1].End = std::max(Parts[Kept - 1].End, Part.End);
    else
      Parts[Kept++] = Part;
  }
  Parts.resize(Kept);
}

void QueueAgents::reportAccess(const View &Of, Span Positions,
                               TbSimAccessKind Kind) const {
  // The simulator of its own rank sees what happens to it.
  if (!Run.addresses()[Of.Buffer])
    return;
  const uint64_t Width = info(Run.test().Buffers[Of.Buffer].Type).Bytes;
  std::vector<TbSimInterval> Parts;
  auto Add = [&](int64_t From, int64_t To) {
    Parts.push_back(
        {std::min(From, To) * Width, (std::max(From, To) + 1) * Width});
  };
  Of.forEachRun(Positions, [&](int64_t First, int64_t Stride, int64_t Count) {
    if (std::abs(Stride) <= 1)
      return Add(First, First + Stride * (Count - 1));
    for (int64_t Index = 0; Index != Count; ++Index)
      Add(First + Stride * Index, First + Stride * Index);
  });
  coalesce(Parts);
  Simulator.Access(Run.addresses()[Of.Buffer], Parts.data(), Parts.size(),
                   Kind);
}

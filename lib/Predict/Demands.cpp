//===- Demands.cpp - What each operation takes of each resource -----------===//

#include "Predict/Demands.h"

#include "Predict/Shape.h"

using namespace tb;
using namespace tb::prediction;

DemandTable::DemandTable(const Machine &M, const Wiring &Wired, const Test &T,
                         ResourceTable &Resources)
    : M(M), T(T), Resources(Resources), Legs(M, Wired) {
  for (unsigned Index = 0; Index < M.Gpus.size(); ++Index)
    WholeGpus.push_back(wholeGpu(M, Index));
  for (const Buffer &B : T.Buffers)
    if (B.isAllocated())
      Held[Resource::of(Resource::Kind::Memory, placeOf(*B.Where))
               .on(B.Where->Rank)
               .key()] += B.bytes();
}

Place DemandTable::placeOf(Memory Where) const {
  return info(Where.Kind).IsOnGpu ? Place::gpu(WholeGpus[Where.Index])
                                  : Place::numa(M.numaOf(Where).value_or(0));
}

/// Whether \p V is read or written in runs that fill several cache lines.
static bool isStreamed(const View &V, unsigned ElementBytes) {
  constexpr int64_t LongRun = 256;
  if (V.isDense())
    return true;
  const View Simple = V.simplified();
  const View::Axis Last = Simple.Axes.back();
  return Simple.isDense() ||
         (std::abs(Last.Stride) == 1 && Last.Extent * ElementBytes >= LongRun &&
          llvm::none_of(Simple.Axes,
                        [](View::Axis A) { return A.Stride == 0; }));
}

Shape DemandTable::shapeOf(const Queue &Q, const Command &C,
                           const Operation &Op) const {
  using enum Figure::Engine;
  Shape Work{.By = Q.On.isNic()   ? Nic
                   : Q.On.isCpu() ? Cpu
                   : C.Kernel     ? Kernel
                                  : Dma,
             .On = Q.On,
             .Subexecs = Op.Subexecs};
  if (Q.On.isGpu())
    Work.On.SubIndex = Op.SubIndex;
  const auto Add = [&](const View &V, bool IsWritten) {
    const Buffer &B = T.Buffers[V.Buffer];
    const unsigned Bytes = info(B.Type).Bytes;
    const bool IsOneElement =
        llvm::all_of(V.Axes, [](View::Axis A) { return A.Stride == 0; });
    if (IsOneElement && Op.Length > 1)
      return;
    if (!isStreamed(V, Bytes))
      Work.Beyond = Obstacle::Strides;
    if (B.Where->Kind == MemoryKind::Managed ||
        (Q.On.isGpu() && !info(B.Where->Kind).IsMapped))
      Work.Beyond = Obstacle::Unpinned;
    if (!info(B.Where->Kind).IsOnGpu && !M.numaOf(*B.Where))
      Work.Beyond = Obstacle::Unplaced;
    Work.Operands.push_back(
        {Resource::of(Resource::Kind::Memory, placeOf(*B.Where))
             .on(B.Where->Rank),
         Bytes, IsWritten});
  };
  for (const View &V : Op.Sources)
    Add(V, false);
  for (const View &V : Op.Destinations)
    Add(V, true);
  const Statement &S = T.Statements[Op.Statement];
  if (S.isPingPong())
    Work.Beyond = Obstacle::PingPong;
  else if (!Op.isStagingCopy() && S.Reads.Value.contracts())
    Work.Beyond = Obstacle::Arithmetic;
  else if (S.isBalanced())
    Work.Beyond = Obstacle::Balanced;
  return Work;
}

Demand &DemandTable::of(const Queue &Q, const Command &C, const Operation &Op) {
  const Shape Work = shapeOf(Q, C, Op);
  const SmallVector<uint32_t, 24> Key = Work.key();
  Demand *&Entry = ByShape[{reinterpret_cast<const char *>(Key.data()),
                            Key.size_in_bytes()}];
  if (!Entry)
    Entry = &Demands.emplace_back(build(Work));
  return *Entry;
}

//===- Links.cpp - The bytes that a plan moves between devices ------------===//

#include "Runtime/Measure/Links.h"

#include <map>

using namespace tb;

/// The GPU or NUMA node of a memory or an executor, as its ordinary memory.
static Memory deviceOf(const auto &Place) {
  const bool IsGpu = info(Place.Kind).IndexedBy == DeviceClass::Gpu;
  return {*findMemoryKind(IsGpu ? 'G' : 'C'), Place.Rank, Place.Index};
}

/// An element that is spread over many positions moves once.
static uint64_t bytesOf(const Operation &Op, const View &V,
                        const Test &Source) {
  if (Op.positions().empty())
    return 0;
  uint64_t Bytes = info(Source.Buffers[V.Buffer].Type).Bytes;
  for (const View::Axis &A : Op.footprint(V, Source).Axes)
    Bytes *= A.Stride == 0 ? 1 : A.Extent;
  return Bytes;
}

std::vector<LinkResult>
tb::countLinkBytes(const Test &Source, const Schedule &Queues, bool WithRanks) {
  std::map<std::pair<Memory, Memory>, uint64_t> Bytes;
  auto HomeOf = [&](const View &V) {
    return deviceOf(*Source.Buffers[V.Buffer].Where);
  };
  auto Count = [&](const Executor &On, const Operation &Op) {
    const Memory Mover = On.isNic() ? HomeOf(Op.Sources[0]) : deviceOf(On);
    for (const View &From : Op.Sources)
      Bytes[{HomeOf(From), Mover}] += bytesOf(Op, From, Source);
    for (const View &To : Op.Destinations)
      Bytes[{Mover, HomeOf(To)}] += bytesOf(Op, To, Source);
  };
  for (const Queue &Q : Queues.Queues)
    for (const Command &C : Q.Commands)
      for (const Operation &Op : C.Operations)
        if (!Source.Statements[Op.Statement].isPingPong())
          Count(Q.On, Op);

  std::vector<LinkResult> Links;
  for (const auto &[Ends, Total] : Bytes)
    if (Total > 0)
      Links.push_back(
          {Ends.first.str(WithRanks), Ends.second.str(WithRanks), Total});
  return Links;
}

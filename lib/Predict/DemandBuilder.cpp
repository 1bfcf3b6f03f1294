//===- DemandBuilder.cpp - Follows an operation over the machine ----------===//

#include "Machine/NicChoice.h"
#include "Predict/Demands.h"
#include "Predict/Shape.h"

using namespace tb;
using namespace tb::prediction;
using Access = Figure::Access;

/// By Obstacle.
static constexpr StringRef Obstacles[] = {
    "",
    "a pingpong is bound by latency, which the model lacks",
    "a contraction is bound by arithmetic, which the model lacks",
    "its split follows what is measured",
    "its accesses are scattered, and the model has rates only for long runs",
    "the driver may move or stage its memory",
    "its memory is on an unknown NUMA node"};

class prediction::DemandBuilder {
public:
  DemandBuilder(DemandTable &Table, const Shape &Work)
      : Table(Table), M(Table.M), Work(Work) {}
  Demand build();

private:
  ResourceId id(Resource Which) { return Table.Resources.id(Which); }
  Place gpu(unsigned Index) const { return Place::gpu(Table.WholeGpus[Index]); }
  void lack(const Twine &Reason);
  void lackUnit(const Leg &Way, Access Doing);
  bool mayBeCached(const Stream &Data) const;

  const Leg &travel(Place Executor, const Stream &Data, unsigned Times = 1);
  void pay(const Leg &Way, const Stream &Data, unsigned Times);
  void useOwn(Resource Which, Cost Each);

  Cost costOnOneUnit(ArrayRef<const Leg *> Ways);
  void compute();
  void copyByDma();
  void copyByNic();

  DemandTable &Table;
  const Machine &M;
  const Shape &Work;
  Demand Built;
  std::vector<Load> AtNominal;
};

static void add(std::vector<Load> &Loads, Load More) {
  for (Load &Held : Loads)
    if (Held.On.By == More.On.By) {
      Held.On.IsEstimate |= More.On.IsEstimate;
      Held.Seconds += More.Seconds;
      Held.BothWays = std::min(Held.BothWays, More.BothWays);
      return;
    }
  Loads.push_back(More);
}

/// Of equals, the first is kept.
static void keepSlower(Load &Slowest, const Load &Other) {
  if (Other.Seconds > Slowest.Seconds)
    Slowest = Other;
}

void DemandBuilder::lack(const Twine &Reason) {
  if (Built.Unknown.empty())
    Built.Unknown = Reason.str();
}

void DemandBuilder::lackUnit(const Leg &Way, Access Doing) {
  lack("the machine has no rate for " +
       describeAccess(Work.By, Doing, Way.UnitKind));
}

/// Data that stays in a cache from run to run can beat any nominal rate.
bool DemandBuilder::mayBeCached(const Stream &Data) const {
  constexpr uint64_t LargeCache = 256 << 20;
  const Place Where = Data.place();
  return Table.Held.lookup(Data.In.key()) <=
         std::max(LargeCache,
                  Where.isGpu() ? 0 : M.Nodes[Where.Index].CacheBytes);
}

void DemandBuilder::pay(const Leg &Way, const Stream &Data, unsigned Times) {
  const double Bytes = double(Data.ElementBytes) * Times;
  const bool MayBeCached = mayBeCached(Data);
  if (!Way.Unknown.empty())
    lack(Way.Unknown);
  for (const Toll &Paid : Way.Tolls) {
    const ResourceId Id = id(Paid.On.on(Data.In.Rank));
    const bool IsLink = Paid.On.Form == Resource::Kind::Link;
    if (IsLink || Paid.Each.Seconds > 0)
      add(Built.Loads, {{Id, Paid.Each.IsEstimate},
                        Paid.Each.Seconds * Bytes,
                        Paid.BothWays});
    if (!MayBeCached || (IsLink && Work.By != Figure::Engine::Cpu))
      add(AtNominal, {{Id}, Paid.AtNominal * Bytes});
  }
  for (const Resource Passed : Way.Parts)
    Built.Parts.push_back(id(Passed.on(Data.In.Rank)));
  if (Way.Latency.Seconds > Built.StartUp.Seconds)
    Built.StartUp = {{id({Resource::Kind::StartUp}), Way.Latency.IsEstimate},
                     Way.Latency.Seconds};
}

const Leg &DemandBuilder::travel(Place Executor, const Stream &Data,
                                 unsigned Times) {
  const Leg &Way =
      Table.Legs.get(Executor, Data.place(), Work.By, Data.access());
  pay(Way, Data, Times);
  return Way;
}

void DemandBuilder::useOwn(Resource Which, Cost Each) {
  Built.Alone = {{id(Which), Each.IsEstimate}, Each.Seconds};
}

/// A copy's reads overlap its writes, and its farthest memory sets the pace.
Cost DemandBuilder::costOnOneUnit(ArrayRef<const Leg *> Ways) {
  const bool Copies =
      !Work.Operands.front().IsWritten && Work.Operands.back().IsWritten;
  const bool IsLocal = llvm::all_of(Ways, std::mem_fn(&Leg::IsLocal));
  Cost Total;
  double Bytes = 0;
  for (const auto &[Data, Way] : llvm::zip_equal(Work.Operands, Ways)) {
    Bytes += Data.ElementBytes;
    if (Copies && Way->IsLocal && !IsLocal)
      continue;
    const std::optional<Cost> &Each = Copies ? Way->UnitCopy : Way->Unit;
    if (!Each)
      lackUnit(*Way, Data.access());
    else if (!Copies)
      Total = {Total.Seconds + Each->Seconds * Data.ElementBytes,
               Total.IsEstimate || Each->IsEstimate};
    else if (Each->Seconds > Total.Seconds)
      Total = *Each;
  }
  if (Copies)
    Total.Seconds *= Bytes / 2;
  return Total;
}

void DemandBuilder::compute() {
  const Executor &On = Work.On;
  const Place Here = On.isCpu() ? Place::numa(On.Index) : gpu(On.Index);
  SmallVector<const Leg *> Ways;
  double Saturation = 0;
  for (const Stream &Data : Work.Operands) {
    Ways.push_back(&travel(Here, Data));
    Saturation += Ways.back()->Saturation * Data.ElementBytes;
  }
  const Cost OnOne = costOnOneUnit(Ways);

  if (On.isCpu() && llvm::all_of(Work.Operands, [&](const Stream &Data) {
        return !Data.place().isGpu() &&
               Table.Held.lookup(Data.In.key()) <= M.Nodes[On.Index].CacheBytes;
      }))
    lack(
        "its data fits in the caches, and the model has rates only for memory");

  const unsigned All =
      On.isCpu() ? M.Nodes[On.Index].Cores : M.Gpus[On.Index].ComputeUnits;
  const unsigned Usable =
      On.SubIndex ? All / std::max(M.Gpus[On.Index].Xccs, 1U) : All;
  const unsigned Own = Work.Subexecs && Usable
                           ? std::min(Work.Subexecs, Usable)
                           : std::max(Work.Subexecs, Usable);
  if (Own == 0) {
    lack("the number of compute units is unknown");
    return;
  }
  useOwn(
      {On.isCpu() ? Resource::Kind::Threads : Resource::Kind::Blocks, 0, Own},
      {OnOne.Seconds / Own + Saturation, OnOne.IsEstimate});
  // Each partition of a GPU has its own units.
  const Resource Units =
      Resource::of(Resource::Kind::Units, {Here.Form, On.Index});
  if (All)
    add(Built.Loads, {{id(Units.on(On.Rank)), OnOne.IsEstimate},
                      OnOne.Seconds / All + Saturation});
}

/// One engine makes a copy for each destination, in turn.
void DemandBuilder::copyByDma() {
  const Executor &On = Work.On;
  const Stream &Source = Work.Operands.front();
  const ArrayRef<Stream> Destinations = ArrayRef(Work.Operands).drop_front();
  // Unless one is chosen, the runtime takes an engine of the source's GPU.
  const Place Here =
      !On.SubIndex && Source.place().isGpu() ? Source.place() : gpu(On.Index);
  const Leg &In = travel(Here, Source, Destinations.size());

  Cost Busy;
  for (const Stream &Destination : Destinations) {
    const Leg &Out = travel(Here, Destination);
    const bool IsLocal = In.IsLocal && Out.IsLocal;
    if (IsLocal && !Out.Unit)
      lack("the machine has no rate for a DMA engine's copies within one GPU");
    Cost Slowest;
    for (const Leg *Way : {&In, &Out}) {
      if (Way->Unit && Way->IsLocal == IsLocal &&
          Way->Unit->Seconds > Slowest.Seconds)
        Slowest = *Way->Unit;
      for (const Toll &Paid : Way->Tolls)
        if (Paid.Each.Seconds > Slowest.Seconds)
          Slowest = Paid.Each;
    }
    Busy = {Busy.Seconds + Slowest.Seconds * Source.ElementBytes,
            Busy.IsEstimate || Slowest.IsEstimate};
  }
  useOwn({Resource::Kind::OwnEngine}, Busy);

  const Place Owner = Place::gpu(Here == gpu(On.Index) ? On.Index : Here.Index);
  const Resource Shared =
      On.SubIndex ? Resource::of(Resource::Kind::DmaEngine, Owner, *On.SubIndex)
                  : Resource::of(Resource::Kind::DmaEngines, Owner);
  if (const unsigned Engines = On.SubIndex ? 1 : M.Gpus[Owner.Index].DmaEngines)
    add(Built.Loads,
        {{id(Shared.on(On.Rank)), Busy.IsEstimate}, Busy.Seconds / Engines});
}

void DemandBuilder::copyByNic() {
  const bool IsSourceNear = Work.Operands.front().In.Rank == Work.On.Rank;
  for (const Stream &Data : Work.Operands) {
    const Place Card = Place::nic(
        nicOf(M, Work.On, /*IsFar=*/IsSourceNear == bool(Data.IsWritten)));
    travel(Card, Data);
    // What a NIC reads from memory it writes to the network.
    pay(Table.Legs.get(Card, Place::network(), Work.By,
                       Data.IsWritten ? Access::Read : Access::Write),
        Data, 1);
  }
}

Demand DemandBuilder::build() {
  lack(Obstacles[unsigned(Work.Beyond)]);
  Built.Loads.reserve(4 * Work.Operands.size());
  const bool Computes =
      Work.By == Figure::Engine::Cpu || Work.By == Figure::Engine::Kernel;
  if (Work.Operands.size() < (Computes ? 1 : 2))
    lack("it streams no data");
  else if (Computes)
    compute();
  else if (Work.By == Figure::Engine::Dma)
    copyByDma();
  else
    copyByNic();

  // Where a link is as slow as the operation's own engine, the link is named.
  const Load Own = std::exchange(Built.Alone, {});
  for (const Load &Shared : Built.Loads)
    keepSlower(Built.Alone, Shared);
  keepSlower(Built.Alone, Own);
  if (Built.Alone.Seconds == 0)
    lack("the machine has no rate for anything on its way");
  if (Work.Beyond == Obstacle::None)
    for (const Load &Shared : AtNominal)
      keepSlower(Built.Nominal, Shared);
  // Its flags take nothing from the others.
  if (Work.Beyond == Obstacle::PingPong)
    Built.Loads.clear();
  return std::move(Built);
}

Demand DemandTable::build(const Shape &Work) {
  return DemandBuilder(*this, Work).build();
}

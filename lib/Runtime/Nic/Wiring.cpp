//===- Wiring.cpp - Opens and joins the endpoints of one test -------------===//

#include "Runtime/Nic/Wiring.h"

#include "Basic/Text.h"
#include "Runtime/Nic/Addressing.h"
#include "Runtime/Nic/Link.h"
#include "Runtime/Ranks/Cluster.h"

using namespace tb;
using namespace tb::nic;

namespace {

struct LinkedCommand {
  QueueId Queue;
  unsigned Subexecs;
  Link Way;
  const Statement &Written;
};

class Wirer {
public:
  Wirer(TestRun &Run, Fabric *Library,
        const std::map<unsigned, Interface> &Interfaces)
      : Run(Run), Ranks(Run.options().cluster()), Library(Library),
        Interfaces(Interfaces) {}

  Expected<Connections> wire() &&;

private:
  const Buffer &bufferOf(const Link::End &End) const {
    return Run.test().Buffers[End.Data->Buffer];
  }
  uint64_t offsetOf(const Link::End &End) const {
    return End.Data->Offset * info(bufferOf(End).Type).Bytes;
  }
  Range rangeOf(const Link::End &End) const;
  Error explain(const char *Why, const Twine &Doing, unsigned Nic) const;
  Error explainRefusal(const char *Why, const Link::End &End) const;
  Error openPorts();
  Expected<Registration> enroll(unsigned Endpoint, const Link::End &End);
  Error lend(const LinkedCommand &Work, Packet &Letter);
  Error connect(const LinkedCommand &Work, Packet &Letter);
  Expected<Request> makeRequest(const LinkedCommand &Work, unsigned Lane,
                                const std::string &Address, Window Remote);

  TestRun &Run;
  Cluster &Ranks;
  Fabric *Library;
  const std::map<unsigned, Interface> &Interfaces;

  std::vector<LinkedCommand> Commands;
  Connections Made;
  /// The endpoint that serves on each NIC, and that of each sub-executor.
  std::map<unsigned, unsigned> Servers;
  std::map<std::pair<QueueId, unsigned>, unsigned> Lanes;
  /// By endpoint, which is on one NIC, and the peer's address.
  std::map<std::tuple<unsigned, unsigned, std::string>, uint64_t> Peers;
};

} // namespace

Range Wirer::rangeOf(const Link::End &End) const {
  const Buffer &B = bufferOf(End);
  // An empty range cannot be registered, and a guard follows every buffer.
  Range Whole{Run.addresses()[End.Data->Buffer],
              std::max<uint64_t>(B.bytes(), 1)};
  if (info(B.Where->Kind).IsOnGpu && !Run.options().Simulate) {
    Whole.Gpu = B.Where->Index;
    Whole.In = Run.plan().Target.Gpus[Whole.Gpu].Vendor == GpuVendor::Amd
                   ? Range::Holder::AmdGpu
                   : Range::Holder::NvidiaGpu;
  }
  return Whole;
}

Error Wirer::explain(const char *Why, const Twine &Doing, unsigned Nic) const {
  if (!Why)
    return Error::success();
  const Interface &Used = Interfaces.at(Nic);
  return failure("cannot {0} on NIC {1} (provider {2}, interface {3}): {4}",
                 Doing, Nic, Used.Provider, Used.Name, Why);
}

Error Wirer::explainRefusal(const char *Why, const Link::End &End) const {
  if (!Why)
    return Error::success();
  const std::string Name = bufferOf(End).Where->str();
  if (rangeOf(End).In == Range::Holder::Host)
    return explain(Why, "register memory " + Name, End.Nic);
  const std::string Advised = formatv(
      "{0}; this needs a libfabric that is built for the GPU's runtime, "
      "or --stage-through-host",
      Why);
  return explain(Advised.c_str(), "register GPU memory " + Name, End.Nic);
}

Error Wirer::openPorts() {
  // For each NIC, one end that uses it; one in GPU memory if there is any.
  std::map<unsigned, Link::End> Users;
  for (const LinkedCommand &Work : Commands)
    for (const Link::End &End : {Work.Way.Near, Work.Way.Far})
      if (End.Rank == Ranks.rank() &&
          (!Users.contains(End.Nic) || rangeOf(End).In != Range::Holder::Host))
        Users[End.Nic] = End;

  for (const auto &[Nic, End] : Users) {
    const Interface &Used = Interfaces.at(Nic);
    const bool ForGpu = rangeOf(End).In != Range::Holder::Host;
    Expected<Addressing> Way = chooseAddress(Used, Run.settings());
    if (!Way)
      return Way.takeError();
    for (std::string &Warning : Way->Warnings)
      Run.warn(std::move(Warning));
    Port *Opened = nullptr;
    const char *Why =
        Library->open(Used.Provider.c_str(), Used.Name.c_str(),
                      Way->Source ? &*Way->Source : nullptr, ForGpu, Opened);
    Made.Ports[Nic].reset(Opened);
    if (Why)
      return ForGpu ? explainRefusal(Why, End) : explain(Why, "start", Nic);
  }
  return Error::success();
}

Expected<Registration> Wirer::enroll(unsigned Endpoint, const Link::End &End) {
  Registration Done;
  if (Error E = explainRefusal(
          Made.Ports[End.Nic]->enroll(Endpoint, rangeOf(End), Done), End))
    return E;
  return Done;
}

/// Tells the executor of \p Work, in \p Letter, how to reach its far end.
Error Wirer::lend(const LinkedCommand &Work, Packet &Letter) {
  const Link::End &Far = Work.Way.Far;
  Port &Through = *Made.Ports[Far.Nic];
  const auto [Server, IsNew] = Servers.try_emplace(Far.Nic);
  std::string_view Address;
  const char *Why = IsNew ? Through.openEndpoint(Server->second) : nullptr;
  if (Error E = explain(Why ? Why : Through.addressOf(Server->second, Address),
                        "open an endpoint", Far.Nic))
    return E;
  Letter.put(StringRef(Address));

  Expected<Registration> Done = enroll(Server->second, Far);
  if (!Done)
    return Done.takeError();
  Letter.put(Window{Done->ForPeers.Key, Done->ForPeers.Start + offsetOf(Far)});
  if (!llvm::is_contained(ArrayRef(Made.Served).take_back(), Work.Queue))
    Made.Served.push_back(Work.Queue);
  return Error::success();
}

Expected<Request> Wirer::makeRequest(const LinkedCommand &Work, unsigned Lane,
                                     const std::string &Address,
                                     Window Remote) {
  const Link::End &Near = Work.Way.Near;
  Port &Through = *Made.Ports[Near.Nic];
  const auto [Own, IsNew] = Lanes.try_emplace({Work.Queue, Lane});
  if (Error E = explain(IsNew ? Through.openEndpoint(Own->second) : nullptr,
                        "open endpoint " + Twine(Lane + 1) + " of " +
                            Twine(Work.Subexecs),
                        Near.Nic))
    return E;
  const unsigned Endpoint = Own->second;

  const auto [Peer, IsStranger] =
      Peers.try_emplace({Near.Nic, Endpoint, Address});
  if (IsStranger)
    if (Error E = explain(Through.addPeer(Endpoint, Address, Peer->second),
                          "reach " + Ranks.name(Work.Way.Far.Rank), Near.Nic))
      return E;

  Expected<Registration> Done = enroll(Endpoint, Near);
  if (!Done)
    return Done.takeError();
  return Request{.Writes = Work.Way.Writes,
                 .Endpoint = Endpoint,
                 .Peer = Peer->second,
                 .Address = static_cast<char *>(rangeOf(Near).Address) +
                            offsetOf(Near),
                 .Descriptor = Done->Descriptor,
                 .Remote = Remote};
}

/// `nic_chunk`, if that is set.
static Expected<uint64_t> chooseRequestBytes(const LinkedCommand &Work,
                                             const Port &Through) {
  const std::optional<int64_t> Asked =
      Work.Written.Settings.find(Option::NicChunk);
  if (!Asked)
    return Through.usualRequest();
  const uint64_t Share = llvm::divideCeil(Work.Written.bytes(), Work.Subexecs);
  if (std::min<uint64_t>(*Asked, Share) > Through.largestRequest())
    return failure(
        "'nic_chunk' is {0}, but NIC {1} takes at most {2} in one request",
        formatBytes(*Asked), Work.Way.Near.Nic,
        formatBytes(Through.largestRequest()));
  return std::min<uint64_t>(*Asked, Through.largestRequest());
}

Error Wirer::connect(const LinkedCommand &Work, Packet &Letter) {
  std::string Address;
  Window Remote;
  Letter.take(Address, Remote);
  WiredQueue &Own = Made.Queues[Work.Queue];
  Own.Through = Made.Ports[Work.Way.Near.Nic].get();
  Own.FarRanks.push_back(Work.Way.Far.Rank);
  if (Error E = chooseRequestBytes(Work, *Own.Through)
                    .moveInto(Own.RequestBytes.emplace_back()))
    return E;
  std::vector<Request> &Requests = Own.Commands.emplace_back(Work.Subexecs);
  for (auto [Lane, Each] : llvm::enumerate(Requests))
    if (Error E = makeRequest(Work, Lane, Address, Remote).moveInto(Each))
      return E;
  return Error::success();
}

/// Both ranks go through the commands between them in the same order, so a
/// letter need not say which it is about.
Expected<Connections> Wirer::wire() && {
  forEachLink(Run.plan().Target, Run.test(), Run.schedule(), Ranks.rank(),
              [&](QueueId Id, const Command &C, Link Way) {
                const Operation &Op = C.Operations.front();
                Commands.push_back({Id, Op.Subexecs, Way,
                                    Run.test().Statements[Op.Statement]});
              });
  if (Error E = openPorts())
    return E;

  Cluster::Mail Letters;
  for (const LinkedCommand &Work : Commands)
    if (Work.Way.Far.Rank == Ranks.rank())
      if (Error E = lend(Work, Letters[Work.Way.Near.Rank]))
        return E;
  if (Error E = Ranks.exchange("the addresses of its NICs", Letters)
                    .moveInto(Letters))
    return E;
  for (const LinkedCommand &Work : Commands)
    if (Work.Way.Near.Rank == Ranks.rank())
      if (Error E = connect(Work, Letters[Work.Way.Far.Rank]))
        return E;
  return std::move(Made);
}

Expected<Connections>
nic::wire(TestRun &Run, Fabric *Library,
          const std::map<unsigned, Interface> &Interfaces) {
  return Wirer(Run, Library, Interfaces).wire();
}

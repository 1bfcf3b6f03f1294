//===- Roster.cpp - Who takes part in a job, and with which devices -------===//

#include "Runtime/Ranks/Roster.h"

#include "Plan/PlanFile.h"
#include "Runtime/Nic/Link.h"
#include "Runtime/Ranks/Cluster.h"

#include "llvm/Support/xxhash.h"

#include <unistd.h>

using namespace tb;

std::string tb::hostName() {
  std::array<char, 256> Name{};
  gethostname(Name.data(), Name.size() - 1);
  return Name.data();
}

/// The flags that decide which meetings a rank attends, or what it brings.
static std::string spellFlags(const RunOptions &How) {
  std::string Text;
  auto Add = [&](bool IsGiven, const auto &Flag) {
    if (IsGiven)
      Text += formatv("{0}{1}", Text.empty() ? "" : " ", Flag);
  };
  for (const Options::Setting &Given : How.Settings.settings())
    Add(true, formatv("--{0}={1}", info(Given.Which).flag(), Given.format()));
  if (!How.Sizes.empty())
    Add(true, formatv("--size={0}..{1}", How.Sizes.front(), How.Sizes.back()));
  Add(!How.TestPattern.empty(), "--test=" + How.TestPattern);
  Add(How.Simulate, "--simulate");
  Add(!How.Provider.empty(), "--provider=" + How.Provider);
  Add(How.StagesThroughHost, "--stage-through-host");
  return Text;
}

static Error checkCount(unsigned Planned, unsigned Started) {
  if (Planned == Started)
    return Error::success();
  if (Started == 1)
    return failure("the plan is for {0} ranks, and this is the only one; start "
                   "it with 'mpirun -np {0} tbrun ...' or 'srun -n {0} tbrun "
                   "...'",
                   Planned);
  return failure(
      "the plan is for {0} rank{1}, and {2} were started; start {0}, "
      "or compile it with --ranks={2}",
      Planned, Planned == 1 ? "" : "s", Started);
}

Expected<Roster> Roster::assemble(const Plan &P, const RunOptions &How) {
  Cluster &Ranks = How.cluster();
  const uint64_t Checksum =
      Ranks.size() == 1 ? 0 : llvm::xxh3_64bits(encodePlan(P));
  const std::string Flags = spellFlags(How);
  auto Introduce = [&](MutableArrayRef<Packet> Notes) {
    std::vector<std::string> Hosts;
    for (Packet &Theirs : Notes)
      Theirs.take(Hosts.emplace_back());
    return std::vector{Packet::of(Hosts, Checksum, Flags)};
  };
  Expected<Packet> Reply =
      Ranks.meet("the checksum of its plan", Packet::of(hostName()), Introduce);
  if (!Reply)
    return Reply.takeError();

  Roster Made(P, How);
  Reply->take(Made.Hosts);
  if (Ranks.size() > 1)
    Ranks.learnHosts(Made.Hosts);
  if (const auto First = Reply->next<uint64_t>(); First != Checksum)
    return failure("it has another plan than rank 0: its checksum is {0:x-16}, "
                   "and {1:x-16} was awaited",
                   Checksum, First);
  if (const auto First = Reply->next<std::string>(); First != Flags)
    return failure("it has the flags '{0}', and rank 0 has '{1}'", Flags,
                   First);
  if (Error E = Ranks.barrier("its agreement on the plan"))
    return E;
  if (Error E = checkCount(P.Target.Ranks, Ranks.size()))
    return E;
  return Made;
}

Error Roster::declare(const Equipment &Own) {
  Packet Note = Packet::of(Own.GpuAddresses);
  for (const auto &[Index, Used] : Own.Nics)
    Note.put(Index, Used.Provider, Used.Name, Used.PciAddress);
  return How->cluster().gather(
      "the opening of its devices", std::move(Note),
      [&](unsigned From, Packet &Theirs) {
        Equipment &Known = Devices[From];
        Theirs.take(Known.GpuAddresses);
        while (!Theirs.empty()) {
          Interface &Used = Known.Nics[Theirs.next<unsigned>()];
          Theirs.take(Used.Provider, Used.Name, Used.PciAddress);
        }
      });
}

void Roster::stagger(Machine &Here) const {
  const std::string &Own = Hosts[How->rank()];
  const size_t Before =
      llvm::count(ArrayRef(Hosts).take_front(How->rank()), Own);
  const size_t All = llvm::count(Hosts, Own);
  for (NumaNode &Node : Here.Nodes) {
    const size_t Cores = std::min<size_t>(Node.Cores, Node.Cpus.size());
    std::rotate(Node.Cpus.begin(), Node.Cpus.begin() + Cores * Before / All,
                Node.Cpus.begin() + Cores);
  }
}

Site Roster::locate(const Test &T, const Statement &S) const {
  Site Found{.Host = Hosts[S.On.Rank], .Rank = S.On.Rank};
  if (Devices.empty())
    return Found;
  const Equipment &Known = Devices.at(S.On.Rank);
  if (S.On.isGpu() && S.On.Index < Known.GpuAddresses.size())
    Found.PciAddress = Known.GpuAddresses[S.On.Index];
  if (!S.On.isNic())
    return Found;

  const Link Way = linkOf(P->Target, T, S.On, S.Reads.Sources.front(),
                          S.Destinations.front());
  const Interface &Near = Known.Nics.at(Way.Near.Nic);
  const Interface &Far = Devices.at(Way.Far.Rank).Nics.at(Way.Far.Nic);
  Found.PciAddress = Near.PciAddress;
  Found.Network = {.Provider = Near.Provider,
                   .Interface = Near.Name,
                   .Writes = Way.Writes,
                   .IsStandIn = Near.isStandIn(),
                   .IsStaged =
                       How->StagesThroughHost && Way.touchesGpuMemory(T),
                   .PeerHost = Hosts[Way.Far.Rank],
                   .PeerRank = Way.Far.Rank,
                   .PeerInterface = Far.Name,
                   .PeerPciAddress = Far.PciAddress};
  return Found;
}

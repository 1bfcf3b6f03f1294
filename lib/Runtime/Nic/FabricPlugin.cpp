//===- FabricPlugin.cpp - One-sided writes and reads over libfabric -------===//

#include "Runtime/Nic/Fabric.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <deque>
#include <map>
#include <memory>
#include <netinet/in.h>
#include <rdma/fabric.h>
#include <rdma/fi_cm.h>
#include <rdma/fi_endpoint.h>
#include <rdma/fi_errno.h>
#include <rdma/fi_rma.h>
#include <string>
#include <vector>

using namespace tb::nic;

namespace {

struct Release {
  void operator()(fi_info *List) const { fi_freeinfo(List); }
  void operator()(auto *Object) const { fi_close(&Object->fid); }
};
template <typename T> using Owned = std::unique_ptr<T, Release>;

/// Passes as a `T **`, and gives what was stored there to its owner.
template <typename T> class Into {
public:
  explicit Into(Owned<T> &Owner) : Owner(Owner) {}
  Into(const Into &) = delete;
  ~Into() { Owner.reset(Stored); }
  operator T **() { return &Stored; }

private:
  Owned<T> &Owner;
  T *Stored = nullptr;
};

/// What the provider may use while a request is under way.
struct Context {
  fi_context2 ForProvider{};
  void *Tag = nullptr;
};

class OpenPort final : public Port {
public:
  const char *open(const fi_info &Chosen);

  uint64_t largestRequest() const override {
    return Info->ep_attr->max_msg_size;
  }
  uint64_t usualRequest() const override;
  const char *openEndpoint(unsigned &Index) override;
  const char *addressOf(unsigned Index, std::string_view &Bytes) override;
  const char *addPeer(unsigned Index, std::string_view Address,
                      uint64_t &Peer) override;
  const char *enroll(unsigned Index, const Range &Memory,
                     Registration &Made) override;
  const char *post(const Request &Work, bool &IsTaken) override;
  const char *poll(std::span<void *> &Tags) override;

private:
  struct Endpoint {
    Owned<fid_av> Peers;
    Owned<fid_ep> Handle;
  };

  bool needs(int Mode) const { return Info->domain_attr->mr_mode & Mode; }
  bool isOf(std::string_view Provider) const {
    return std::string_view(Info->fabric_attr->prov_name).starts_with(Provider);
  }
  const char *registerRange(const Range &Memory, Owned<fid_mr> &Region);

  // Members close in the reverse of this order.
  Owned<fi_info> Info;
  Owned<fid_fabric> Network;
  Owned<fid_domain> Domain;
  Owned<fid_cq> Completions;
  std::map<void *, Owned<fid_mr>> Regions;
  std::deque<Context> Contexts;
  std::vector<Endpoint> Endpoints;
  std::map<std::pair<unsigned, void *>, Owned<fid_mr>> BoundRegions;

  std::vector<Context *> Idle;
  std::vector<fi_cq_entry> Polled;
  uint64_t Keys = 0;
  std::array<char, 256> Name{};
};

class Libfabric final : public Fabric {
public:
  Offer offer(const char *Provider, unsigned Index) override;
  const char *open(const char *Provider, const char *Interface,
                   const Address *Source, bool ForGpuMemory,
                   Port *&Opened) override;

private:
  struct Listing {
    Owned<fi_info> All;
    std::vector<const fi_info *> Usable;
  };
  std::vector<const fi_info *> &list(const char *Provider, bool ForGpuMemory);

  std::map<std::pair<std::string, bool>, Listing> Listings;
  std::array<char, 16> PciAddress{};
};

} // namespace

/// Null unless \p Code, which \p Call returned, is an error.
static const char *check(const char *Call, ssize_t Code,
                         const char *Detail = nullptr) {
  static std::string Problem;
  if (Code >= 0)
    return nullptr;
  Problem = std::string(Call) + ": " + fi_strerror(int(-Code));
  if (Detail && *Detail)
    Problem += std::string(" (") + Detail + ")";
  return Problem.c_str();
}

const char *OpenPort::open(const fi_info &Chosen) {
  Info.reset(fi_dupinfo(&Chosen));
  if (const char *Why = check(
          "fi_fabric", fi_fabric(Info->fabric_attr, Into(Network), nullptr)))
    return Why;
  if (const char *Why = check("fi_domain", fi_domain(Network.get(), Info.get(),
                                                     Into(Domain), nullptr)))
    return Why;
  fi_cq_attr Wanted{.format = FI_CQ_FORMAT_CONTEXT};
  return check("fi_cq_open",
               fi_cq_open(Domain.get(), &Wanted, Into(Completions), nullptr));
}

/// Where CPUs do the copying, requests that fit their caches are faster. Other
/// providers may promise more than their NIC takes.
uint64_t OpenPort::usualRequest() const {
  return std::min<uint64_t>(largestRequest(), isOf("tcp")   ? 1 << 20
                                              : isOf("shm") ? 16 << 20
                                                            : 1 << 30);
}

const char *OpenPort::openEndpoint(unsigned &Index) {
  Index = Endpoints.size();
  auto &[Peers, Handle] = Endpoints.emplace_back();
  fi_av_attr Wanted{.type = Info->domain_attr->av_type};
  if (const char *Why = check("fi_av_open", fi_av_open(Domain.get(), &Wanted,
                                                       Into(Peers), nullptr)))
    return Why;
  if (const char *Why =
          check("fi_endpoint",
                fi_endpoint(Domain.get(), Info.get(), Into(Handle), nullptr)))
    return Why;
  if (const char *Why =
          check("fi_ep_bind", fi_ep_bind(Handle.get(), &Peers->fid, 0)))
    return Why;
  if (const char *Why =
          check("fi_ep_bind", fi_ep_bind(Handle.get(), &Completions->fid,
                                         FI_TRANSMIT | FI_RECV)))
    return Why;
#if FI_MAJOR_VERSION > 1 || FI_MINOR_VERSION >= 20
  // Within one host, EFA would leave the NIC out.
  if (const bool IsPermitted = false; isOf("efa"))
    if (const char *Why =
            check("fi_setopt", fi_setopt(&Handle->fid, FI_OPT_ENDPOINT,
                                         FI_OPT_SHARED_MEMORY_PERMITTED,
                                         &IsPermitted, sizeof(IsPermitted))))
      return Why;
#endif
  return check("fi_enable", fi_enable(Handle.get()),
               isOf("verbs") ? "a device with small completion queues needs a "
                               "lower FI_UNIVERSE_SIZE"
                             : nullptr);
}

const char *OpenPort::addressOf(unsigned Index, std::string_view &Bytes) {
  size_t Length = Name.size();
  const int Code =
      fi_getname(&Endpoints[Index].Handle->fid, Name.data(), &Length);
  Bytes = {Name.data(), std::min(Length, Name.size())};
  return check("fi_getname", Code);
}

const char *OpenPort::addPeer(unsigned Index, std::string_view Address,
                              uint64_t &Peer) {
  const int Added =
      fi_av_insert(Endpoints[Index].Peers.get(), std::string(Address).c_str(),
                   1, &Peer, 0, nullptr);
  return check("fi_av_insert", Added == 0 ? -FI_EADDRNOTAVAIL : Added);
}

const char *OpenPort::registerRange(const Range &Memory,
                                    Owned<fid_mr> &Region) {
  const iovec Span{Memory.Address, Memory.Bytes};
  fi_mr_attr Wanted{.mr_iov = &Span,
                    .iov_count = 1,
                    .access =
                        FI_READ | FI_WRITE | FI_REMOTE_READ | FI_REMOTE_WRITE,
                    .requested_key = ++Keys};
  if (Memory.In != Range::Holder::Host) {
    Wanted.iface =
        Memory.In == Range::Holder::AmdGpu ? FI_HMEM_ROCR : FI_HMEM_CUDA;
    Wanted.device.reserved = Memory.Gpu;
  }
  return check("fi_mr_regattr",
               fi_mr_regattr(Domain.get(), &Wanted, 0, Into(Region)));
}

const char *OpenPort::enroll(unsigned Index, const Range &Memory,
                             Registration &Made) {
  const bool IsBound = needs(FI_MR_ENDPOINT);
  Owned<fid_mr> &Region =
      IsBound ? BoundRegions[{Index, Memory.Address}] : Regions[Memory.Address];
  if (!Region) {
    const char *Why = registerRange(Memory, Region);
    if (!Why && IsBound)
      Why = check("fi_mr_bind",
                  fi_mr_bind(Region.get(), &Endpoints[Index].Handle->fid, 0));
    if (!Why && IsBound)
      Why = check("fi_mr_enable", fi_mr_enable(Region.get()));
    if (Why)
      return Why;
  }
  Made = {fi_mr_desc(Region.get()),
          {fi_mr_key(Region.get()),
           needs(FI_MR_VIRT_ADDR) ? uintptr_t(Memory.Address) : 0}};
  return nullptr;
}

/// Unless delivery is asked for, a write is complete once its source may be
/// reused.
static uint64_t chooseCompletion(const Request &Work) {
  return FI_COMPLETION | (Work.Writes ? FI_DELIVERY_COMPLETE : 0);
}

const char *OpenPort::post(const Request &Work, bool &IsTaken) {
  if (Idle.empty())
    Idle.push_back(&Contexts.emplace_back());
  Idle.back()->Tag = Work.Tag;
  const iovec Local{Work.Address, Work.Bytes};
  const fi_rma_iov Remote{Work.Remote.Start, Work.Bytes, Work.Remote.Key};
  void *Descriptor = Work.Descriptor;
  const fi_msg_rma Message{.msg_iov = &Local,
                           .desc = &Descriptor,
                           .iov_count = 1,
                           .addr = Work.Peer,
                           .rma_iov = &Remote,
                           .rma_iov_count = 1,
                           .context = Idle.back()};
  fid_ep *From = Endpoints[Work.Endpoint].Handle.get();
  const uint64_t Flags = chooseCompletion(Work);
  const ssize_t Code = Work.Writes ? fi_writemsg(From, &Message, Flags)
                                   : fi_readmsg(From, &Message, Flags);
  IsTaken = Code == 0;
  if (IsTaken)
    Idle.pop_back();
  return check(Work.Writes ? "fi_writemsg" : "fi_readmsg",
               Code == -FI_EAGAIN ? 0 : Code);
}

const char *OpenPort::poll(std::span<void *> &Tags) {
  Polled.resize(Tags.size());
  ssize_t Code = fi_cq_read(Completions.get(), Polled.data(), Polled.size());
  size_t Count = std::max<ssize_t>(Code, 0);
  const char *Detail = nullptr;
  if (fi_cq_err_entry Failed{};
      Code == -FI_EAVAIL && fi_cq_readerr(Completions.get(), &Failed, 0) == 1) {
    Polled.front().op_context = Failed.op_context;
    Count = 1;
    Code = Failed.err == 0 ? -FI_EOTHER : -std::abs(Failed.err);
    // Verbs calls nearly every failure an I/O error.
    if (Failed.prov_errno != 0 && !isOf("tcp") && !isOf("shm"))
      Detail = fi_cq_strerror(Completions.get(), Failed.prov_errno,
                              Failed.err_data, nullptr, 0);
  }
  size_t Tagged = 0;
  for (const fi_cq_entry &Done : std::span(Polled).first(Count))
    if (Done.op_context)
      Tags[Tagged++] =
          Idle.emplace_back(static_cast<Context *>(Done.op_context))->Tag;
  Tags = Tags.first(Tagged);
  return check("fi_cq_read", Code == -FI_EAGAIN ? 0 : Code, Detail);
}

static Owned<fi_info> search(const char *Provider, bool ForGpuMemory) {
  const Owned<fi_info> Hints(fi_allocinfo());
  Hints->caps = FI_RMA | FI_READ | FI_WRITE | FI_REMOTE_READ | FI_REMOTE_WRITE |
                (ForGpuMemory ? FI_HMEM : 0);
  Hints->mode = FI_CONTEXT | FI_CONTEXT2;
  Hints->ep_attr->type = FI_EP_RDM;
  Hints->tx_attr->op_flags = FI_DELIVERY_COMPLETE;
  Hints->domain_attr->threading = FI_THREAD_DOMAIN;
  // Without it, a full queue need not be answered with FI_EAGAIN.
  Hints->domain_attr->resource_mgmt = FI_RM_ENABLED;
  Hints->domain_attr->mr_mode = FI_MR_LOCAL | FI_MR_VIRT_ADDR |
                                FI_MR_ALLOCATED | FI_MR_PROV_KEY |
                                FI_MR_ENDPOINT | FI_MR_HMEM;
  Hints->fabric_attr->prov_name = strdup(Provider);
  Owned<fi_info> Found;
  // For a version before 1.18, EFA leaves the RDMA of its older NICs unused.
  const auto Version = std::min<uint32_t>(
      {FI_VERSION(1, 18), FI_VERSION(FI_MAJOR_VERSION, FI_MINOR_VERSION),
       fi_version()});
  fi_getinfo(Version, nullptr, nullptr, 0, Hints.get(), Into(Found));
  return Found;
}

/// Verbs lists each NIC again with datagrams and with shared connections.
static bool isPlain(const fi_info &Entry) {
  const std::string_view Name = Entry.domain_attr->name;
  return !Name.ends_with("-dgram") && !Name.ends_with("-xrc");
}

/// The interface is matched here, since some providers ignore it as a hint.
std::vector<const fi_info *> &Libfabric::list(const char *Provider,
                                              bool ForGpuMemory) {
  const auto [Entry, IsNew] = Listings.try_emplace({Provider, ForGpuMemory});
  auto &[All, Usable] = Entry->second;
  if (!IsNew)
    return Usable;
  All = search(Provider, ForGpuMemory);
  // An interface's IPv6 address is often good for its own link only.
  for (const bool IsIpv6 : {false, true})
    for (const fi_info *Next = All.get(); Next; Next = Next->next)
      if (isPlain(*Next) && (Next->addr_format == FI_SOCKADDR_IN6) == IsIpv6)
        Usable.push_back(Next);
  return Usable;
}

static Address sourceOf(const fi_info &Entry) {
  // In a sockaddr_ib, the GID follows the family, the key and the flow label.
  constexpr size_t GidOffset = 8;
  Address Found;
  auto Take = [&](size_t Offset, size_t Bytes) {
    if (Entry.src_addrlen >= Offset + Bytes)
      std::copy_n(static_cast<const uint8_t *>(Entry.src_addr) + Offset, Bytes,
                  Found.Value.end() - Bytes);
  };
  if (Entry.addr_format == FI_SOCKADDR_IN) {
    Found = {4, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff}};
    Take(offsetof(sockaddr_in, sin_addr), sizeof(in_addr));
  } else if (Entry.addr_format == FI_SOCKADDR_IN6) {
    Found.IpVersion = 6;
    Take(offsetof(sockaddr_in6, sin6_addr), sizeof(in6_addr));
  } else if (Entry.addr_format == FI_SOCKADDR_IB) {
    Take(GidOffset, Found.Value.size());
  }
  return Found;
}

Offer Libfabric::offer(const char *Provider, unsigned Index) {
  const std::vector<const fi_info *> &Usable = list(Provider, false);
  if (Index >= Usable.size())
    return {};
  const fi_info &Entry = *Usable[Index];
  PciAddress.front() = 0;
  if (Entry.nic && Entry.nic->bus_attr &&
      Entry.nic->bus_attr->bus_type == FI_BUS_PCI) {
    const fi_pci_attr &Pci = Entry.nic->bus_attr->attr.pci;
    std::snprintf(PciAddress.data(), PciAddress.size(), "%04x:%02x:%02x.%x",
                  Pci.domain_id, Pci.bus_id, Pci.device_id, Pci.function_id);
  }
  return {Entry.fabric_attr->prov_name, Entry.domain_attr->name,
          PciAddress.data(), sourceOf(Entry)};
}

const char *Libfabric::open(const char *Provider, const char *Interface,
                            const Address *Source, bool ForGpuMemory,
                            Port *&Opened) {
  auto *Made = new OpenPort;
  Opened = Made;
  for (const fi_info *Entry : list(Provider, ForGpuMemory))
    if (std::string_view(Entry->domain_attr->name) == Interface &&
        (!Source || sourceOf(*Entry) == *Source))
      return Made->open(*Entry);
  return ForGpuMemory ? "it does not offer FI_HMEM" : "it is not on offer";
}

Fabric *tbFabric() {
  static Libfabric Only;
  return &Only;
}

//===- Interface.cpp - Which real interface is a plan's NIC ---------------===//

#include "Runtime/Nic/Interface.h"

#include "Basic/Text.h"

using namespace tb;

static constexpr StringRef Loopback = "lo";

static StringRef coreOf(StringRef Provider) {
  return Provider.split(';').first;
}

static bool standsIn(StringRef Provider) {
  return llvm::is_contained({"tcp", "shm", "net", "sockets", "udp"},
                            coreOf(Provider).lower());
}

bool Interface::isStandIn() const { return standsIn(Provider); }

bool Interface::isVerbs() const { return coreOf(Provider) == "verbs"; }

std::vector<std::string> tb::providersToAsk(const RunOptions &How) {
  if (!How.Provider.empty())
    return {How.Provider};
  return {"verbs", "cxi", "efa"};
}

/// Each name once, "mlx5_2" before "mlx5_10".
static std::vector<std::string> namesOf(ArrayRef<Interface> Offered) {
  std::vector<std::string> Names;
  for (const Interface &Each : Offered)
    Names.push_back(Each.Name);
  llvm::sort(Names,
             [](StringRef A, StringRef B) { return A.compare_numeric(B) < 0; });
  Names.erase(llvm::unique(Names), Names.end());
  return Names;
}

static const Interface *findNamed(ArrayRef<Interface> Offered, StringRef Name) {
  const Interface *Found = llvm::find_if(
      Offered, [&](const Interface &Each) { return Each.Name == Name; });
  return Found == Offered.end() ? nullptr : Found;
}

static Expected<Interface> chooseStandIn(ArrayRef<Interface> Offered,
                                         const RunOptions &How,
                                         bool IsOneHost) {
  const bool IsShm = coreOf(Offered.front().Provider) == "shm";
  if (IsShm && !IsOneHost)
    return failure("the shm provider needs all ranks on one host");
  std::vector<std::string> Names = namesOf(Offered);
  StringRef Wanted = How.Interface;
  if (Wanted.empty() && (IsShm || IsOneHost))
    Wanted = IsShm ? Names.front() : Loopback;
  if (Wanted.empty()) {
    llvm::erase(Names, Loopback);
    if (Names.size() != 1)
      return failure("the {0} provider has {1} to reach other hosts by; "
                     "--interface names one",
                     How.Provider,
                     Names.empty() ? "no interface" : joinAsProse(Names));
    Wanted = Names.front();
  }
  if (const Interface *Found = findNamed(Offered, Wanted))
    return *Found;
  return failure("the {0} provider has no interface '{1}'; it has {2}",
                 How.Provider, Wanted, joinAsProse(Names));
}

/// By name; else by address, since a Slingshot NIC has two names; else, if it
/// is "nic2" of a machine that was only sketched, by counting.
static const Interface *findHardware(const Nic &Planned,
                                     ArrayRef<Interface> Offered) {
  if (const Interface *Found = findNamed(Offered, Planned.Name))
    return Found;
  if (!Planned.PciAddress.empty()) {
    const Interface *Found = llvm::find_if(Offered, [&](const Interface &Each) {
      return Each.PciAddress == Planned.PciAddress;
    });
    return Found == Offered.end() ? nullptr : Found;
  }
  const std::vector<std::string> Names = namesOf(Offered);
  StringRef Number = Planned.Name;
  size_t Position = 0;
  if (!Number.consume_front("nic") || Number.getAsInteger(10, Position) ||
      Position >= Names.size())
    return nullptr;
  return findNamed(Offered, Names[Position]);
}

Expected<Interface> tb::chooseInterface(const Machine &Target, unsigned Index,
                                        ArrayRef<Interface> Offered,
                                        const RunOptions &How, bool IsOneHost) {
  const Nic &Planned = Target.Nics[Index];
  const std::string Need =
      formatv("the plan needs NIC {0} ({1})", Index, Planned.Name);
  if (Offered.empty() && How.Provider.empty())
    return failure(
        "{0}, and libfabric finds no RDMA device here; with "
        "--provider=tcp or --provider=shm, software stands in for it",
        Need);
  if (Offered.empty())
    return failure("{0}, and libfabric has no provider '{1}' that can write "
                   "and read here",
                   Need, How.Provider);
  if (standsIn(How.Provider))
    return chooseStandIn(Offered, How, IsOneHost);
  if (!How.Interface.empty())
    return failure("--interface is for a provider such as tcp; the plan says "
                   "which RDMA device to use");
  if (const Interface *Found = findHardware(Planned, Offered))
    return *Found;
  return failure("{0}, and libfabric finds only {1} here", Need,
                 joinAsProse(namesOf(Offered)));
}

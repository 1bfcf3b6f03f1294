//===- Nccl.cpp - The topology files of NCCL and RCCL ---------------------===//
//
// A dump has a <gpu> or <nic> in each device's <pci>. A file that a cloud
// provides has only the <pci>, whose class tells what it is.
//
//===----------------------------------------------------------------------===//

#include "Machine/Nccl.h"

#include "Machine/Counts.h"
#include "Machine/GpuModel.h"
#include "Machine/PciVendors.h"
#include "Machine/PcieTree.h"

#include "llvm/ADT/StringExtras.h"

#include <bit>
#include <set>

using namespace tb;

namespace {

template <typename Description> struct Found {
  Description Device;
  /// Its <gpu> or <net>; null for a device known only by its class.
  const XmlElement *Entry = nullptr;
  std::optional<uint64_t> Number;
  PcieBranch Branch;
};

class Reader {
public:
  Expected<Machine> run(const XmlElement &System);

private:
  void readNodes(const XmlElement &System);
  void readChildren(const XmlElement &Parent, const PcieBranch &Branch);
  void readPci(const XmlElement &Pci, PcieBranch Branch);
  void addGpu(const XmlElement &Pci, const XmlElement *Entry,
              const PcieBranch &Branch);
  void addNic(const XmlElement *Entry, const PcieBranch &Branch);
  double speedOf(const XmlElement &Pci);
  unsigned coresOf(const XmlElement &Cpu);

  void listDevices();
  void linkGpu(unsigned Index, Wiring &Wired);
  Wiring wire();

  /// Nothing if the attribute is missing, and also after a mistake.
  std::optional<uint64_t> number(const XmlElement &Element, StringRef Key);
  void fail(const XmlElement &Element, StringRef Key, StringRef Wanted);

  Machine M;
  std::vector<Found<Gpu>> Gpus;
  std::vector<Found<Nic>> Nics;
  std::set<std::string> Addresses;
  std::set<std::pair<Place, Place>> Linked;
  std::string FirstMistake;
};

} // namespace

void Reader::fail(const XmlElement &Element, StringRef Key, StringRef Wanted) {
  if (FirstMistake.empty())
    FirstMistake =
        formatv("line {0}: the {1} of <{2}> must be {3}, not '{4}'",
                Element.Line, Key, Element.Name, Wanted, Element[Key]);
}

std::optional<uint64_t> Reader::number(const XmlElement &Element,
                                       StringRef Key) {
  StringRef Text = Element[Key];
  if (Text.empty() || Text == "-1")
    return std::nullopt;
  const unsigned Radix = Text.consume_front("0x") ? 16 : 10;
  if (uint32_t Value = 0;
      !Text.getAsInteger(Radix, Value) && Value <= INT32_MAX)
    return Value;
  fail(Element, Key, "a number");
  return std::nullopt;
}

/// The file does not tell cores from their hardware threads.
unsigned Reader::coresOf(const XmlElement &Cpu) {
  unsigned Cores = 0;
  for (const char Digit : Cpu["affinity"])
    if (llvm::isHexDigit(Digit))
      Cores += std::popcount(llvm::hexDigitValue(Digit));
    else if (Digit != ',')
      fail(Cpu, "affinity", "a mask such as 0000ffff,ffff0000");
  return Cpu["affinity"].empty() ? DefaultCores : Cores;
}

void Reader::readNodes(const XmlElement &System) {
  std::multimap<unsigned, const XmlElement *> Cpus;
  for (const XmlElement &Cpu : System.Children)
    if (Cpu.Name == "cpu")
      Cpus.emplace(number(Cpu, "numaid").value_or(0), &Cpu);
  for (const auto &[OsIndex, Cpu] : Cpus) {
    if (M.Nodes.empty() || M.Nodes.back().OsIndex != OsIndex)
      M.Nodes.push_back({.OsIndex = OsIndex, .Cores = coresOf(*Cpu)});
    readChildren(*Cpu, {.Numa = unsigned(M.Nodes.size() - 1)});
  }
}

void Reader::readChildren(const XmlElement &Parent, const PcieBranch &Branch) {
  for (const XmlElement &Child : Parent.Children)
    if (Child.Name == "pci")
      readPci(Child, Branch);
    else if (Child.Name == "gpu" && !Branch.Steps.empty())
      addGpu(Parent, &Child, Branch);
    else if (Child.Name == "nic")
      readChildren(Child, Branch);
    else if (Child.Name == "net")
      addNic(&Child, Branch);
}

/// In GB/s, after the line code; 0 if unknown.
double Reader::speedOf(const XmlElement &Pci) {
  double GigaTransfers = 0;
  if (Pci["link_speed"].split(' ').first.getAsDouble(GigaTransfers))
    return 0;
  const double Payload = GigaTransfers < 8 ? 8.0 / 10 : 128.0 / 130;
  return GigaTransfers * Payload / 8 *
         double(number(Pci, "link_width").value_or(0));
}

void Reader::readPci(const XmlElement &Pci, PcieBranch Branch) {
  constexpr unsigned Network = 0x02, Display = 0x03, Accelerator = 0x12;
  const std::string Address = Pci["busid"].lower();
  if (Address.empty() || !Addresses.insert(Address).second)
    fail(Pci, "busid", "an address that no other has");
  Branch.Steps.push_back({Address, speedOf(Pci)});
  const unsigned Class = number(Pci, "class").value_or(0) >> 16;
  if (!Pci.Children.empty())
    readChildren(Pci, Branch);
  else if (Class == Display || Class == Accelerator)
    addGpu(Pci, nullptr, Branch);
  else if (Class == Network)
    addNic(nullptr, Branch);
}

/// RCCL once wrote 910 for gfx90a, and may append features after a colon.
static std::string amdArch(StringRef Gcn) {
  Gcn = Gcn.split(':').first;
  Gcn.consume_front("gfx");
  return Gcn == "910" ? "gfx90a" : "gfx" + Gcn.str();
}

void Reader::addGpu(const XmlElement &Pci, const XmlElement *Entry,
                    const PcieBranch &Branch) {
  constexpr unsigned NvidiaClass = 0x030200;
  const std::optional<uint64_t> VendorId = number(Pci, "vendor");
  const StringRef Gcn = Entry ? (*Entry)["gcn"] : "";
  const bool IsNvidia = VendorId == pci::Nvidia ||
                        (VendorId != pci::Amd && Gcn.empty() &&
                         (Entry || number(Pci, "class") == NvidiaClass));
  const GpuVendor Vendor = IsNvidia ? GpuVendor::Nvidia : GpuVendor::Amd;
  const GpuModel *Model =
      findGpuModel(Vendor, number(Pci, "device").value_or(0));

  Gpu Device = Model ? Model->instance() : unknownGpu(Vendor);
  Device.PciAddress = Branch.Steps.back().Address;
  Device.Numa = Branch.Numa;
  // `sm` is the compute capability to NCCL, and the compute units to RCCL.
  const std::optional<uint64_t> Sm =
      Entry ? number(*Entry, "sm") : std::nullopt;
  if (Sm && IsNvidia)
    Device.Arch = "sm_" + llvm::utostr(*Sm);
  else if (Sm)
    Device.ComputeUnits = *Sm;
  if (!Gcn.empty() && !Model)
    Device.Arch = amdArch(Gcn);
  Gpus.push_back(
      {Device, Entry, Entry ? number(*Entry, "dev") : std::nullopt, Branch});
}

void Reader::addNic(const XmlElement *Entry, const PcieBranch &Branch) {
  const Nic Card{.Name = Entry ? (*Entry)["name"].str() : "",
                 .PciAddress =
                     Branch.Steps.empty() ? "" : Branch.Steps.back().Address,
                 .Numa = Branch.Numa};
  Nics.push_back(
      {Card, Entry, Entry ? number(*Entry, "dev") : std::nullopt, Branch});
}

/// 0 on different nodes, and one more for each step that they share.
static size_t closeness(const PcieBranch &A, const PcieBranch &B) {
  if (A.Numa != B.Numa)
    return 0;
  const auto Address = &PcieBranch::Step::Address;
  return 1 +
         (std::ranges::mismatch(A.Steps, B.Steps, {}, Address, Address).in1 -
          A.Steps.begin());
}

void Reader::listDevices() {
  const auto ByNumber = [](const auto &A, const auto &B) {
    return std::tie(A.Number, A.Device.PciAddress) <
           std::tie(B.Number, B.Device.PciAddress);
  };
  llvm::sort(Gpus, ByNumber);
  llvm::sort(Nics, ByNumber);
  for (auto [Index, Card] : llvm::enumerate(Nics)) {
    Card.Branch.Device = Place::nic(Index);
    if (Card.Device.Name.empty())
      Card.Device.Name = "nic" + llvm::utostr(Index);
    M.Nics.push_back(Card.Device);
  }
  for (auto [Index, Each] : llvm::enumerate(Gpus)) {
    Each.Branch.Device = Place::gpu(Index);
    size_t Closest = 0;
    for (const Found<Nic> &Card : Nics)
      Closest = std::max(Closest, closeness(Each.Branch, Card.Branch));
    for (const Found<Nic> &Card : Nics)
      if (closeness(Each.Branch, Card.Branch) == Closest)
        Each.Device.NearestNics.push_back(Card.Branch.Device.Index);
    M.Gpus.push_back(Each.Device);
  }
}

/// In GB/s, for one link.
static double nvLinkRate(StringRef Arch) {
  unsigned Capability = 0;
  if (Arch.consume_front("sm_"))
    Arch.consumeInteger(10, Capability);
  return Capability >= 100 ? 50 : Capability / 10 == 6 ? 20 : 25;
}

void Reader::linkGpu(unsigned Index, Wiring &Wired) {
  constexpr unsigned SwitchClass = 0x068000;
  const Place From = Place::gpu(Index);
  Wiring::Link ToSwitches{.Count = 0};
  for (const XmlElement &Entry : Gpus[Index].Entry->Children) {
    Wiring::Link Joining{Entry.Name, From};
    if (!Joining.isDirect())
      continue;
    Joining.Count = number(Entry, "count").value_or(1);
    if (Joining.Kind == kinds::NvLink)
      Joining.Nominal = nvLinkRate(M.Gpus[Index].Arch);
    // A dump lists links to GPUs that its process could not see, too.
    const auto Target = llvm::find_if(M.Gpus, [&](const Gpu &G) {
      return Entry["target"].equals_insensitive(G.PciAddress);
    });
    Joining.To = Place::gpu(Target - M.Gpus.begin());
    if (number(Entry, "tclass") == SwitchClass) {
      Joining.Count += ToSwitches.Count;
      ToSwitches = Joining;
    } else if (Target != M.Gpus.end() &&
               Linked.insert(std::minmax(From, Joining.To)).second) {
      Wired.Links.push_back(Joining);
    }
  }
  // A GPU spreads its traffic over all switches, so they act as one.
  if (ToSwitches.Count > 0) {
    ToSwitches.To = Wired.switchNamed("nvswitch");
    Wired.Links.push_back(ToSwitches);
  }
}

Wiring Reader::wire() {
  Wiring Wired;
  std::vector<Place> Nodes;
  for (unsigned Index = 0; Index < M.Nodes.size(); ++Index)
    Nodes.push_back(Place::numa(Index));
  Wired.mesh(Nodes, {kinds::Socket.str()});

  std::vector<PcieBranch> Branches;
  for (const auto &[Index, Each] : llvm::enumerate(Gpus)) {
    if (wholeGpu(M, Index) != Index)
      continue;
    if (isAttachedByPcie(Each.Device))
      Branches.push_back(Each.Branch);
    if (Each.Entry)
      linkGpu(Index, Wired);
  }
  constexpr double MegabitsInGigabyte = 8000;
  for (const Found<Nic> &Card : Nics) {
    Branches.push_back(Card.Branch);
    if (const uint64_t Speed =
            Card.Entry ? number(*Card.Entry, "speed").value_or(0) : 0)
      Wired.Links.push_back({kinds::Nic.str(), Card.Branch.Device,
                             Place::network(), 1,
                             double(Speed) / MegabitsInGigabyte});
  }
  addPcieLinks(Wired, Branches);
  Wired.dropDeadEnds();
  return Wired;
}

Expected<Machine> Reader::run(const XmlElement &System) {
  readNodes(System);
  if (M.Nodes.empty())
    return failure("its <system> has no <cpu>");
  if (std::max({M.Nodes.size(), Gpus.size(), Nics.size()}) > MaxDevices)
    return failure("it has more than {0} devices of one class", MaxDevices);
  listDevices();
  M.Wired = std::make_shared<Wiring>(wire());
  if (!FirstMistake.empty())
    return failure("{0}", FirstMistake);

  M.Paths = M.Wired->paths(M);
  for (GpuPath &Path : M.Paths)
    if (!Gpus[Path.From].Entry || !Gpus[Path.To].Entry)
      Path = {Path.From, Path.To, GpuPath::Fabric::Unknown, 0};
  if (Error Failed = M.verify())
    return Failed;
  return std::move(M);
}

Expected<Machine> tb::machineFromNccl(const XmlElement &System) {
  return Reader().run(System);
}

//===- Addressing.cpp - What the options of a NIC come to -----------------===//

#include "Runtime/Nic/Addressing.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <arpa/inet.h>

using namespace tb;
using namespace tb::nic;

/// Empty if it cannot be read, as for a GID that is not in use.
static std::string readLine(const Twine &Path) {
  const auto File = llvm::MemoryBuffer::getFileAsStream(Path);
  return File ? (*File)->getBuffer().trim().str() : "";
}

/// Of a GID's type or of a mode: "IB/RoCE v1" or "RoCE v2".
static unsigned roceVersionIn(StringRef Text) {
  return Text.ends_with("v2") ? 2 : 1;
}

namespace {

struct Gid {
  int64_t Index = 0;
  Address::Bits Value{};
  unsigned RoceVersion = 1;
};

class Chooser {
public:
  Chooser(const Interface &Used, const Options &Settings, StringRef Sysfs)
      : Used(Used), Settings(Settings), Sysfs(Sysfs), Left(Used.Addresses),
        Port(Settings.get(Option::NicPort)) {}

  Expected<Addressing> choose() &&;

private:
  bool isUnusual(Option Which) const {
    return Settings.get(Which) != info(Which).Default;
  }
  void warn(Option Which, const Twine &Reason) {
    Made.Warnings.push_back(
        formatv("'{0} = {1}' has no effect on {2}: {3}", info(Which).Name,
                info(Which).format(Settings.get(Which)), Used.Name, Reason));
  }
  std::string pathOfPort(int64_t Number) const {
    return formatv("{0}/class/infiniband/{1}/ports/{2}", Sysfs, Used.Name,
                   Number);
  }
  std::vector<Gid> readGids() const;
  Error keepFamily();
  Error keepPortAndGid();
  void checkRoceVersion(ArrayRef<Gid> OfPort, const Gid *Named);

  const Interface &Used;
  const Options &Settings;
  StringRef Sysfs;
  /// The addresses that fit so far.
  std::vector<Address> Left;
  const int64_t Port;
  Addressing Made;
};

} // namespace

std::vector<Gid> Chooser::readGids() const {
  std::vector<Gid> InUse;
  for (int64_t Index = 0; Index <= info(Option::GidIndex).Max; ++Index) {
    Gid Next{Index};
    const std::string Text =
        readLine(pathOfPort(Port) + "/gids/" + Twine(Index));
    if (inet_pton(AF_INET6, Text.c_str(), Next.Value.data()) != 1 ||
        Next.Value == Address::Bits{})
      continue;
    Next.RoceVersion = roceVersionIn(
        readLine(pathOfPort(Port) + "/gid_attrs/types/" + Twine(Index)));
    InUse.push_back(Next);
  }
  return InUse;
}

Error Chooser::keepFamily() {
  const std::optional<int64_t> Family = Settings.find(Option::IpFamily);
  // A GID that is named has its family.
  if (!Family || (isUnusual(Option::GidIndex) && Used.isVerbs()))
    return Error::success();
  if (llvm::all_of(Left, [](const Address &A) { return A.IpVersion == 0; })) {
    warn(Option::IpFamily, "it has no IP addresses");
    return Error::success();
  }
  llvm::erase_if(Left,
                 [&](const Address &A) { return A.IpVersion != *Family; });
  if (Left.empty())
    return failure("'ip_family' is {0}, but libfabric offers no IPv{0} address "
                   "of {1}",
                   *Family, Used.Name);
  return Error::success();
}

/// The connection manager takes the newest version that the port has, unless it
/// has been configured otherwise.
void Chooser::checkRoceVersion(ArrayRef<Gid> OfPort, const Gid *Named) {
  const std::string Setting =
      formatv("{0}/kernel/config/rdma_cm/{1}/ports/{2}/default_roce_mode",
              Sysfs, Used.Name, Port);
  const std::string Mode = readLine(Setting);
  unsigned InUse = roceVersionIn(Mode);
  if (Mode.empty())
    for (const Gid &Each : OfPort)
      InUse = std::max(InUse, Each.RoceVersion);
  const std::string Reason =
      formatv("libfabric connects by RoCE v{0}; {1} sets that", InUse, Setting);
  if (Named && Named->RoceVersion != InUse)
    Made.Warnings.push_back(formatv("GID {0} of {1} is for RoCE v{2}, but {3}",
                                    Named->Index, Used.Name, Named->RoceVersion,
                                    Reason));
  if (Settings.find(Option::RoceVersion).value_or(InUse) != InUse)
    warn(Option::RoceVersion, Reason);
}

Error Chooser::keepPortAndGid() {
  if (!llvm::sys::fs::exists(pathOfPort(Port)))
    return failure("'nic_port' is {0}, but {1} has no such port", Port,
                   Used.Name);
  const int64_t Index = Settings.get(Option::GidIndex);
  const std::vector<Gid> OfPort = readGids();
  std::vector<Gid> Wanted = OfPort;
  llvm::erase_if(Wanted,
                 [&](const Gid &G) { return Index >= 0 && G.Index != Index; });
  if (Index >= 0 && Wanted.empty())
    return failure("'gid_index' is {0}, but port {1} of {2} has no such GID",
                   Index, Port, Used.Name);
  const bool IsRoce = readLine(pathOfPort(Port) + "/link_layer") == "Ethernet";
  if (IsRoce)
    checkRoceVersion(OfPort, Index >= 0 ? &Wanted.front() : nullptr);
  else if (Settings.has(Option::RoceVersion))
    warn(Option::RoceVersion, "its link is not Ethernet");

  const bool PicksPort =
      Settings.has(Option::NicPort) && llvm::sys::fs::exists(pathOfPort(2));
  if (Index < 0 && !PicksPort)
    return Error::success();
  std::vector<Address> Fitting = Left;
  llvm::erase_if(Fitting, [&](const Address &A) {
    return llvm::none_of(Wanted,
                         [&](const Gid &G) { return G.Value == A.Value; });
  });
  if (!Fitting.empty())
    Left = std::move(Fitting);
  else if (IsRoce)
    return failure("libfabric offers no address for {0}port {1} of {2}",
                   Index < 0 ? "" : formatv("GID {0} of ", Index).str(), Port,
                   Used.Name);
  else
    warn(Index < 0 ? Option::NicPort : Option::GidIndex,
         "libfabric offers only IP addresses, which name no GID on InfiniBand");
  return Error::success();
}

Expected<Addressing> Chooser::choose() && {
  for (const Option Which :
       {Option::RelaxedOrder, Option::ServiceLevel, Option::TrafficClass})
    if (isUnusual(Which))
      warn(Which, "provider " + Used.Provider + " cannot be asked for it");
  if (Error Failed = keepFamily())
    return Failed;
  SmallVector<Option> OfVerbs = {Option::GidIndex, Option::NicPort,
                                 Option::RoceVersion};
  llvm::erase_if(OfVerbs, [&](Option Which) { return !Settings.has(Which); });
  if (!Used.isVerbs()) {
    for (const Option Which : OfVerbs)
      if (isUnusual(Which) || Which == Option::RoceVersion)
        warn(Which, "provider " + Used.Provider + " is not verbs");
  } else if (!OfVerbs.empty()) {
    if (Error Failed = keepPortAndGid())
      return Failed;
  }
  if (Left.size() != Used.Addresses.size())
    Made.Source = Left.front();
  return std::move(Made);
}

Expected<Addressing> nic::chooseAddress(const Interface &Used,
                                        const Options &Settings,
                                        StringRef Sysfs) {
  return Chooser(Used, Settings, Sysfs).choose();
}

//===- Counts.cpp - Machines that are given as counts ---------------------===//

#include "Machine/Counts.h"
#include "Basic/Text.h"
#include "Machine/GpuModel.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;

namespace {

struct Counts {
  std::optional<unsigned> Numa, Gpus, Nics, Cores, Xccs, Engines, Ranks;
  const GpuTarget *Target = nullptr;
};

struct CountKey {
  StringRef Name;
  std::optional<unsigned> Counts::*Value;
  unsigned Min, Max;
};

} // namespace

static constexpr CountKey Keys[] = {
    {"numa", &Counts::Numa, 1, MaxDevices},
    {"gpus", &Counts::Gpus, 0, MaxDevices},
    {"nics", &Counts::Nics, 0, MaxDevices},
    {"cores", &Counts::Cores, 0, MaxCpus},
    {"xccs", &Counts::Xccs, 1, MaxGpuParts},
    {"engines", &Counts::Engines, 1, MaxGpuParts},
    {"ranks", &Counts::Ranks, 1, MaxRanks},
};

// As in a common MI300X node.
static constexpr StringRef DefaultArch = "gfx942";

static Error unknownKey(StringRef Name) {
  std::vector<StringRef> Names;
  for (const CountKey &Key : Keys)
    Names.push_back(Key.Name);
  Names.emplace_back("arch");
  if (std::optional<StringRef> Meant = nearestName(Name, Names))
    return failure("unknown count '{0}'; did you mean '{1}'?", Name, *Meant);
  return failure(
      "unknown count '{0}'; the counts are {1}", Name,
      joinAsProse(std::vector<std::string>(Names.begin(), Names.end())));
}

static Error readArch(StringRef Name, Counts &Given) {
  if (Given.Target)
    return failure("'arch' is given twice");
  Given.Target = findGpuTarget(Name);
  if (Given.Target)
    return Error::success();
  std::vector<std::string> Known;
  for (const GpuTarget &Target : allGpuTargets())
    Known.push_back(Target.Name.str());
  return failure("'arch' must be {0}, not '{1}'", joinAsProse(Known, "or"),
                 Name);
}

static Error readCount(StringRef Name, StringRef Text, Counts &Given) {
  if (Name == "arch")
    return readArch(Text, Given);
  const auto *Key =
      llvm::find_if(Keys, [&](const CountKey &K) { return K.Name == Name; });
  if (Key == std::end(Keys))
    return unknownKey(Name);
  if (Given.*Key->Value)
    return failure("'{0}' is given twice", Name);
  unsigned Value = 0;
  if (Text.getAsInteger(10, Value) || Value < Key->Min || Value > Key->Max)
    return failure("'{0}' must be a number from {1} to {2}, not '{3}'", Name,
                   Key->Min, Key->Max, Text);
  Given.*Key->Value = Value;
  return Error::success();
}

static Expected<Gpu> gpuOf(const Counts &Given) {
  const GpuTarget &Target =
      Given.Target ? *Given.Target : *findGpuTarget(DefaultArch);
  if (Target.Vendor == GpuVendor::Nvidia && (Given.Xccs || Given.Engines))
    return failure("{0} GPUs have no XCCs or DMA engines that can be picked",
                   Target.Name);
  const GpuModel *Model = typicalGpuModel(Target.Name);
  Gpu Device =
      Model ? Model->instance() : unknownGpu(Target.Vendor, Target.Name);
  Device.Xccs = Given.Xccs.value_or(Device.Xccs);
  Device.DmaEngines = Given.Engines.value_or(Device.DmaEngines);
  return Device;
}

static Machine build(const Counts &Given, Gpu Device) {
  const unsigned Numa = Given.Numa.value_or(1);
  const unsigned Gpus = Given.Gpus.value_or(0);
  const unsigned Nics = Given.Nics.value_or(0);
  Machine M;
  M.Ranks = Given.Ranks.value_or(1);
  for (unsigned I = 0; I < Numa; ++I)
    M.Nodes.push_back(
        {.OsIndex = I, .Cores = Given.Cores.value_or(DefaultCores)});
  for (unsigned I = 0; I < Nics; ++I)
    M.Nics.push_back(
        {.Name = "nic" + llvm::utostr(I), .Numa = I * Numa / Nics});
  for (unsigned I = 0; I < Gpus; ++I) {
    Device.Numa = I * Numa / Gpus;
    if (Nics > 0)
      Device.NearestNics = {I * Nics / Gpus};
    M.Gpus.push_back(Device);
    for (unsigned To = 0; To < Gpus; ++To)
      if (To != I)
        M.Paths.push_back({I, To, directFabric(Device.Vendor), 1});
  }
  return M;
}

Expected<Machine> tb::machineFromCounts(StringRef Text) {
  Counts Given;
  for (StringRef Item : llvm::split(Text, ',')) {
    if (!Item.contains('='))
      return failure("expected a count such as 'gpus=4', not '{0}'", Item);
    const auto [Name, Value] = Item.split('=');
    if (Error Failed = readCount(Name.trim(), Value.trim(), Given))
      return Failed;
  }
  Expected<Gpu> Device = gpuOf(Given);
  if (!Device)
    return Device.takeError();
  Machine M = build(Given, std::move(*Device));
  M.Name = Text;
  return M;
}

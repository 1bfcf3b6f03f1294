//===- Hwloc.cpp - Machines as hwloc sees them ----------------------------===//

#include "Machine/Hwloc.h"
#include "Machine/Hwloc/Topology.h"
#include "Machine/MachineFile.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"

#include <csignal>
#include <map>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace tb;

using Topology = std::shared_ptr<hwloc_topology>;
using CpuSet = std::unique_ptr<hwloc_bitmap_s, decltype(&hwloc_bitmap_free)>;

/// Loads \p Xml, or without it this host. Null on failure, with errno set.
static Topology load(const std::string *Xml, hwloc_type_filter_e Devices) {
  hwloc_topology_t Raw = nullptr;
  if (hwloc_topology_init(&Raw) != 0)
    return nullptr;
  Topology Loaded(Raw, hwloc_topology_destroy);
  // Devices keep their place when the CPUs beside them are not allowed.
  hwloc_topology_set_flags(Raw, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
  hwloc_topology_set_io_types_filter(Raw, Devices);
  // These would run on every CPU in turn, or start a GPU runtime.
  for (const char *Component :
       {"x86", "cuda", "nvml", "rsmi", "opencl", "levelzero", "gl"})
    hwloc_topology_set_components(Raw, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST,
                                  Component);
  if ((Xml &&
       hwloc_topology_set_xmlbuffer(Raw, Xml->c_str(), Xml->size() + 1) != 0) ||
      hwloc_topology_load(Raw) != 0)
    Loaded.reset();
  return Loaded;
}

static thread_local std::optional<std::map<hwloc_type_filter_e, Topology>> Kept;

void tb::keepHostTopology() { Kept.emplace(); }

static Expected<Topology> loadHost(hwloc_type_filter_e Devices) {
  if (Kept && Kept->contains(Devices))
    return Kept->at(Devices);
  if (Topology Host = load(nullptr, Devices)) {
    if (Kept)
      Kept->emplace(Devices, Host);
    return Host;
  }
  return failure("hwloc cannot discover this host: {0}", llvm::sys::StrError());
}

static Machine readMachine(hwloc_topology_t From, hwloc_const_cpuset_t Cpus) {
  Machine M;
  M.Nodes = hwloc::readNodes(From, Cpus);
  M.Nics = hwloc::readNics(From, M.Nodes);
  hwloc::readGpus(From, M);
  return M;
}

static Expected<Machine> discover(hwloc_type_filter_e Devices) {
  Expected<Topology> Host = loadHost(Devices);
  if (!Host)
    return Host.takeError();
  const CpuSet Cpus(hwloc_bitmap_alloc(), hwloc_bitmap_free);
  if (hwloc_get_cpubind(Host->get(), Cpus.get(), HWLOC_CPUBIND_THREAD) != 0)
    return failure("cannot tell which CPUs may be used: {0}",
                   llvm::sys::StrError());
  hwloc_bitmap_and(Cpus.get(), Cpus.get(),
                   hwloc_topology_get_allowed_cpuset(Host->get()));
  Machine M = readMachine(Host->get(), Cpus.get());
  M.Name = "host";
  if (Error Failed = M.verify())
    return failure("cannot describe this host: {0}",
                   toString(std::move(Failed)));
  return M;
}

Expected<Machine> tb::discoverHost() {
  // A scan takes milliseconds for each device, which is most of a check.
  return hwloc::hostMayHaveDevices()
             ? discover(HWLOC_TYPE_FILTER_KEEP_IMPORTANT)
             : discoverNodes();
}

Expected<Machine> tb::discoverNodes() {
  return discover(HWLOC_TYPE_FILTER_KEEP_NONE);
}

Error tb::placeGpus(Machine &Host) {
  Expected<Topology> Loaded = loadHost(HWLOC_TYPE_FILTER_KEEP_IMPORTANT);
  if (!Loaded)
    return Loaded.takeError();
  for (Gpu &Device : Host.Gpus)
    hwloc::placeGpu(Loaded->get(), Host, Device);
  Host.Wired = std::make_shared<Wiring>(hwloc::readLinks(Loaded->get(), Host));
  return Error::success();
}

/// The whole life of the child process below.
[[noreturn]] static void convertXml(const std::string &Xml, int Output) {
  constexpr unsigned DeadlineSeconds = 20;
  close(STDERR_FILENO);
  prctl(PR_SET_DUMPABLE, 0);
  for (int Signal : {SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGSEGV})
    std::signal(Signal, SIG_DFL);
  alarm(DeadlineSeconds);
  const Topology Loaded = load(&Xml, HWLOC_TYPE_FILTER_KEEP_ALL);
  if (!Loaded)
    _exit(EXIT_FAILURE);
  llvm::raw_fd_ostream(Output, /*shouldClose=*/true)
      << machineToJson(readMachine(
             Loaded.get(), hwloc_topology_get_allowed_cpuset(Loaded.get())));
  _exit(EXIT_SUCCESS);
}

/// hwloc trusts its input: on a tree that makes no sense it prints, asserts or
/// crashes. So a child process reads it, and answers with a machine file.
Expected<Machine> tb::machineFromHwlocXml(StringRef Xml) {
  Expected<std::string> Plain = hwloc::normalizeXml(Xml);
  if (!Plain)
    return Plain.takeError();
  std::array<int, 2> Pipe{};
  if (pipe(Pipe.data()) != 0)
    return failure("cannot make a pipe: {0}", llvm::sys::StrError());
  const auto [Input, Output] = Pipe;
  const pid_t Child = fork();
  if (Child == 0)
    convertXml(*Plain, Output);
  const std::string ForkError = llvm::sys::StrError();
  close(Output);
  llvm::SmallString<0> Json;
  Error Unread = llvm::sys::fs::readNativeFileToEOF(Input, Json);
  close(Input);
  if (Child > 0)
    llvm::sys::RetryAfterSignal(-1, waitpid, Child, nullptr, 0);
  if (Unread)
    return Unread;
  if (Child < 0)
    return failure("cannot start a process to read it: {0}", ForkError);
  if (Json.empty())
    return failure("hwloc finds no valid topology in it");
  return machineFromJson(Json);
}

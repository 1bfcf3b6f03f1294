//===- Help.cpp - What is printed when nothing runs -----------------------===//

#include "Compat/Help.h"

#include "Compat/Messages.h"
#include "Compat/Preset.h"
#include "Parse/Transfer/Parser.h"
#include "Sema/Transfer/Expansion.h"
#include "Sema/Transfer/Printer.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;
using namespace tb::compat;

static constexpr char Forms[] = R"(Usage:
  {0} FILE [SIZE]          run each line of a file as a test
  {0} PRESET [SIZE]        run a preset
  {0} cmdline SIZE LINE    run one line
  {0} dryrun SIZE LINE     list the transfers of one line
  {0} help                 explain how a line is written
  {0} presets              list the presets
  {0} envvars              list the variables

SIZE is the bytes of a transfer, with K, M or G if you like; 256M if left out.
With 0, each line runs at a range of sizes.
)";

static constexpr StringRef Syntax =
    R"(A line is one test, whose transfers run together.
A transfer is (sources -> executor -> destinations): the executor adds up the
sources, and writes the result to each destination.

  COUNT SUBEXECS (SRC->EXE->DST) ...         2 4 (G0->G0->G1) (G1->G1->G0)
  -COUNT (SRC->EXE->DST SUBEXECS BYTES) ...  -1 (C0->G0->G0G1 8 64M)
  COUNT 1 (SRC EXE DST)+LAPS(SRC EXE DST)    1 1 (N G0 F1)+100(N G1 F0)

The last is a pingpong. 0 sub-executors searches for the best number, and 0
bytes stands for SIZE. R1G0 is on rank 1. Any number may be * or a list such as
[0,2..5]. '#' starts a comment, and a line that starts with '##' is printed.
)";

void compat::printVersion(raw_ostream &OS, unsigned Ranks) {
  OS << "TransferBench v1.70.00 compatible: tbbench " TB_VERSION
     << (Ranks > 1 ? " (Multi-node via MPI)\n" : " (Single-node mode)\n")
     << std::string(109, '=') << '\n';
}

void compat::printUsage(raw_ostream &OS, StringRef Program) {
  OS << formatv(Forms, Program);
}

void compat::printSyntax(raw_ostream &OS) {
  OS << Syntax << "\nMemories (N is none):\n";
  for (char Letter = 'A'; Letter <= 'Z'; ++Letter)
    if (const std::optional<MemoryKind> Kind = findMemoryKind(Letter))
      OS << formatv("  {0}  {1}\n", Letter, info(*Kind).Description);
  OS << "\nExecutors:\n";
  for (char Letter = 'A'; Letter <= 'Z'; ++Letter)
    if (const std::optional<ExecutorKind> Kind = findExecutorKind(Letter))
      OS << formatv("  {0}  {1}; a sub-executor is a {2}\n", Letter,
                    info(*Kind).Description, info(*Kind).Subexec);
}

void compat::listPresets(raw_ostream &OS) {
  OS << "Presets:\n";
  for (const Preset &Each : allPresets())
    OS << formatv("  {0,-16} {1}\n", Each.Name, Each.Summary);
}

static std::string numberOr(std::optional<unsigned> Number) {
  return Number ? std::to_string(*Number) : "N/A";
}

template <typename Device>
static std::string listOnNode(ArrayRef<Device> Devices, unsigned Node) {
  std::vector<std::string> Found;
  for (const auto &[Index, Each] : llvm::enumerate(Devices))
    if (Each.Numa == Node)
      Found.push_back(std::to_string(Index));
  return llvm::join(Found, " ");
}

static void printDevices(raw_ostream &OS, const TableStyle &Style,
                         std::vector<std::string> Heading, size_t Count,
                         function_ref<std::vector<std::string>(unsigned)> Row) {
  if (Count == 0)
    return;
  TextTable Table;
  Table.addBarBefore(1);
  Table.addRow(std::move(Heading));
  Table.addRule();
  for (unsigned Index = 0; Index < Count; ++Index)
    Table.addRow(Row(Index));
  OS << '\n';
  Table.print(OS, Style);
}

/// A column for each GPU says how it is reached: "XGMI-1" is one hop.
static void printGpus(raw_ostream &OS, const Machine &Target,
                      const TableStyle &Style) {
  const size_t Count = Target.Gpus.size();
  std::vector<std::string> Heading = {""};
  for (unsigned To = 0; To < Count; ++To)
    Heading.push_back(deviceLabel("GPU", To));
  Heading.insert(Heading.end(), {"PCIe Bus ID", "Arch", "#CUs", "NUMA", "#DMA",
                                 "#XCC", "NIC"});
  printDevices(OS, Style, Heading, Count, [&](unsigned From) {
    std::vector<std::string> Cells = {deviceLabel("GPU", From)};
    for (unsigned To = 0; To < Count; ++To) {
      const GpuPath *Way = Target.path(From, To);
      Cells.push_back(Way ? fabricName(Way->Over).upper() : "N/A");
      if (Way && Way->Hops > 0)
        Cells.back() += "-" + std::to_string(Way->Hops);
    }
    const Gpu &Own = Target.Gpus[From];
    Cells.insert(
        Cells.end(),
        {Own.PciAddress, Own.Arch, std::to_string(Own.ComputeUnits),
         numberOr(Own.Numa), std::to_string(Own.DmaEngines),
         std::to_string(Own.Xccs),
         formatv("{0:$[ ]}", llvm::make_range(Own.NearestNics.begin(),
                                              Own.NearestNics.end()))});
    return Cells;
  });
}

void compat::printTopology(raw_ostream &OS, const Machine &Target,
                           const TableStyle &Style) {
  if (Style.IsCsv)
    OS << formatv("NumCpus,{0}\nNumGpus,{1}\nNumNics,{2}\n",
                  Target.Nodes.size(), Target.Gpus.size(), Target.Nics.size());
  else
    OS << formatv("\nDetected Topology:\n  {0} CPU NUMA node(s)\n"
                  "  {1} GPU device(s)\n  {2} NIC device(s)\n",
                  Target.Nodes.size(), Target.Gpus.size(), Target.Nics.size());
  printDevices(OS, Style, {"", "OS index", "#Cpus", "GPUs", "NICs"},
               Target.Nodes.size(), [&](unsigned Index) {
                 const NumaNode &Node = Target.Nodes[Index];
                 return std::vector{deviceLabel("NUMA", Index),
                                    std::to_string(Node.OsIndex),
                                    std::to_string(Node.Cores),
                                    listOnNode<Gpu>(Target.Gpus, Index),
                                    listOnNode<Nic>(Target.Nics, Index)};
               });
  printGpus(OS, Target, Style);
  printDevices(OS, Style, {"", "Name", "Active", "PCIe Bus ID", "NUMA"},
               Target.Nics.size(), [&](unsigned Index) {
                 const Nic &Own = Target.Nics[Index];
                 return std::vector<std::string>{
                     deviceLabel("NIC", Index), Own.Name,
                     Own.IsActive ? "Yes" : "No", Own.PciAddress,
                     numberOr(Own.Numa)};
               });
}

Error compat::printDryRun(raw_ostream &OS, StringRef Line,
                          const Machine &Target, const InputLimits &Limits) {
  SourceManager Sources;
  DiagnosticEngine Diags(Sources);
  auto Spell = [&](const TransferRoute &Route) {
    return llvm::join(llvm::split(spellRoute(Route, Target.Ranks > 1), ' '),
                      "->");
  };
  OS << "Transfers to be executed (dry-run):\n" << std::string(80, '=') << '\n';
  size_t Count = 0;
  for (const ast::ConfigItem &Item :
       parseConfigFile(Sources.add("cmdline", Line), Diags, Limits)) {
    const auto *Read = std::get_if<ast::TransferLine>(&Item);
    const auto Entries = Read && !Read->HasErrors
                             ? expandLine(*Read, Target, Limits, Diags)
                             : std::nullopt;
    if (!Entries)
      continue;
    for (const auto &[Written, Route, Pong] : *Entries) {
      OS << formatv("Transfer {0,5}: ({1})", Count++, Spell(Route));
      if (Pong)
        OS << formatv("+{0}({1})", Written->Laps, Spell(*Pong));
      OS << '\n';
    }
  }
  if (Count == 0 && !Diags.hasErrors())
    OS << "<none>\n";
  Error Failed = Error::success();
  for (const Diagnostic &Found : Diags.diagnostics())
    if (Found.Level == Severity::Error)
      Failed = joinErrors(std::move(Failed),
                          failure("{0}", describe(Found, Sources)));
    else
      printWarning(OS, describe(Found, Sources));
  return Failed;
}

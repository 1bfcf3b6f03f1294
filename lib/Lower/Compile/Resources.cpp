//===- Resources.cpp - What a GPU kernel takes of its GPU -----------------===//

#include "Lower/Compile/Resources.h"

#include "Basic/Diagnostics/Kernel.h"
#include "Basic/Text.h"
#include "Lower/Compile/Cache.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/Program.h"

using namespace tb;
using Usage = KernelResources::Usage;
using UsageByName = llvm::StringMap<Usage>;

/// The MessagePack document in which an AMD code object describes its kernels.
static Expected<StringRef> findMetadata(StringRef Code) {
  auto File = llvm::object::ELF64LEFile::create(Code);
  if (!File)
    return File.takeError();
  auto Sections = File->sections();
  if (!Sections)
    return Sections.takeError();
  StringRef Found;
  for (const auto &Section : *Sections) {
    if (Section.sh_type != llvm::ELF::SHT_NOTE)
      continue;
    Error Problem = Error::success();
    for (const auto &Note : File->notes(Section, Problem))
      if (Note.getType() == llvm::ELF::NT_AMDGPU_METADATA)
        Found = Note.getDescAsStringRef(Section.sh_addralign);
    if (Problem)
      return Problem;
  }
  return Found;
}

static Expected<UsageByName> readCodeObject(const Module &M) {
  Expected<StringRef> Blob = findMetadata(M.Code);
  if (!Blob)
    return failure("clang wrote no code object for {0}: {1}", M.Target,
                   toString(Blob.takeError()));
  llvm::msgpack::Document Metadata;
  if (!Metadata.readFromBlob(*Blob, /*Multi=*/false))
    return failure("the code object for {0} has no metadata", M.Target);

  UsageByName Found;
  for (auto &Node : Metadata.getRoot().getMap()["amdhsa.kernels"].getArray()) {
    auto &Fields = Node.getMap();
    auto Number = [&](StringRef Key) {
      return unsigned(Fields[Key].getUInt());
    };
    Found[Fields[".name"].getString()] = {Number(".vgpr_count"),
                                          Number(".sgpr_count"),
                                          Number(".private_segment_fixed_size"),
                                          Number(".group_segment_fixed_size")};
  }
  return Found;
}

/// The 8 of "..., 8 bytes smem" if \p Unit is " bytes smem"; 0 if it is absent.
static unsigned numberBefore(StringRef Text, StringRef Unit) {
  unsigned Number = 0;
  if (Text.contains(Unit))
    llvm::to_integer(Text.split(Unit).first.rsplit(' ').second, Number, 10);
  return Number;
}

/// Reads what `ptxas -v` says.
static UsageByName readPtxasReport(StringRef Report) {
  UsageByName Found;
  for (StringRef Entry :
       llvm::drop_begin(llvm::split(Report, "Compiling entry function '")))
    Found[Entry.split('\'').first] = {
        .Registers = numberBefore(Entry, " registers"),
        .Scratch = numberBefore(Entry, " bytes stack frame"),
        .SharedMemory = numberBefore(Entry, " bytes smem")};
  return Found;
}

/// What ptxas says of each of \p Modules, which hold PTX. Registers are given
/// out only there, or in the driver. It fails on a target that is older or
/// newer than those it knows, and the plan is none the worse for that.
static Expected<std::vector<ToolResult>>
askPtxas(ArrayRef<const Module *> Modules, const CompileOptions &Settings) {
  llvm::ErrorOr<std::string> Ptxas = llvm::sys::findProgramByName("ptxas");
  if (!Ptxas || Modules.empty())
    return std::vector<ToolResult>(Modules.size());
  std::vector<ToolJob> Jobs;
  for (const Module *M : Modules)
    Jobs.push_back({.Program = *Ptxas,
                    .Arguments = {"-v", "-arch=" + M->Target, "-"},
                    .Input = M->Code,
                    .WantsMessages = true});
  return Cache(Settings.CacheDir, /*Remark=*/nullptr).run(Jobs);
}

Expected<std::vector<KernelResources>>
tb::measureKernels(ArrayRef<Kernel> Kernels, ArrayRef<Module> Modules,
                   const CompileOptions &Settings) {
  std::vector<KernelResources> Measured;
  auto Add = [&](const Module &M, const UsageByName &Found) {
    for (KernelId Id : M.Kernels) {
      Measured.push_back({Id, findGpuTarget(M.Target)});
      if (auto It = Found.find(Kernels[Id].Name); It != Found.end())
        Measured.back().Used = It->second;
    }
  };

  std::vector<const Module *> InPtx;
  for (const Module &M : Modules) {
    const GpuTarget *Target = findGpuTarget(M.Target);
    if (!Target)
      continue;
    if (Target->Vendor == GpuVendor::Nvidia)
      InPtx.push_back(&M);
    else if (Expected<UsageByName> Found = readCodeObject(M))
      Add(M, *Found);
    else
      return Found.takeError();
  }
  Expected<std::vector<ToolResult>> Reports = askPtxas(InPtx, Settings);
  if (!Reports)
    return Reports.takeError();
  for (auto [M, Report] : llvm::zip_equal(InPtx, *Reports))
    Add(*M, readPtxasReport(Report.Succeeded ? Report.Text : ""));

  llvm::sort(Measured, [](const auto &A, const auto &B) {
    return std::tie(A.Id, A.Target) < std::tie(B.Id, B.Target);
  });
  return Measured;
}

/// How many wavefronts a SIMD holds when its unit is filled with blocks of
/// \p Lanes.
static unsigned occupancy(const GpuTarget &Target, unsigned Lanes,
                          const Usage &Used) {
  auto Sharing = [&](unsigned Available, unsigned Each) {
    return Available && Each ? Available / Each : Target.WavesPerSimd;
  };
  const unsigned Waves =
      std::min({Target.WavesPerSimd,
                Sharing(Target.Registers,
                        llvm::alignTo(Used.Registers, Target.RegisterGranule)),
                Sharing(Target.ScalarRegisters, Used.ScalarRegisters)});
  const unsigned WavesPerBlock = llvm::divideCeil(Lanes, Target.Wavefront);
  unsigned Blocks = Waves * Target.SimdsPerUnit / WavesPerBlock;
  if (Used.SharedMemory > 0)
    Blocks = std::min(Blocks, Target.SharedKiB * 1024 / Used.SharedMemory);
  // AMD's limit is one of barriers, which a lone wavefront does without.
  if (WavesPerBlock > 1 || Target.Vendor == GpuVendor::Nvidia)
    Blocks = std::min(Blocks, Target.BlocksPerUnit);
  return llvm::divideCeil(Blocks * WavesPerBlock, Target.SimdsPerUnit);
}

static StringRef accessPattern(const Step &S) {
  if (S.isPingPong())
    return "pingpong";
  if (S.isTiled())
    return "tiled";
  return llvm::any_of(
             llvm::concat<const Step::Operand>(S.Sources, S.Destinations),
             [](const Step::Operand &View) { return View.Axes > 0; })
             ? "strided"
             : "dense";
}

void tb::printResources(raw_ostream &OS, ArrayRef<Kernel> Kernels,
                        ArrayRef<KernelResources> Measured) {
  for (const auto &[Id, Target, Used] : Measured) {
    const Kernel &K = Kernels[Id];
    OS << formatv("{0} {1} block={2} ", K.Name, Target->Name, K.Block);
    if (Used)
      OS << formatv("vgprs={0} scratch={1} lds={2} occupancy={3}",
                    Used->Registers, Used->Scratch, Used->SharedMemory,
                    occupancy(*Target, K.Block, *Used));
    else
      OS << "vgprs=unknown scratch=unknown lds=unknown occupancy=unknown";
    OS << " full=" << Target->WavesPerSimd
       << " access=" << llvm::join(llvm::map_range(K.Steps, accessPattern), ",")
       << '\n';
  }
}

void tb::warnOfSpills(ArrayRef<KernelResources> Measured,
                      function_ref<SourceRange(KernelId)> RangeOf,
                      DiagnosticEngine &Diags) {
  for (const auto &[Id, Target, Used] : Measured)
    if (Used && Used->Scratch > 0)
      Diags.report(RangeOf(Id), diag::warn_register_spill, Target->Name,
                   formatBytes(Used->Scratch));
}

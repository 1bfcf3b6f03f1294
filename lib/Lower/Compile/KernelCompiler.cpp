//===- KernelCompiler.cpp - Has clang compile the kernels -----------------===//

#include "Lower/Compile/KernelCompiler.h"

#include "Basic/Text.h"
#include "Lower/Compile/Clang.h"
#include "Lower/Kernels/KernelPrinter.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

#include <bit>

using namespace tb;

static Expected<std::vector<std::string>>
chooseCpuLevels(const CompileOptions &Settings) {
  const std::vector<std::string> Known = {"x86-64", "x86-64-v3", "x86-64-v4",
                                          "aarch64"};
  for (const std::string &Level : Settings.CpuLevels)
    if (!llvm::is_contained(Known, Level))
      return failure("unknown CPU level '{0}'; the levels are {1}", Level,
                     joinAsProse(Known));
  if (!Settings.CpuLevels.empty())
    return Settings.CpuLevels;
#ifdef __aarch64__
  return ArrayRef(Known).take_back().vec();
#else
  return ArrayRef(Known).drop_back().vec();
#endif
}

/// Adds modules, without code, that hold each of \p Ids once for \p Target.
///
/// A module is what the cache keeps, and what pays for one start of clang. So a
/// few kernels get one each, and many share. The size is a power of two, so
/// that one more kernel seldom regroups the others.
static void addModules(std::vector<Module> &Modules, StringRef Target,
                       ArrayRef<KernelId> Ids) {
  if (llvm::any_of(Modules,
                   [&](const Module &M) { return M.Target == Target; }))
    return;
  const size_t Size = std::clamp<size_t>(std::bit_floor(Ids.size() / 2), 1, 32);
  for (size_t First = 0; First < Ids.size(); First += Size)
    Modules.push_back({Target.str(), Ids.drop_front(First).take_front(Size)});
}

static Expected<std::vector<Module>>
planModules(ArrayRef<Kernel> Kernels, const CompileOptions &Settings) {
  Expected<std::vector<std::string>> Levels = chooseCpuLevels(Settings);
  if (!Levels)
    return Levels.takeError();
  std::vector<KernelId> ForGpu, ForCpu;
  for (auto [Id, K] : llvm::enumerate(Kernels))
    (K.IsForGpu ? ForGpu : ForCpu).push_back(Id);

  std::vector<Module> Modules;
  for (const GpuTarget *Target : Settings.GpuTargets)
    addModules(Modules, Target->Name, ForGpu);
  if (Settings.ForSimulator)
    addModules(Modules, SimulatorTarget, ForGpu);
  for (const std::string &Level : *Levels)
    addModules(Modules, Level, ForCpu);
  return Modules;
}

static std::string sourceOf(const Module &M, ArrayRef<Kernel> Kernels) {
  KernelPlatform For = KernelPlatform::Cpu;
  if (Kernels[M.Kernels.front()].IsForGpu)
    For = M.Target == SimulatorTarget ? KernelPlatform::Simulator
                                      : KernelPlatform::Gpu;
  std::string Source;
  llvm::raw_string_ostream OS(Source);
  printKernels(OS, Kernels, M.Kernels, For);
  return Source;
}

/// Clang does not say where it tried to write.
static std::string adviceOn(StringRef Complaint) {
  if (!Complaint.contains("temporary file") &&
      !Complaint.contains("No space left"))
    return "";
  llvm::SmallString<128> Folder;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, Folder);
  return formatv("\nit needs room in '{0}'; set TMPDIR to another folder",
                 Folder);
}

static Expected<std::vector<Module>> compile(ArrayRef<Kernel> Kernels,
                                             const CompileOptions &Settings,
                                             CodeForm Form) {
  Expected<std::vector<Module>> Modules = planModules(Kernels, Settings);
  if (!Modules || Modules->empty())
    return Modules;

  std::vector<const GpuTarget *> Targets;
  for (const Module &M : *Modules)
    if (const GpuTarget *Target = findGpuTarget(M.Target))
      Targets.push_back(Target);
  Cache Results(Settings.CacheDir, Settings.Remark);
  Expected<std::string> Clang = findClang(Settings.Clang, Targets, Results);
  if (!Clang)
    return Clang.takeError();

  std::vector<ToolJob> Jobs;
  for (const Module &M : *Modules)
    Jobs.push_back(
        {*Clang, clangArguments(M.Target, Form), sourceOf(M, Kernels)});
  Expected<std::vector<ToolResult>> Outcomes = Results.run(Jobs);
  if (!Outcomes)
    return Outcomes.takeError();
  for (auto [M, Result] : llvm::zip_equal(*Modules, *Outcomes)) {
    if (!Result.Succeeded)
      return failure("'{0}' could not compile kernels for {1}:\n{2}{3}", *Clang,
                     M.Target, Result.Text, adviceOn(Result.Text));
    M.Code = std::move(Result.Text);
  }
  return Modules;
}

Expected<std::vector<Module>>
tb::compileKernels(ArrayRef<Kernel> Kernels, const CompileOptions &Settings) {
  return compile(Kernels, Settings, CodeForm::Loadable);
}

Error tb::printAssembly(raw_ostream &OS, ArrayRef<Kernel> Kernels,
                        const CompileOptions &Settings) {
  CompileOptions ForHardware = Settings;
  ForHardware.ForSimulator = false;
  auto Modules = compile(Kernels, ForHardware, CodeForm::Assembly);
  if (!Modules)
    return Modules.takeError();
  for (const Module &M : *Modules)
    OS << "// target " << M.Target << '\n' << M.Code;
  return Error::success();
}

//===- Clang.cpp - Finds clang, and knows its flags -----------------------===//

#include "Lower/Compile/Clang.h"

#include "Basic/Installation.h"
#include "Plan/Kernel.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace tb;
namespace sys = llvm::sys;

namespace {

/// The oldest clang that will do, and what asks for it.
struct Requirement {
  unsigned Version = 19;
  StringRef Reason = "tbc";
};

} // namespace

static Requirement requirementOf(ArrayRef<const GpuTarget *> Targets) {
  Requirement Needed;
  for (const GpuTarget *Target : Targets)
    if (Target->FirstClang > Needed.Version)
      Needed = {Target->FirstClang, Target->Name};
  return Needed;
}

static std::optional<std::string> findProgram(StringRef Name) {
  llvm::ErrorOr<std::string> Path = sys::findProgramByName(Name);
  if (!Path || !sys::fs::can_execute(*Path))
    return std::nullopt;
  return *Path;
}

/// Why the program at \p Path will not do, or nothing if it will.
static Expected<std::optional<std::string>>
findObjection(const std::string &Path, Requirement Needed, Cache &Results) {
  auto Answers = Results.run(ToolJob{
      .Program = Path, .Arguments = {"--version"}, .WantsMessages = true});
  if (!Answers)
    return Answers.takeError();
  const ToolResult &Answer = Answers->front();
  if (!Answer.Succeeded)
    return formatv("'{0}' does not run: {1}", Path,
                   StringRef(Answer.Text).split('\n').first);
  StringRef Number = StringRef(Answer.Text).split("clang version ").second;
  unsigned Version = 0;
  if (Number.consumeInteger(10, Version))
    return formatv("'{0}' is not clang", Path);
  if (Version < Needed.Version)
    return formatv("'{0}' is clang {1}, but {2} needs {3} or later", Path,
                   Version, Needed.Reason, Needed.Version);
  return std::nullopt;
}

/// Distributions package it apart, and clang needs it to link kernels.
static bool hasLld(StringRef Clang) {
  llvm::SmallString<128> Real;
  if (!sys::fs::real_path(Clang, Real) &&
      sys::findProgramByName("ld.lld", {sys::path::parent_path(Clang),
                                        sys::path::parent_path(Real)}))
    return true;
  return findProgram("ld.lld").has_value();
}

/// Where a search looks, best first.
static std::vector<std::string> usualClangs() {
  constexpr unsigned Tested = LLVM_VERSION_MAJOR;
  std::vector<std::string> Names = {TB_CLANG_OF_LLVM,
                                    formatv("clang-{0}", Tested),
                                    installedPath("bin", "clang")};
  if (const auto Conda = sys::Process::GetEnv("CONDA_PREFIX"))
    Names.push_back(*Conda + "/bin/clang");
  const std::string Rocm =
      sys::Process::GetEnv("ROCM_PATH").value_or("/opt/rocm");
  Names.insert(Names.end(),
               {Rocm + "/llvm/bin/clang", Rocm + "/lib/llvm/bin/clang",
                "amdclang", "clang"});
  for (unsigned Version = Tested - 1; Version >= Requirement().Version;
       --Version)
    Names.push_back(formatv("clang-{0}", Version));
  return Names;
}

Expected<std::string> tb::findClang(StringRef Chosen,
                                    ArrayRef<const GpuTarget *> Targets,
                                    Cache &Results) {
  const std::string Named = Chosen.empty()
                                ? sys::Process::GetEnv("TB_CLANG").value_or("")
                                : Chosen.str();
  std::vector<std::string> Objections;
  for (const std::string &Name :
       Named.empty() ? usualClangs() : std::vector{Named}) {
    std::optional<std::string> Path = findProgram(Name);
    if (!Path)
      continue;
    auto Objection = findObjection(*Path, requirementOf(Targets), Results);
    if (!Objection)
      return Objection.takeError();
    if (!*Objection && (!Named.empty() || hasLld(*Path)))
      return *Path;
    Objections.push_back(Objection->value_or("'" + *Path + "' has no ld.lld"));
  }

  if (Objections.empty())
    Objections.push_back(Named.empty() ? "no clang was found"
                                       : "there is no program '" + Named + "'");
  return failure(
      "cannot compile kernels: {0}; install clang-{1} and lld-{1}, "
      "or ROCm 6.4 or later, or conda-forge's clang and lld, or name a clang "
      "with --clang or TB_CLANG",
      llvm::join(Objections, "; "), LLVM_VERSION_MAJOR);
}

static std::string amdFlags(const GpuTarget &Target) {
  // Version 6 of code objects, the default, needs ROCm 6.3.
  return formatv("-x hip -O3 --offload-arch={0} --offload-device-only "
                 "--no-gpu-bundle-output -nogpuinc -nogpulib "
                 "-mcode-object-version=5 -fuse-cuid=none "
                 "-fno-gpu-flush-denormals-to-zero "
                 "-fhip-fp32-correctly-rounded-divide-sqrt",
                 Target.Name);
}

static std::string nvidiaFlags(const GpuTarget &Target) {
  // An installed CUDA would choose the PTX version, and so change the bytes.
  return formatv("-x cuda -O3 --offload-arch={0} --cuda-device-only -nogpuinc "
                 "-nogpulib --cuda-path=/nonexistent --cuda-feature=+ptx{1} "
                 "-fuse-cuid=none -fno-gpu-flush-denormals-to-zero -S",
                 Target.Name, Target.PtxVersion);
}

static std::string hostFlags(StringRef Target, CodeForm Form) {
  std::string Flags = "-x c++ -fPIC -ffreestanding -fno-stack-protector "
                      "-fno-exceptions -fno-rtti -fno-math-errno ";
  if (Target == SimulatorTarget)
    Flags += "-O1";
  else if (Target == "aarch64")
    Flags += "-O3 --target=aarch64-linux-gnu";
  else
    Flags += ("-O3 --target=x86_64-linux-gnu -march=" + Target).str();
  // A call that clang invents, such as memcpy, must fail here and not when the
  // plan is loaded.
  if (Form == CodeForm::Loadable)
    Flags += " -shared -nostdlib -fuse-ld=lld -Wl,-z,defs,--build-id=none";
  return Flags;
}

std::vector<std::string> tb::clangArguments(StringRef Target, CodeForm Form) {
  std::string Flags = "--no-default-config -std=c++20 -ffp-contract=off "
                      "-fno-crash-diagnostics ";
  if (const GpuTarget *Gpu = findGpuTarget(Target))
    Flags += Gpu->Vendor == GpuVendor::Amd ? amdFlags(*Gpu) : nvidiaFlags(*Gpu);
  else
    Flags += hostFlags(Target, Form);
  // The source comes on standard input, so that no path gets into the code.
  Flags += Form == CodeForm::Assembly ? " -S -" : " -";
  auto Words = llvm::split(Flags, ' ');
  return {Words.begin(), Words.end()};
}

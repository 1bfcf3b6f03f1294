//===- CpuKernels.cpp - Loads a plan's code for this CPU ------------------===//

#include "Runtime/Cpu/CpuKernels.h"

#include "Basic/Text.h"

#include "llvm/Support/Errno.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace tb;

/// The built-in also asks whether the operating system saves the registers.
std::vector<std::string> tb::supportedCpuLevels() {
  std::vector<std::string> Levels;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("x86-64-v4"))
    Levels.emplace_back("x86-64-v4");
  if (__builtin_cpu_supports("x86-64-v3"))
    Levels.emplace_back("x86-64-v3");
  Levels.emplace_back("x86-64");
#elif defined(__aarch64__)
  Levels.emplace_back("aarch64");
#endif
  return Levels;
}

static std::vector<std::string> compiledLevels(const Plan &P) {
  std::vector<std::string> Levels;
  for (const Module &M : P.Modules)
    if (!M.Kernels.empty() && !P.Kernels[M.Kernels.front()].IsForGpu &&
        !llvm::is_contained(Levels, M.Target))
      Levels.push_back(M.Target);
  return Levels;
}

static Expected<std::string> chooseLevel(const Plan &P, StringRef Asked) {
  const std::vector<std::string> Supported = supportedCpuLevels();
  const std::vector<std::string> Compiled = compiledLevels(P);
  for (const std::string &Level : Supported)
    if ((Asked.empty() || Asked == Level) &&
        llvm::is_contained(Compiled, Level))
      return Level;
  return failure("{0}: the plan has CPU code for {1}, and this CPU runs {2}",
                 Asked.empty() ? "the plan does not fit this machine"
                               : "cannot use CPU level '" + Asked.str() + "'",
                 Compiled.empty() ? "no level" : joinAsProse(Compiled),
                 joinAsProse(Supported));
}

Expected<std::unique_ptr<CpuKernels>> CpuKernels::load(const Plan &P,
                                                       StringRef Level) {
  auto Result = std::make_unique<CpuKernels>();
  if (Error E = chooseLevel(P, Level).moveInto(Result->Level))
    return E;
  auto CannotLoad = [&](const std::string &Why) {
    return failure("cannot load the plan's {0} code: {1}", Result->Level, Why);
  };
  Result->EntryPoints.resize(P.Kernels.size());
  for (const Module &M : P.Modules)
    if (M.Target == Result->Level)
      if (Error E = Result->add(M, P.Kernels))
        return CannotLoad(toString(std::move(E)));
  for (auto [K, Entry] : llvm::zip_equal(P.Kernels, Result->EntryPoints))
    if (!K.IsForGpu && !Entry)
      return CannotLoad("it lacks kernel " + K.Name);
  return Result;
}

Error CpuKernels::add(const Module &Code, ArrayRef<Kernel> Kernels) {
  const int File = memfd_create("tb-kernels", MFD_CLOEXEC);
  if (File < 0)
    return failure("memfd_create: {0}", llvm::sys::StrError());
  Files.push_back(File);
  for (StringRef Rest = Code.Code; !Rest.empty();) {
    const ssize_t Written = llvm::sys::RetryAfterSignal(
        -1, ::write, File, Rest.data(), Rest.size());
    if (Written < 0)
      return failure("write: {0}", llvm::sys::StrError());
    Rest = Rest.drop_front(Written);
  }

  const std::string Path = "/proc/self/fd/" + std::to_string(File);
  void *Library = dlopen(Path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!Library)
    return failure("{0}", dlerror());
  Libraries.push_back(Library);
  for (KernelId Id : Code.Kernels)
    EntryPoints[Id] =
        reinterpret_cast<EntryPoint>(dlsym(Library, Kernels[Id].Name.c_str()));
  return Error::success();
}

CpuKernels::~CpuKernels() {
  for (void *Library : Libraries)
    dlclose(Library);
  for (int File : Files)
    close(File);
}

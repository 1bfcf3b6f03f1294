//===- KernelPrinter.cpp - Prints kernels as source -----------------------===//

#include "Lower/Kernels/KernelPrinter.h"

#include "Lower/Kernels/IndexedPrinter.h"
#include "Lower/Kernels/StepPrinter.h"

#include <map>

using namespace tb;

namespace {

/// The distinct steps of some kernels, numbered in the order of first use.
class StepTable {
public:
  void add(const Step &S, std::string Comment);
  size_t numberOf(const Step &S) const { return Numbers.at(S); }
  bool needsIndexedPrelude() const;
  void print(raw_ostream &OS, KernelPlatform For) const;

private:
  struct Entry {
    const Step *Shape;
    std::vector<std::string> Comments;
  };
  std::map<Step, size_t> Numbers;
  std::vector<Entry> Entries;
};

} // namespace

static StringRef prelude(KernelPlatform For) {
  switch (For) {
  case KernelPlatform::Cpu:
    return
#include "Lower/Kernels/CpuPrelude.inc"
        ;
  case KernelPlatform::Gpu:
    return
#include "Lower/Kernels/GpuPrelude.inc"
        ;
  case KernelPlatform::Simulator:
    return
#include "Lower/Kernels/SimulatorPrelude.inc"
        ;
  }
  llvm_unreachable("unknown platform");
}

/// What follows the prelude where a step needs it.
static StringRef indexedPrelude(KernelPlatform For) {
  switch (For) {
  case KernelPlatform::Cpu:
    return
#include "Lower/Kernels/CpuIndexedPrelude.inc"
        ;
  case KernelPlatform::Gpu:
    return
#include "Lower/Kernels/GpuIndexedPrelude.inc"
        ;
  case KernelPlatform::Simulator:
    return
#include "Lower/Kernels/SimulatorIndexedPrelude.inc"
        ;
  }
  llvm_unreachable("unknown platform");
}

bool StepTable::needsIndexedPrelude() const {
  return llvm::any_of(Entries, [](const Entry &E) {
    return E.Shape->standsAlone() || !E.Shape->Paths.empty();
  });
}

void StepTable::add(const Step &S, std::string Comment) {
  const auto [Found, IsNew] = Numbers.try_emplace(S, Entries.size());
  if (IsNew)
    Entries.push_back({&S});
  std::vector<std::string> &Comments = Entries[Found->second].Comments;
  if (!Comment.empty() && !llvm::is_contained(Comments, Comment))
    Comments.push_back(std::move(Comment));
}

/// A line break or a last backslash in \p Text must not reach into the code.
static void printComment(raw_ostream &OS, StringRef Text) {
  OS << "// " << Text.substr(0, Text.find_first_of("\r\n")).rtrim("\\ \t")
     << '\n';
}

void StepTable::print(raw_ostream &OS, KernelPlatform For) const {
  OS << "namespace tb {\n\n";
  for (const auto &[Number, E] : llvm::enumerate(Entries)) {
    for (const std::string &Comment : E.Comments)
      printComment(OS, Comment);
    OS << formatv(For == KernelPlatform::Cpu
                      ? "static void step{0}(Share &Mine) {{\n"
                      : "template <class Worker> TB_FUNCTION "
                        "void step{0}(Worker &Mine) {{\n",
                  Number);
    (E.Shape->standsAlone() ? printIndexedStepBody : printStepBody)(OS,
                                                                    *E.Shape);
    OS << "}\n\n";
  }
  OS << "} // namespace tb\n";
}

static void printDispatch(raw_ostream &OS, const Kernel &K,
                          const StepTable &Steps, unsigned Indent) {
  if (K.Steps.size() == 1) {
    OS.indent(Indent) << formatv("tb::step{0}(Mine);\n",
                                 Steps.numberOf(K.Steps[0]));
    return;
  }
  OS.indent(Indent) << "switch (Mine.Step) {\n";
  for (const auto &[Index, S] : llvm::enumerate(K.Steps)) {
    OS.indent(Indent) << formatv("case {0}:\n", Index);
    OS.indent(Indent) << formatv("  return tb::step{0}(Mine);\n",
                                 Steps.numberOf(S));
  }
  OS.indent(Indent) << "}\n";
}

static void printCpuKernel(raw_ostream &OS, const Kernel &K,
                           const StepTable &Steps) {
  OS << formatv("\nextern \"C\" void {0}(tb::Share *Shares) {{\n", K.Name);
  OS << "  tb::Share &Mine = *Shares;\n";
  printDispatch(OS, K, Steps, 2);
  OS << "}\n";
}

static void printGpuKernel(raw_ostream &OS, const Kernel &K,
                           const StepTable &Steps) {
  OS << formatv(
      "\nextern \"C\" TB_KERNEL({0}) void {1}(tb::Share *Shares) {{\n", K.Block,
      K.Name);
  OS << formatv("  tb::{0}<{1}, /*PicksXcc=*/{2}>(Shares, [](auto &Mine) "
                "TB_INLINE {{\n",
                K.sharesByWave() ? "runWaveShare" : "runShare", K.Block,
                K.PicksXcc);
  printDispatch(OS, K, Steps, 4);
  OS << "  });\n}\n";
}

void tb::printKernels(raw_ostream &OS, ArrayRef<Kernel> All,
                      ArrayRef<KernelId> Chosen, KernelPlatform For,
                      StepComment CommentOn) {
  StepTable Steps;
  for (const KernelId Id : Chosen)
    for (const auto &[Index, S] : llvm::enumerate(All[Id].Steps))
      Steps.add(S, CommentOn ? CommentOn(Id, Index) : "");

  OS << prelude(For);
  if (Steps.needsIndexedPrelude())
    OS << indexedPrelude(For);
  Steps.print(OS, For);
  for (const KernelId Id : Chosen)
    (For == KernelPlatform::Cpu ? printCpuKernel : printGpuKernel)(OS, All[Id],
                                                                   Steps);
}

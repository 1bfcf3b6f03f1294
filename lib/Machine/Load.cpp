//===- Load.cpp - Turns the value of --machine into a Machine -------------===//

#include "Machine/Load.h"
#include "Basic/Encoding.h"
#include "Basic/Lookalikes.h"
#include "Machine/Counts.h"
#include "Machine/Hwloc.h"
#include "Machine/MachineFile.h"
#include "Machine/Nccl.h"
#include "Machine/Wiring.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace tb;

static constexpr const char *Forms =
    "--machine takes 'host', a model (mi250x, mi300x, mi355x or h100), counts "
    "such as 'numa=2,gpus=4,nics=4', an hwloc, NCCL or RCCL XML file, or a "
    "file "
    "from 'tbrun --describe'";

/// A part of a GPU's name, and the model that has its figures.
static constexpr std::pair<StringRef, StringRef> ModelsOfGpus[] = {
    {"MI250", "mi250x"},  {"MI300X", "mi300x"}, {"MI350X", "mi355x"},
    {"MI355X", "mi355x"}, {"H100 SXM", "h100"}, {"H100 80GB HBM3", "h100"}};
/// It has figures for the links of any other GPU.
static constexpr StringRef DefaultModel = "defaults";

static Expected<Machine> machineFromText(StringRef Text) {
  const StringRef Whole = Text;
  Text = Text.ltrim();
  if (Text.starts_with("{"))
    return machineFromJson(Whole);
  if (Text.starts_with("<") && Text.contains("<topology"))
    return machineFromHwlocXml(Text);
  if (Text.starts_with("<")) {
    Expected<XmlElement> Root = parseXml(Text);
    if (!Root)
      return Root.takeError();
    if (Root->Name == "system")
      return machineFromNccl(*Root);
  }
  const StringRef Head =
      Whole.take_until([](char C) { return C == '{' || C == '<'; });
  if (const std::optional<std::string> Pasted = describeFirstLookalike(Head))
    return failure("{0}", *Pasted);
  if (Head.ends_with("\n") && Head != Whole && !Head.trim().empty())
    return failure("it has other text before the '{0}' of line {1}; remove it",
                   Whole[Head.size()], Head.count('\n') + 1);
  return failure("it {0}; {1}",
                 Text.empty() ? "is empty" : "describes no machine", Forms);
}

static Expected<Machine> machineFromFile(StringRef Path) {
  constexpr size_t MaxBytes = size_t{64} << 20;
  if (const std::error_code Absent =
          llvm::sys::fs::access(Path, llvm::sys::fs::AccessMode::Exist))
    return failure("{0}; {1}", Absent.message(), Forms);
  Expected<std::string> Text = readTextFile(Path, MaxBytes);
  if (!Text)
    return Text.takeError();
  Expected<Machine> M = machineFromText(*Text);
  // Without its folder, so that a plan is the same wherever it is compiled.
  if (M)
    M->Name = llvm::sys::path::filename(Path);
  return M;
}

/// Nothing if no such model is installed.
static std::optional<std::string> findModel(StringRef Name, StringRef Folder) {
  std::string Path = (Folder + "/" + Name.lower() + ".json").str();
  if (Name.contains('/') || !llvm::sys::fs::is_regular_file(Path))
    return std::nullopt;
  return Path;
}

/// A GPU runtime tells the hops between GPUs, but not the links. Where all hops
/// are those of the model, so are the links.
static void borrowDirectLinks(const Machine &Lender, const Machine &M,
                              Wiring &Wired) {
  const auto Fields = [](const GpuPath &Path) {
    return std::tuple(Path.From, Path.To, Path.Over, Path.Hops);
  };
  if (llvm::any_of(Wired.Links, std::mem_fn(&Wiring::Link::isDirect)) ||
      !std::ranges::equal(M.Paths, Lender.Paths, {}, Fields, Fields))
    return;
  for (Wiring::Link Joining : Lender.Wired->Links) {
    if (!Joining.isDirect())
      continue;
    for (Place *End : {&Joining.From, &Joining.To})
      if (End->Form == Place::Kind::Switch)
        *End = Wired.switchNamed(Lender.Wired->name(*End));
    Wired.Links.push_back(Joining);
  }
}

/// Adds the figures of the kinds that \p Wired has none of.
static void borrowKinds(const Wiring &Lender, Wiring &Wired) {
  const size_t Own = Wired.Figures.size();
  for (const Figure &Offered : Lender.Figures) {
    const bool IsOfHost = Offered.By == Figure::Engine::Cpu ||
                          Offered.Of == kinds::Dram ||
                          Offered.Of == kinds::Socket;
    const bool IsUsed =
        Offered.Of == kinds::Hbm ||
        llvm::is_contained(
            llvm::map_range(Wired.Links, std::mem_fn(&Wiring::Link::Kind)),
            Offered.Of);
    const bool IsKnown =
        llvm::any_of(ArrayRef(Wired.Figures).take_front(Own),
                     [&](const Figure &Held) { return Held.Of == Offered.Of; });
    if (IsUsed && !IsOfHost && !IsKnown)
      Wired.Figures.push_back(Offered);
  }
}

/// Empty unless one model has the figures of all GPUs of \p M.
static StringRef modelOfGpus(const Machine &M) {
  for (const auto &[Name, Model] : ModelsOfGpus)
    if (!M.Gpus.empty() && llvm::all_of(M.Gpus, [&](const Gpu &Device) {
          return StringRef(Device.Name).contains(Name);
        }))
      return Model;
  return "";
}

Error tb::borrowFigures(Machine &M, StringRef ModelFolder) {
  if (!M.Wired || M.Wired->Links.empty() || !M.Wired->Figures.empty())
    return Error::success();
  Wiring Wired = *M.Wired;
  for (const StringRef Model : {modelOfGpus(M), DefaultModel}) {
    const std::optional<std::string> Path = findModel(Model, ModelFolder);
    if (!Path)
      continue;
    Expected<Machine> Lender = machineFromFile(*Path);
    if (!Lender)
      return failure("cannot load the model '{0}': {1}", *Path,
                     toString(Lender.takeError()));
    if (!Lender->Wired)
      continue;
    borrowDirectLinks(*Lender, M, Wired);
    borrowKinds(*Lender->Wired, Wired);
  }
  M.Wired = std::make_shared<Wiring>(std::move(Wired));
  return M.verify();
}

static Expected<Machine> machineFromSpec(StringRef Spec,
                                         StringRef ModelFolder) {
  if (const std::optional<std::string> Path = findModel(Spec, ModelFolder)) {
    Expected<Machine> M = machineFromFile(*Path);
    if (M)
      M->Name = Spec.lower();
    return M;
  }
  const bool IsCounts =
      Spec.contains('=') && !Spec.contains('/') && !llvm::sys::fs::exists(Spec);
  return IsCounts ? machineFromCounts(Spec) : machineFromFile(Spec);
}

Expected<Machine> tb::loadMachine(StringRef Spec, StringRef ModelFolder) {
  Expected<Machine> M = machineFromSpec(Spec, ModelFolder);
  if (!M)
    return failure("cannot load the machine '{0}': {1}", Spec,
                   toString(M.takeError()));
  return M;
}

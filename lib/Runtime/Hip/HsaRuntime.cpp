//===- HsaRuntime.cpp - The XCCs and DMA engines of AMD GPUs --------------===//

#include "Runtime/Hip/HsaRuntime.h"
#include "Basic/Text.h"

using namespace tb;
using namespace tb::gpu;
using namespace tb::hsa;

static constexpr unsigned MaxEngines = 8 * sizeof(EngineMask);

/// Each copy lowers one shared signal by 1 when it ends, and HSA makes the
/// signal negative if one fails.
class Runtime::Channel final : public EngineChannel {
public:
  struct Route {
    Copy Bytes;
    Agent To, From;
  };

  Channel(const Runtime &Parent, std::optional<unsigned> Engine,
          std::vector<Route> Routes, Handle Completion)
      : Parent(Parent), Engine(Engine), Routes(std::move(Routes)),
        Completion(std::move(Completion)) {}

  Error start(Span Part) override {
    Unsubmitted = Routes.size();
    Parent.Hsa.hsa_signal_store_screlease(signal(), Unsubmitted);
    for (const auto &[Whole, To, From] : Routes) {
      if (Error Failed = Parent.check(callName(), Completion.gpu(),
                                      submit(Whole.part(Part), To, From)))
        return Failed;
      --Unsubmitted;
    }
    return Error::success();
  }

  Expected<bool> isIdle() override {
    int64_t Left = Parent.Hsa.hsa_signal_load_scacquire(signal());
    if (Left < 0)
      return callFailed(callName(), Completion.gpu(),
                        "its engine signalled an error", Left);
    return Left == Unsubmitted;
  }

private:
  Signal signal() const { return {std::bit_cast<uint64_t>(Completion.get())}; }
  const char *callName() const {
    return Engine ? Parent.Hsa.hsa_amd_memory_async_copy_on_engine.Name
                  : Parent.Hsa.hsa_amd_memory_async_copy.Name;
  }
  Status submit(Copy Next, Agent To, Agent From) const {
    if (!Engine)
      return Parent.Hsa.hsa_amd_memory_async_copy(
          Next.To, To, Next.From, From, Next.Bytes, 0, nullptr, signal());
    return Parent.Hsa.hsa_amd_memory_async_copy_on_engine(
        Next.To, To, Next.From, From, Next.Bytes, 0, nullptr, signal(),
        EngineMask(1) << *Engine, /*force_copy_on_sdma=*/true);
  }

  const Runtime &Parent;
  std::optional<unsigned> Engine;
  std::vector<Route> Routes;
  Handle Completion;
  /// Not 0 only after start() has failed.
  int64_t Unsubmitted = 0;
};

Expected<std::unique_ptr<Runtime>> Runtime::load(Library Hip) {
  // A HIP runtime that is not linked to HSA has loaded it under this name.
  Expected<Library> Found =
      Hip.has("hsa_init")
          ? std::move(Hip)
          : Library::load("the HSA runtime", {"libhsa-runtime64.so.1"});
  if (!Found)
    return Found.takeError();
  auto Loaded = std::make_unique<Runtime>();
#define TB_SYMBOL(Needed, Name, Result, Parameters)                            \
  Found->bind(Loaded->Hsa.Name, Need::Needed);
#include "Runtime/Hip/HsaSymbols.def"
  if (Error Failed = Found->checkComplete())
    return Failed;
  return Loaded;
}

Error Runtime::check(const char *Call, std::optional<unsigned> Gpu,
                     Status Answer) const {
  if (Answer == hsa::Success)
    return Error::success();
  const char *Text = nullptr;
  if (Hsa.hsa_status_string(Answer, &Text) != hsa::Success)
    Text = "unknown error";
  return callFailed(Call, Gpu, StringRef(Text).split(':').first, Answer);
}

Expected<Handle> Runtime::start(Driver &Owner) {
  if (Error Failed = check(Hsa.hsa_init.Name, std::nullopt, Hsa.hsa_init()))
    return Failed;
  return Handle(Owner, 0, this, [this] {
    return check(Hsa.hsa_shut_down.Name, std::nullopt, Hsa.hsa_shut_down());
  });
}

Expected<Agent> Runtime::findOwner(unsigned Gpu, const void *Address) const {
  PointerInfo Info;
  const auto &Ask = Hsa.hsa_amd_pointer_info;
  if (Error Failed =
          check(Ask.Name, Gpu, Ask(Address, &Info, nullptr, nullptr, nullptr)))
    return Failed;
  if (Info.Type == PointerUnknown || Info.Owner == Agent())
    return failure("a DMA engine of GPU {0} cannot be picked for unpinned or "
                   "managed memory",
                   Gpu);
  return Info.Owner;
}

Error Runtime::countUnits(const Handle &Memory, Gpu &Facts) const {
  Expected<Agent> Owner = findOwner(Memory.gpu(), Memory.get());
  if (!Owner)
    return Owner.takeError();
  const std::pair<AgentInfo, unsigned *> Counts[] = {
      {AgentInfo::Xccs, &Facts.Xccs},
      {AgentInfo::SdmaEngines, &Facts.DmaEngines},
      {AgentInfo::SdmaXgmiEngines, &Facts.DmaEngines}};
  for (auto [Question, Total] : Counts) {
    uint32_t Count = 0;
    Status Answer = Hsa.hsa_agent_get_info(*Owner, Question, &Count);
    // That is how an older runtime answers a question that it does not know.
    if (Answer == InvalidArgument)
      continue;
    if (Error Failed = check(Hsa.hsa_agent_get_info.Name, Memory.gpu(), Answer))
      return Failed;
    *Total += Count;
  }
  return Error::success();
}

Error Runtime::checkEngine(unsigned Gpu, unsigned Engine, Agent To,
                           Agent From) const {
  // Any engine can copy within its own GPU, and HSA does not list them.
  if (To == From)
    return Error::success();
  EngineMask Usable = 0;
  const auto &Ask = Hsa.hsa_amd_memory_copy_engine_status;
  if (Error Failed = check(Ask.Name, Gpu, Ask(To, From, &Usable)))
    return Failed;
  if (Usable >> Engine & 1)
    return Error::success();
  std::vector<std::string> Others;
  for (unsigned Other = 0; Other != MaxEngines; ++Other)
    if (Usable >> Other & 1)
      Others.push_back(std::to_string(Other));
  return failure("DMA engine {0} of GPU {1} cannot serve this source and "
                 "destination; engines that can: {2}",
                 Engine, Gpu, Others.empty() ? "none" : joinAsProse(Others));
}

Expected<std::unique_ptr<EngineChannel>>
Runtime::openEngine(Driver &Owner, unsigned Gpu, std::optional<unsigned> Engine,
                    ArrayRef<Copy> Copies) const {
  if (Engine && (!Hsa.hsa_amd_memory_async_copy_on_engine ||
                 !Hsa.hsa_amd_memory_copy_engine_status))
    return failure("picking a DMA engine of GPU {0} needs ROCm 5.7 or later",
                   Gpu);
  if (Engine >= MaxEngines)
    return failure("GPU {0} has no DMA engine {1}", Gpu, *Engine);

  std::vector<Channel::Route> Routes;
  for (const Copy &Bytes : Copies) {
    Channel::Route &Next = Routes.emplace_back(Channel::Route{Bytes});
    if (Error Failed = findOwner(Gpu, Bytes.To).moveInto(Next.To))
      return Failed;
    if (Error Failed = findOwner(Gpu, Bytes.From).moveInto(Next.From))
      return Failed;
    if (Engine)
      if (Error Failed = checkEngine(Gpu, *Engine, Next.To, Next.From))
        return Failed;
  }

  Signal Made;
  if (Error Failed = check(Hsa.hsa_signal_create.Name, Gpu,
                           Hsa.hsa_signal_create(0, 0, nullptr, &Made)))
    return Failed;
  Handle Completion(Owner, Gpu, std::bit_cast<void *>(Made.Id), [=, this] {
    return check(Hsa.hsa_signal_destroy.Name, Gpu,
                 Hsa.hsa_signal_destroy(Made));
  });
  return std::make_unique<Channel>(*this, Engine, std::move(Routes),
                                   std::move(Completion));
}

//===- Submission.cpp - Streams, events, signals and their work -----------===//

#include "Simulator/Simulator.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;
using namespace tb::sim;

void Simulator::passTime() {
  if (!IsStalled)
    Pending.runBriefly();
}

void Simulator::submit(const std::shared_ptr<Stream> &To, Task New) {
  New.Submitted = caller().Clock;
  Pending.submit(To, std::move(New));
}

Status Simulator::submitWork(const std::shared_ptr<Stream> &To,
                             std::unique_ptr<Work> Does, const Twine &What) {
  if (caller().Serves.value_or(To->Gpu) != To->Gpu)
    return refuse(Status::InvalidHandle,
                  "the stream was created on GPU " + Twine(To->Gpu));
  Does->Description =
      formatv("{0} on GPU {1} for {2}", What.str(), To->Gpu, describeCaller());
  submit(To, {.Does = std::move(Does)});
  return Status::Success;
}

Status Simulator::createStream(HandleSlot Result, unsigned Gpu) {
  return Result.fill(
      add(Streams,
          std::make_shared<Stream>(
              Everyone, Agent{.CachedOn = Gpu, .Clock = caller().Clock}, Gpu)));
}

Status Simulator::createMaskedStream(HandleSlot Result, unsigned Gpu,
                                     ArrayRef<uint32_t> Mask) {
  const unsigned Units = Target.Gpus[Gpu].ComputeUnits,
                 Xccs = std::max(Target.Gpus[Gpu].Xccs, 1U);
  std::vector<std::vector<std::string>> OfXccs(Xccs);
  for (size_t Bit = 0; Bit != 32 * Mask.size(); ++Bit) {
    if ((Mask[Bit / 32] >> Bit % 32 & 1) == 0)
      continue;
    if (Units != 0 && Bit >= Units)
      return refuse(
          Status::InvalidValue,
          formatv("the mask has bit {0}, but GPU {1} has {2} compute units",
                  Bit, Gpu, Units));
    OfXccs[Bit % Xccs].push_back(std::to_string(Bit / Xccs));
  }
  for (const auto &[Xcc, Enabled] : llvm::enumerate(OfXccs)) {
    if (Enabled.empty())
      return refuse(Status::InvalidValue,
                    formatv("the mask leaves XCC {0} no compute unit", Xcc));
    if (Setup.LogsLaunches)
      llvm::errs() << formatv("simulator: on XCC {0} of GPU {1}, a stream has "
                              "compute units {2}\n",
                              Xcc, Gpu, llvm::join(Enabled, ","));
  }
  return createStream(Result, Gpu);
}

Status Simulator::queryStream(Handle Id) {
  auto *Asked = lookUp(Streams, Id, "stream");
  if (!Asked)
    return Status::InvalidHandle;
  passTime();
  if (!(*Asked)->isIdle())
    return Status::NotReady;
  Everyone.releaseToSystem((*Asked)->Id);
  caller().Clock.join(Everyone[(*Asked)->Id].Clock);
  return Status::Success;
}

Status Simulator::checkCopy(Accessor Who, const CopyRequest &What) {
  for (auto [Verb, Address] :
       {std::pair{"reads ", What.From}, {"writes ", What.To}})
    if (Error Problem =
            Memory.reach(Who, handleOf(Address), What.Bytes).takeError())
      return refuse(Status::InvalidValue,
                    formatv("a copy on GPU {0} {1}{2}", Who.Gpu, Verb,
                            toString(std::move(Problem))));
  uintptr_t To = handleOf(What.To), From = handleOf(What.From);
  if (To < From + What.Bytes && From < To + What.Bytes)
    return refuse(Status::InvalidValue,
                  "the source and the destination overlap");
  return Status::Success;
}

Status Simulator::copy(Handle StreamId, ArrayRef<CopyRequest> Copies) {
  auto *On = lookUp(Streams, StreamId, "stream");
  if (!On)
    return Status::InvalidHandle;
  if (Copies.empty())
    return refuse(Status::InvalidValue, "the batch is empty");
  Accessor Who{Accessor::Kind::StreamCopy, (*On)->Gpu};
  for (const CopyRequest &Each : Copies)
    if (Status Answer = checkCopy(Who, Each); Answer != Status::Success)
      return Answer;
  return submitWork(*On, makeCopies(Who, Copies, Memory, Random), "a copy");
}

Status Simulator::launch(unsigned Gpu, Handle KernelId,
                         std::array<unsigned, 3> Grid,
                         std::array<unsigned, 3> Block, Handle StreamId,
                         void **Arguments) {
  LoadedKernel *Called = lookUp(Kernels, KernelId, "kernel");
  auto *On = lookUp(Streams, StreamId, "stream");
  if (!Called || !On)
    return Status::InvalidHandle;
  const LoadedModule &Holder = Modules.at(Called->Module);
  if ((*On)->Gpu != Gpu)
    return refuse(Status::InvalidHandle,
                  formatv("the stream is of GPU {0}, but GPU {1} is current",
                          (*On)->Gpu, Gpu));
  if (Holder.Gpu != Gpu)
    return refuse(
        Status::InvalidHandle,
        formatv("the kernel was loaded on GPU {0}, but GPU {1} is current",
                Holder.Gpu, Gpu));

  auto IsRow = [](std::array<unsigned, 3> Shape) {
    return Shape[0] != 0 && Shape[1] == 1 && Shape[2] == 1;
  };
  if (!IsRow(Grid) || !IsRow(Block) || !Arguments)
    return refuse(
        Status::InvalidValue,
        "a launch needs one row of blocks, one row of lanes and an argument");
  constexpr unsigned MostLanesOnAnyGpu = 1024;
  unsigned MostLanes = std::min(Called->Entry.MostLanes, MostLanesOnAnyGpu);
  if (Block[0] > MostLanes)
    return refuse(Status::InvalidValue,
                  formatv("kernel '{0}' allows {1} lanes a block, not {2}",
                          Called->Entry.Name, MostLanes, Block[0]));

  LaunchRequest Request{
      Holder.Code,       Called->Entry, *static_cast<void **>(Arguments[0]),
      Grid[0],           Block[0],      Gpu,
      Setup.LogsLaunches};
  return submitWork(*On, makeLaunch(std::move(Request), Launches), "a kernel");
}

Status Simulator::createEvent(HandleSlot Result, unsigned Gpu, EventKind Kind) {
  return Result.fill(add(Events, {Gpu, Kind}));
}

Status Simulator::recordEvent(Handle Id, Handle StreamId) {
  Event *Recorded = lookUp(Events, Id, "event");
  auto *On = lookUp(Streams, StreamId, "stream");
  if (!Recorded || !On)
    return Status::InvalidHandle;
  if (Recorded->Gpu != (*On)->Gpu)
    return refuse(Status::InvalidHandle,
                  formatv("the event is of GPU {0}, but the stream of GPU {1}",
                          Recorded->Gpu, (*On)->Gpu));
  Recorded->LastRecording = std::make_shared<Milestone>();
  submit(*On, {.ReleasesToSystem = Recorded->Kind.ReleasesToSystem,
               .Reaches = Recorded->LastRecording});
  return Status::Success;
}

Status Simulator::awaitEvent(Handle StreamId, Handle Id) {
  auto *Waiter = lookUp(Streams, StreamId, "stream");
  Event *Awaited = lookUp(Events, Id, "event");
  if (!Waiter || !Awaited)
    return Status::InvalidHandle;
  if (Awaited->LastRecording)
    submit(*Waiter, {.Awaits = {Awaited->LastRecording}});
  return Status::Success;
}

Status Simulator::queryEvent(Handle Id) {
  Event *Asked = lookUp(Events, Id, "event");
  if (!Asked)
    return Status::InvalidHandle;
  passTime();
  if (!Asked->LastRecording)
    return Status::Success;
  if (!Asked->LastRecording->isReached())
    return Status::NotReady;
  caller().Clock.join(Asked->LastRecording->Clock);
  return Status::Success;
}

Status Simulator::elapsedMilliseconds(float *Result, Handle StartId,
                                      Handle StopId) {
  Event *Start = lookUp(Events, StartId, "event"),
        *Stop = lookUp(Events, StopId, "event");
  if (!Start || !Stop)
    return Status::InvalidHandle;
  if (Start->Gpu != Stop->Gpu)
    return refuse(
        Status::InvalidHandle,
        formatv("the events are of GPU {0} and GPU {1}, whose clocks differ",
                Start->Gpu, Stop->Gpu));
  for (const Event *Each : {Start, Stop}) {
    if (!Each->Kind.HasTiming)
      return refuse(Status::InvalidHandle,
                    "an event was created without timing");
    if (!Each->LastRecording)
      return refuse(Status::InvalidHandle, "an event was never recorded");
    if (!Each->LastRecording->isReached())
      return Status::NotReady;
  }
  *Result =
      std::chrono::duration<float, std::milli>(Stop->LastRecording->ReachedAt -
                                               Start->LastRecording->ReachedAt)
          .count();
  return Status::Success;
}

Handle Simulator::createSignal(int64_t Value) {
  return add(Signals, std::make_shared<Milestone>(Milestone{.Pending = Value}));
}

Status Simulator::destroySignal(Handle Id) {
  if (auto Old = Signals.find(Id);
      Old != Signals.end() && Old->second.use_count() > 1)
    refuse(Status::Success, "a copy still uses the signal");
  return destroy(Signals, Id, "signal");
}

Status Simulator::storeSignal(Handle Id, int64_t Value) {
  auto *Signal = lookUp(Signals, Id, "signal");
  if (!Signal)
    return Status::InvalidHandle;
  **Signal = {.Pending = Value, .Clock = caller().Clock};
  return Status::Success;
}

Status Simulator::loadSignal(int64_t *Result, Handle Id) {
  auto *Signal = lookUp(Signals, Id, "signal");
  if (!Signal)
    return Status::InvalidHandle;
  passTime();
  *Result = (*Signal)->Pending;
  // Before that, the value does not say which of its copies are done.
  if ((*Signal)->isReached())
    caller().Clock.join((*Signal)->Clock);
  return Status::Success;
}

Status Simulator::copyOnEngine(unsigned Gpu, std::optional<unsigned> Engine,
                               CopyRequest What, ArrayRef<Handle> Awaited,
                               Handle Done) {
  Accessor Who{Accessor::Kind::Device, Gpu};
  if (Status Answer = checkCopy(Who, What); Answer != Status::Success)
    return Answer;
  Task New{.Does = makeCopies(Who, What, Memory, Random)};
  New.Does->Description =
      formatv("a copy on {0} of GPU {1} for {2}",
              Engine ? "engine " + std::to_string(*Engine) : "an engine", Gpu,
              describeCaller());
  for (Handle Id : Awaited) {
    auto *Signal = lookUp(Signals, Id, "signal");
    if (!Signal)
      return Status::InvalidHandle;
    New.Awaits.push_back(*Signal);
  }
  auto *Signal = lookUp(Signals, Done, "signal");
  if (!Signal)
    return Status::InvalidHandle;
  New.Reaches = *Signal;
  // An engine works past its GPU's caches, so this agent has none.
  submit(
      std::make_shared<Stream>(Everyone, Agent{.Clock = caller().Clock}, Gpu),
      std::move(New));
  return Status::Success;
}

//===- CopyRatio.cpp - Sets our copy beside the vendor's own --------------===//
//
// Runs a plan of copies within GPU 0, and then the runtime's device-to-device
// copy of as many bytes. Both are timed alike: by the host's clock, from before
// the submission until a polled event has happened.
//
//===----------------------------------------------------------------------===//

#include "Basic/CommandLine.h"
#include "Basic/Text.h"
#include "Plan/PlanFile.h"
#include "Runtime/Engine/Simulation.h"
#include "Runtime/Gpu/Discovery.h"
#include "Runtime/Gpu/GpuBackend.h"
#include "Runtime/Gpu/Session.h"
#include "Runtime/Runner.h"

#include "llvm/Support/Regex.h"

using namespace tb;
using namespace tb::gpu;
namespace cl = llvm::cl;

static constexpr StringRef ProgramName = "tb-copy-ratio";
static constexpr unsigned Warmups = 5, Iterations = 30;
static constexpr uint64_t SimulatedBytes = 64 << 10;

static cl::OptionCategory Flags("Options");
static cl::opt<std::string> PlanPath(cl::Positional, cl::Required,
                                     cl::desc("PLAN"), cl::cat(Flags));
static cl::opt<bool> Simulate("simulate", cl::cat(Flags),
                              cl::desc("Make the calls on a simulated GPU"));

/// The test of \p P with the shortest mean time.
static Expected<TestResult> runOurs(const Plan &P, const RunOptions &How) {
  Listener Nobody;
  Results All = runPlan(P, How, Nobody);
  if (!All.Failure.empty())
    return failure("{0}", All.Failure);
  for (const TestResult &Next : All.Tests)
    if (Next.Outcome != Status::Passed)
      return failure("test '{0}' failed: {1}", Next.Name, Next.Reason);
  return *llvm::min_element(All.Tests, [](const auto &A, const auto &B) {
    return A.Seconds.value_or(Timing()).Mean <
           B.Seconds.value_or(Timing()).Mean;
  });
}

/// The mean seconds of the runtime's own copy.
static Expected<double> timeVendorCopy(Session &Gpus, uint64_t Bytes,
                                       const RunOptions &How) {
  Driver &Vendor = Gpus.driver();
  Handle From, To, Stream, Done;
  for (Handle *Buffer : {&From, &To})
    if (Error Failed =
            Vendor.allocate(0, MemoryKind::Global, Bytes).moveInto(*Buffer))
      return Failed;
  if (Error Failed = Vendor.createStream(0).moveInto(Stream))
    return Failed;
  if (Error Failed =
          Vendor.createEvent(0, Scope::System, Timed::No).moveInto(Done))
    return Failed;
  // Fresh memory is all zeros, which some GPUs move faster than data.
  std::vector<uint8_t> Data(Bytes);
  for (auto [Index, Byte] : llvm::enumerate(Data))
    Byte = Index * 2654435761U >> 24;
  if (Error Failed = Gpus.write({MemoryKind::Global}, From.get(), Data))
    return Failed;

  std::chrono::duration<double> Total{};
  for (unsigned Run = 0; Run != Warmups + Iterations; ++Run) {
    Clock::time_point Start = Clock::now();
    if (Error Failed =
            Vendor.copy(Stream, {To.get(), From.get(), Bytes}, Mover::Any))
      return Failed;
    if (Error Failed = Vendor.record(Stream, Done))
      return Failed;
    for (bool IsOver = false; !IsOver;) {
      if (Error Failed = Vendor.hasHappened(Done).moveInto(IsOver))
        return Failed;
      if (Clock::now() - Start > How.Timeout) {
        Vendor.abandon();
        return failure("the runtime's copy on GPU 0 did not end in time");
      }
    }
    if (Run >= Warmups)
      Total += Clock::now() - Start;
  }
  return Total.count() / Iterations;
}

static Expected<double> runVendors(const Plan &P, uint64_t Bytes,
                                   const RunOptions &How) {
  std::unique_ptr<Simulation> Simulator;
  if (How.Simulate)
    if (Error Failed = Simulation::start(P.Target).moveInto(Simulator))
      return Failed;
  Expected<std::unique_ptr<Driver>> Opened =
      Simulator ? openStandIn(Simulator->libraryPath())
                : openVendorDriver(P.Target.Gpus.front().Vendor);
  if (!Opened)
    return Opened.takeError();
  Session Gpus(std::move(*Opened), P.Target, P, How, Simulator.get());
  return timeVendorCopy(Gpus, Bytes, How);
}

static Error compare() {
  Expected<Plan> P = readPlan(PlanPath);
  if (!P)
    return P.takeError();
  if (P->Source.Tests.empty() ||
      !llvm::all_of(P->Source.Tests, [](const Test &T) {
        return T.Statements.size() == 1 &&
               T.route(T.Statements.front(), false) == "G0 -> G0 -> G0";
      }))
    return failure("each test of '{0}' must be one copy within GPU 0",
                   PlanPath);
  RunOptions How;
  How.Settings.set(Option::Iterations, Iterations);
  How.Settings.set(Option::Warmups, Warmups);
  How.Simulate = Simulate;
  if (Simulate) {
    How.Sizes = {SimulatedBytes};
    How.TestPattern = llvm::Regex::escape(P->Source.Tests.front().Name);
  }

  Expected<TestResult> Ours = runOurs(*P, How);
  if (!Ours)
    return Ours.takeError();
  uint64_t Bytes = Ours->Transfers.front().Bytes;
  Expected<double> Theirs = runVendors(*P, Bytes, How);
  if (!Theirs)
    return Theirs.takeError();

  llvm::outs() << "copy of " << formatBytes(Bytes) << " within GPU 0";
  if (Simulate)
    llvm::outs() << " (SIMULATED): both copies ran; there is no ratio\n";
  else
    llvm::outs() << formatv("\n  tbc     {0,8:f1} GB/s  ({1})"
                            "\n  vendor  {2,8:f1} GB/s"
                            "\n  ratio   {3,8:f3}       (target: at least 1)\n",
                            Bytes / Ours->Seconds->Mean / 1e9, Ours->Name,
                            Bytes / *Theirs / 1e9,
                            *Theirs / Ours->Seconds->Mean);
  return Error::success();
}

int main(int Argc, char **Argv) {
  if (!parseCommandLine(Argc, Argv,
                        "Sets the best copy of a plan beside the vendor's own",
                        TB_VERSION, &Flags))
    return ExitUsage;
  Error Failed = compare();
  int Status = Failed ? reportFailure(ProgramName, std::move(Failed), 1) : 0;
  if (hasAbandonedGpuWork())
    std::_Exit(Status);
  return Status;
}

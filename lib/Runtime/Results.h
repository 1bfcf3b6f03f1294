//===- Results.h - What a run measured and found --------------------------===//

#ifndef TB_RUNTIME_RESULTS_H
#define TB_RUNTIME_RESULTS_H

#include "Predict/Forecast.h"
#include "Reference/Checker.h"
#include "Runtime/Circumstances.h"
#include "Runtime/Timeline.h"
#include "Runtime/Traits.h"

namespace tb {

/// Only an `expect` can be Proved.
enum class Status { Passed, Failed, Skipped, Proved };

/// In seconds, over the timed iterations. A single one has no Deviation: NaN.
struct Timing {
  double Mean = 0, Min = 0, Median = 0, P99 = 0, Max = 0, Deviation = 0;
};

/// The seconds of each timed iteration, in order; empty unless
/// RunOptions::KeepsSamples is set. Of very many it is a uniform choice, which
/// is the same in all the samples of a test.
using Samples = std::vector<double>;

/// What really carried the data of a NIC executor.
struct NetworkUse {
  /// As libfabric names them, such as "verbs;ofi_rxm" and "mlx5_0".
  std::string Provider, Interface;
  /// Whether the executor wrote to its peer; otherwise it read.
  bool Writes = true;
  /// Whether software stood in for the plan's NICs.
  bool IsStandIn = false;
  bool IsStaged = false;
  std::string PeerHost;
  unsigned PeerRank = 0;
  std::string PeerInterface, PeerPciAddress;
};

/// Where an executor is.
struct Site {
  std::string Host;
  unsigned Rank = 0;
  /// Of its GPU or NIC; empty if there is none.
  std::string PciAddress;
  std::optional<NetworkUse> Network;
};

/// What one executor did of a statement that several share.
struct ShareResult {
  /// "G0".
  std::string On;
  unsigned Subexecs = 0;
  /// Of the first destination index, in the last run.
  Span Indices;
  /// The mean over the timed runs, if there were any.
  uint64_t Bytes = 0;
  std::optional<Timing> Seconds;
};

/// The devices of a statement, as it names them.
struct DeviceRoute {
  std::vector<Memory> Sources;
  Executor On;
  std::vector<Memory> Destinations;
};

/// One transfer, statement or pingpong.
struct TransferResult {
  /// "G0 -> G0 -> G1"; for a pingpong, both halves joined by " <+> ".
  std::string Route;
  /// "layout.tb:12".
  std::string Location;
  /// The statement as written; empty for a transfer.
  std::string Text;
  uint64_t Bytes = 0;
  /// The count that ran, also after a search.
  unsigned Subexecs = 0;
  bool WasSearched = false;
  /// Not 0 for a pingpong.
  uint64_t Laps = 0;
  /// Nothing where nothing was measured: simulated, or the data was wrong.
  std::optional<Timing> Seconds;
  /// For the size and the sub-executors that ran.
  Forecast Predicted;
  /// Empty for one executor. One that got no index is left out.
  std::vector<ShareResult> Shares;
  Site RanAt;
  Traits Planned;
  StatementId Statement = 0;
  /// For a pingpong, those of the ping and of the pong.
  DeviceRoute Devices;
  std::optional<DeviceRoute> PongDevices;
  Samples Iterations;
};

/// All that one executor did in a test.
struct ExecutorResult {
  /// Without a sub-index. An `N` executor is the `I` of the NIC that it uses.
  Executor On;
  std::string Host;
  /// Indices into TestResult::Transfers. A pingpong is its ping's.
  std::vector<size_t> Transfers;
  uint64_t Bytes = 0;
  /// From the start of its first work to the end of its last. Pingpongs count
  /// only if it has nothing else.
  std::optional<Timing> Seconds;
  Samples Iterations;
};

/// How one memory that a test names was really provided.
struct MemoryResult {
  /// "C0".
  std::string Name;
  /// "mmap, bound to node 0 (verified), huge pages, not pinned".
  std::string Allocation;
};

struct ExpectResult {
  std::string Location;
  std::string Text;
  Status Outcome = Status::Passed;
  /// Why it failed, with the transfer and both values, or was skipped.
  std::string Reason;
};

/// What one run moves from one device to another, or within one.
struct LinkResult {
  /// "G0".
  std::string From, To;
  uint64_t Bytes = 0;
};

/// Why a test failed. Where several did, the last of these decides the exit
/// status.
enum class Fault { None, UnmetExpectation, WrongData, CouldNotRun };

/// One test at one size.
struct TestResult {
  std::string Name;
  std::string Location;
  std::vector<std::string> Echoes;
  Status Outcome = Status::Passed;
  Fault Cause = Fault::None;
  /// Set unless it passed; one line for each finding.
  std::string Reason;
  /// The size that its resizable transfers had; nothing if it has none.
  std::optional<uint64_t> Size;
  /// The timed runs that were made, and the repetitions in each. All times are
  /// those of one repetition.
  uint64_t Iterations = 0;
  uint64_t Subiterations = 1;
  /// From the common start until the last operation is complete.
  std::optional<Timing> Seconds;
  std::vector<TransferResult> Transfers;
  std::vector<MemoryResult> Memories;
  std::vector<PrintedValue> Prints;
  std::vector<ExpectResult> Expects;
  std::vector<Rate> Rates;
  /// Listed beside the rates, if there are any.
  std::vector<LinkResult> Links;
  std::optional<double> PredictedSeconds;
  /// What the forecasts of its transfers refer to.
  std::vector<Part> Parts;
  /// See digestOf().
  std::string Digest;
  /// Of the checked run, if RunOptions::Traces is set.
  Timeline Trace;
  /// By rank, kind and index.
  std::vector<ExecutorResult> Executors;
  Samples IterationSeconds;
  Validate Validation = Validate::Once;
  /// What could not be done as it was asked for. None fails the test.
  std::vector<std::string> Warnings;
};

struct Results {
  bool IsSimulated = false;
  /// That of rank 0.
  std::string Host;
  unsigned Ranks = 1;
  /// The targets whose code ran, such as "x86-64-v3" and "gfx942".
  std::vector<std::string> Targets;
  std::vector<TestResult> Tests;
  std::vector<std::string> LastEchoes;
  /// Why the plan could not run, or stopped early; empty otherwise.
  std::string Failure;
  Circumstances Around;
};

/// Adds one finding to the reasons why \p Result failed.
void addFault(TestResult &Result, Fault Cause, StringRef Finding);

/// GB/s, where GB is 10^9; nothing unless bytes were moved in a measurable
/// time.
inline std::optional<double>
gigabytesPerSecond(uint64_t Bytes, const std::optional<Timing> &Seconds) {
  if (Bytes == 0 || !Seconds || Seconds->Mean <= 0)
    return std::nullopt;
  return double(Bytes) / Seconds->Mean / 1e9;
}

} // namespace tb

#endif // TB_RUNTIME_RESULTS_H

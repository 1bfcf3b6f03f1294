//===- tbc.h - Compiles and runs transfers from C++ -----------------------===//
//
// This is all of the public interface; docs/api.md has an example. It needs
// C++17. Later releases only add to it, and put new fields last.
//
// No function prints, ends the process or installs a signal handler, and
// failures come back as values. Any thread may call them: calls take turns, so
// that they cannot spoil each other's measurements.
//
//===----------------------------------------------------------------------===//

#ifndef TBC_TBC_H
#define TBC_TBC_H

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

namespace tbc {

/// Of the library that is loaded, such as "1.2.0".
std::string version();

//===-- Machines ----------------------------------------------------------===//

struct NumaNode {
  /// The system's number for it.
  unsigned OsIndex = 0;
  /// Without any, it is memory but no executor.
  unsigned Cores = 0;
  std::optional<std::uint64_t> MemoryBytes;
};

/// A GPU whose memory another can reach.
struct Peer {
  unsigned Index = 0;
  /// Such as "xgmi", "nvlink", "pcie" or "unknown".
  std::string Fabric;
  unsigned Hops = 0;
};

struct Gpu {
  std::string Name;
  /// "gfx942" or "sm_90".
  std::string Arch;
  /// "0000:c1:00.0".
  std::string PciAddress;
  unsigned ComputeUnits = 0;
  unsigned Xccs = 0;
  unsigned DmaEngines = 0;
  std::optional<std::uint64_t> MemoryBytes;
  std::optional<unsigned> NearestNode;
  std::vector<unsigned> NearestNics;
  std::vector<Peer> Peers;
};

struct Nic {
  std::string Name;
  std::string PciAddress;
  std::optional<unsigned> NearestNode;
  bool IsActive = false;
};

/// An index is the number that transfers use: Gpus[1] is G1. What the
/// description leaves out is empty, or 0 if it is a count.
struct Machine {
  std::vector<NumaNode> Nodes;
  std::vector<Gpu> Gpus;
  std::vector<Nic> Nics;
};

/// Holds either a Value or an Error.
struct MachineResult {
  std::optional<Machine> Value;
  std::string Error;
};

/// \p Which is as CompileOptions::Machine.
MachineResult describeMachine(const std::string &Which = "host");

//===-- Compiling ---------------------------------------------------------===//

/// A compiled program. Copies are cheap, and it can be run any number of times.
class Plan {
public:
  /// Declared so that a move copies, and no plan is ever empty.
  Plan(const Plan &) = default;
  Plan &operator=(const Plan &) = default;

  /// The library's own.
  struct Contents;

private:
  Plan() = default;
  std::shared_ptr<const Contents> Held;
};

enum class Severity { Note, Warning, Error };

struct Diagnostic {
  Severity Level = Severity::Error;
  /// What `tbc --explain` takes, such as "no-such-device".
  std::string Name;
  std::string Message;
  /// Empty if it is about no place.
  std::string File;
  /// Both count from 1. Columns count characters.
  unsigned Line = 0;
  unsigned Column = 0;
  std::vector<Diagnostic> Notes;
};

/// Holds either a Value or an Error.
struct PlanResult {
  std::optional<Plan> Value;
  /// If the program is at fault, its diagnostics as tbc prints them.
  std::string Error;
  /// There may be warnings beside a Value.
  std::vector<Diagnostic> Diagnostics;
};

/// Each field stands for a flag of tbc. The names of options and limits may
/// have hyphens or underscores.
struct CompileOptions {
  /// --machine: "host", a model, a file, or counts such as "numa=2,gpus=4".
  std::string Machine = "host";
  /// -D: values of the program's `param`s.
  std::map<std::string, std::string> Definitions;
  /// Defaults for the options of `with`, such as {"unroll", "4"}.
  std::map<std::string, std::string> Options;
  /// -I.
  std::vector<std::string> ImportFolders;
  /// --arch: GPU targets such as "gfx942". Empty for those of the machine.
  std::vector<std::string> Archs;
  /// --ranks. A plan for several can be saved, but only tbrun can run it.
  std::optional<unsigned> Ranks;
  /// --clang. Empty to search for one.
  std::string Clang;
  /// False is --no-simulator, which compiles faster.
  bool ForSimulator = true;
  /// Limits on the input, by their flags, such as {"max-steps", "1G"}.
  std::map<std::string, std::string> Limits;
};

/// \p Text is read as a script, which may be just transfer lines; other text
/// between them is not skipped as in a .cfg file. Diagnostics call it "<text>".
PlanResult compile(const std::string &Text, const CompileOptions &With = {});
PlanResult compileFile(const std::string &Path,
                       const CompileOptions &With = {});
/// Compiles a script that comes with tbc, such as "allreduce".
PlanResult compilePreset(const std::string &Name,
                         const CompileOptions &With = {});

/// Reads a file that tbc or savePlan() wrote.
PlanResult loadPlan(const std::string &Path);
/// Writes the file whole or not at all. Returns why not, or else nothing.
[[nodiscard]] std::optional<std::string> savePlan(const Plan &Saved,
                                                  const std::string &Path);

//===-- Running -----------------------------------------------------------===//

struct RunOptions {
  /// The options that need no new plan, such as {"iterations", "100"},
  /// "warmups" and "duration". Only a test's own `with` outranks them.
  std::map<std::string, std::string> Options;
  /// --size: a test of transfers without a size runs once for each, in bytes.
  std::vector<std::uint64_t> Sizes;
  /// --test: a regular expression. Empty for all tests.
  std::string Tests;
  /// --timeout: how long one run of one test may last.
  double TimeoutSeconds = 60;
  /// Checks the data on a simulated copy of the machine, and measures nothing.
  bool Simulate = false;
  /// --provider: that of libfabric. Empty for one that drives RDMA hardware.
  std::string Provider;
  /// Whether to fill Timing::Samples.
  bool KeepSamples = false;
  /// The run stops once this is true. That is an Error, except in a test of 0
  /// iterations, which runs until then.
  const std::atomic<bool> *Stop = nullptr;
};

/// In seconds, over the timed iterations.
struct Timing {
  double Mean = 0;
  double Min = 0;
  double Median = 0;
  double Max = 0;
  /// Each iteration in turn; of very many, a uniform choice.
  std::vector<double> Samples;
};

/// What a transfer, an executor or a whole test moved in one iteration.
struct Measurement {
  std::uint64_t Bytes = 0;
  /// Nothing if nothing was measured: it was simulated, or its data was wrong.
  std::optional<Timing> Seconds;
  /// Bytes over the mean; a gigabyte is 10^9 bytes.
  std::optional<double> GigabytesPerSecond;
};

/// One transfer, pingpong or statement.
struct TransferResult {
  /// "G0 -> G0 -> G1".
  std::string Route;
  /// The count that ran, also after a search.
  unsigned Subexecutors = 0;
  /// Not 0 for a pingpong, whose times are those of all its laps.
  std::uint64_t Laps = 0;
  Measurement Measured;
};

struct ExecutorResult {
  /// "G0". An `N` executor is named as the `I` of the NIC that it used.
  std::string Name;
  /// Indices into TestResult::Transfers.
  std::vector<std::size_t> Transfers;
  /// From the start of its first work to the end of its last.
  Measurement Measured;
};

/// A rate that the script defines, such as a collective's "busbw".
struct Rate {
  std::string Name;
  std::optional<double> GigabytesPerSecond;
};

/// Any but the first two is a failure, as any later one will be.
enum class Outcome {
  Passed,
  Skipped,
  UnmetExpectation,
  WrongData,
  CouldNotRun
};

/// Proved is by the compiler. Skipped fails no test, but nothing was checked.
enum class ExpectStatus { Passed, Proved, Skipped, Failed };

/// An `expect` of the script.
struct Expectation {
  /// As it was written.
  std::string Text;
  /// "suite.tb:12".
  std::string Location;
  ExpectStatus Status = ExpectStatus::Skipped;
  /// Why it failed or was skipped.
  std::string Reason;
};

/// One test at one size.
struct TestResult {
  std::string Name;
  Outcome Status = Outcome::CouldNotRun;
  /// Set unless it passed.
  std::string Reason;
  std::uint64_t Iterations = 0;
  /// The one of RunOptions::Sizes, or the default, that its transfers without a
  /// size had. Nothing if it has no such transfer.
  std::optional<std::uint64_t> Size;
  /// From the common start until the last transfer is complete.
  Measurement Measured;
  /// In the order in which they were written.
  std::vector<TransferResult> Transfers;
  std::vector<ExecutorResult> Executors;
  std::vector<Rate> Rates;
  /// What could not be done as it was asked for. None fails the test.
  std::vector<std::string> Warnings;
  /// A test can pass with some skipped, such as for lack of a prediction.
  std::vector<Expectation> Expectations;
};

struct Results {
  /// Whether there is no Error, and no test has failed.
  bool Passed = false;
  /// Why the plan could not run, or stopped early; empty otherwise.
  std::string Error;
  bool IsSimulated = false;
  std::vector<TestResult> Tests;
  /// All this and much more, as `tbrun --format=json` prints it.
  std::string Json;
  /// Whether a GPU was left with work that would not stop. Its runtime waits
  /// for such work in exit(), so the process should end by std::_Exit().
  bool HasStuckGpu = false;
};

/// Validates and measures the tests. One that fails does not stop the others.
[[nodiscard]] Results run(const Plan &Ran, const RunOptions &With = {});

} // namespace tbc

#pragma GCC visibility pop

#endif // TBC_TBC_H

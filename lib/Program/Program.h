//===- Program.h - What a file means: statements over views ---------------===//
//
// The first of the three forms of a test. Every surface syntax ends here, with
// all values known and all loops unrolled. Statements mean what they would mean
// run one after another. A plan carries this form, so the reference
// that judges a run shares no bug with lowering.
//
//===----------------------------------------------------------------------===//

#ifndef TB_PROGRAM_PROGRAM_H
#define TB_PROGRAM_PROGRAM_H

#include "Basic/Devices.h"
#include "Basic/Options.h"
#include "Program/Formula.h"
#include "Program/Layout.h"
#include "Program/View.h"

namespace tb {

/// The first values of a buffer.
struct Contents {
  enum class Kind : uint8_t {
    /// Poisoned at run time. Reading it before it is written is an error.
    Unwritten,
    /// Small whole numbers, hashed from the seed in Value and the element.
    Pattern,
    /// Every element has the bits in Value.
    Constant,
    /// Bytes holds every element, little-endian. Under --check, what a `link`
    /// program would write is missing.
    Listed,
    /// Bytes, over and over from the first byte of the buffer.
    Repeated,
    /// Random f32 values from the seed in Value. Bytes has five percentages: of
    /// the 64-byte lines that stay so, and of those with zeros in the upper
    /// half of every 2, 4, 8 and 64 bytes.
    Compressible,
  };
  Kind Form = Kind::Unwritten;
  uint64_t Value = 0;
  std::vector<uint8_t> Bytes;
};

struct Buffer {
  enum class Role : uint8_t {
    /// Compared with the reference after a run.
    Array,
    /// Written whole by one statement, and read whole by later ones. No check
    /// looks into it, so lowering may share it or do without it.
    Message,
    /// A message that lowering has done without.
    ElidedMessage,
    /// Added by lowering: room for a few chunks of one operand, near the
    /// executor. Operation::located() says how views of it are meant.
    Staging,
  };
  /// Empty for the buffers of a transfer.
  std::string Name;
  Origin Declared;
  /// Nothing for a list that only a check reads; it is never allocated.
  std::optional<Memory> Where;
  ElementType Type = ElementType::F32;
  /// Row-major.
  SmallVector<int64_t, 1> Shape;
  /// How many bytes past an aligned address element 0 lies.
  uint32_t ByteOffset = 0;
  Contents Initial;
  Role Use = Role::Array;

  bool isAllocated() const { return Where && Use != Role::ElidedMessage; }

  int64_t length() const;
  uint64_t bytes() const { return length() * info(Type).Bytes; }
};

/// A formula and its operands. Position p of the result comes from position p
/// of every source.
struct Computation {
  Formula Value;
  std::vector<View> Sources;
  /// Each in the computeType() of its term.
  std::vector<ElementBits> Scalars;
};

/// One of the executors that do a statement.
struct Sharer {
  Executor On;
  uint32_t Subexecs = 1;
};

/// An index into Test::Statements.
using StatementId = uint32_t;

struct Statement {
  enum class Kind : uint8_t {
    /// On named arrays.
    Assignment,
    /// On whole f32 buffers of its own: the sum of the sources, or a constant.
    Transfer,
    /// The halves of a pingpong; a Pong directly follows its Ping. Each has one
    /// destination, a u32 flag that starts at 0 and goes up by 1 each lap.
    /// Source 0 is the other half's flag. Source 1, if any, is a 0 that is read
    /// and added on each lap. The formula is a copy of source 0.
    Ping,
    Pong,
    /// A copy from one message to the next on a route: by a relay, a DMA engine
    /// or a NIC.
    Hop,
  };
  Kind Form = Kind::Assignment;
  Origin Written;
  /// As the user wrote it, on one line; empty for a transfer or a pingpong.
  std::string Text;
  Executor On;
  /// Each gets the result. With none, the statement only reads.
  std::vector<View> Destinations;
  Computation Reads;
  /// Of every view; for half a pingpong, the number of laps.
  int64_t Length = 0;
  /// Its own, over those of its test, over the command line's. Subexecs is
  /// always set.
  Options Settings;
  /// A transfer with no size of its own, which `tbrun --size` may change.
  bool IsResizable = false;
  /// The tile whose kernel it is in, or for a Hop, whose executor does it.
  std::optional<TileId> Tile;
  /// Set by lowering if other statements have taken over its work.
  bool IsElided = false;
  /// All its executors if it has several, which are on one rank. On and the
  /// setting of Subexecs are those of the first.
  std::vector<Sharer> Sharers;

  /// Its one executor, or all that share it.
  SmallVector<Sharer, 1> executors() const;
  /// The extent of its first index, along which shares and chunks are cut.
  int64_t indices() const;
  bool isBalanced() const {
    return !Sharers.empty() && Settings.get(Option::Balance);
  }
  bool isStagedOn(const Executor &Doer) const {
    return info(Doer.Kind).Computes &&
           AccessMode(Settings.get(Option::Access)) == AccessMode::Staged;
  }

  bool isPingPong() const { return Form == Kind::Ping || Form == Kind::Pong; }
  /// Counted once, however many sources and destinations there are.
  uint64_t bytes() const {
    return isPingPong() || IsElided ? 0
                                    : Length * info(Reads.Value.type()).Bytes;
  }
};

/// A value that a check looks at after the checked run.
struct Observation {
  Computation Reads;
  /// For each source, whether it is `old(...)`: read before the run.
  std::vector<bool> IsOld;
  /// The result's shape; empty for a single element.
  SmallVector<int64_t, 1> Shape;

  int64_t length() const;
};

enum class Comparison : uint8_t {
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual
};
StringRef spelling(Comparison Relation);

struct Print {
  Origin Written;
  /// What stands before " = " in the output.
  std::string Label;
  Observation Value;
};

/// `print bytes / time`: a rate that the test defines for itself.
struct Rate {
  std::string Label;
  /// What is divided by the mean seconds of the whole test.
  double Bytes = 0;
};

struct Expectation {
  enum class Kind : uint8_t {
    /// Left and Right, of one type and length, are related at every position.
    /// NotEqual needs only one position to differ.
    Data,
    /// The rate of each statement in Covers, in bytes a second, against Limit.
    Bandwidth,
    /// The rate of the whole test.
    Aggregate,
    /// The mean seconds of the whole test.
    Time,
    /// The rates of the statements in Covers, added up.
    BandwidthSum,
  };
  Kind Form = Kind::Data;
  Origin Written;
  /// What follows `expect`, as the user wrote it.
  std::string Text;
  Comparison Relation = Comparison::Equal;
  Observation Left, Right;
  double Limit = 0;
  std::vector<StatementId> Covers;
  /// It holds for all data, up to the order of sums, so no run compares it.
  bool IsProved = false;
  /// Limit is a multiple of the predicted figure.
  bool IsOfPredicted = false;
};

/// Statements that are timed and validated together.
struct Test {
  /// "line 3" for a transfer line.
  std::string Name;
  Origin Declared;
  /// The `##` lines since the previous test, whole.
  std::vector<std::string> Echoes;
  /// Only what the test itself sets, since that outranks tbrun's flags.
  Options Settings;
  std::vector<Buffer> Buffers;
  std::vector<Statement> Statements;
  std::vector<Print> Prints;
  std::vector<Expectation> Expectations;
  Layout Placed;
  std::vector<Rate> Rates;

  /// "G0G1 -> G0 -> N".
  std::string route(const Statement &S, bool WithRanks) const;
};

struct Program {
  /// The name of FileId n is at n - 1.
  std::vector<std::string> Files;
  /// The options on tbc's command line.
  Options Defaults;
  std::vector<Test> Tests;
  /// The `##` lines after the last test.
  std::vector<std::string> LastEchoes;
  std::vector<Variant> Variants;

  /// "layout.tb:54".
  std::string place(const Origin &Where) const;
};

} // namespace tb

#endif // TB_PROGRAM_PROGRAM_H

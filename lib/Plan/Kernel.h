//===- Kernel.h - Kernels: what they compute, and their code --------------===//

#ifndef TB_PLAN_KERNEL_H
#define TB_PLAN_KERNEL_H

#include "Basic/Options.h"
#include "Program/Formula.h"

namespace tb {

/// The values of Option::WaveOrder: how unroll, wave and compute unit nest in
/// memory, the fastest first.
enum class WaveOrder : uint8_t { Uwc, Ucw, Wuc, Wcu, Cuw, Cwu };

/// Which lanes of a GPU take which positions of a Map.
struct Arrangement {
  /// The same for all steps of a kernel.
  SubexecKind Subexec = SubexecKind::Block;
  /// Whether each sub-executor strides over all positions; see Share::Seat.
  bool IsOneTeam = false;
  WaveOrder Order = WaveOrder::Wuc;

  /// With the defaults for what makes no difference, which saves variants.
  static Arrangement of(const Options &Settings);
  /// The options that are not at their defaults.
  Options settings() const;
  auto operator<=>(const Arrangement &) const = default;
};

/// All that the code of a statement depends on. Statements of equal shape share
/// one step, whatever their addresses, lengths, strides and scalars.
struct Step {
  enum class Kind : uint8_t {
    /// Every destination gets the formula of the sources.
    Map,
    /// Statement::Kind describes the operands. The runtime adds the scalars,
    /// which are the fields of RallyRules.
    Ping,
    Pong,
    /// A Map of one source, tile by tile. The positions form matrices, along
    /// whose rows the destinations are contiguous, and along whose columns the
    /// source is. The last two scalars are the rows and columns of one.
    Transpose,
    /// A Contraction with one sum, of matrices as above: its left factor is the
    /// same along a row, and its right factor along a column.
    Product,
    /// Any formula with sums, one position at a time.
    Contraction,
  };
  /// How a GPU reads a source.
  enum class Path : uint8_t {
    Global,
    /// A small table that nothing writes, as constant memory.
    Constant,
    /// Likewise, and all positions read the same elements.
    Uniform,
  };
  struct Operand {
    ElementType Type = ElementType::F32;
    /// 0 for a dense view.
    uint8_t Axes = 0;
    auto operator<=>(const Operand &) const = default;
  };

  Kind Form = Kind::Map;
  Formula Value;
  std::vector<Operand> Sources;
  std::vector<Operand> Destinations;
  /// The options of these names. On a CPU, Word stays at its default, and an
  /// Unroll of 0 leaves the choice to the loop.
  uint8_t Unroll = 0;
  uint8_t Word = 0;
  Nontemporal Bypass = Nontemporal::Auto;
  /// Whether the rows of a tile in shared memory are padded.
  bool Pads = true;
  /// One for each source, or none if all are Global.
  std::vector<Path> Paths;
  Arrangement Lanes;

  bool isPingPong() const { return Form == Kind::Ping || Form == Kind::Pong; }
  bool isTiled() const {
    return Form == Kind::Transpose || Form == Kind::Product;
  }
  /// Whether it needs an entry point of its own: in a shared one, all steps
  /// would pay for its registers.
  bool standsAlone() const { return isTiled() || Form == Kind::Contraction; }
  Path pathOf(size_t Source) const {
    return Source < Paths.size() ? Paths[Source] : Path::Global;
  }

  /// "d0 = k0 * s0 + s1 type=f32 unroll=4 word=4 nontemporal=auto".
  std::string str() const;
  auto operator<=>(const Step &) const = default;
};

/// An index into Plan::Kernels.
using KernelId = uint32_t;

/// One entry point. It has several steps where one launch runs several shapes.
struct Kernel {
  /// A C identifier, unique in its plan.
  std::string Name;
  bool IsForGpu = false;
  /// Lanes in a thread block; 0 on a CPU.
  uint32_t Block = 0;
  /// Whether any share is tied to an XCC.
  bool PicksXcc = false;
  std::vector<Step> Steps;

  bool sharesByWave() const {
    return !Steps.empty() && Steps.front().Lanes.Subexec == SubexecKind::Wave;
  }
};

/// The target of the host build of GPU kernels.
inline constexpr StringRef SimulatorTarget = "simulator";

/// Some kernels, compiled for one target.
struct Module {
  /// A GPU target, whose code is an AMD code object or PTX; or, with a shared
  /// object as code, SimulatorTarget or a CPU level: "x86-64", "x86-64-v3",
  /// "x86-64-v4" or "aarch64".
  std::string Target;
  std::vector<KernelId> Kernels;
  std::string Code;
};

} // namespace tb

#endif // TB_PLAN_KERNEL_H

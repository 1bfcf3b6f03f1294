//===- Value.h - What an expression evaluates to --------------------------===//
//
// A new kind of value is a struct here, one of Value::Kinds and a
// line in describe(). Values never change, and are cheap to copy.
//
//===----------------------------------------------------------------------===//

#ifndef TB_SEMA_VALUES_VALUE_H
#define TB_SEMA_VALUES_VALUE_H

#include "Parse/Ast.h"
#include "Parse/Transfer/MappedText.h"
#include "Program/Program.h"

namespace tb::sema {

class Scope;
class Value;
struct BuiltinInfo;
struct Grid;
struct Instance;
struct Region;
struct RegionPath;
struct SocketExpr;

/// The result of a mistake that has been reported. Whatever meets it fails in
/// silence, so that one cause gives one message.
struct Invalid {};
/// The result of a `fn` that returns no value.
struct Nothing {};
/// What the words `null`, `pattern` and `machine` stand for.
struct Null {};
struct Pattern {};
struct TheMachine {};

/// `bandwidth`, `aggregate` or `time`.
struct Measurement {
  Expectation::Kind Form;
  /// If set, this is `Bytes / time`.
  std::optional<double> Bytes = {};
};

/// `predicted`, or a multiple of it.
struct Predicted {
  double Factor = 1;
};

/// A list of consecutive integers that takes no memory.
struct Range {
  int64_t First = 0;
  int64_t Count = 0;

  /// Of a range that is not empty.
  int64_t last() const { return First + (Count - 1); }
};

struct List {
  std::vector<Value> Items;
  /// Nested items count too, so these bound the work of walking the list.
  int64_t Weight = 0;
  int64_t Depth = 1;
  /// Whether a path gave it. Then a range selects as it does in a view.
  bool IsPath = false;
};

struct Closure {
  const ast::Function *Code;
  const Scope *Around;
};

struct KernelClosure {
  const ast::Kernel *Code;
  const Scope *Around;
};

/// `R90`, `R180` or `R270`.
struct Rotation {
  unsigned Turns;
};

/// One socket of one tile.
struct Socket {
  uint32_t Id;
};

/// One tile of a terminal.
struct Pin {
  const Instance *In;
  /// Its position among those of the region.
  uint32_t Terminal;
  TileId Tile;
};

/// What a path gives for a tile whose kernel lacks the array.
struct MissingArray {};

struct Builtin {
  const BuiltinInfo *Info;
};

/// `file(...)` or `program(...)`, for `link` to read.
struct LinkSource {
  std::string Path;
  bool IsProgram = false;
  /// "k=0x4".
  std::vector<std::string> Arguments;
};

/// Constant, plus each open index times its factor: first those of the current
/// `forall`, then those of each `sum` around it. Missing factors are 0.
struct Affine {
  int64_t Constant = 0;
  SmallVector<int64_t, 2> Factors;
};

struct ArrayView {
  /// A dimension that a `forall` index selects from. It is no axis of Elements
  /// until the extents of the indices are known.
  struct IndexedAxis {
    View::Axis Along;
    Affine At;
    SourceRange Written;
    /// The factors of Operand::Summed, which At no longer has.
    SmallVector<int64_t, 0> SummedFactors;
  };
  View Elements;
  ElementType Type = ElementType::F32;
  SmallVector<IndexedAxis, 0> Indexed;
};

/// A view as a statement or a check uses it.
struct Operand : ArrayView {
  SourceRange Written;
  bool IsOld = false;
  /// The indices of the contractions that it stands in, outermost first, and
  /// once they are resolved, the axes that it is to get for them.
  SmallVector<Range, 0> Summed;
  SmallVector<View::Axis, 0> SummedAxes;
};

/// Arithmetic on views, which is done where a statement or a check uses it.
struct DataExpr {
  Formula Terms;
  std::vector<Operand> Sources;
  std::vector<ElementBits> Scalars;
};

/// A launch parameter of the current kernel, counted from 1; 0 for none.
using LaunchId = uint32_t;

/// The kinds that have headers of their own are not complete here.
template <typename T>
concept SmallKind =
    !llvm::is_one_of<T, Grid, Region, RegionPath, SocketExpr>::value &&
    std::is_trivially_copyable_v<T>;

class Value {
  /// The larger kinds are shared between copies.
  template <typename T>
  using Stored = std::conditional_t<SmallKind<T>, T, std::shared_ptr<T>>;
  template <typename... Ts> struct OneOf {
    using Storage = std::variant<Stored<Ts>...>;
    template <typename T>
    static constexpr bool Has = (std::same_as<T, Ts> || ...);
  };
  using Kinds = OneOf<Invalid, Nothing, Null, Pattern, TheMachine, Measurement,
                      Predicted, bool, int64_t, double, MappedText, Range, List,
                      ElementType, Closure, Builtin, LinkSource, Affine,
                      ArrayView, DataExpr, KernelClosure, Rotation, Socket,
                      SocketExpr, Pin, MissingArray, Region, RegionPath, Grid>;

public:
  Value() = default;
  template <typename T>
    requires Kinds::Has<T>
  Value(T Content, SourceRange Written = {}) : Written(Written) {
    if constexpr (std::same_as<Stored<T>, T>)
      Held.emplace<T>(Content);
    else
      Held = std::make_shared<T>(std::move(Content));
  }

  template <typename T> bool is() const {
    return std::holds_alternative<Stored<T>>(Held);
  }
  /// Null if it is of another kind.
  template <typename T> const T *getIf() const {
    return is<T>() ? &get<T>() : nullptr;
  }
  template <typename T> const T &get() const {
    if constexpr (std::same_as<Stored<T>, T>)
      return std::get<T>(Held);
    else
      return *std::get<Stored<T>>(Held);
  }
  /// The content of a larger kind, to keep.
  template <typename T> std::shared_ptr<const T> share() const {
    return std::get<std::shared_ptr<T>>(Held);
  }
  /// The content, if it is a T that no other value shares and so may be moved.
  template <typename T> T *getIfUnshared() {
    const auto *Box = std::get_if<std::shared_ptr<T>>(&Held);
    return Box && Box->use_count() == 1 ? Box->get() : nullptr;
  }

  bool isValid() const { return !is<Invalid>(); }
  bool isNumber() const { return is<int64_t>() || is<double>(); }
  bool isData() const { return is<ArrayView>() || is<DataExpr>(); }
  bool awaitsMessage() const { return is<Socket>() || is<SocketExpr>(); }
  /// Data, or what will be data once it has been received.
  bool isOperand() const { return isData() || awaitsMessage(); }
  /// A list of data, or of such lists.
  bool isTable() const;
  /// A list or a range.
  bool isSequence() const { return is<List>() || is<Range>(); }
  bool hasKindOf(const Value &Other) const {
    return Held.index() == Other.Held.index();
  }

  /// Of a number.
  double asFloat() const {
    return is<double>() ? get<double>() : double(get<int64_t>());
  }
  /// Of a sequence.
  int64_t itemCount() const;
  Value item(int64_t Index) const;

private:
  /// First, so that Seconds fits in its padding.
  [[no_unique_address]] Kinds::Storage Held;

public:
  /// The power of seconds in a float's unit: 1 in `20us`, -1 in `40GB/s`.
  int8_t Seconds = 0;
  /// The expression that gave it, which a message about it underlines.
  SourceRange Written;
  /// One that it depends on. Of a list or a view, only the length counts.
  LaunchId Launch = 0;
};

/// As a script would spell it, cut short if it is long: `[1, "a"]`.
std::string spell(const Value &V);
/// For a message: "the integer 4", "a list of 3 items".
std::string describe(const Value &V);

} // namespace tb::sema

#endif // TB_SEMA_VALUES_VALUE_H

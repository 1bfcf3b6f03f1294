//===- Context.h - What every part of evaluation needs --------------------===//

#ifndef TB_SEMA_VALUES_CONTEXT_H
#define TB_SEMA_VALUES_CONTEXT_H

#include "Sema/Sema.h"
#include "Sema/Values/Value.h"

namespace tb::sema {

/// A step on the way to the current expression. Each becomes a note.
struct TrailStep {
  enum class Kind : uint8_t { Call, Round, Import };
  Kind Form;
  SourceRange Written;
  /// Of the function, or of the loop's variable.
  StringRef Name = {};
  /// Of the loop's variable.
  Value Current = {};
  /// How many rounds came before.
  int64_t Position = 0;
};

/// The machine, the settings, the limits, and the way to report a mistake.
class Context {
public:
  Context(const Machine &Target, const SemaOptions &Settings,
          DiagnosticEngine &Diags);

  /// Reports an error, for `return Ctx.fail(...)`.
  template <typename... Ts>
  Invalid fail(SourceRange Where, const DiagnosticKind &Kind,
               const Ts &...Arguments) {
    Diags.report(Where, Kind, Arguments...);
    return {};
  }
  /// Reports that \p V is not \p Wanted, as in "an integer", if it is valid.
  Invalid reject(const Value &V, StringRef Wanted);
  /// The content of \p V, or null after rejecting it.
  template <typename T> const T *require(const Value &V, StringRef Wanted) {
    if (!V.is<T>())
      reject(V, Wanted);
    return V.getIf<T>();
  }
  /// \p V, if it is an integer from \p Min to \p Max. \p What is its role.
  std::optional<int64_t> requireInteger(const Value &V, StringRef What,
                                        int64_t Min, int64_t Max = INT64_MAX);
  /// \p Kind takes the name, whether there is a near one, that, and \p Detail.
  Diagnostic &reportUnknown(ast::Name Name, const DiagnosticKind &Kind,
                            ArrayRef<StringRef> Known, StringRef Detail = "");

  /// Ends evaluation: from here on every expression is Invalid.
  void halt() { IsHalted = true; }
  bool isHalted() const { return IsHalted; }
  /// Halts with \p Kind if \p Amount is above \p Limit. False once halted.
  bool checkLimit(int64_t Amount, int64_t Limit, SourceRange Where,
                  const DiagnosticKind &Kind) {
    if (Amount > Limit && !std::exchange(IsHalted, true))
      Diags.report(Where, Kind, Limit, Amount);
    return !IsHalted;
  }
  /// Each adds to a total that has a limit.
  bool spendSteps(int64_t Count, SourceRange Where);
  bool growProgram(int64_t Items, SourceRange Where);
  bool growLayout(int64_t Statements, SourceRange Where);
  bool addListedBytes(int64_t Bytes, SourceRange Where);
  /// Whether so many statements would still fit; it adds none.
  bool hasRoomFor(int64_t Statements, bool AreOnTiles, SourceRange Where);

  const Machine &Target;
  const SemaOptions &Settings;
  const InputLimits &Limits;
  DiagnosticEngine &Diags;
  /// Outermost first.
  std::vector<TrailStep> Trail;
  int64_t Steps = 0;

private:
  void explainTrail(Diagnostic &D) const;

  DiagnosticContext Notes;
  int64_t ProgramSize = 0;
  int64_t LayoutSize = 0;
  int64_t ListedBytes = 0;
  bool IsHalted = false;
};

/// Keeps a step on the trail while it lives.
class OnTrail {
public:
  OnTrail(Context &Ctx, TrailStep Step) : Ctx(Ctx) {
    Ctx.Trail.push_back(std::move(Step));
  }
  OnTrail(const OnTrail &) = delete;
  ~OnTrail() { Ctx.Trail.pop_back(); }

private:
  Context &Ctx;
};

} // namespace tb::sema

#endif // TB_SEMA_VALUES_CONTEXT_H

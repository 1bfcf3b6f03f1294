//===- Parameters.h - The values that -D gives ----------------------------===//

#ifndef TB_SEMA_INTERPRETER_PARAMETERS_H
#define TB_SEMA_INTERPRETER_PARAMETERS_H

#include "Sema/Values/Context.h"
#include "llvm/ADT/MapVector.h"

namespace tb::sema {

/// Each definition becomes a source file of its own, so that a mistake in it is
/// shown like any other.
class Definitions {
public:
  using Evaluator = function_ref<Value(const ast::Expr &)>;

  explicit Definitions(Context &Ctx);

  /// The value of `param Name = Default`. \p Evaluate gives that of an
  /// expression.
  Value resolve(ast::Name Name, Value Default, Evaluator Evaluate);

  /// Reports each definition that no `param` has asked for.
  void reportUnused() const;

private:
  struct Definition {
    ast::Name Name;
    SourceRange Text;
  };

  /// \p Text is NAME=VALUE. Messages show it after \p Lead, in a file \p From.
  void add(StringRef From, StringRef Lead, const Twine &Text);

  /// If \p IsString, text without quotes is taken as it stands.
  Value read(SourceRange Where, bool IsString, Evaluator Evaluate);
  /// A list, or its items with commas between them.
  Value readList(SourceRange Where, const Value &Default, Evaluator Evaluate);

  Context &Ctx;
  llvm::MapVector<StringRef, Definition> Given;
  std::vector<StringRef> Params;
};

} // namespace tb::sema

#endif // TB_SEMA_INTERPRETER_PARAMETERS_H

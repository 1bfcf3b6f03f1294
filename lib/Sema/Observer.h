//===- Observer.h - Watches a script being evaluated ----------------------===//
//
// For editors and tbbench. A compilation without an observer pays one test of a
// pointer.
//
//===----------------------------------------------------------------------===//

#ifndef TB_SEMA_OBSERVER_H
#define TB_SEMA_OBSERVER_H

#include "Sema/Transfer/Route.h"
#include "Sema/Values/Geometry.h"
#include "Sema/Values/Value.h"

namespace tb {

/// Is told of one place as often as evaluation passes it. The arguments live
/// only as long as the call.
class SemaObserver {
public:
  virtual ~SemaObserver() = default;

  /// Once this is true, evaluation ends as it does at its limit of steps.
  virtual bool isCancelled() const = 0;

  /// For a `param` that no definition names: a value as -D would spell it, or
  /// nothing for its default.
  virtual std::optional<std::string> supply(StringRef /*Param*/,
                                            const sema::Value & /*Default*/) {
    return std::nullopt;
  }

  /// Of an expression, or of a name where it is declared.
  virtual void sawValue(SourceRange Where, const sema::Value &V) = 0;
  /// \p Tile is a position on the grid.
  virtual void sawGeovar(ast::Name Name, sema::Point Tile,
                         const sema::Value &V) = 0;
  /// What the string at \p Where stands for. \p Made are statements of \p T.
  virtual void sawTransfers(SourceRange Where, const Test &T,
                            ArrayRef<Statement> Made) = 0;
  virtual void sawExecutors(SourceRange Where,
                            ArrayRef<Mention<Executor>> Found) = 0;
};

} // namespace tb

#endif // TB_SEMA_OBSERVER_H

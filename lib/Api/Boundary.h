//===- Boundary.h - What stands between tbc and its host program ----------===//

#ifndef TB_API_BOUNDARY_H
#define TB_API_BOUNDARY_H

#include "Plan/Plan.h"
#include "tbc/tbc.h"

struct tbc::Plan::Contents {
  static Plan wrap(tb::Plan Compiled) {
    Plan Public;
    Public.Held =
        std::make_shared<const Contents>(Contents{std::move(Compiled)});
    return Public;
  }
  static const tb::Plan &of(const Plan &Public) {
    return Public.Held->Compiled;
  }

  tb::Plan Compiled;
};

namespace tb {

/// Does \p Work when no other is in progress, and on a thread of its own: the
/// caller's stack may be small, and its affinity and its current GPU must stay
/// as they are. An exception, such as for lack of memory, becomes an Error.
Error callApart(function_ref<Error()> Work, size_t LeastStackBytes = 0);

Error readOptions(const std::map<std::string, std::string> &Given,
                  Options &Into);

} // namespace tb

#endif // TB_API_BOUNDARY_H

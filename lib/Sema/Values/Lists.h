//===- Lists.h - Functions on lists and strings ---------------------------===//

#ifndef TB_SEMA_VALUES_LISTS_H
#define TB_SEMA_VALUES_LISTS_H

#include "Sema/Values/Builtins.h"

namespace tb::sema {

/// Whether \p Callee is `list`, which also takes the form `list(i in r: ...)`.
bool buildsList(const BuiltinInfo &Callee);

void declareListFunctions(Scope &Names);
/// `subsets`, `random` and `sample`.
void declareSelections(Scope &Names);

} // namespace tb::sema

#endif // TB_SEMA_VALUES_LISTS_H

//===- MachineQueries.h - The members of `machine` ------------------------===//

#ifndef TB_SEMA_VALUES_MACHINEQUERIES_H
#define TB_SEMA_VALUES_MACHINEQUERIES_H

#include "Basic/LLVM.h"

namespace tb::sema {

/// The names that may follow `machine.`.
std::vector<StringRef> machineMembers();

} // namespace tb::sema

#endif // TB_SEMA_VALUES_MACHINEQUERIES_H

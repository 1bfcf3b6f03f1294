//===- Settings.h - The options of a `with` clause ------------------------===//

#ifndef TB_SEMA_TESTS_SETTINGS_H
#define TB_SEMA_TESTS_SETTINGS_H

#include "Sema/Values/Context.h"

namespace tb::sema {

/// Nothing after an error, which offers \p Others too.
std::optional<Option> requireOption(Context &Ctx, ast::Name Name,
                                    ArrayRef<StringRef> Others = {});

/// Adds `Name = V` to \p Settings, which belong to something of the kind \p On.
/// \p Others are the names that the caller takes itself. False after an error.
bool setOption(Context &Ctx, Options &Settings, OptionScope On, ast::Name Name,
               const Value &V, ArrayRef<StringRef> Others = {});

} // namespace tb::sema

#endif // TB_SEMA_TESTS_SETTINGS_H

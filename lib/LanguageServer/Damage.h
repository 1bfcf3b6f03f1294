//===- Damage.h - The sound part of a half-written file -------------------===//

#ifndef TB_LANGUAGESERVER_DAMAGE_H
#define TB_LANGUAGESERVER_DAMAGE_H

#include "Basic/Diagnostic.h"
#include "LanguageServer/Document.h"

namespace tb::server {

/// The text of \p Doc with blanks for each top-level statement that holds one
/// of the errors in \p Parsed, or that mentions a name which such a statement
/// may declare. What is left means what it will mean once the errors are gone,
/// and keeps its offsets.
std::string withoutDamage(const Document &Doc, const DiagnosticEngine &Parsed);

/// The text of \p Doc, followed by each `}` that it lacks.
std::string withBlocksClosed(const Document &Doc);

} // namespace tb::server

#endif // TB_LANGUAGESERVER_DAMAGE_H

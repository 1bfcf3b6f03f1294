//===- Sema.h - Syntax tree to checked program ----------------------------===//

#ifndef TB_SEMA_SEMA_H
#define TB_SEMA_SEMA_H

#include "Basic/Diagnostic.h"
#include "Basic/InputLimits.h"
#include "Machine/Machine.h"
#include "Parse/Ast.h"
#include "Program/Program.h"

namespace tb {

class SemaObserver;

/// What becomes of `link v = program(...)`.
enum class LinkPrograms {
  Refuse,
  Run,
  /// For --check: accepted but not run, so the array's bytes are missing.
  Skip,
};

struct SemaOptions {
  /// What follows each -D, which must be NAME=VALUE. The last of a name wins.
  std::vector<std::string> Definitions;
  /// Where `import` looks after the importing file's own folder: each -I, then
  /// the installed library, if there is one.
  std::vector<std::string> ImportFolders;
  std::string LibraryFolder;
  /// The options on the command line.
  Options Defaults;
  LinkPrograms Links = LinkPrograms::Refuse;
  /// How long a `link` program may run.
  double LinkSeconds = 60;
  InputLimits Limits;
  /// Optional.
  SemaObserver *Observer = nullptr;
};

/// Where `import Name` in the file \p Importer looks, in order. It takes the
/// first regular file.
std::vector<std::string> importCandidates(StringRef Name, StringRef Importer,
                                          const SemaOptions &Settings);

/// Evaluates \p File and checks its tests against \p Target. After a syntax
/// error it looks at the transfer lines alone. The result means nothing if an
/// error is reported.
Program analyze(const ast::File &File, const Machine &Target,
                const SemaOptions &Settings, DiagnosticEngine &Diags);

} // namespace tb

#endif // TB_SEMA_SEMA_H

//===- Sema.h - Syntax tree to checked program ----------------------------===//

#ifndef TB_SEMA_SEMA_H
#define TB_SEMA_SEMA_H

#include "Basic/Diagnostic.h"
#include "Machine/Machine.h"
#include "Parse/Ast.h"
#include "Program/Program.h"

namespace tb {

class SemaObserver;

/// What keeps a runaway script from taking all time, memory or stack.
struct SemaLimits {
  /// Expressions and statements evaluated, over the whole compilation.
  int64_t Steps = 1 << 25;
  /// Rounds of one loop, `sum` or `link` formula.
  int64_t Rounds = 1 << 24;
  /// Calls inside calls.
  int64_t CallDepth = 256;
  /// Expressions and statements inside each other, through calls and imports.
  int64_t Depth = 2048;
  /// Items of a list, nested ones included, and bytes of a string.
  int64_t ValueSize = 1 << 20;
  /// Operands and operations of one statement.
  int64_t Terms = 1 << 16;
  /// Tests, arrays, statements and checks, over the whole program.
  int64_t ProgramSize = 1 << 20;
  /// Statements and hops of all tiles. Each allows a few more steps.
  int64_t LayoutSize = 3 << 20;
  /// Bytes of first values that lists and `link` put into the program.
  int64_t ListedBytes = 1 << 30;
  /// How long a `link` program may run.
  unsigned LinkSeconds = 60;
};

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
  SemaLimits Limits;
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

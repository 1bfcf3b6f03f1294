//===- Diagnostic.h - Reports mistakes in the user's program --------------===//
//
// Each message is a row of a table in Diagnostics/. A stage includes the header
// of its own table, and reports without formatting anything:
//
//   Diags.report(Range, diag::err_no_such_gpu, Index, Count)
//       .note(Other, diag::note_declared_here)
//       .fixIt(Range, "G3");
//
//===----------------------------------------------------------------------===//

#ifndef TB_BASIC_DIAGNOSTIC_H
#define TB_BASIC_DIAGNOSTIC_H

#include "Basic/LLVM.h"
#include "Basic/Source.h"

#include <concepts>
#include <deque>
#include <functional>
#include <map>
#include <set>

namespace tb {

enum class Severity { Note, Warning, Error };
StringRef severityName(Severity Level);

/// A row of a table. Diagnostics/Diagnostic.td describes the format of Text.
struct DiagnosticKind {
  Severity Level;
  const char *Name;
  const char *Text;
};

ArrayRef<const DiagnosticKind *> allDiagnosticKinds();

/// What fills a slot of a message: text, or a number, which can also choose
/// between wordings.
struct DiagnosticArgument {
  DiagnosticArgument(StringRef Text) : Text(Text) {}
  DiagnosticArgument(const char *Text) : Text(Text) {}
  DiagnosticArgument(std::string Text) : Text(std::move(Text)) {}
  DiagnosticArgument(char Letter) : Text(1, Letter) {}
  template <std::integral T>
  DiagnosticArgument(T Value) : Text(std::to_string(Value)), Number(Value) {}

  std::string Text;
  int64_t Number = 0;
};

struct FixIt {
  SourceRange Range;
  std::string Replacement;
};

struct Diagnostic {
  Diagnostic(SourceRange Range, const DiagnosticKind &Kind,
             ArrayRef<DiagnosticArgument> Arguments);

  template <typename... Ts>
  Diagnostic &note(SourceRange Where, const DiagnosticKind &Note,
                   const Ts &...Arguments) {
    return addNote(Diagnostic(Where, Note, {DiagnosticArgument(Arguments)...}));
  }
  Diagnostic &fixIt(SourceRange Where, const Twine &Replacement);

  const DiagnosticKind *Kind;
  /// The kind's own level, or Error for a warning under -Werror.
  Severity Level;
  SourceRange Range;
  std::string Message;
  std::vector<FixIt> FixIts;
  std::vector<Diagnostic> Notes;

private:
  friend class DiagnosticEngine;
  Diagnostic &addNote(Diagnostic Note);
  /// How many of the last notes came from a DiagnosticContext.
  size_t ContextNotes = 0;
};

/// Collects the diagnostics of one compilation.
class DiagnosticEngine {
public:
  explicit DiagnosticEngine(SourceManager &Sources) : Sources(Sources) {}

  /// One cause is reported once: a second report of a kind at the same range,
  /// as from a loop or a wildcard, is dropped. The result is for adding notes
  /// and fix-its, and is valid until the next report.
  template <typename... Ts>
  Diagnostic &report(SourceRange Range, const DiagnosticKind &Kind,
                     const Ts &...Arguments) {
    return add(Diagnostic(Range, Kind, {DiagnosticArgument(Arguments)...}));
  }

  /// Applies what follows "-W": "error", "no-NAME", "NAME", "error=NAME" or
  /// "no-error=NAME".
  Error applyWarningFlag(StringRef Flag);

  /// Keeps at most \p Most errors, and as many warnings of each name. Further
  /// warnings are only counted, and a further error stops the compilation.
  void setLimit(int64_t Most) { Limit = Most; }
  /// If so, all reports are dropped, and each stage should end soon.
  bool hasStopped() const { return HasStopped; }

  bool hasErrors() const { return Errors > 0; }
  const std::deque<Diagnostic> &diagnostics() const { return Reported; }
  SourceManager &sources() const { return Sources; }

  /// If set, it is called on every report with the diagnostic that was kept:
  /// for a repeat that is the first one, which stays where it is.
  std::function<void(Diagnostic &)> Observer;

private:
  friend class DiagnosticContext;
  struct WarningTally {
    int64_t Count = 0;
    /// Says how many are past the limit.
    Diagnostic *Surplus = nullptr;
  };

  Diagnostic &add(Diagnostic New);
  bool admitError(const Diagnostic &New);
  bool admitWarning(const Diagnostic &New);

  SourceManager &Sources;
  std::deque<Diagnostic> Reported;
  std::optional<Diagnostic> Dropped;
  std::map<std::pair<const DiagnosticKind *, SourceRange>, Diagnostic *> Seen;
  std::set<const DiagnosticKind *> Silenced, Promoted, NeverPromoted;
  std::vector<std::function<void(Diagnostic &)>> Contexts;
  bool WarningsAreErrors = false;
  int64_t Limit = INT64_MAX;
  int64_t Errors = 0;
  std::map<const DiagnosticKind *, WarningTally> Warnings;
  bool HasStopped = false;
};

/// While it lives, \p AddNotes is called on every diagnostic to say how the
/// compiler got there: the call, the loop value, the import. These notes follow
/// the diagnostic's own, innermost first.
class DiagnosticContext {
public:
  DiagnosticContext(DiagnosticEngine &Diags,
                    std::function<void(Diagnostic &)> AddNotes)
      : Diags(Diags) {
    Diags.Contexts.push_back(std::move(AddNotes));
  }
  DiagnosticContext(const DiagnosticContext &) = delete;
  ~DiagnosticContext() { Diags.Contexts.pop_back(); }

private:
  DiagnosticEngine &Diags;
};

} // namespace tb

#endif // TB_BASIC_DIAGNOSTIC_H

//===- Diagnostic.cpp - Reports mistakes in the user's program ------------===//

#include "Basic/Diagnostic.h"

#include "Basic/Diagnostics/Syntax.h"
#include "Basic/Text.h"
#include "llvm/ADT/StringExtras.h"

using namespace tb;

StringRef tb::severityName(Severity Level) {
  static constexpr StringRef Names[] = {"note", "warning", "error"};
  return Names[unsigned(Level)];
}

static std::string formatMessage(StringRef Format,
                                 ArrayRef<DiagnosticArgument> Arguments) {
  std::string Message;
  auto TakeArgument = [&]() -> const DiagnosticArgument & {
    const unsigned Slot = Format.front() - '0';
    Format = Format.drop_front();
    return Arguments[Slot];
  };
  while (!Format.empty()) {
    if (Format.consume_front("%%")) {
      Message += '%';
    } else if (Format.consume_front("%select{")) {
      SmallVector<StringRef> Wordings;
      Format.split('}').first.split(Wordings, '|');
      Format = Format.split('}').second;
      Message += formatMessage(Wordings[TakeArgument().Number], Arguments);
    } else if (Format.consume_front("%s")) {
      Message += TakeArgument().Number == 1 ? "" : "s";
    } else if (Format.consume_front("%")) {
      Message += TakeArgument().Text;
    } else {
      Message += Format.front();
      Format = Format.drop_front();
    }
  }
  return Message;
}

Diagnostic::Diagnostic(SourceRange Range, const DiagnosticKind &Kind,
                       ArrayRef<DiagnosticArgument> Arguments)
    : Kind(&Kind), Level(Kind.Level), Range(Range),
      Message(formatMessage(Kind.Text, Arguments)) {}

Diagnostic &Diagnostic::fixIt(SourceRange Where, const Twine &Replacement) {
  FixIts.push_back({Where, Replacement.str()});
  return *this;
}

Diagnostic &Diagnostic::addNote(Diagnostic Note) {
  assert(Note.Level == Severity::Note && "only notes can be attached");
  Notes.insert(Notes.end() - ContextNotes, std::move(Note));
  return *this;
}

bool DiagnosticEngine::admitError(const Diagnostic &New) {
  HasStopped = ++Errors > Limit;
  if (HasStopped)
    Reported.push_back(Diagnostic(New.Range, diag::err_error_limit, {Limit}));
  return !HasStopped;
}

bool DiagnosticEngine::admitWarning(const Diagnostic &New) {
  WarningTally &Tally = Warnings[New.Kind];
  if (++Tally.Count <= Limit)
    return true;
  const DiagnosticKind &Summary = diag::warn_warning_limit;
  if (Silenced.contains(&Summary))
    return false;
  Diagnostic Counted(New.Range, Summary,
                     {New.Kind->Name, Tally.Count - Limit, Limit});
  if (Tally.Surplus) {
    Tally.Surplus->Message = std::move(Counted.Message);
    return false;
  }
  // A plain -Werror must not undo the -Wno-error of the warning that it counts.
  if (Promoted.contains(&Summary)) {
    Counted.Level = Severity::Error;
    ++Errors;
  }
  Tally.Surplus = &Reported.emplace_back(std::move(Counted));
  return false;
}

Diagnostic &DiagnosticEngine::add(Diagnostic New) {
  const DiagnosticKind *Kind = New.Kind;
  assert(Kind->Level != Severity::Note && "a note belongs to a diagnostic");
  const auto Earlier = Seen.find({Kind, New.Range});
  const bool IsRepeat = Earlier != Seen.end() && New.Range.isValid();
  if (IsRepeat && Observer)
    Observer(*Earlier->second);
  if (IsRepeat || HasStopped || Silenced.contains(Kind))
    return Dropped.emplace(std::move(New));

  if (Promoted.contains(Kind) ||
      (WarningsAreErrors && !NeverPromoted.contains(Kind)))
    New.Level = Severity::Error;
  if (!(New.Level == Severity::Error ? admitError(New) : admitWarning(New)))
    return Dropped.emplace(std::move(New));
  for (const auto &AddNotes : llvm::reverse(Contexts))
    AddNotes(New);
  New.ContextNotes = New.Notes.size();
  Diagnostic &Kept = Reported.emplace_back(std::move(New));
  Seen[{Kind, Kept.Range}] = &Kept;
  if (Observer)
    Observer(Kept);
  return Kept;
}

static Expected<const DiagnosticKind *> findWarning(StringRef Name) {
  std::vector<StringRef> Warnings;
  for (const DiagnosticKind *Kind : allDiagnosticKinds()) {
    if (Kind->Name == Name && Kind->Level == Severity::Warning)
      return Kind;
    if (Kind->Name == Name)
      return failure("'{0}' is not a warning, so it cannot be turned on or off",
                     Name);
    if (Kind->Level == Severity::Warning)
      Warnings.push_back(Kind->Name);
  }
  if (std::optional<StringRef> Nearest = nearestName(Name, Warnings))
    return failure("no warning is named '{0}'; did you mean '{1}'?", Name,
                   *Nearest);
  return failure("no warning is named '{0}'", Name);
}

Error DiagnosticEngine::applyWarningFlag(StringRef Flag) {
  const bool TurnOn = !Flag.consume_front("no-");
  if (Flag == "error") {
    WarningsAreErrors = TurnOn;
    return Error::success();
  }
  const bool AboutErrors = Flag.consume_front("error=");
  Expected<const DiagnosticKind *> Kind = findWarning(Flag);
  if (!Kind)
    return Kind.takeError();

  if (AboutErrors) {
    (TurnOn ? Promoted : NeverPromoted).insert(*Kind);
    (TurnOn ? NeverPromoted : Promoted).erase(*Kind);
  }
  if (TurnOn)
    Silenced.erase(*Kind);
  else if (!AboutErrors)
    Silenced.insert(*Kind);
  return Error::success();
}

//===- Messages.h - Errors and warnings, as scripts look for them ---------===//

#ifndef TB_COMPAT_MESSAGES_H
#define TB_COMPAT_MESSAGES_H

#include "Basic/Diagnostic.h"

namespace tb::compat {

/// After "[ERROR] " or "[WARN] ". Further lines are indented.
void printError(raw_ostream &OS, StringRef Message);
/// A run with warnings is healthy, so this prints none of the words that
/// acceptance suites take for a failure.
void printWarning(raw_ostream &OS, StringRef Message);

/// Warnings that are yet to be printed, each with the line that it is about.
class PendingWarnings {
public:
  static constexpr uint32_t LastLine = UINT32_MAX;

  void add(std::string Text, uint32_t Line = LastLine) {
    Waiting.emplace(Line, std::move(Text));
  }
  void print(raw_ostream &OS, uint32_t UpToLine = LastLine);

private:
  std::set<std::pair<uint32_t, std::string>> Waiting;
};

/// "file:3: message", then the line itself and the notes.
std::string describe(const Diagnostic &Found, const SourceManager &Sources);

/// For an error in a preset. An assertion there speaks of the user's variables,
/// and needs no place.
std::string describeBriefly(const Diagnostic &Found,
                            const SourceManager &Sources);

} // namespace tb::compat

#endif // TB_COMPAT_MESSAGES_H

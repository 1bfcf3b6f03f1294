//===- CommandLine.h - What the programs' command lines share -------------===//

#ifndef TB_BASIC_COMMANDLINE_H
#define TB_BASIC_COMMANDLINE_H

#include "Basic/Options.h"
#include "llvm/Support/CommandLine.h"

#include <deque>
#include <map>

namespace tb {

/// The exit status of every program for a wrong command line.
inline constexpr int ExitUsage = 2;

/// Parses the flags in \p Categories and knows none of LLVM's own. --help and
/// --version print and exit. Returns false after printing what is wrong to
/// \p Errors, though LLVM prints a malformed number on standard error.
bool parseCommandLine(int Argc, const char *const *Argv, StringRef Overview,
                      StringRef Version,
                      ArrayRef<const llvm::cl::OptionCategory *> Categories,
                      raw_ostream &Errors = llvm::errs());

/// Prints "program: error: message" and returns \p Status.
int reportFailure(StringRef Program, Error Failure, int Status);

/// Whether the flag of \p Row needs a value. A switch without one is true.
llvm::cl::ValueExpected valueExpectedBy(const OptionInfo &Row);

/// What --help says of the flag of \p Row, and what it calls its value.
std::string helpOf(const OptionInfo &Row);
StringRef valueNameOf(const OptionInfo &Row);

/// A flag for each row of Options.td, or for \p Only those.
class OptionFlags {
public:
  explicit OptionFlags(llvm::cl::OptionCategory &Category,
                       ArrayRef<Option> Only = {});
  /// The options that were given.
  Expected<Options> read() const;

private:
  /// A flag only refers to its name and its help.
  std::deque<std::string> Texts;
  std::map<Option, llvm::cl::opt<std::string>> Flags;
};

} // namespace tb

#endif // TB_BASIC_COMMANDLINE_H

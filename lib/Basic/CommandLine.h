//===- CommandLine.h - What the programs' command lines share -------------===//

#ifndef TB_BASIC_COMMANDLINE_H
#define TB_BASIC_COMMANDLINE_H

#include "Basic/Options.h"
#include "llvm/Support/CommandLine.h"

#include <deque>
#include <memory>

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

/// A flag for each row of Options.td.
class OptionFlags {
public:
  explicit OptionFlags(llvm::cl::OptionCategory &Category);
  /// The options that were given.
  Expected<Options> read() const;

private:
  /// A flag only refers to its name.
  std::deque<std::string> Names;
  std::vector<std::unique_ptr<llvm::cl::opt<std::string>>> Flags;
};

} // namespace tb

#endif // TB_BASIC_COMMANDLINE_H

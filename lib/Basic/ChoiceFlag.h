//===- ChoiceFlag.h - A flag whose value is one of a few words ------------===//

#ifndef TB_BASIC_CHOICEFLAG_H
#define TB_BASIC_CHOICEFLAG_H

#include "Basic/LLVM.h"
#include "llvm/Support/CommandLine.h"

namespace tb {

/// Makes parseCommandLine fail, with a message that lists \p Choices.
void refuseChoice(const llvm::cl::Option &Flag, StringRef Given,
                  const llvm::cl::generic_parser_base &Choices);

template <typename T> struct ChoiceParser : llvm::cl::parser<T> {
  using llvm::cl::parser<T>::parser;

  /// Hides LLVM's, which would say that it cannot find an option.
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  bool parse(llvm::cl::Option &Flag, StringRef Name, StringRef Given, T &Into) {
    if (this->findOption(Given) < this->getNumOptions())
      return llvm::cl::parser<T>::parse(Flag, Name, Given, Into);
    refuseChoice(Flag, Given, *this);
    return true;
  }
};

/// Used as `cl::opt<T>` is, with `cl::values`.
template <typename T>
using ChoiceFlag = llvm::cl::opt<T, /*ExternalStorage=*/false, ChoiceParser<T>>;

} // namespace tb

#endif // TB_BASIC_CHOICEFLAG_H

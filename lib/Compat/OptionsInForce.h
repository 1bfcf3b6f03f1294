//===- OptionsInForce.h - What a plan makes of the variables --------------===//
//
// A variable gives only the default of its option, and a script may set that
// option itself. So the banner is read from the plan.
//
//===----------------------------------------------------------------------===//

#ifndef TB_COMPAT_OPTIONSINFORCE_H
#define TB_COMPAT_OPTIONSINFORCE_H

#include "Program/Program.h"

namespace tb::compat {

class OptionsInForce {
public:
  /// The defaults of the table.
  OptionsInForce() : OptionsInForce(Program()) {}
  explicit OptionsInForce(const Program &Source);

  /// As its variable would give it, or "varies".
  StringRef text(Option Which) const { return Values[size_t(Which)]; }

private:
  std::vector<std::string> Values;
};

} // namespace tb::compat

#endif // TB_COMPAT_OPTIONSINFORCE_H

//===- PlanMagic.h - How a plan begins ------------------------------------===//
//
// This is not in lib/Plan, because the readers of text also tell a plan by it.
//
//===----------------------------------------------------------------------===//

#ifndef TB_BASIC_PLANMAGIC_H
#define TB_BASIC_PLANMAGIC_H

#include "Basic/LLVM.h"

namespace tb {

/// The first byte is not ASCII, so no source file starts like this.
inline constexpr StringRef PlanMagic = "\x89TBPLAN\n";

/// Whether \p Bytes were a plan until line ends or the encoding were changed.
inline bool isPlanTakenForText(StringRef Bytes) {
  const bool IsRecoded = Bytes.consume_front("\xC2\x89") ||
                         Bytes.consume_front("\xEF\xBF\xBD") ||
                         Bytes.consume_front("\xE2\x80\xB0");
  return Bytes.starts_with(IsRecoded ? "TBPLAN" : "\x89TBPLAN\r");
}

/// Whether \p Bytes are meant to be a plan, though it may be damaged.
inline bool looksLikePlan(StringRef Bytes) {
  return isPlanTakenForText(Bytes) ||
         (!Bytes.empty() &&
          PlanMagic.starts_with(Bytes.take_front(PlanMagic.size())));
}

} // namespace tb

#endif // TB_BASIC_PLANMAGIC_H

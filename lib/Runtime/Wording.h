//===- Wording.h - Parts that the runtime's messages share ----------------===//

#ifndef TB_RUNTIME_WORDING_H
#define TB_RUNTIME_WORDING_H

#include "Basic/Text.h"

namespace tb {

/// "39.25 GB/s".
std::string formatRate(double BytesPerSecond);

/// One on each line. Of very many, only the first few and a count of the rest.
std::string joinFindings(ArrayRef<std::string> Findings);

} // namespace tb

#endif // TB_RUNTIME_WORDING_H

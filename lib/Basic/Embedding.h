//===- Embedding.h - Stands in for flags where there are none -------------===//

#ifndef TB_BASIC_EMBEDDING_H
#define TB_BASIC_EMBEDDING_H

#include "Basic/InputLimits.h"
#include "Basic/Options.h"

namespace tb {

/// The words of \p Name may be joined by hyphens or by underscores. \p Text is
/// spelled as for the flag.
Error setOptionByName(StringRef Name, StringRef Text, Options &Into);
Error setLimitByName(StringRef Name, StringRef Text, InputLimits &Into);

enum class Embedder { Editor, Library };

/// \p Message, advising the settings of \p In where it advises tbc's flags.
std::string adviseSettings(StringRef Message, Embedder In);

} // namespace tb

#endif // TB_BASIC_EMBEDDING_H

//===- Journal.h - A file that grows by whole entries ---------------------===//

#ifndef TB_BASIC_JOURNAL_H
#define TB_BASIC_JOURNAL_H

#include "Basic/Descriptor.h"

namespace tb {

/// For a log that must be of use even if the run never ends.
class Journal {
public:
  /// What the file holds stays until the first add().
  explicit Journal(StringRef Path);

  /// Returns once \p Entry is on the disk. If it does not fit, none of it
  /// stays, and later entries are dropped.
  void add(StringRef Entry);
  /// The first failure, whether to open or to add.
  std::error_code fault() const { return Fault; }

private:
  Descriptor File;
  std::error_code Fault;
  /// False for a device, a pipe and a standard stream.
  bool CanShrink = false;
  int64_t Bytes = 0;
};

} // namespace tb

#endif // TB_BASIC_JOURNAL_H

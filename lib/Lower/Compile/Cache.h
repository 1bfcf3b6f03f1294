//===- Cache.h - Remembers what tools made --------------------------------===//
//
// An entry is named by a hash of the job: its input, its arguments, and the
// path, size and date of its program. It appears atomically and carries a
// checksum, so any number of processes can share a folder without a lock.
//
//===----------------------------------------------------------------------===//

#ifndef TB_LOWER_COMPILE_CACHE_H
#define TB_LOWER_COMPILE_CACHE_H

#include "Lower/Compile/Subprocess.h"

#include <functional>

namespace tb {

class Cache {
public:
  /// An empty \p Folder stands for $TB_CACHE_DIR, or else `tbc` in the user's
  /// cache folder. If it cannot be written, jobs still run, and \p Remark, if
  /// there is one, is told once.
  Cache(StringRef Folder, std::function<void(const Twine &)> Remark);

  /// The outcome of each job. Only those that have not succeeded before run.
  Expected<std::vector<ToolResult>> run(ArrayRef<ToolJob> Jobs);

private:
  std::string pathOf(StringRef Key) const;
  std::optional<std::string> load(StringRef Key) const;
  Error write(StringRef Key, StringRef Result) const;
  void store(StringRef Key, StringRef Result);

  /// Empty if the user has no home.
  std::string Folder;
  std::function<void(const Twine &)> Remark;
  bool IsWritable = true;
};

} // namespace tb

#endif // TB_LOWER_COMPILE_CACHE_H

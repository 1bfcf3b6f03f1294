//===- Example.h - The files and command of an explanation's example ------===//

#ifndef TB_EXPLAIN_EXAMPLE_H
#define TB_EXPLAIN_EXAMPLE_H

#include "Basic/LLVM.h"

namespace tb {

class Example {
public:
  enum Side { Wrong, Right };
  /// \p Marked is in the form that Tables/Explanation.td describes.
  Example(StringRef Marked, Side Which);

  /// The lines of a shell session that shows the files and compiles them. Files
  /// that are the same in \p Earlier are left out.
  std::vector<std::string> transcript(const Example *Earlier = nullptr) const;

private:
  struct File {
    std::string Name;
    std::vector<std::string> Lines;
    bool operator==(const File &) const = default;
  };
  std::string command() const;

  std::string Flags;
  /// The first is the input.
  std::vector<File> Files;
};

} // namespace tb

#endif // TB_EXPLAIN_EXAMPLE_H

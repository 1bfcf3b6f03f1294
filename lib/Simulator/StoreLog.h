//===- StoreLog.h - Which wave of a launch wrote where --------------------===//

#ifndef TB_SIMULATOR_STORELOG_H
#define TB_SIMULATOR_STORELOG_H

#include "Simulator/Memory.h"

#include "llvm/ADT/MapVector.h"

namespace tb::sim {

class StoreLog {
public:
  struct Writer {
    unsigned Block, Wave;
    int Xcc;
    auto operator<=>(const Writer &) const = default;
  };

  void add(Writer By, const Region &In, uint64_t Offset, unsigned Bytes) {
    Stores[By][&In].add(Offset, Bytes);
  }
  /// A line for each run of bytes, by block and then by wave.
  void print(raw_ostream &OS);

private:
  std::map<Writer, llvm::MapVector<const Region *, IntervalCollector>> Stores;
};

} // namespace tb::sim

#endif // TB_SIMULATOR_STORELOG_H

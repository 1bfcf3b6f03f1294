//===- Shape.h - An operation, as the model sees it -----------------------===//

#ifndef TB_PREDICT_SHAPE_H
#define TB_PREDICT_SHAPE_H

#include "Plan/Plan.h"
#include "Predict/Resources.h"

namespace tb::prediction {

/// Why an operation is beyond the model, whatever the machine.
enum class Obstacle : uint8_t {
  None,
  PingPong,
  Arithmetic,
  Balanced,
  Strides,
  Unpinned,
  Unplaced
};

/// An operand that is read or written from end to end.
struct Stream {
  /// Of the kind Memory.
  Resource In;
  uint32_t ElementBytes = 0;
  uint32_t IsWritten = 0;

  Place place() const { return Resource::unpack(In.Index); }
  Figure::Access access() const {
    return IsWritten ? Figure::Access::Write : Figure::Access::Read;
  }
};

/// An operation, in all that matters to its demand.
struct Shape {
  Figure::Engine By = Figure::Engine::Cpu;
  Obstacle Beyond = Obstacle::None;
  Executor On;
  uint32_t Subexecs = 0;
  /// Sources first.
  SmallVector<Stream, 4> Operands;

  SmallVector<uint32_t, 24> key() const {
    SmallVector<uint32_t, 24> Words = {
        uint32_t(By) << 16 | uint32_t(Beyond) << 8 | uint32_t(On.Kind),
        On.Rank,
        On.Index,
        On.SubIndex.value_or(UINT32_MAX),
        uint32_t(On.Slot) << 8 | On.Subslot,
        Subexecs};
    for (const Stream &Each : Operands)
      Words.append({Each.In.Rank, Each.In.Index,
                    Each.ElementBytes << 1 | Each.IsWritten});
    return Words;
  }
};

} // namespace tb::prediction

#endif // TB_PREDICT_SHAPE_H

//===- Order.h - Turns a schedule's waits into events and host checks -----===//
//
// A stream can wait only for an event, and only for one that is already
// recorded. So a piece is submitted once the pieces that it awaits by event are
// submitted, and all others are complete. Work on a GPU therefore never waits
// for what has not been handed over, however streams share hardware queues.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_GPU_ORDER_H
#define TB_RUNTIME_GPU_ORDER_H

#include "Runtime/Engine/TestRun.h"

namespace tb::gpu {

/// At most so many pieces of a queue are submitted and not known to be
/// complete. A runtime whose queue is full would block with no deadline.
inline constexpr uint64_t MaxPiecesInFlight = 256;

/// How a command reaches its GPU.
enum class Carrier {
  Stream,
  /// By a call that waits for the stream. It is made only when nothing is left
  /// to wait for but the copy itself.
  BlockingCall,
  /// Straight to a DMA engine, which neither waits for events nor records them.
  Engine,
};

Carrier carrierOf(const Test &Source, const Command &Work);

/// Whether the host's clock times \p Work, from its submission to its end.
bool isTimedByHost(const Test &Source, const Command &Work);

struct Dependency {
  const Wait *Cause = nullptr;
  /// How many pieces of the other queue; at least 1.
  uint64_t Pieces = 0;
  /// Whether the host must see them complete. Otherwise the stream waits for
  /// the event that follows the last of them.
  bool IsOnHost = false;
};

struct OrderedPiece {
  PieceId Id;
  Carrier By = Carrier::Stream;
  /// Whether the host reads its clock before it, and after it.
  bool StartsClock = false, StopsClock = false;
  /// Without those that the previous piece of the command has already met.
  SmallVector<Dependency, 1> After;
  /// Whether the host must see all earlier pieces of the queue complete.
  bool NeedsIdleQueue = false;
  /// If anyone needs to know of its end, who must then see its writes. The host
  /// watches those with Scope::System, as the last piece of a queue is.
  std::optional<Scope> Releases;
};

/// The pieces of each queue, in order; none for a queue that is not a GPU's.
std::vector<std::vector<OrderedPiece>> orderPieces(const TestRun &Run);

} // namespace tb::gpu

#endif // TB_RUNTIME_GPU_ORDER_H

//===- Schedule.h - Merges the programs of all tiles into one -------------===//
//
// Sends never block, so the tiles can be stepped through in any order that lets
// each receive follow its send, with one result. Taking them in turn, one
// statement each, keeps the order close to that of a real run. If none can go
// on, no order could: that is a deadlock.
//
//===----------------------------------------------------------------------===//

#ifndef TB_SEMA_LAYOUT_SCHEDULE_H
#define TB_SEMA_LAYOUT_SCHEDULE_H

#include "Sema/Layout/Network.h"
#include "Sema/Tests/TestBuilder.h"
#include "Sema/Values/Sockets.h"

namespace tb::sema {

/// An assignment in a kernel, on one tile.
struct TileStatement {
  /// Its destinations may be sockets, and its result a SocketExpr.
  AssignmentParts Parts;
  /// The calls that led to it.
  std::shared_ptr<const std::vector<TrailStep>> Calls;

  auto sends() const {
    return llvm::make_filter_range(
        Parts.Destinations, [](const Value &V) { return V.is<Socket>(); });
  }
  ArrayRef<SocketExpr::Item> items() const {
    const auto *Expr = Parts.Result.getIf<SocketExpr>();
    return Expr ? ArrayRef(Expr->Items) : ArrayRef<SocketExpr::Item>();
  }
  /// The limit on statements bounds memory, so a large one counts as several.
  int64_t weight() const;
};

struct TileProgram {
  std::deque<TileStatement> Statements;
  /// Those of `code`, over those of `run`.
  RouteSettings Settings;
};

class Schedule {
public:
  /// \p Programs is indexed by tile, and is used up.
  Schedule(Context &Ctx, const Placement &Placed, Network &Wires,
           MutableArrayRef<TileProgram> Programs, TestBuilder &Builder,
           TileTally &Tally)
      : Ctx(Ctx), Placed(Placed), Wires(Wires), Programs(Programs),
        Builder(Builder), Tally(Tally) {}

  /// Adds all statements, messages and hops to the test. False after an error.
  bool merge();

private:
  struct Message {
    /// Nothing if the statement that sends it has a mistake.
    std::optional<BufferId> Buffer;
    SourceRange Sent;
    SocketId From;
  };
  /// What has been sent to one `in` socket.
  struct Inbox {
    SmallVector<Message, 0> Messages;
    uint32_t Taken = 0;
    bool IsAwaited = false;
  };
  /// How far a tile has got with the receives of its next statement.
  struct Progress {
    uint32_t Item = 0;
    SmallVector<Message, 1> Received;
  };
  struct Shape {
    ElementType Type;
    int64_t Length;
  };

  // Matching.cpp
  bool matchCounts();
  bool checkSend(const Value &Mention, uint32_t Earlier,
                 ArrayRef<uint32_t> Totals);
  bool checkReceive(const Value &Mention, uint32_t Earlier,
                    ArrayRef<uint32_t> Totals);
  void reportDeadlock(TileId Stuck);
  const Value &awaitedBy(TileId Tile) const;
  void focus(TileId Tile, const TileStatement &S);

  // Schedule.cpp
  bool receive(TileId Tile);
  bool emit(TileId Tile);
  Value compute(const TileStatement &S, ArrayRef<Message> Received);
  BufferId addStages(const Value &Mention, Shape Sent, AssignmentParts &Parts);
  std::optional<Shape> shapeOfSend(const AssignmentParts &Parts) const;
  void forward(const Value &Mention, std::optional<BufferId> First,
               const Options &Settings);

  Context &Ctx;
  const Placement &Placed;
  Network &Wires;
  MutableArrayRef<TileProgram> Programs;
  TestBuilder &Builder;
  TileTally &Tally;
  std::vector<Inbox> Inboxes;
  std::vector<Progress> Waits;
  std::deque<TileId> Ready;
  const std::vector<TrailStep> *Focused = nullptr;
};

} // namespace tb::sema

#endif // TB_SEMA_LAYOUT_SCHEDULE_H

//===- Schedule.cpp - Merges the programs of all tiles into one -----------===//

#include "Sema/Layout/Schedule.h"

#include "Basic/Diagnostics/Layout.h"
#include "Sema/Layout/Reception.h"
#include "Sema/Values/Data.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace tb;
using namespace tb::sema;

static size_t countDimensions(const ArrayView &V) {
  return std::max<size_t>(1, V.Elements.Axes.size() + V.Indexed.size());
}

/// Its terms, and the dimensions of its views.
static size_t countParts(const Value &V) {
  if (const auto *View = V.getIf<ArrayView>())
    return 1 + countDimensions(*View);
  const auto *Data = V.getIf<DataExpr>();
  if (!Data)
    return 1;
  size_t Count = Data->Terms.Terms.size();
  for (const Operand &Source : Data->Sources)
    Count += countDimensions(Source);
  return Count;
}

int64_t TileStatement::weight() const {
  size_t Count = Parts.Indices.size() + Parts.Settings.settings().size();
  for (const Value &Destination : Parts.Destinations)
    Count += countParts(Destination);
  if (items().empty())
    Count += countParts(Parts.Result);
  for (const SocketExpr::Item &Item : items())
    Count += countParts(Item.Leaf);
  constexpr int64_t PartsPerStatement = 6;
  return llvm::divideCeilSigned(int64_t(Count), PartsPerStatement);
}

/// The result of \p S, with \p Received in the places of its sockets.
Value Schedule::compute(const TileStatement &S, ArrayRef<Message> Received) {
  SmallVector<Arrival, 1> Arrivals;
  for (const Message &M : Received) {
    if (!M.Buffer)
      return Invalid{};
    Arrivals.push_back({Builder.viewMessage(*M.Buffer), M.Sent,
                        Placed.pointOf(Wires.tileOf(M.From))});
  }
  Value Result = receiveInto(Ctx, S.Parts.Destinations, S.items(), Arrivals);
  Result.Written = S.Parts.Result.Written;
  return Result;
}

std::optional<Schedule::Shape>
Schedule::shapeOfSend(const AssignmentParts &Parts) const {
  if (const ArrayView *D = firstArrayOf(Parts.Destinations))
    return Shape{D->Type, D->Elements.length()};
  if (Parts.Result.isData())
    return Shape{typeOfData(Parts.Result), lengthOf(Parts.Result).value_or(1)};
  if (Parts.Result.isNumber())
    Ctx.fail(Parts.Result.Written, diag::err_message_without_length);
  else
    Ctx.reject(Parts.Result, "array data");
  return std::nullopt;
}

/// Carries a message, whose stages are the buffers from \p First on, to the
/// ends of its routes.
void Schedule::forward(const Value &Mention, std::optional<BufferId> First,
                       const Options &Settings) {
  const SocketId From = Mention.get<Socket>().Id;
  const Fanout &Out = *Wires.fanoutAt(From);
  for (const auto &[Index, S] : llvm::enumerate(Out.Stages)) {
    if (!First || !S.Previous)
      continue;
    const std::string Text =
        formatv("{0} from {1} to {2}", Wires.Routes[S.On].Name,
                Placed.pointOf(Out.Stages[*S.Previous].Holder).str(),
                Placed.pointOf(S.Holder).str());
    Builder.addHop({Out.Written, Text, S.Copy.By, S.Copy.Doer,
                    *First + *S.Previous, BufferId(*First + Index),
                    Out.Settings.over(Settings)});
  }
  for (const Fanout::End &End : Out.Ends) {
    Inbox &Box = Inboxes[End.Receiver];
    Box.Messages.push_back(
        {First ? std::optional(*First + End.LastStage) : std::nullopt,
         Mention.Written, From});
    if (std::exchange(Box.IsAwaited, false))
      Ready.push_back(Wires.tileOf(End.Receiver));
  }
}

/// Makes a buffer for each stage of a message, and gives the first. Those that
/// the sender writes become destinations of \p Parts.
BufferId Schedule::addStages(const Value &Mention, Shape Sent,
                             AssignmentParts &Parts) {
  const SocketId From = Mention.get<Socket>().Id;
  const Fanout &Out = *Wires.fanoutAt(From);
  Parts.Settings = Parts.Settings.over(Out.Settings);
  BufferId Last = 0;
  for (const Fanout::Stage &Stage : Out.Stages) {
    Last = Builder.addMessage({Wires.nameOf(From), Mention.Written,
                               ownMemory(Placed.executorOf(Stage.Holder)),
                               Sent.Type, Sent.Length});
    if (!Stage.Previous)
      Parts.Destinations.emplace_back(Builder.viewMessage(Last),
                                      Mention.Written);
  }
  return Last + 1 - Out.Stages.size();
}

bool Schedule::emit(TileId Tile) {
  TileStatement &S = Programs[Tile].Statements.front();
  AssignmentParts &Parts = S.Parts;
  const Options &Outer = Programs[Tile].Settings.Others;
  const Progress Got = std::exchange(Waits[Tile], {});
  focus(Tile, S);
  if (!Got.Received.empty())
    Parts.Result = compute(S, Got.Received);

  const auto Sends = llvm::to_vector_of<Value, 1>(S.sends());
  const std::optional<Shape> Sent =
      Sends.empty() ? std::nullopt : shapeOfSend(Parts);
  if (!Sends.empty() && !Sent)
    Parts.Result = Invalid{};
  llvm::erase_if(Parts.Destinations,
                 [](const Value &D) { return D.is<Socket>(); });
  SmallVector<std::optional<BufferId>, 1> Firsts(Sends.size());
  for (auto [Mention, First] : llvm::zip_equal(Sends, Firsts))
    if (Sent)
      First = addStages(Mention, *Sent, Parts);
  for (const Message &M : Got.Received)
    Parts.Settings = Parts.Settings.over(Wires.fanoutAt(M.From)->Settings);
  Parts.Settings = Parts.Settings.over(Outer);
  Parts.OnTile = {Tile, Placed.executorOf(Tile)};

  const bool IsSound = Builder.addAssignment(std::move(Parts));
  for (const auto &[Mention, First] : llvm::zip_equal(Sends, Firsts))
    forward(Mention, First, Outer);
  return IsSound;
}

/// Takes what has arrived for the next statement. False if it has to wait.
bool Schedule::receive(TileId Tile) {
  const auto Items = Programs[Tile].Statements.front().items();
  for (Progress &P = Waits[Tile]; P.Item < Items.size(); ++P.Item) {
    const auto *From = Items[P.Item].Leaf.getIf<Socket>();
    if (!From)
      continue;
    Inbox &Box = Inboxes[From->Id];
    Box.IsAwaited = Box.Messages.empty();
    if (Box.IsAwaited)
      return false;
    P.Received.push_back(Box.Messages[Box.Taken++]);
    if (Box.Taken == Box.Messages.size()) {
      Box.Messages.clear();
      Box.Taken = 0;
    }
  }
  return true;
}

bool Schedule::merge() {
  const llvm::SaveAndRestore Trail(Ctx.Trail);
  if (!matchCounts())
    return false;
  Inboxes.resize(Wires.socketCount());
  Waits.resize(Programs.size());
  for (const auto &[Tile, P] : llvm::enumerate(Programs))
    if (!P.Statements.empty())
      Ready.push_back(Tile);

  bool IsSound = true;
  for (; !Ready.empty() && !Ctx.isHalted(); Ready.pop_front()) {
    const TileId Tile = Ready.front();
    if (!receive(Tile))
      continue;
    IsSound &= emit(Tile);
    Programs[Tile].Statements.pop_front();
    if (!Programs[Tile].Statements.empty())
      Ready.push_back(Tile);
  }
  const auto *Stuck = llvm::find_if(
      Programs, [](const TileProgram &P) { return !P.Statements.empty(); });
  if (Stuck != Programs.end() && !Ctx.isHalted())
    reportDeadlock(Stuck - Programs.begin());
  return IsSound && Stuck == Programs.end();
}

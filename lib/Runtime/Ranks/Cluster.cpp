//===- Cluster.cpp - The ranks of a job, and how they keep in step --------===//

#include "Runtime/Ranks/Cluster.h"

#include "Basic/Text.h"
#include "Runtime/Engine/Engine.h"
#include "Runtime/Ranks/Messenger.h"
#include "Runtime/Wording.h"

#include "llvm/ADT/Sequence.h"

#include <thread>

using namespace tb;
using namespace std::chrono_literals;

namespace {

/// Unwinds a rank that has done nothing wrong itself.
class CalledAway : public llvm::ErrorInfo<CalledAway, llvm::StringError> {
public:
  CalledAway()
      : ErrorInfo("another rank has failed", llvm::inconvertibleErrorCode()) {}
  static inline char ID;
};

} // namespace

Cluster::Cluster(Messenger &Post, const RunOptions &How)
    : Post(&Post), How(How), Rank(Post.rank()), Size(Post.size()) {}

std::string Cluster::name(ArrayRef<unsigned> Ranks) const {
  if (Ranks.size() == Size && Size > 1)
    return "every rank";
  constexpr size_t Shown = 8;
  std::vector<std::string> Names;
  for (unsigned Each : Ranks.take_front(Shown))
    Names.push_back(std::to_string(Each) +
                    (Hosts.empty() ? "" : " (" + Hosts[Each] + ")"));
  if (Ranks.size() > Shown)
    Names.push_back(formatv("{0} more", Ranks.size() - Shown));
  return (Ranks.size() == 1 ? "rank " : "ranks ") + joinAsProse(Names);
}

Error Cluster::send(unsigned To, Kind What, const Packet &Body) {
  const Packet Whole = Packet::of(What, Stage, Now.Meeting, Body);
  if (const char *Why = Post->send(To, Whole.bytes()))
    return lose(formatv("cannot send to {0} over MPI: {1}", name(To), Why));
  return Error::success();
}

Error Cluster::sendToOthers(Kind What, const Packet &Body) {
  for (unsigned To : llvm::seq(1U, Size))
    if (Error E = send(To, What, Body))
      return E;
  return Error::success();
}

/// Whoever has not taken its message by then will be missed at a later meeting.
void Cluster::flush(Seconds Limit) {
  for (const auto Start = Clock::now();
       !Post->flush() && Clock::now() - Start < Limit;)
    std::this_thread::yield();
}

Error Cluster::listen() {
  // What follows a reply may belong to the next stage.
  while (!Now.Reply) {
    Messenger::Message Next;
    if (const char *Why = Post->receive(Next))
      return lose(formatv("cannot receive over MPI: {0}", Why));
    if (Next.Bytes.empty())
      break;
    Packet Whole = Packet::fromBytes(Next.Bytes), Body;
    Kind What{};
    uint64_t TheirStage = 0, Meeting = 0;
    Whole.take(What, TheirStage, Meeting, Body);
    if (TheirStage == Stage || What == Kind::Dismissal)
      if (Error E = hear(Next.From, What, Meeting, std::move(Body)))
        return E;
  }
  return Error::success();
}

Error Cluster::hear(unsigned From, Kind What, uint64_t Meeting, Packet Body) {
  switch (What) {
  case Kind::Arrival:
    return admit(From, Meeting, std::move(Body));
  case Kind::Alarm:
    Now.Overdue = Meeting;
    break;
  case Kind::Reply:
    if (Meeting == Now.Meeting)
      Now.Reply = std::move(Body);
    break;
  case Kind::Recall:
    Now.IsRecalled = true;
    break;
  case Kind::Dismissal:
    IsLost = IsAbandoned = true;
    return llvm::make_error<AbandonedRun>("rank 0 has ended the job");
  case Kind::Signal:
    Now.Signals.push_back(Body.next<Signal>());
    break;
  }
  return Error::success();
}

Error Cluster::admit(unsigned From, uint64_t Meeting, Packet Note) {
  Packet &Kept = Now.Notes[Meeting][From] = std::move(Note);
  if (Meeting != Closing || Kept.empty())
    return Error::success();
  IsAbandoned |= Kept.next<bool>();
  std::vector<unsigned> &Alike = Complaints[Kept.next<std::string>()];
  Alike.insert(llvm::upper_bound(Alike, From), From);
  return std::exchange(Now.IsRecalled, true) ? Error::success()
                                             : sendToOthers(Kind::Recall);
}

Error Cluster::checkCalledAway() const {
  if (Now.Meeting == Closing)
    return Error::success();
  if (Now.IsRecalled)
    return llvm::make_error<CalledAway>();
  if (How.isInterrupted())
    return llvm::make_error<AbandonedRun>("interrupted");
  return Error::success();
}

Cluster::Seconds Cluster::patience() const {
  // When one rank dies, mpirun interrupts the others and kills them a second
  // later.
  if (IsAbandoned)
    return How.isInterrupted() ? 500ms : Grace;
  return How.Timeout + Grace + Extra;
}

Expected<bool> Cluster::await(function_ref<bool()> IsOver,
                              function_ref<Seconds()> Limit) {
  for (const auto Start = Clock::now();;) {
    if (Error E = listen())
      return E;
    if (IsOver())
      return true;
    if (Error E = checkCalledAway())
      return E;
    const Seconds Waited = Clock::now() - Start;
    if (Waited > Limit())
      return false;
    // The start of a run is a short wait, and must be answered at once.
    if (Waited < 20ms)
      std::this_thread::yield();
    else
      std::this_thread::sleep_for(200us);
  }
}

Expected<Packet> Cluster::chair(StringRef Occasion, Packet Note, Chair Decide) {
  if (Error E = admit(0, Now.Meeting, std::move(Note)))
    return E;
  Mail &Present = Now.Notes[Now.Meeting];
  auto IsOver = [&] {
    return Present.size() == Size || Now.Overdue == Now.Meeting;
  };
  if (Error E = await(IsOver, [&] { return patience(); }).takeError())
    return E;

  std::vector<Packet> Notes;
  std::vector<unsigned> Missing;
  for (unsigned Each : llvm::seq(Size))
    if (const auto Found = Present.find(Each); Found != Present.end())
      Notes.push_back(std::move(Found->second));
    else
      Missing.push_back(Each);
  if (!Missing.empty())
    return lose("no answer from " + name(Missing) + ", awaited for " +
                Occasion);
  Now.Notes.erase(Now.Meeting);

  std::vector<Packet> Replies = Decide(Notes);
  for (unsigned To : llvm::seq(1U, Size))
    if (Error E = send(To, Kind::Reply, Replies[Replies.size() == 1 ? 0 : To]))
      return E;
  flush(patience());
  return std::move(Replies.front());
}

Expected<Packet> Cluster::attend(StringRef Occasion, const Packet &Note) {
  auto HasReply = [&] { return Now.Reply.has_value(); };
  // Rank 0 may only have come late, and be waiting for another. An alarm makes
  // it say so at once.
  for (const Kind What : {Kind::Arrival, Kind::Alarm}) {
    if (Error E = send(0, What, What == Kind::Arrival ? Note : Packet()))
      return E;
    Expected<bool> IsAnswered = await(
        HasReply, [&] { return What == Kind::Arrival ? patience() : Grace; });
    if (!IsAnswered)
      return IsAnswered.takeError();
    if (*IsAnswered)
      return *std::exchange(Now.Reply, std::nullopt);
  }
  return lose("no answer from " + name(0U) + ", awaited for " + Occasion);
}

Expected<Packet> Cluster::meet(StringRef Occasion, Packet Note, Chair Decide) {
  if (Size == 1)
    return std::move(Decide(Note).front());
  if (Error E = checkCalledAway())
    return E;
  Expected<Packet> Reply = Rank == 0 ? chair(Occasion, std::move(Note), Decide)
                                     : attend(Occasion, Note);
  ++Now.Meeting;
  return Reply;
}

Error Cluster::gather(StringRef Occasion, Packet Note,
                      function_ref<void(unsigned, Packet &)> Read) {
  auto ReadAll = [&](MutableArrayRef<Packet> Notes) {
    for (auto [From, Theirs] : llvm::enumerate(Notes))
      Read(From, Theirs);
    return std::vector<Packet>(1);
  };
  return meet(Occasion, std::move(Note), ReadAll).takeError();
}

Expected<Cluster::Mail> Cluster::exchange(StringRef Occasion,
                                          const Mail &Letters) {
  Packet Bag;
  for (const auto &[To, Letter] : Letters)
    Bag.put(To, Letter);
  auto Sort = [&](MutableArrayRef<Packet> Bags) {
    std::vector<Packet> Sorted(Size);
    for (auto [From, Theirs] : llvm::enumerate(Bags))
      while (!Theirs.empty()) {
        Packet &Into = Sorted[Theirs.next<unsigned>()];
        Into.put(unsigned(From), Theirs.next<Packet>());
      }
    return Sorted;
  };
  if (Error E = meet(Occasion, std::move(Bag), Sort).moveInto(Bag))
    return E;
  Mail Received;
  while (!Bag.empty())
    Bag.take(Received[Bag.next<unsigned>()]);
  return Received;
}

std::string Cluster::listComplaints() const {
  std::map<unsigned, std::string> ByFirstRank;
  for (const auto &[Why, Ranks] : Complaints)
    ByFirstRank[Ranks.front()] = name(Ranks) + ": " + Why;
  return joinFindings(llvm::to_vector(llvm::make_second_range(ByFirstRank)));
}

Error Cluster::lose(const Twine &Why) {
  const std::string Others = listComplaints();
  const std::string Message = Why.str() + (Others.empty() ? "" : "\n") + Others;
  IsAbandoned = true;
  if (Rank != 0) {
    IsLost = true;
    LastWords = name(Rank) + ": " + Message;
  } else if (!std::exchange(IsLost, true)) {
    // This keeps them from blaming rank 0 while it reports.
    const Packet Notice = Packet::of(Kind::Dismissal, Stage, Closing, Packet());
    for (unsigned To : llvm::seq(1U, Size))
      Post->send(To, Notice.bytes());
    flush(50ms);
  }
  return llvm::make_error<AbandonedRun>(Message);
}

Error Cluster::settle(StringRef Occasion, Error Outcome) {
  const bool WasAbandonedEarlier = IsAbandoned && Complaints.empty();
  if (Size == 1 || IsLost || WasAbandonedEarlier)
    return Outcome;
  Packet Note;
  Outcome = handleErrors(std::move(Outcome), [](const CalledAway &) {});
  if (Outcome) {
    IsAbandoned |= Outcome.isA<AbandonedRun>() || How.isInterrupted();
    const std::string Why = toString(std::move(Outcome));
    Note.put(IsAbandoned, Why);
    if (Rank != 0)
      Complaints[Why] = {Rank};
  }

  Now.Meeting = Closing;
  Now.Reply.reset();
  auto Conclude = [&](MutableArrayRef<Packet>) {
    return std::vector{Packet::of(IsAbandoned, listComplaints())};
  };
  Expected<Packet> Verdict = meet(Occasion, std::move(Note), Conclude);
  ++Stage;
  Now = {};
  Extra = {};
  Complaints.clear();
  if (!Verdict)
    return Verdict.takeError();
  std::string Why;
  Verdict->take(IsAbandoned, Why);
  return Why.empty() ? Error::success() : failure("{0}", Why);
}

Expected<int> Cluster::agreeOnStatus(int Status) {
  if (Size == 1)
    return Status;
  // Rank 0 has reported by now, so nothing may call a rank away, or hurry it.
  Now.Meeting = Closing;
  IsAbandoned = false;
  Expected<Packet> Reply =
      meet("the exit status", {}, [&](MutableArrayRef<Packet>) {
        return std::vector{Packet::of(Status)};
      });
  if (!Reply)
    return Reply.takeError();
  return Reply->next<int>();
}

Error Cluster::signal(unsigned To, Signal News) {
  return send(To, Kind::Signal, Packet::of(News));
}

Expected<std::vector<Signal>> Cluster::takeSignals() {
  if (Error E = listen())
    return E;
  if (Now.IsRecalled)
    return llvm::make_error<CalledAway>();
  return std::exchange(Now.Signals, {});
}

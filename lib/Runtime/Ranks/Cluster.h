//===- Cluster.h - The ranks of a job, and how they keep in step ----------===//
//
// A job is a series of stages, such as one test. Within a stage all ranks hold
// the same meetings, each chaired by rank 0, which therefore knows who is
// missing. A rank that fails skips to the end of the stage, and so calls all
// others there. A rank that is missing for too long loses the job.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_RANKS_CLUSTER_H
#define TB_RUNTIME_RANKS_CLUSTER_H

#include "Runtime/Engine/Counter.h"
#include "Runtime/Ranks/Packet.h"
#include "Runtime/RunOptions.h"

#include <map>

namespace tb {

class Messenger;

/// That so many pieces of a queue are complete.
struct Signal {
  uint32_t Queue = 0;
  uint64_t Pieces = 0;
};

class Cluster {
public:
  using Seconds = std::chrono::duration<double>;
  /// How much longer than the timeout of a run one rank waits for another.
  static constexpr Seconds Grace{3};

  /// This process alone.
  Cluster() = default;
  /// \p Post must have joined, and must outlive this.
  Cluster(Messenger &Post, const RunOptions &How);

  unsigned rank() const { return Rank; }
  unsigned size() const { return Size; }

  /// Turns the notes of all ranks into a reply for each, or one for all.
  using Chair = function_ref<std::vector<Packet>(MutableArrayRef<Packet>)>;
  /// Returns the reply once every rank has handed in its note. Only rank 0
  /// calls
  /// \p Decide. \p Occasion completes "awaited for". After an error, call
  /// settle() next.
  Expected<Packet> meet(StringRef Occasion, Packet Note, Chair Decide);
  /// A meeting after which only rank 0 knows more: it has read every note.
  Error gather(StringRef Occasion, Packet Note,
               function_ref<void(unsigned Rank, Packet &)> Read);
  Error barrier(StringRef Occasion) {
    return gather(Occasion, {}, [](unsigned, Packet &) {});
  }
  /// Delivers \p Letters, which are by addressee, and returns them by sender.
  using Mail = std::map<unsigned, Packet>;
  Expected<Mail> exchange(StringRef Occasion, const Mail &Letters);

  /// Ends a stage. Fails on every rank, saying who failed and why, if \p
  /// Outcome is an error on any.
  Error settle(StringRef Occasion, Error Outcome);
  /// Returns the \p Status of rank 0, in the last meeting of all.
  Expected<int> agreeOnStatus(int Status);

  Error signal(unsigned To, Signal News);
  /// The signals since the last call. Fails once another rank has failed.
  Expected<std::vector<Signal>> takeSignals();

  /// For a stage in which one rank has more to do than the others.
  void allowExtraTime(Seconds More) { Extra = More; }
  void learnHosts(std::vector<std::string> Names) { Hosts = std::move(Names); }
  /// "rank 2 (node07)", or "ranks 1 and 3".
  std::string name(ArrayRef<unsigned> Ranks) const;

  /// Whether a run was abandoned on some rank, so that no stage may follow.
  bool isAbandoned() const { return IsAbandoned; }
  /// Whether a rank is missing, so that only the launcher can end the job.
  bool isLost() const { return IsLost; }
  /// What this rank must report itself because rank 0 is missing; else empty.
  const std::string &lastWords() const { return LastWords; }

private:
  enum class Kind : uint8_t {
    /// To rank 0: a note, and that the sender has waited too long for a reply.
    Arrival,
    Alarm,
    /// From rank 0: a reply, that the stage has failed, that the job is lost.
    Reply,
    Recall,
    Dismissal,
    Signal,
  };
  static constexpr uint64_t Closing = UINT64_MAX;

  /// What lasts for one stage.
  struct Proceedings {
    uint64_t Meeting = 0;
    bool IsRecalled = false;
    std::optional<Packet> Reply;
    std::vector<Signal> Signals;
    /// On rank 0: by meeting and then rank, and the meeting that is overdue.
    std::map<uint64_t, Mail> Notes;
    std::optional<uint64_t> Overdue;
  };

  Error send(unsigned To, Kind What, const Packet &Body = {});
  Error sendToOthers(Kind What, const Packet &Body = {});
  void flush(Seconds Limit);
  Error listen();
  Error hear(unsigned From, Kind What, uint64_t Meeting, Packet Body);
  Error admit(unsigned From, uint64_t Meeting, Packet Note);
  Error checkCalledAway() const;
  Seconds patience() const;
  Expected<bool> await(function_ref<bool()> IsOver,
                       function_ref<Seconds()> Limit);
  Expected<Packet> chair(StringRef Occasion, Packet Note, Chair Decide);
  Expected<Packet> attend(StringRef Occasion, const Packet &Note);
  std::string listComplaints() const;
  Error lose(const Twine &Why);

  Messenger *Post = nullptr;
  RunOptions How;
  unsigned Rank = 0, Size = 1;
  std::vector<std::string> Hosts;

  uint64_t Stage = 0;
  Proceedings Now;
  Seconds Extra{};
  /// Why ranks have failed in this stage, as far as this one knows.
  std::map<std::string, std::vector<unsigned>> Complaints;
  bool IsAbandoned = false, IsLost = false;
  std::string LastWords;
};

} // namespace tb

#endif // TB_RUNTIME_RANKS_CLUSTER_H

//===- MpiPlugin.cpp - Carries messages between ranks over MPI ------------===//

#include "Runtime/Ranks/Messenger.h"

#include <algorithm>
#include <array>
#include <climits>
#include <list>
#include <mpi.h>
#include <string>

using namespace tb;

namespace {

/// A message that MPI may still be reading or writing.
struct Parcel {
  std::string Bytes;
  int Peer = 0;
  MPI_Request Request = MPI_REQUEST_NULL;
  int Code = MPI_SUCCESS;

  /// One that has failed is over too.
  bool isOver() {
    int IsOver = 0;
    Code = MPI_Test(&Request, &IsOver, MPI_STATUS_IGNORE);
    return Code != MPI_SUCCESS || IsOver != 0;
  }
};

class Mpi final : public Messenger {
public:
  const char *join() override;
  unsigned rank() const override { return Rank; }
  unsigned size() const override { return Size; }
  const char *send(unsigned To, std::string_view Bytes) override;
  bool flush() override;
  const char *receive(Message &Next) override;
  void leave() override { MPI_Finalize(); }
  void abort(int Status) override { MPI_Abort(MPI_COMM_WORLD, Status); }

private:
  static constexpr int Tag = 0;

  const char *explain(int Code);
  const char *startReceiving();

  int Rank = 0, Size = 1;
  std::list<Parcel> Outgoing, Incoming;
  std::string Latest;
  std::array<char, MPI_MAX_ERROR_STRING> Problem{};
};

} // namespace

const char *Mpi::explain(int Code) {
  if (Code == MPI_SUCCESS)
    return nullptr;
  int Length = 0;
  MPI_Error_string(Code, Problem.data(), &Length);
  return Problem.data();
}

const char *Mpi::join() {
  int Provided = 0;
  if (const char *Why = explain(
          MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &Provided)))
    return Why;
  if (Provided < MPI_THREAD_FUNNELED)
    return "this MPI does not allow a process to have threads";
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  return explain(MPI_Comm_size(MPI_COMM_WORLD, &Size));
}

const char *Mpi::send(unsigned To, std::string_view Bytes) {
  if (Bytes.size() > INT_MAX)
    return "the message is larger than 2 GiB";
  Parcel &Sent = Outgoing.emplace_back(std::string(Bytes), int(To));
  return explain(MPI_Isend(Sent.Bytes.data(), int(Bytes.size()), MPI_BYTE,
                           Sent.Peer, Tag, MPI_COMM_WORLD, &Sent.Request));
}

/// The rank that awaits a message that has failed will say so.
bool Mpi::flush() {
  while (!Outgoing.empty() && Outgoing.front().isOver())
    Outgoing.pop_front();
  return Outgoing.empty();
}

const char *Mpi::startReceiving() {
  int IsThere = 0, Count = 0;
  MPI_Message Matched = MPI_MESSAGE_NULL;
  MPI_Status Status;
  const char *Why = explain(MPI_Improbe(MPI_ANY_SOURCE, Tag, MPI_COMM_WORLD,
                                        &IsThere, &Matched, &Status));
  if (Why || !IsThere)
    return Why;
  MPI_Get_count(&Status, MPI_BYTE, &Count);
  Parcel &Due = Incoming.emplace_back(std::string(Count, 0), Status.MPI_SOURCE);
  return explain(
      MPI_Imrecv(Due.Bytes.data(), Count, MPI_BYTE, &Matched, &Due.Request));
}

/// A rank that stalls in mid-message holds up only its own later messages.
const char *Mpi::receive(Message &Next) {
  Next = {};
  flush();
  if (const char *Why = startReceiving())
    return Why;
  for (auto Due = Incoming.begin(); Due != Incoming.end(); ++Due) {
    auto IsFromSame = [&](const Parcel &P) { return P.Peer == Due->Peer; };
    if (std::any_of(Incoming.begin(), Due, IsFromSame) || !Due->isOver())
      continue;
    const char *Why = explain(Due->Code);
    Latest = std::move(Due->Bytes);
    if (!Why)
      Next = {unsigned(Due->Peer), Latest};
    Incoming.erase(Due);
    return Why;
  }
  return nullptr;
}

Messenger *tbMessenger() {
  static Mpi Only;
  return &Only;
}

//===- FakeFabric.h - A NIC that records calls, and fails some ------------===//

#ifndef TB_TEST_UNIT_CLUSTER_FAKEFABRIC_H
#define TB_TEST_UNIT_CLUSTER_FAKEFABRIC_H

#include "../CompileText.h"
#include "Machine/Counts.h"
#include "Runtime/Nic/NicQueues.h"

#include <deque>
#include <functional>

namespace tb::nic {

/// What the ports of a test were asked to do.
struct Calls {
  /// The first byte and the length of each request.
  std::vector<std::pair<uint64_t, uint64_t>> Requests;
  /// The completions of each poll that had any.
  std::vector<size_t> Polls;
  /// Of the calls that can fail.
  unsigned Count = 0;
  int OpenPorts = 0;
};

class FakeFabric final : public Fabric {
public:
  static constexpr const char *Fault = "an injected fault";

  Offer offer(const char *, unsigned) override { return {}; }
  const char *open(const char *, const char *, const Address *, bool,
                   Port *&Opened) override {
    Opened = new FakePort(*this);
    return answer();
  }

  Calls Seen;
  /// Is given the number of each call, from 1.
  std::function<bool(unsigned)> Fails = [](unsigned) { return false; };

private:
  const char *answer() { return Fails(++Seen.Count) ? Fault : nullptr; }

  class FakePort final : public Port {
  public:
    explicit FakePort(FakeFabric &Owner) : Owner(Owner) {
      ++Owner.Seen.OpenPorts;
    }
    ~FakePort() override { --Owner.Seen.OpenPorts; }

    uint64_t largestRequest() const override { return 4096; }
    uint64_t usualRequest() const override { return 1024; }
    const char *openEndpoint(unsigned &) override { return Owner.answer(); }
    const char *addressOf(unsigned, std::string_view &) override {
      return Owner.answer();
    }
    const char *addPeer(unsigned, std::string_view, uint64_t &) override {
      return Owner.answer();
    }
    const char *enroll(unsigned, const Range &, Registration &) override {
      return Owner.answer();
    }
    const char *post(const Request &Work, bool &IsTaken) override {
      Owner.Seen.Requests.emplace_back(Work.Remote.Start, Work.Bytes);
      Open.push_back(Work.Tag);
      IsTaken = true;
      return Owner.answer();
    }
    const char *poll(std::span<void *> &Tags) override {
      Tags = Tags.first(std::min(Tags.size(), Open.size()));
      for (void *&Tag : Tags) {
        Tag = Open.front();
        Open.pop_front();
      }
      if (!Tags.empty())
        Owner.Seen.Polls.push_back(Tags.size());
      return Owner.answer();
    }

  private:
    FakeFabric &Owner;
    std::deque<void *> Open;
  };
};

/// Copies 5000 bytes, in a test that has these \p Settings.
inline Error copyThrough(Fabric &Library, StringRef Settings) {
  const Plan P = llvm::cantFail(compileText(
      formatv(R"(test "copy" with size = 5000, {0} {{ transfer "C0 I0.0 C0" })",
              Settings)
          .str(),
      {llvm::cantFail(machineFromCounts("numa=1,nics=1"))}));
  std::vector<char> Source(5000), Destination(5000);
  const RunOptions How;
  TestRun Run(P, P.Source.Tests.front(), P.Schedules.front(),
              {Source.data(), Destination.data()}, How);
  Expected<Connections> Wired = wire(Run, &Library, {{0, {"tcp", "lo"}}});
  if (!Wired)
    return Wired.takeError();
  Run.restart();
  Expected<bool> IsComplete = makeQueues(Run, std::move(*Wired))->advance();
  if (IsComplete && !*IsComplete)
    return failure("the copy is not complete");
  return IsComplete.takeError();
}

} // namespace tb::nic

#endif // TB_TEST_UNIT_CLUSTER_FAKEFABRIC_H

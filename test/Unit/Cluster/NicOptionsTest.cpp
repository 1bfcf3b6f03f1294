//===- NicOptionsTest.cpp - What the options of NICs do -------------------===//

#include "Driver/Compiler.h"
#include "Machine/Counts.h"
#include "Runtime/Nic/Addressing.h"
#include "Runtime/Nic/NicQueues.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <arpa/inet.h>
#include <deque>
#include <fstream>
#include <gmock/gmock.h>

using namespace tb;
using namespace tb::nic;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

/// What the ports of a test were asked to do.
struct Calls {
  /// The first byte and the length of each request.
  std::vector<std::pair<uint64_t, uint64_t>> Requests;
  /// The completions of each poll that had any.
  std::vector<size_t> Polls;
};

class RecordingPort final : public Port {
public:
  explicit RecordingPort(Calls &Seen) : Seen(Seen) {}

  uint64_t largestRequest() const override { return 4096; }
  uint64_t usualRequest() const override { return 1024; }
  const char *openEndpoint(unsigned &) override { return nullptr; }
  const char *addressOf(unsigned, std::string_view &) override {
    return nullptr;
  }
  const char *addPeer(unsigned, std::string_view, uint64_t &) override {
    return nullptr;
  }
  const char *enroll(unsigned, const Range &, Registration &) override {
    return nullptr;
  }
  const char *post(const Request &Work, bool &IsTaken) override {
    Seen.Requests.emplace_back(Work.Remote.Start, Work.Bytes);
    Open.push_back(Work.Tag);
    IsTaken = true;
    return nullptr;
  }
  const char *poll(std::span<void *> &Tags) override {
    Tags = Tags.first(std::min(Tags.size(), Open.size()));
    for (void *&Tag : Tags) {
      Tag = Open.front();
      Open.pop_front();
    }
    if (!Tags.empty())
      Seen.Polls.push_back(Tags.size());
    return nullptr;
  }

private:
  Calls &Seen;
  std::deque<void *> Open;
};

struct RecordingFabric final : Fabric {
  Offer offer(const char *, unsigned) override { return {}; }
  const char *open(const char *, const char *, const Address *, bool,
                   Port *&Opened) override {
    Opened = new RecordingPort(Seen);
    return nullptr;
  }
  Calls Seen;
};

/// Of a copy of 5000 bytes.
Expected<Calls> copyWith(StringRef Settings) {
  const Plan P = llvm::cantFail(compileText(
      formatv(R"(test "copy" with size = 5000, {0} {{ transfer "C0 I0.0 C0" })",
              Settings)
          .str(),
      {llvm::cantFail(machineFromCounts("numa=1,nics=1"))}));
  std::vector<char> Source(5000), Destination(5000);
  const RunOptions How;
  TestRun Run(P, P.Source.Tests.front(), P.Schedules.front(),
              {Source.data(), Destination.data()}, How);
  RecordingFabric Library;
  Expected<Connections> Wired = wire(Run, &Library, {{0, {"tcp", "lo"}}});
  if (!Wired)
    return Wired.takeError();
  Run.restart();
  EXPECT_TRUE(llvm::cantFail(makeQueues(Run, std::move(*Wired))->advance()));
  return Library.Seen;
}

TEST(NicOptions, ChunkSetsTheSizeOfRequests) {
  EXPECT_EQ(llvm::cantFail(copyWith("subexecs = 1")).Requests.size(), 5U);
  EXPECT_THAT(llvm::cantFail(copyWith("nic_chunk = 2400")).Requests,
              ElementsAre(std::pair(0, 2400), std::pair(2400, 2400),
                          std::pair(4800, 200)));
}

TEST(NicOptions, ChunkMustFitUnlessTheSharesDo) {
  EXPECT_THAT(toString(copyWith("nic_chunk = 8K").takeError()),
              HasSubstr("'nic_chunk' is 8 KiB, but NIC 0 takes at most 4 KiB"));
  EXPECT_EQ(
      llvm::cantFail(copyWith("nic_chunk = 8K, subexecs = 2")).Requests.size(),
      2U);
}

TEST(NicOptions, QueuePairsTakeWholeBlocks) {
  EXPECT_THAT(llvm::cantFail(
                  copyWith("nic_chunk = 4K, subexecs = 3, share_bytes = 1500"))
                  .Requests,
              ElementsAre(std::pair(0, 1500), std::pair(1500, 1500),
                          std::pair(3000, 2000)));
}

TEST(NicOptions, PollBatchBoundsOnePoll) {
  EXPECT_THAT(llvm::cantFail(copyWith("subexecs = 1")).Polls,
              ElementsAre(4, 1));
  EXPECT_THAT(llvm::cantFail(copyWith("poll_batch = 2")).Polls,
              ElementsAre(2, 2, 1));
}

/// A RoCE device with two ports, as Linux describes it.
class RoceDevice : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("sysfs", Root));
    addGid(1, 0, "fe80::1", "IB/RoCE v1");
    addGid(1, 1, "fe80::1", "RoCE v2");
    addGid(1, 2, "::", "");
    addGid(1, 3, "::ffff:192.0.2.1", "RoCE v2");
    addGid(1, 4, "::ffff:192.0.2.4", "RoCE v2");
    addGid(2, 0, "::ffff:192.0.2.2", "RoCE v2");
  }
  void TearDown() override {
    EXPECT_FALSE(llvm::sys::fs::remove_directories(Root));
  }

  void write(const Twine &Name, StringRef Text) const {
    const std::string Path = (Root + "/" + Name).str();
    ASSERT_FALSE(
        llvm::sys::fs::create_directories(llvm::sys::path::parent_path(Path)));
    std::ofstream(Path) << Text.str() << '\n';
  }
  void addGid(unsigned Port, unsigned Index, StringRef Gid,
              StringRef Type) const {
    const std::string Folder =
        formatv("class/infiniband/mlx5_0/ports/{0}/", Port);
    write(Folder + "link_layer", "Ethernet");
    write(Folder + "gids/" + Twine(Index), Gid);
    write(Folder + "gid_attrs/types/" + Twine(Index), Type);
  }
  static Address address(uint8_t IpVersion, const char *Text) {
    Address Made{IpVersion};
    inet_pton(AF_INET6, Text, Made.Value.data());
    return Made;
  }
  /// The address, "any", or the error.
  std::string choose(std::initializer_list<std::pair<Option, int64_t>> Asked) {
    Options Settings;
    for (const auto &[Which, Value] : Asked)
      Settings.set(Which, Value);
    Expected<Addressing> Way = chooseAddress(Device, Settings, Root);
    if (!Way)
      return toString(Way.takeError());
    Warnings = Way->Warnings;
    std::array<char, INET6_ADDRSTRLEN> Text{};
    return Way->Source ? inet_ntop(AF_INET6, Way->Source->Value.data(),
                                   Text.data(), Text.size())
                       : "any";
  }

  llvm::SmallString<64> Root;
  const Interface Device{.Provider = "verbs;ofi_rxm",
                         .Name = "mlx5_0",
                         .Addresses = {address(4, "::ffff:192.0.2.1"),
                                       address(4, "::ffff:192.0.2.2"),
                                       address(6, "fe80::1")}};
  std::vector<std::string> Warnings;
};

TEST_F(RoceDevice, OptionsPickTheSourceAddress) {
  EXPECT_EQ(choose({}), "any");
  EXPECT_EQ(choose({{Option::IpFamily, 6}}), "fe80::1");
  EXPECT_EQ(choose({{Option::NicPort, 2}}), "::ffff:192.0.2.2");
  EXPECT_EQ(choose({{Option::GidIndex, 3}}), "::ffff:192.0.2.1");
  EXPECT_EQ(choose({{Option::GidIndex, 1}, {Option::RoceVersion, 2}}),
            "fe80::1");
  EXPECT_THAT(Warnings, IsEmpty());
}

TEST_F(RoceDevice, WhatItLacksIsAnError) {
  EXPECT_EQ(choose({{Option::NicPort, 3}}),
            "'nic_port' is 3, but mlx5_0 has no such port");
  EXPECT_EQ(choose({{Option::GidIndex, 2}}),
            "'gid_index' is 2, but port 1 of mlx5_0 has no such GID");
  EXPECT_EQ(choose({{Option::GidIndex, 4}}),
            "libfabric offers no address for GID 4 of port 1 of mlx5_0");
  EXPECT_EQ(choose({{Option::NicPort, 2}, {Option::IpFamily, 6}}),
            "libfabric offers no address for port 2 of mlx5_0");
}

TEST_F(RoceDevice, TheConnectionManagerDecidesTheVersion) {
  choose({{Option::RoceVersion, 1}});
  EXPECT_THAT(Warnings,
              ElementsAre(HasSubstr("libfabric connects by RoCE v2")));
  choose({{Option::GidIndex, 0}});
  EXPECT_THAT(Warnings,
              ElementsAre(HasSubstr("GID 0 of mlx5_0 is for RoCE v1")));
  write("kernel/config/rdma_cm/mlx5_0/ports/1/default_roce_mode", "IB/RoCE v1");
  choose({{Option::RoceVersion, 1}, {Option::GidIndex, 0}});
  EXPECT_THAT(Warnings, IsEmpty());
}

} // namespace

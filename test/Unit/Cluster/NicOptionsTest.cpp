//===- NicOptionsTest.cpp - What the options of NICs do -------------------===//

#include "FakeFabric.h"
#include "Runtime/Nic/Addressing.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <gmock/gmock.h>

#include <arpa/inet.h>
#include <fstream>

using namespace tb;
using namespace tb::nic;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

Expected<Calls> copyWith(StringRef Settings) {
  FakeFabric Library;
  if (Error Failed = copyThrough(Library, Settings))
    return Failed;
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

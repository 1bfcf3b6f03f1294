//===- Fabric.h - What the libfabric plugin offers ------------------------===//
//
// A function that can fail returns null, or why it failed. That text, like any
// other that is handed out, lasts until the next call.
//
//===----------------------------------------------------------------------===//

#ifndef TB_RUNTIME_NIC_FABRIC_H
#define TB_RUNTIME_NIC_FABRIC_H

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace tb::nic {

struct Address {
  /// As a GID has them: those of IPv6, with IPv4 mapped into it.
  using Bits = std::array<uint8_t, 16>;
  /// 4, 6, or 0 for an address of another kind.
  uint8_t IpVersion = 0;
  /// All 0 unless it is an IP address or a GID.
  Bits Value{};
  bool operator==(const Address &) const = default;
};

/// One address of an interface over which a provider can write and read.
struct Offer {
  const char *Provider = nullptr;
  const char *Name = nullptr;
  /// Empty if it has none.
  const char *PciAddress = nullptr;
  Address Source;
};

struct Range {
  enum class Holder : uint8_t { Host, AmdGpu, NvidiaGpu };
  void *Address = nullptr;
  uint64_t Bytes = 0;
  Holder In = Holder::Host;
  unsigned Gpu = 0;
};

/// What a peer needs to reach a range.
struct Window {
  uint64_t Key = 0;
  /// What the peer calls its first byte.
  uint64_t Start = 0;
};

struct Registration {
  void *Descriptor = nullptr;
  Window ForPeers;
};

struct Request {
  bool Writes = true;
  unsigned Endpoint = 0;
  uint64_t Peer = 0;
  void *Address = nullptr;
  void *Descriptor = nullptr;
  Window Remote;
  uint64_t Bytes = 0;
  void *Tag = nullptr;
};

/// One open interface. Destroying it closes all that was made from it.
class Port {
public:
  virtual ~Port() = default;
  virtual uint64_t largestRequest() const = 0;
  /// The size that does best, which is no larger.
  virtual uint64_t usualRequest() const = 0;

  virtual const char *openEndpoint(unsigned &Endpoint) = 0;
  virtual const char *addressOf(unsigned Endpoint, std::string_view &Bytes) = 0;
  virtual const char *addPeer(unsigned Endpoint, std::string_view Address,
                              uint64_t &Peer) = 0;
  /// A range that is already registered for \p Endpoint costs nothing more.
  virtual const char *enroll(unsigned Endpoint, const Range &Memory,
                             Registration &Made) = 0;

  /// If there is no room, \p IsTaken is false: poll, and try again.
  virtual const char *post(const Request &Work, bool &IsTaken) = 0;
  /// Shortens \p Tags to those of the requests whose data has reached its
  /// destination, or else of one that has failed. There may be none. Some
  /// providers serve peers only in this call.
  virtual const char *poll(std::span<void *> &Tags) = 0;
};

class Fabric {
public:
  /// The offer of \p Provider at \p Index, or one without a name after the
  /// last.
  virtual Offer offer(const char *Provider, unsigned Index) = 0;
  /// On its first address, if \p Source is null. The caller owns \p Opened,
  /// even after a failure.
  virtual const char *open(const char *Provider, const char *Interface,
                           const Address *Source, bool ForGpuMemory,
                           Port *&Opened) = 0;

protected:
  ~Fabric() = default;
};

} // namespace tb::nic

extern "C" [[gnu::visibility("default")]] tb::nic::Fabric *tbFabric();

#endif // TB_RUNTIME_NIC_FABRIC_H

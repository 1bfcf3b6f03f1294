//===- PlanFile.cpp - Reads and writes plan.bin ---------------------------===//

#include "Plan/PlanFile.h"

#include "Basic/PlanMagic.h"
#include "Basic/Text.h"
#include "Plan/PlanVerifier.h"
#include "Plan/Sections.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

using namespace tb;
using llvm::support::ulittle64_t;

namespace {

struct SectionHeader {
  ulittle64_t Bytes;
  ulittle64_t Checksum;
};

/// docs/plan-format.md describes this. Magic and Version never move.
struct Header {
  char Magic[8];
  ulittle64_t Version;
  SectionHeader Communication;
  SectionHeader Code;
};

} // namespace

static constexpr uint64_t FormatVersion = 1;

static SectionHeader headerOf(StringRef Section) {
  return {ulittle64_t(Section.size()), ulittle64_t(llvm::xxh3_64bits(Section))};
}

std::string tb::encodePlan(const Plan &P) {
  const Sections Body = encodeSections(P);
  Header Head{{},
              ulittle64_t(FormatVersion),
              headerOf(Body.Communication),
              headerOf(Body.Code)};
  llvm::copy(PlanMagic, Head.Magic);
  return std::string(reinterpret_cast<const char *>(&Head), sizeof Head) +
         Body.Communication + Body.Code;
}

static Error damaged(const Twine &Reason) {
  return failure("the plan is damaged: {0}; compile or copy it again",
                 Reason.str());
}

static Expected<Sections> splitIntoSections(StringRef Bytes) {
  if (Bytes.empty())
    return failure("the file is empty, not a plan");
  if (isPlanTakenForText(Bytes))
    return damaged("it was copied or saved as text, which has changed its "
                   "line ends or its encoding");
  if (!looksLikePlan(Bytes))
    return failure("the file is not a plan; tbc makes one, and tbrun compiles "
                   "only a file named .tb or .cfg");
  if (Bytes.size() < sizeof(Header))
    return damaged("it is cut short in its header");
  Header Head;
  std::memcpy(&Head, Bytes.data(), sizeof Head);
  if (Head.Version > FormatVersion)
    return failure("the plan has format {0}, and this version reads up to {1}; "
                   "use a newer tbrun, or compile it again",
                   uint64_t(Head.Version), FormatVersion);
  if (Head.Version == 0)
    return damaged("it has no format version");

  const StringRef Body = Bytes.drop_front(sizeof Head);
  const uint64_t BodyBytes =
      llvm::SaturatingAdd<uint64_t>(Head.Communication.Bytes, Head.Code.Bytes);
  if (BodyBytes > Body.size())
    return damaged("it is cut short by " +
                   formatBytes(BodyBytes - Body.size()));
  if (BodyBytes < Body.size())
    return damaged("it is too long by " + formatBytes(Body.size() - BodyBytes));
  Sections Parts{Body.take_front(Head.Communication.Bytes).str(),
                 Body.take_back(Head.Code.Bytes).str()};
  if (headerOf(Parts.Communication).Checksum != Head.Communication.Checksum)
    return damaged("the checksum of its communication section is wrong");
  if (headerOf(Parts.Code).Checksum != Head.Code.Checksum)
    return damaged("the checksum of its kernel section is wrong");
  return Parts;
}

Expected<Plan> tb::decodePlan(StringRef Bytes) {
  Expected<Sections> Parts = splitIntoSections(Bytes);
  if (!Parts)
    return Parts.takeError();
  Expected<Plan> Decoded = decodeSections(*Parts);
  if (!Decoded)
    return damaged(toString(Decoded.takeError()));
  if (Error Flaw = verifyPlan(*Decoded))
    return damaged(toString(std::move(Flaw)));
  return Decoded;
}

Expected<Plan> tb::readPlan(StringRef Path) {
  // A device such as /dev/zero would be read for ever.
  if (llvm::sys::fs::get_file_type(Path) ==
      llvm::sys::fs::file_type::character_file)
    return failure("cannot read '{0}': it is a device, not a plan", Path);
  const auto File = llvm::MemoryBuffer::getFile(
      Path, /*IsText=*/false,
      /*RequiresNullTerminator=*/false, /*IsVolatile=*/true);
  if (!File)
    return failure("cannot read '{0}': {1}", Path, File.getError().message());
  Expected<Plan> Decoded = decodePlan((*File)->getBuffer());
  if (!Decoded)
    return failure("{0}: {1}", Path, toString(Decoded.takeError()));
  return Decoded;
}

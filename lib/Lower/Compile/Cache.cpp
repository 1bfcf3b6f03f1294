//===- Cache.cpp - Remembers what tools made ------------------------------===//

#include "Lower/Compile/Cache.h"

#include "Basic/Output.h"
#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace tb;
namespace sys = llvm::sys;

static constexpr size_t DigestBytes = 16;

static std::string digest(ArrayRef<StringRef> Parts) {
  llvm::BLAKE3 Hash;
  for (StringRef Part : Parts) {
    Hash.update(std::to_string(Part.size()) + ':');
    Hash.update(Part);
  }
  return llvm::toHex(Hash.final<DigestBytes>(), /*LowerCase=*/true);
}

/// Changes when \p Program is replaced, and is found without running it.
static std::string identify(StringRef Program) {
  llvm::SmallString<128> Path;
  sys::fs::file_status Status;
  if (sys::fs::real_path(Program, Path) || sys::fs::status(Path, Status))
    return Program.str();
  return formatv("{0} {1} {2}", Path, Status.getSize(),
                 Status.getLastModificationTime().time_since_epoch().count());
}

static std::string keyOf(const ToolJob &Work) {
  const std::string Program = identify(Work.Program);
  SmallVector<StringRef, 32> Parts = {Program, Work.Input};
  llvm::append_range(Parts, Work.Arguments);
  return digest(Parts);
}

static std::string defaultFolder() {
  std::string Chosen = sys::Process::GetEnv("TB_CACHE_DIR").value_or("");
  llvm::SmallString<128> Folder;
  if (!Chosen.empty() || !sys::path::cache_directory(Folder))
    return Chosen;
  sys::path::append(Folder, "tbc");
  return std::string(Folder);
}

static Expected<llvm::CachePruningPolicy> pruningPolicy() {
  std::string Text = sys::Process::GetEnv("TB_CACHE_SIZE").value_or("");
  std::optional<int64_t> Bytes = parseBytes(Text.empty() ? "256M" : Text);
  if (!Bytes || *Bytes <= 0)
    return failure("TB_CACHE_SIZE is '{0}', but must be a size such as 256M",
                   Text);
  // The folder is scanned only after a compilation, which costs far more.
  return llvm::CachePruningPolicy{.Interval = std::chrono::seconds(0),
                                  .Expiration = std::chrono::days(30),
                                  .MaxSizePercentageOfAvailableSpace = 100,
                                  .MaxSizeBytes = uint64_t(*Bytes),
                                  .MaxSizeFiles = 10000};
}

Cache::Cache(StringRef Folder, std::function<void(const Twine &)> Remark)
    : Folder(Folder.empty() ? defaultFolder() : Folder.str()),
      Remark(std::move(Remark)) {}

std::string Cache::pathOf(StringRef Key) const {
  // pruneCache removes only files with this prefix.
  return (Folder + "/llvmcache-" + Key).str();
}

std::optional<std::string> Cache::load(StringRef Key) const {
  // To open a pipe could take for ever.
  if (Folder.empty() || !sys::fs::is_regular_file(pathOf(Key)))
    return std::nullopt;
  // Read, not mapped: a file that shrinks under a mapping ends the process.
  auto Entry = llvm::MemoryBuffer::getFileAsStream(pathOf(Key));
  if (!Entry)
    return std::nullopt;
  auto [Checksum, Result] = (*Entry)->getBuffer().split('\n');
  if (Checksum != digest({Key, Result}))
    return std::nullopt;
  return Result.str();
}

Error Cache::write(StringRef Key, StringRef Result) const {
  if (Folder.empty())
    return failure("no home folder");
  if (std::error_code Problem = sys::fs::create_directories(Folder))
    return llvm::errorCodeToError(Problem);
  // The checksum notices what a power failure does.
  return llvm::errorCodeToError(
      replaceFile(pathOf(Key), digest({Key, Result}) + '\n' + Result.str(),
                  Durability::InMemory));
}

void Cache::store(StringRef Key, StringRef Result) {
  if (!IsWritable)
    return;
  Error Problem = write(Key, Result);
  if (!Problem)
    return;
  IsWritable = false;
  const std::string Reason = toString(std::move(Problem));
  if (Remark)
    Remark("cannot keep compiled kernels in '" + Folder + "': " + Reason +
           "; set TB_CACHE_DIR to a writable folder");
}

Expected<std::vector<ToolResult>> Cache::run(ArrayRef<ToolJob> Jobs) {
  Expected<llvm::CachePruningPolicy> Policy = pruningPolicy();
  if (!Policy)
    return Policy.takeError();

  std::vector<ToolResult> Outcomes(Jobs.size());
  std::vector<std::string> Keys;
  std::vector<const ToolJob *> Missing;
  for (auto [Work, Known] : llvm::zip_equal(Jobs, Outcomes)) {
    if (std::optional<std::string> Result =
            load(Keys.emplace_back(keyOf(Work))))
      Known = {true, std::move(*Result)};
    else
      Missing.push_back(&Work);
  }

  if (Error E = runJobs(Missing, [&](size_t Which, ToolResult Result) {
        const size_t Index = Missing[Which] - Jobs.data();
        if (Result.Succeeded)
          store(Keys[Index], Result.Text);
        Outcomes[Index] = std::move(Result);
      }))
    return E;
  if (!Missing.empty() && IsWritable)
    llvm::pruneCache(Folder, *Policy);
  return Outcomes;
}

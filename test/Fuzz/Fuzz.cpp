//===- Fuzz.cpp - Tries our readers on damaged input ----------------------===//
//
//   tb-fuzz READER replay FILE...   reads each file
//   tb-fuzz READER damage FILE...   and each truncation and flipped byte of it
//   tb-fuzz READER fuzz ARGUMENT... runs libFuzzer, in a build with ASan
//   tb-fuzz source lower FILE...    writes FILE.bin, a seed for `plan`
//
//===----------------------------------------------------------------------===//

#include "Readers.h"

#include "Basic/CommandLine.h"
#include "Basic/Output.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/PrettyStackTrace.h"

using namespace tb;

using Reader = bool (*)(StringRef);

#ifdef TB_HAS_LIBFUZZER
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerRunDriver(int *, char ***,
                                   int (*)(const uint8_t *, size_t));

static int runLibFuzzer(Reader Read, int Argc, char **Argv) {
  static const Reader Chosen = Read;
  return LLVMFuzzerRunDriver(&Argc, &Argv,
                             [](const uint8_t *Data, size_t Size) {
                               Chosen(llvm::toStringRef(ArrayRef(Data, Size)));
                               return 0;
                             });
}
#endif

/// Prints how many variants were accepted.
static void damage(Reader Read, std::string Bytes) {
  size_t Accepted = 0;
  for (size_t At = 0; At < Bytes.size(); ++At) {
    const llvm::PrettyStackTraceFormat Where("damaged at byte %zu", At);
    Accepted += Read(Bytes.substr(0, At));
    // Each bit has its turn.
    Bytes[At] ^= 1 << At % 7;
    Accepted += Read(Bytes);
    Bytes[At] ^= 1 << At % 7 | 0x80;
    Accepted += Read(Bytes);
    Bytes[At] ^= 0x80;
  }
  llvm::outs() << formatv("  of its variants, {0} accepted and {1} refused\n",
                          Accepted, 3 * Bytes.size() - Accepted);
}

static Error tryFile(Reader Read, StringRef Action, StringRef Path) {
  const auto File = llvm::MemoryBuffer::getFile(Path);
  if (!File)
    return llvm::createFileError(Path, File.getError());
  const StringRef Bytes = (*File)->getBuffer();
  if (Action == "lower") {
    const std::optional<std::string> Stored = fuzz::lowerSource(Bytes);
    return Stored ? writeOutput(Path.str() + ".bin", *Stored)
                  : Error::success();
  }
  const llvm::PrettyStackTraceFormat Name("%s", Path.str().c_str());
  llvm::outs() << Path << (Read(Bytes) ? ": accepted\n" : ": refused\n");
  if (Action == "damage")
    damage(Read, Bytes.str());
  return Error::success();
}

int main(int Argc, char **Argv) {
  const Reader Read = llvm::StringSwitch<Reader>(Argc > 3 ? Argv[1] : "")
                          .Case("source", fuzz::readSource)
                          .Case("plan", fuzz::readPlanFile)
                          .Case("machine", fuzz::readMachine)
                          .Case("baseline", fuzz::readBaseline)
                          .Default(nullptr);
  const StringRef Action = Read ? Argv[2] : "";
#ifdef TB_HAS_LIBFUZZER
  if (Action == "fuzz") {
    Argv[2] = Argv[0];
    return runLibFuzzer(Read, Argc - 2, Argv + 2);
  }
#endif
  if (!llvm::is_contained({"replay", "damage", "lower"}, Action))
    return reportFailure("tb-fuzz",
                         failure("see the head of Fuzz.cpp for the usage"),
                         ExitUsage);
  llvm::EnablePrettyStackTrace();
  for (const char *Path : ArrayRef(Argv + 3, Argv + Argc))
    if (Error Failure = tryFile(Read, Action, Path))
      return reportFailure("tb-fuzz", std::move(Failure), 1);
  return 0;
}

//===- Validator.cpp - Checks a test's data as its options ask ------------===//

#include "Runtime/Phases/Validator.h"

#include "Runtime/Ranks/Pooling.h"
#include "Runtime/Wording.h"

using namespace tb;

Validator::Validator(const TestContext &Ctx, TestBuffers &Buffers)
    : Ctx(Ctx), Buffers(Buffers),
      Judge(Ctx.P.Source, Ctx.T, /*WithRanks=*/Ctx.Ranks.size() > 1,
            Ctx.Ranks.rank()) {
  Validate &Mode = Ctx.Result.Validation;
  Mode = Validate(Ctx.Settings.get(Option::Validate));
  if (Mode == Validate::Always && Ctx.Settings.get(Option::Enqueue)) {
    Ctx.warn("'enqueue' leaves no room for a check after each run, so "
             "'validate = always' acts as 'once'");
    Mode = Validate::Once;
  }
}

uint64_t Validator::workingBytes() const {
  return mode() == Validate::Never ? 0 : Judge.workingBytes();
}

static bool isInGpuMemory(const Buffer &B) {
  return B.isAllocated() && info(B.Where->Kind).IsOnGpu;
}

void Validator::chooseHowToRead() {
  if (Ctx.Settings.get(Option::ValidateOnDevice) &&
      llvm::any_of(Ctx.T.Buffers, isInGpuMemory))
    Ctx.warn("'validate_on_device' has no effect: the host checks GPU memory, "
             "byte for byte");
  if (Ctx.Settings.get(Option::ValidateDirect))
    for (const Memory Where : Buffers.preferReadingInPlace())
      Ctx.warn(formatv("'validate_direct' has no effect on {0}, which the host "
                       "cannot address; a copy of it is checked",
                       Where.str(Judge.namesRanks()))
                   .str());
}

Error Validator::checkSources() {
  if (!Ctx.Settings.get(Option::ValidateSource))
    return Error::success();
  return report(Judge.compareSources(Buffers), "before the first run: ");
}

Error Validator::check(const PreparedRun &Done, StringRef When) {
  if (mode() == Validate::Never)
    return Error::success();
  std::vector<uint64_t> Checksums;
  for (const Outcome &Each : Done.outcomes())
    Checksums.push_back(Each.Checksum);
  return report(Judge.compare(Buffers, Checksums), When);
}

Error Validator::report(Expected<std::vector<Discrepancy>> Found,
                        StringRef When) {
  if (!Found)
    return Found.takeError();
  std::vector<std::string> Findings;
  for (const Discrepancy &Wrong : *Found)
    Findings.push_back((When + Wrong.Message).str());
  if (Error E = poolFindings(Ctx.Ranks, Findings))
    return E;
  if (!Findings.empty())
    addFault(Ctx.Result, Fault::WrongData, joinFindings(Findings));
  return Error::success();
}

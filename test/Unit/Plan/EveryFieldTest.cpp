//===- EveryFieldTest.cpp - Damage to each field of the schema ------------===//
//
// The checksums are bypassed, as if whoever did the damage had made them right.
//
//===----------------------------------------------------------------------===//

#include "LowerText.h"
#include "Plan/PlanFile.h"
#include "Plan/PlanPrinter.h"
#include "Plan/PlanVerifier.h"
#include "Plan/Sections.h"
#include "Program/ProgramPrinter.h"

#include "llvm/Support/MemoryBuffer.h"

#include <flatbuffers/idl.h>
#include <set>

using namespace tb;
namespace fb = flatbuffers;

namespace {

constexpr StringRef EveryField = R"(## first
-1 (N R0G0 R0F1)+5(N R0G1 R0F0)
kernel pass(me) {
  in prev
  out next
  array own: i16[2] = 7
  array got: i16[2]
  next = own
  got = prev
}
region column = rect(1, 0, 1, 2) {
  code pass(me = @y)
  paint next -> prev to (@x, @y + 1) wrap
}
test "layout" { run column on grid(2, 2, "R0G*", fold = true) }
test "lines" with offset = 8, cu_mask = "1-2", size = 64 {
  transfer "R0G0 R0N0B.1B R1G1"
  transfer "R0G0 R0G0.1 R0G0" with subexec_kind = "wave", single_team = true,
    wave_order = "cwu", nontemporal = "both"
  expect bandwidth >= 0.5 * predicted
}
test "loops" with chunks = 2 {
  array a: i16[4, 4] in "R0G0" = pattern
  array w: i16[2] in "R0G0" = [1, 2]
  array b: i16[4, 4] in "R0G0"
  array c: i16[4, 4] in "R0C0"
  forall i, j: b[i, j] = a[j, i] on "R0G0"
  forall i, j: a[i, j] = w[1] * b[i, j] + 3 on "R0G0"
  c = b on "R0G0 R0G1" with access = "staged"
  print c[0]
  print 32 / time
  expect b[0, 0] == old(a[0, 0])
}
-2 (R0G0 R0G0 N 1 0) (N R0G0 R0G0 1 0)
## last
)";

Plan lowerEveryField() {
  CompilerSettings Settings{
      llvm::cantFail(machineFromCounts("gpus=2,nics=2,ranks=2"))};
  for (Gpu &Device : Settings.Target.Gpus)
    Device.NearestNics = {0, 1};
  Settings.Front.Defaults.set(Option::Warmups, 1);
  return test::lowerText(EveryField, Settings);
}

/// Strikes from \p Unused each field of \p Stored, and of the tables in it,
/// that has another value than its default.
void strike(const fb::StructDef &Type, const fb::Table &Stored,
            std::set<std::string> &Unused) {
  for (const fb::FieldDef *Field : Type.fields.vec) {
    const auto &[Holds, Default, Slot] = Field->value;
    if (!Stored.CheckField(Slot))
      continue;
    const bool HasTables = Holds.struct_def && !Holds.struct_def->fixed;
    if (Holds.base_type == fb::BASE_TYPE_VECTOR) {
      const auto &Items =
          *Stored.GetPointer<const fb::Vector<fb::Offset<fb::Table>> *>(Slot);
      if (Items.size() == 0)
        continue;
      for (size_t Index = 0; HasTables && Index != Items.size(); ++Index)
        strike(*Holds.struct_def, *Items[Index], Unused);
    } else if (HasTables) {
      strike(*Holds.struct_def, *Stored.GetPointer<const fb::Table *>(Slot),
             Unused);
    }
    Unused.erase(Type.name + "." + Field->name);
  }
}

/// Shares no code with the verifier.
bool staysInItsBuffer(const View &V, Span Positions, const Test &Source) {
  if (V.Buffer >= Source.Buffers.size())
    return false;
  // Lengths are huge only along with their buffers, so the ends stand for all.
  constexpr int64_t Sampled = 32;
  auto IsInside = [&](int64_t Position) {
    const int64_t Element = V.element(Position);
    return Element >= 0 && Element < Source.Buffers[V.Buffer].length();
  };
  for (int64_t Step = 0; Step < std::min(Positions.size(), Sampled); ++Step)
    if (!IsInside(Positions.Begin + Step) ||
        !IsInside(Positions.End - 1 - Step))
      return false;
  return true;
}

/// Whether all that the runtime would follow leads somewhere.
bool canBeFollowed(const Command &Work, const Schedule &Planned,
                   const Test &Source, const Plan &P) {
  auto Exists = [&](const Wait &W) {
    return W.Queue < Planned.Queues.size() &&
           W.Command < Planned.Queues[W.Queue].Commands.size() &&
           Planned.piecesAwaited(Work, Work.Pieces - 1, W) <=
               Planned.awaited(W).Pieces;
  };
  auto IsSound = [&](const Operation &Op) {
    return Op.Statement < Source.Statements.size() &&
           (!Work.Kernel ||
            (*Work.Kernel < P.Kernels.size() &&
             Op.StepIndex < P.Kernels[*Work.Kernel].Steps.size())) &&
           llvm::all_of(
               llvm::concat<const View>(Op.Sources, Op.Destinations),
               [&](const View &V) {
                 return staysInItsBuffer(Op.located(V, Source), Op.positions(),
                                         Source);
               });
  };
  return llvm::all_of(Work.Waits, Exists) &&
         llvm::all_of(Work.Operations, IsSound);
}

bool isUsable(const Plan &P) {
  printProgram(llvm::nulls(), P.Source, /*WithRanks=*/true);
  printPlan(llvm::nulls(), P);
  for (const auto &[Source, Planned] :
       llvm::zip_equal(P.Source.Tests, P.Schedules))
    for (const Queue &Each : Planned.Queues)
      for (const Command &Work : Each.Commands)
        if (!canBeFollowed(Work, Planned, Source, P))
          return false;
  return llvm::all_of(P.Modules, [&](const Module &Code) {
    return llvm::all_of(Code.Kernels,
                        [&](KernelId Id) { return Id < P.Kernels.size(); });
  });
}

/// A field that is appended to the schema must be appended to the plan above.
TEST(EveryField, IsInThePlan) {
  fb::Parser Schema;
  ASSERT_TRUE(Schema.Parse(
      (*llvm::MemoryBuffer::getFile(TB_PLAN_SCHEMA))->getBufferStart()));
  std::set<std::string> Unused;
  for (const fb::StructDef *Type : Schema.structs_.vec)
    for (const fb::FieldDef *Field : Type->fields.vec)
      if (!Type->fixed)
        Unused.insert(Type->name + "." + Field->name);
  ASSERT_GT(Unused.size(), 100U);

  const Sections Parts = encodeSections(lowerEveryField());
  for (const auto &[Root, Bytes] :
       {std::pair("tb.stored.Communication", &Parts.Communication),
        std::pair("tb.stored.Code", &Parts.Code)})
    strike(*Schema.LookupStruct(Root), *fb::GetRoot<fb::Table>(Bytes->data()),
           Unused);
  EXPECT_THAT(Unused, testing::IsEmpty());
}

TEST(EveryField, IsReadBack) {
  const std::string Bytes = encodePlan(lowerEveryField());
  EXPECT_EQ(encodePlan(llvm::cantFail(decodePlan(Bytes))), Bytes);
}

/// The parameter is the bits to flip.
class EveryByte : public testing::TestWithParam<int> {};

TEST_P(EveryByte, IsRefusedOrHarmless) {
  Sections Parts = encodeSections(lowerEveryField());
  unsigned Refused = 0, Accepted = 0;
  for (char &Byte : llvm::concat<char>(Parts.Communication, Parts.Code)) {
    Byte ^= GetParam();
    Expected<Plan> Read = decodeSections(Parts);
    if (llvm::errorToBool(Read ? verifyPlan(*Read) : Read.takeError()))
      ++Refused;
    else if (++Accepted; !isUsable(*Read))
      FAIL() << "byte " << Refused + Accepted - 1;
    Byte ^= GetParam();
  }
  // Names, scalars and first values can change and leave a plan sound.
  EXPECT_GT(Accepted, 0U);
  EXPECT_GT(Refused, Accepted);
}

INSTANTIATE_TEST_SUITE_P(Flipped, EveryByte, testing::Values(0x01, 0x84));

} // namespace

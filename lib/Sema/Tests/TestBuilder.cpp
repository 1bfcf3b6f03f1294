//===- TestBuilder.cpp - Arrays, transfers and the whole test -------------===//

#include "Sema/Tests/TestBuilder.h"

#include "Basic/Diagnostics/Statement.h"
#include "Basic/Text.h"
#include "Sema/Observer.h"
#include "Sema/Transfer/Checks.h"
#include "Sema/Transfer/Transfers.h"
#include "Sema/Values/Data.h"
#include "Sema/Values/Numbers.h"
#include "Sema/Values/Views.h"
#include "Sema/Values/Wildcards.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace tb;
using namespace tb::sema;

TestBuilder::TestBuilder(Context &Ctx, std::string Name, SourceRange Title,
                         Options Settings)
    : Ctx(Ctx) {
  Built.Name = std::move(Name);
  Built.Declared = originOf(Title);
  Built.Settings = std::move(Settings);
}

Origin TestBuilder::originOf(SourceRange Where) const {
  return Origin::of(Where, Ctx.Diags.sources());
}

/// Where the comment of \p Line begins, or its end.
static size_t findComment(StringRef Line) {
  bool IsInString = false;
  for (size_t At = 0; At < Line.size(); At += 1 + (Line[At] == '\\')) {
    IsInString ^= Line[At] == '"';
    if (Line[At] == '#' && !IsInString)
      return At;
  }
  return Line.size();
}

std::string TestBuilder::textOf(SourceRange Where) const {
  const StringRef Text = Ctx.Diags.sources().text(Where);
  // A step for every few bytes bounds the memory that a loop can fill with it.
  Ctx.spendSteps(Text.size() / 32, Where);
  SmallVector<StringRef> Lines;
  for (const StringRef Line : llvm::split(Text, '\n'))
    if (const StringRef Code = Line.take_front(findComment(Line)).trim();
        !Code.empty())
      Lines.push_back(Code);
  return llvm::join(Lines, " ");
}

std::string TestBuilder::nameElement(BufferId Id, int64_t Element) const {
  return sema::nameElement(Built.Buffers[Id], Element);
}

static bool setShape(Context &Ctx, Buffer &B, ArrayRef<Value> Extents) {
  int64_t Bytes = info(B.Type).Bytes;
  for (const Value &V : Extents) {
    const std::optional<int64_t> Extent = Ctx.requireInteger(V, "an extent", 1);
    if (!Extent)
      return false;
    if (llvm::MulOverflow(Bytes, *Extent, Bytes) || Bytes > MaxArrayBytes) {
      Ctx.fail(V.Written, diag::err_too_large, "array '" + B.Name + "'",
               formatBytes(MaxArrayBytes));
      return false;
    }
    B.Shape.push_back(*Extent);
  }
  return true;
}

std::optional<Contents> TestBuilder::makeContents(const Value &Initial,
                                                  const Buffer &B) {
  if (Initial.is<Pattern>())
    return Contents{Contents::Kind::Pattern, /*Value=*/Built.Buffers.size()};
  if (Initial.isNumber()) {
    if (const std::optional<ElementBits> Bits =
            encodeNumber(Ctx, Initial, B.Type))
      return Contents{Contents::Kind::Constant, *Bits};
  } else if (Initial.isSequence()) {
    if (auto Bytes = encodeList(Ctx, Initial, B.Type, B.Shape))
      return Contents{Contents::Kind::Listed, 0, std::move(*Bytes)};
  } else {
    Ctx.reject(Initial, "a number, a list or 'pattern'");
  }
  return std::nullopt;
}

Value TestBuilder::addArray(ast::Name Name, const Value &Type,
                            ArrayRef<Value> Extents,
                            std::optional<Memory> Where,
                            const std::optional<Value> &Initial) {
  Buffer B{Name.Text.str(), originOf(Name.Range), Where};
  const auto *Element = Ctx.require<ElementType>(Type, "an element type");
  if (!Element)
    return Invalid{};
  B.Type = *Element;
  if (!setShape(Ctx, B, Extents))
    return Invalid{};
  std::optional<Contents> First =
      Initial ? makeContents(*Initial, B) : Contents();
  if (!First || !B.Where || !Ctx.growProgram(1, Name.Range))
    return Invalid{};
  B.Initial = std::move(*First);
  Built.Buffers.push_back(std::move(B));
  return viewWhole(Built.Buffers.size() - 1, Built.Buffers.back());
}

const Buffer *TestBuilder::findUnfilled(const Value &Target) {
  const auto *V = Target.getIf<ArrayView>();
  const BufferId Id = V ? V->Elements.Buffer : 0;
  if (!V || V->Elements != viewWhole(Id, Built.Buffers[Id]).Elements) {
    Ctx.reject(Target, "a whole array");
    return nullptr;
  }
  const Buffer &B = Built.Buffers[Id];
  if (B.Initial.Form == Contents::Kind::Unwritten && !Written.contains(Id))
    return &B;
  Ctx.fail(Target.Written, diag::err_link_too_late, B.Name);
  return nullptr;
}

void TestBuilder::fill(const Value &Target, std::vector<uint8_t> Bytes) {
  Built.Buffers[Target.get<ArrayView>().Elements.Buffer].Initial = {
      Contents::Kind::Listed, 0, std::move(Bytes)};
}

bool TestBuilder::addTransfer(const Value &Triplet, const Options &Settings) {
  const std::optional<ast::TransferEntry> Parsed = readEntry(Ctx, Triplet);
  const size_t Before = Built.Statements.size();
  if (!Parsed || !admitEntry(Ctx, *Parsed, Triplet.Written) ||
      !appendTransfers(Built, *Parsed, Settings.over(Built.Settings),
                       Ctx.Settings.Defaults, Ctx.Target, Ctx.Limits,
                       Ctx.Diags))
    return false;
  if (SemaObserver *Observer = Ctx.Settings.Observer)
    Observer->sawTransfers(Triplet.Written, Built,
                           ArrayRef(Built.Statements).drop_front(Before));
  // The string may have been put together far from the statement.
  for (Statement &S : llvm::drop_begin(Built.Statements, Before))
    S.Written = originOf(Triplet.Written);
  return true;
}

/// A message is written whole before it can be received.
static bool mayBeUnwritten(const Buffer &B) {
  return B.Initial.Form == Contents::Kind::Unwritten &&
         B.Use == Buffer::Role::Array;
}

std::optional<int64_t> TestBuilder::findUnwritten(const Operand &Source) const {
  const View &V = Source.Elements;
  if (HasUnknownWrites || V.length() == 0 ||
      !mayBeUnwritten(Built.Buffers[V.Buffer]))
    return std::nullopt;
  const auto Set = Written.find(V.Buffer);
  return Source.IsOld || Set == Written.end() ? V.Offset
                                              : Set->second.findMissing(V);
}

bool TestBuilder::checkWritten(const Operand &Source) {
  const std::optional<int64_t> Missing = findUnwritten(Source);
  if (Missing)
    Ctx.fail(Source.Written, diag::err_unwritten_read,
             nameElement(Source.Elements.Buffer, *Missing));
  return !Missing;
}

void TestBuilder::markWritten(const View &V) {
  if (mayBeUnwritten(Built.Buffers[V.Buffer]))
    Written[V.Buffer].insert(V);
}

std::optional<Test> TestBuilder::finish() && {
  if (Ctx.isHalted())
    return std::nullopt;
  bool IsSound = !HasFailed;
  for (const LateRead &Read : LateReads) {
    const llvm::SaveAndRestore Then(Ctx.Trail, Read.Trail);
    IsSound &= checkWritten(Read.Source);
  }
  if (!HasFailed && Built.Statements.empty()) {
    Ctx.fail(title(), diag::err_empty_test, Built.Name);
    return std::nullopt;
  }
  if (!IsSound || !proveEqualities() ||
      !checkResources(Built, Ctx.Target, Ctx.Diags))
    return std::nullopt;
  return std::move(Built);
}

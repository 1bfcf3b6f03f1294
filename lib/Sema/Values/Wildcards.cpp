//===- Wildcards.cpp - Device names in strings, within the limits ---------===//

#include "Sema/Values/Wildcards.h"

#include "Parse/Transfer/Parser.h"

using namespace tb;
using namespace tb::sema;

template <typename Parser>
static auto read(Context &Ctx, const Value &V, StringRef Wanted, Parser Parse) {
  constexpr int64_t ForAnyString = 48, ForEachByte = 6;
  const auto *Text = Ctx.require<MappedText>(V, Wanted);
  return Text && Ctx.spendSteps(ForAnyString +
                                    ForEachByte * std::ssize(Text->text()),
                                V.Written)
             ? Parse(*Text, Ctx.Diags)
             : std::nullopt;
}

std::optional<ast::TransferEntry> sema::readEntry(Context &Ctx,
                                                  const Value &Text) {
  return read(Ctx, Text, "a string such as \"G0 -> G0 -> G1\"", parseEntry);
}

std::optional<std::vector<ast::MemoryPattern>>
sema::readMemories(Context &Ctx, const Value &Text) {
  return read(Ctx, Text, "a memory such as \"G0\"", parseMemoryList);
}

std::optional<std::vector<ast::ExecutorPattern>>
sema::readExecutors(Context &Ctx, const Value &Text, StringRef Wanted) {
  return read(Ctx, Text, Wanted, parseExecutorList);
}

bool sema::spendOnExpansion(Context &Ctx, size_t Count, SourceRange Where) {
  constexpr int64_t ForEach = 12;
  return Ctx.spendSteps(ForEach * int64_t(Count), Where);
}

/// What passes the limit of one expansion counts nothing, since that limit is
/// the better one to name, and expanding it does.
static bool admit(Context &Ctx, ArrayRef<ast::TransferEntry> Entries,
                  SourceRange Where) {
  uint64_t Count = 0;
  for (const ast::TransferEntry &Entry : Entries)
    Count = llvm::SaturatingAdd(Count, countTransfers(Entry, Ctx.Target));
  return Count > uint64_t(Ctx.Limits.Expansion) ||
         Ctx.growProgram(std::max<int64_t>(Count, 1), Where);
}

bool sema::admitEntry(Context &Ctx, const ast::TransferEntry &Entry,
                      SourceRange Where) {
  return admit(Ctx, Entry, Where);
}

void sema::admitLines(Context &Ctx, const ast::Block &Statements) {
  for (const ast::Stmt &S : Statements)
    if (const auto *Line = std::get_if<ast::TransferLine>(&S.Node))
      admit(Ctx, Line->Entries, S.Range);
}

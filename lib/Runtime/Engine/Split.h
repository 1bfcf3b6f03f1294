//===- Split.h - Divides a transfer as `share_bytes` asks -----------------===//

#ifndef TB_RUNTIME_ENGINE_SPLIT_H
#define TB_RUNTIME_ENGINE_SPLIT_H

#include "Plan/Plan.h"

#include "llvm/Support/MathExtras.h"

namespace tb {

/// The positions in one of the blocks that the sub-executors of \p Op take; 0
/// if that is left to the back end.
inline int64_t askedBlockLength(const Test &T, const Operation &Op) {
  const Statement &S = T.Statements[Op.Statement];
  if (S.Form != Statement::Kind::Transfer)
    return 0;
  return S.Settings.find(Option::ShareBytes).value_or(0) /
         info(ElementType::F32).Bytes;
}

/// What sub-executor \p Index of \p Count gets of \p All. The last ones take
/// the blocks that are left over, and the very last the short one, if any.
inline Span dealBlocks(Span All, int64_t Index, int64_t Count,
                       int64_t BlockLength) {
  const int64_t Blocks = llvm::divideCeil(All.size(), BlockLength);
  const int64_t WithoutExtra = Count - Blocks % Count;
  auto StartOf = [&](int64_t Taker) {
    const int64_t Before =
        Blocks / Count * Taker + std::max<int64_t>(Taker - WithoutExtra, 0);
    return std::min(All.Begin + Before * BlockLength, All.End);
  };
  return {StartOf(Index), StartOf(Index + 1)};
}

} // namespace tb

#endif // TB_RUNTIME_ENGINE_SPLIT_H

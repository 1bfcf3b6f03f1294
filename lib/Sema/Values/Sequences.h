//===- Sequences.h - Lists and strings, within the limits -----------------===//

#ifndef TB_SEMA_VALUES_SEQUENCES_H
#define TB_SEMA_VALUES_SEQUENCES_H

#include "Sema/Values/Context.h"

namespace tb::sema {

/// Invalid if an item is.
Value makeList(Context &Ctx, std::vector<Value> Items, SourceRange Where);

/// Adds the items of \p Sequence to \p Items. False after an error, such as
/// that it is no sequence.
bool appendItems(Context &Ctx, std::vector<Value> &Items,
                 const Value &Sequence);

/// The items of the sequence \p Left, then those of \p Right.
Value joinSequences(Context &Ctx, const Value &Left, const Value &Right);

/// The items of \p Sequence at the positions \p Which, which are in bounds.
Value sliceSequence(Context &Ctx, const Value &Sequence, Range Which);

/// Appends what `{V}` stands for in a string, as text that came from \p From.
/// The items of a list are separated by spaces. False after an error.
bool appendText(Context &Ctx, MappedText &Text, const Value &V,
                SourceRange From);

} // namespace tb::sema

#endif // TB_SEMA_VALUES_SEQUENCES_H

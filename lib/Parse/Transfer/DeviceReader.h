//===- DeviceReader.h - Builds the AST of device names --------------------===//

#ifndef TB_PARSE_TRANSFER_DEVICEREADER_H
#define TB_PARSE_TRANSFER_DEVICEREADER_H

#include "Parse/Transfer/AST.h"
#include "Parse/Transfer/Recognizer.h"

namespace tb {

// These report what the grammar cannot see, such as an unknown letter, and skip
// a field with a mismatch. A result counts only if neither happened.

/// The value of a NUMBER token, or \p Limit after an error if it is above that.
uint32_t readNumber(Recognizer &Run, antlr4::tree::TerminalNode *Number,
                    uint32_t Limit);

/// Null memory is left out.
SmallVector<ast::MemoryPattern, 0>
readMemories(Recognizer &Run, TransferSyntax::MemoriesContext *Field);
ast::ExecutorPattern readExecutor(Recognizer &Run,
                                  TransferSyntax::ExecutorContext *Field);
ast::Triplet readTriplet(Recognizer &Run,
                         TransferSyntax::TripletContext *Triplet);
/// Makes a pingpong of \p Entry, which holds the ping.
void readPong(Recognizer &Run, TransferSyntax::PongContext *Pong,
              ast::TransferEntry &Entry);

} // namespace tb

#endif // TB_PARSE_TRANSFER_DEVICEREADER_H

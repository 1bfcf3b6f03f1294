//===- MessageReader.h - Keeps bad messages from the transport ------------===//
//
// LLVM's transport takes a message that is not JSON-RPC for the end of the
// session, and its JSON parser recurses without a limit.
//
//===----------------------------------------------------------------------===//

#ifndef TB_LANGUAGESERVER_MESSAGEREADER_H
#define TB_LANGUAGESERVER_MESSAGEREADER_H

#include "Basic/LLVM.h"
#include "llvm/Support/LSP/Transport.h"

namespace tb::server {

/// A bad message is replaced by a request for this method, whose parameters
/// are the `code` and `message` to answer with.
inline constexpr llvm::StringLiteral MalformedMethod = "$/malformed";

std::unique_ptr<llvm::lsp::JSONTransportInput> makeMessageReader(std::FILE *In);

} // namespace tb::server

#endif // TB_LANGUAGESERVER_MESSAGEREADER_H

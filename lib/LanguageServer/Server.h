//===- Server.h - Speaks the Language Server Protocol ---------------------===//

#ifndef TB_LANGUAGESERVER_SERVER_H
#define TB_LANGUAGESERVER_SERVER_H

#include "LanguageServer/Analyzer.h"
#include "llvm/Support/LSP/Transport.h"

namespace tb::server {

struct Cursor;

/// The parameters of a message for which LLVM's types fall short.
struct RawParams {
  /// Null if there is no such member.
  RawParams operator[](StringRef Key) const;

  llvm::json::Value Value = nullptr;
};

bool fromJSON(const llvm::json::Value &Value, RawParams &Params,
              llvm::json::Path);

class Server {
public:
  Server(std::FILE *In, raw_ostream &Out, StringRef Version,
         MachineLoader Load);

  /// Answers until `exit` or the end of the input. An Error unless `shutdown`
  /// came first.
  Error run();

private:
  using Json = llvm::json::Value;
  using Reply = lsp::Callback<Json>;
  enum class Phase : uint8_t { Starting, Serving, ShutDown };

  void onInitialize(const RawParams &Params, Reply Answer);
  void onShutdown(const lsp::NoParams &, Reply Answer);
  void onMalformed(const RawParams &Params, Reply Answer);
  void onConfiguration(const RawParams &Params);
  void onOpen(const lsp::DidOpenTextDocumentParams &Params);
  void onChange(const lsp::DidChangeTextDocumentParams &Params);
  void onClose(const lsp::DidCloseTextDocumentParams &Params);
  void onFilesChanged(const lsp::NoParams &);
  void onHover(const lsp::TextDocumentPositionParams &Params, Reply Answer);
  void onDefinition(const lsp::TextDocumentPositionParams &Params,
                    Reply Answer);
  void onCompletion(const lsp::TextDocumentPositionParams &Params,
                    Reply Answer);
  void onSymbols(const lsp::DocumentSymbolParams &Params, Reply Answer);
  void onCodeAction(const lsp::CodeActionParams &Params, Reply Answer);

  void configure(const Json &Given);
  void update(const lsp::URIForFile &Uri, int64_t Version, StringRef Text,
              bool IsConfig);
  void publish(const Document &Doc, ArrayRef<Finding> Findings);
  void showError(const Twine &Message);
  /// What \p Query gives, or why the document cannot be asked about.
  Expected<Json> ask(const lsp::TextDocumentIdentifier &Id,
                     function_ref<Json(const Document &)> Query) const;
  Expected<Json> ask(const lsp::TextDocumentPositionParams &Params,
                     function_ref<Json(const Cursor &)> Query) const;

  StringRef Version;
  MachineLoader Load;
  lsp::JSONTransport Transport;
  lsp::MessageHandler Handler{Transport};
  Phase Now = Phase::Starting;
  /// Where relative paths in the settings start.
  std::string Root;
  std::shared_ptr<const Settings> Current;
  std::map<lsp::URIForFile, std::shared_ptr<const Document>> Documents;
  /// Last, since its thread uses the others.
  Analyzer Background;
};

} // namespace tb::server

#endif // TB_LANGUAGESERVER_SERVER_H

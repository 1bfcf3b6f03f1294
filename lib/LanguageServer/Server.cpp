//===- Server.cpp - Speaks the Language Server Protocol -------------------===//

#include "LanguageServer/Server.h"

#include "Basic/Printable.h"
#include "LanguageServer/MessageReader.h"
#include "LanguageServer/Queries.h"
#include "llvm/Support/FileSystem.h"

using namespace tb;
using namespace tb::server;
namespace json = llvm::json;

/// How long a request waits for an analysis before it is answered without.
static constexpr std::chrono::milliseconds Patience(300);

static Error refuse(lsp::ErrorCode Code, const Twine &Reason) {
  return llvm::make_error<lsp::LSPError>(Reason.str(), Code);
}

Server::Server(std::FILE *In, raw_ostream &Out, StringRef Version,
               MachineLoader Load)
    : Version(Version), Load(std::move(Load)),
      Transport(makeMessageReader(In), Out),
      Background([this](const Document &Doc, const Analysis &Result) {
        publish(Doc, Result.Findings);
      }) {}

Error Server::run() {
  Handler.method("initialize", this, &Server::onInitialize);
  Handler.method("shutdown", this, &Server::onShutdown);
  Handler.method(MalformedMethod, this, &Server::onMalformed);
  Handler.method("textDocument/hover", this, &Server::onHover);
  Handler.method("textDocument/definition", this, &Server::onDefinition);
  Handler.method("textDocument/completion", this, &Server::onCompletion);
  Handler.method("textDocument/documentSymbol", this, &Server::onSymbols);
  Handler.method("textDocument/codeAction", this, &Server::onCodeAction);
  Handler.notification("textDocument/didOpen", this, &Server::onOpen);
  Handler.notification("textDocument/didChange", this, &Server::onChange);
  Handler.notification("textDocument/didClose", this, &Server::onClose);
  Handler.notification("textDocument/didSave", this, &Server::onFilesChanged);
  Handler.notification("workspace/didChangeWatchedFiles", this,
                       &Server::onFilesChanged);
  Handler.notification("workspace/didChangeConfiguration", this,
                       &Server::onConfiguration);

  // The end of the input is the only failure that it has.
  llvm::consumeError(Transport.run(Handler));
  return Now == Phase::ShutDown
             ? Error::success()
             : failure("the editor left without a 'shutdown' request");
}

//===--- The session ------------------------------------------------------===//

RawParams RawParams::operator[](StringRef Key) const {
  const json::Object *Members = Value.getAsObject();
  const json::Value *Found = Members ? Members->get(Key) : nullptr;
  return {Found ? *Found : nullptr};
}

bool server::fromJSON(const json::Value &Value, RawParams &Params, json::Path) {
  Params.Value = Value;
  return true;
}

static std::string findRoot(const RawParams &Params) {
  json::Value Uri = Params["rootUri"].Value;
  const json::Value Listed = Params["workspaceFolders"].Value;
  if (const json::Array *Folders = Listed.getAsArray();
      Uri.getAsNull() && Folders && !Folders->empty())
    Uri = RawParams{Folders->front()}["uri"].Value;
  if (const auto Folder = expectedToOptional(
          lsp::URIForFile::fromURI(Uri.getAsString().value_or(""))))
    return Folder->file().str();
  llvm::SmallString<128> Here;
  return llvm::sys::fs::current_path(Here) ? "/" : Here.str().str();
}

static json::Object capabilities() {
  return json::Object{
      {"positionEncoding", "utf-16"},
      {"textDocumentSync",
       json::Object{{"openClose", true},
                    {"change", int(lsp::TextDocumentSyncKind::Full)},
                    {"save", true}}},
      {"hoverProvider", true},
      {"definitionProvider", true},
      {"documentSymbolProvider", true},
      {"codeActionProvider",
       json::Object{
           {"codeActionKinds", json::Array{lsp::CodeAction::kQuickFix}}}},
      {"completionProvider",
       json::Object{{"triggerCharacters", json::Array{".", "@", "\""}}}}};
}

void Server::onInitialize(const RawParams &Params, Reply Answer) {
  if (Now != Phase::Starting)
    return Answer(refuse(lsp::ErrorCode::InvalidRequest,
                         "the server is initialized already"));
  Now = Phase::Serving;
  Root = findRoot(Params);
  Answer(json::Object{
      {"serverInfo", json::Object{{"name", "tb-lsp"}, {"version", Version}}},
      {"capabilities", capabilities()}});
  configure(Params["initializationOptions"].Value);
}

void Server::onShutdown(const lsp::NoParams &, Reply Answer) {
  for (const lsp::URIForFile &Uri : llvm::make_first_range(Documents))
    Background.forget(Uri);
  Documents.clear();
  Now = Phase::ShutDown;
  Answer(Json(nullptr));
}

void Server::onMalformed(const RawParams &Params, Reply Answer) {
  Answer(refuse(lsp::ErrorCode(Params["code"].Value.getAsInteger().value_or(0)),
                Params["message"].Value.getAsString().value_or("")));
}

void Server::showError(const Twine &Message) {
  Handler.outgoingNotification<Json>("window/showMessage")(
      json::Object{{"type", int(lsp::MessageType::Error)},
                   {"message", asUtf8(("tb-lsp: " + Message).str())}});
}

void Server::configure(const Json &Given) {
  Settings New;
  if (Error Failure = readSettings(Given, Root, Load).moveInto(New))
    showError(toString(std::move(Failure)) +
              ". Until that is mended, only syntax is checked.");
  Current = std::make_shared<Settings>(std::move(New));
  onFilesChanged({});
}

void Server::onConfiguration(const RawParams &Params) {
  // Editors also send the settings of others, or none.
  const Json Ours = Params["settings"]["tbc"].Value;
  if (Now == Phase::Serving && !Ours.getAsNull())
    configure(Ours);
}

//===--- Documents --------------------------------------------------------===//

void Server::publish(const Document &Doc, ArrayRef<Finding> Findings) {
  Handler.outgoingNotification<Json>("textDocument/publishDiagnostics")(
      json::Object{{"uri", Doc.Uri},
                   {"version", Doc.Version},
                   {"diagnostics", json::Array(Findings)}});
}

void Server::update(const lsp::URIForFile &Uri, int64_t Version, StringRef Text,
                    bool IsConfig) {
  Documents[Uri] = std::make_shared<Document>(Uri, Version, Text, IsConfig);
  Background.submit(Documents[Uri], Current);
}

void Server::onOpen(const lsp::DidOpenTextDocumentParams &Params) {
  const lsp::TextDocumentItem &Opened = Params.textDocument;
  if (Now == Phase::Serving)
    update(Opened.uri, Opened.version, Opened.text,
           Opened.languageId == "tb-config");
}

void Server::onChange(const lsp::DidChangeTextDocumentParams &Params) {
  const auto &[Uri, NewVersion] = Params.textDocument;
  if (!Documents.contains(Uri) || Params.contentChanges.empty())
    return;
  if (Params.contentChanges.back().range)
    return showError("the editor sent a part of a file, but the server has "
                     "asked for whole files");
  update(Uri, NewVersion, Params.contentChanges.back().text,
         Documents[Uri]->isConfig());
}

void Server::onClose(const lsp::DidCloseTextDocumentParams &Params) {
  if (const auto Closed = Documents.extract(Params.textDocument.uri)) {
    Background.forget(Closed.key());
    publish(*Closed.mapped(), {});
  }
}

/// Imports and linked data are read from the disk.
void Server::onFilesChanged(const lsp::NoParams &) {
  for (const auto &Doc : llvm::make_second_range(Documents))
    Background.submit(Doc, Current);
}

//===--- Requests ---------------------------------------------------------===//

Expected<json::Value>
Server::ask(const lsp::TextDocumentIdentifier &Id,
            function_ref<Json(const Document &)> Query) const {
  if (Now == Phase::Starting)
    return refuse(lsp::ErrorCode::ServerNotInitialized,
                  "the server is not initialized");
  if (Now == Phase::ShutDown)
    return refuse(lsp::ErrorCode::InvalidRequest, "the server is shut down");
  const auto Found = Documents.find(Id.uri);
  if (Found == Documents.end())
    return refuse(lsp::ErrorCode::InvalidParams,
                  "'" + Id.uri.uri() + "' is not open");
  return Query(*Found->second);
}

Expected<json::Value>
Server::ask(const lsp::TextDocumentPositionParams &Params,
            function_ref<Json(const Cursor &)> Query) const {
  return ask(Params.textDocument, [&](const Document &Doc) {
    return Query({Doc, *Current, Doc.offsetOf(Params.position)});
  });
}

void Server::onHover(const lsp::TextDocumentPositionParams &Params,
                     Reply Answer) {
  Answer(ask(Params, [&](const Cursor &At) -> Json {
    const auto Result = Background.await(At.Doc.Uri, Patience);
    const Facts None;
    return findHover(At, Result ? Result->Known : None);
  }));
}

void Server::onDefinition(const lsp::TextDocumentPositionParams &Params,
                          Reply Answer) {
  Answer(ask(Params, findDefinitions));
}

void Server::onCompletion(const lsp::TextDocumentPositionParams &Params,
                          Reply Answer) {
  Answer(ask(Params, findCompletions));
}

void Server::onSymbols(const lsp::DocumentSymbolParams &Params, Reply Answer) {
  Answer(ask(Params.textDocument, findSymbols));
}

void Server::onCodeAction(const lsp::CodeActionParams &Params, Reply Answer) {
  Answer(ask(Params.textDocument, [&](const Document &Doc) -> Json {
    const auto Result = Background.await(Doc.Uri, Patience);
    return Result ? findActions(Doc, Result->Findings, Params.range)
                  : json::Array();
  }));
}

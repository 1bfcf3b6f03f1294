//===- MessageReader.cpp - Keeps bad messages from LLVM -------------------===//

#include "LanguageServer/MessageReader.h"

#include "Basic/JsonInput.h"

using namespace tb;
using namespace llvm::lsp;
namespace json = llvm::json;

static std::string refusal(ErrorCode Code, const std::string &Reason,
                           const json::Value *Id = nullptr) {
  const json::Value Request = json::Object{
      {"jsonrpc", "2.0"},
      {"id", Id ? *Id : nullptr},
      {"method", server::MalformedMethod},
      {"params", json::Object{{"code", int(Code)}, {"message", Reason}}}};
  return formatv("{0}", Request);
}

/// Nothing if the transport can take \p Text.
static std::optional<std::string> refuse(StringRef Text) {
  constexpr int MaxDepth = 128;
  if (nestsDeeperThan(Text, MaxDepth))
    return refusal(ErrorCode::ParseError, "the message nests too deeply");
  Expected<json::Value> Parsed = json::parse(Text);
  if (!Parsed)
    return refusal(ErrorCode::ParseError,
                   "the message is not JSON: " + toString(Parsed.takeError()));
  const json::Object *Message = Parsed->getAsObject();
  if (Message && Message->getString("jsonrpc") == "2.0" &&
      Message->getString("method"))
    return std::nullopt;
  // This server asks nothing, so there are no responses either.
  return refusal(ErrorCode::InvalidRequest,
                 "the message is no JSON-RPC 2.0 request or notification",
                 Message ? Message->get("id") : nullptr);
}

namespace {

class MessageReader final : public JSONTransportInput {
public:
  explicit MessageReader(std::FILE *In) : File(In) {}

  bool hasError() const override { return File.hasError(); }
  bool isEndOfInput() const override { return File.isEndOfInput(); }
  llvm::LogicalResult readDelimitedMessage(std::string &) override {
    llvm_unreachable("messages have headers");
  }
  llvm::LogicalResult readStandardMessage(std::string &Text) override {
    if (File.readStandardMessage(Text).failed())
      return llvm::failure();
    if (std::optional<std::string> Replacement = refuse(Text))
      Text = std::move(*Replacement);
    return llvm::success();
  }

private:
  JSONTransportInputOverFile File;
};

} // namespace

std::unique_ptr<JSONTransportInput> server::makeMessageReader(std::FILE *In) {
  return std::make_unique<MessageReader>(In);
}

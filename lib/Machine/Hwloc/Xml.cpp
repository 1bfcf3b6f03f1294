//===- Xml.cpp - Prepares a topology file for hwloc's parser --------------===//
//
// That parser reads only what hwloc 2 itself writes: no comments, no carriage
// returns and no version 3. It also says nothing of where a file is broken.
//
//===----------------------------------------------------------------------===//

#include "Machine/Xml.h"
#include "Machine/Hwloc/Topology.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;

namespace {

struct Attribute {
  StringRef Name;
  std::string Value;
};

class Normalizer {
public:
  explicit Normalizer(StringRef Xml) : Xml(Xml), Rest(Xml) {}
  Expected<std::string> run();

private:
  Error readMarkup();
  Error skipPast(StringRef End);
  Error readStartTag();
  Error readEndTag();
  Error readAttribute(std::vector<Attribute> &Attributes);
  Error adaptVersion(StringRef Element, std::vector<Attribute> &Attributes);
  StringRef takeName();
  bool isKept() const;
  Error mistake(const Twine &What) const;

  StringRef Xml, Rest;
  std::string Plain;
  std::vector<StringRef> Open;
  /// The major version; 0 until the root has been seen.
  unsigned Version = 0;
};

} // namespace

Error Normalizer::mistake(const Twine &What) const {
  if (Rest.empty() && !Open.empty())
    return failure("it is cut short: <{0}> is not closed", Open.back());
  return failure("line {0}: {1}", Xml.drop_back(Rest.size()).count('\n') + 1,
                 What.str());
}

/// Newer versions keep adding elements, and hwloc refuses those it does not
/// know, so only what is needed gets through.
bool Normalizer::isKept() const {
  static constexpr StringRef Needed[] = {
      "topology",         "object",  "info",     "distances2",
      "distances2hetero", "indexes", "u64values"};
  const bool IsInfoOfTopology = Open.size() == 2 && Open.back() == "info";
  return !IsInfoOfTopology && llvm::all_of(Open, [](StringRef Name) {
    return llvm::is_contained(Needed, Name);
  });
}

StringRef Normalizer::takeName() {
  const StringRef Name = Rest.take_while(
      [](char C) { return llvm::isAlnum(C) || StringRef("_-:.").contains(C); });
  Rest = Rest.drop_front(Name.size()).ltrim();
  return Name;
}

Error Normalizer::skipPast(StringRef End) {
  const size_t At = Rest.find(End);
  if (At == StringRef::npos)
    return mistake("'" + End + "' is missing");
  Rest = Rest.drop_front(At + End.size());
  return Error::success();
}

/// Other entities are refused, since hwloc would silently lose every attribute
/// that follows one.
static std::optional<std::string> escapeValue(StringRef Value) {
  static constexpr StringRef Known[] = {"&amp;", "&lt;",  "&gt;", "&quot;",
                                        "&#9;",  "&#10;", "&#13;"};
  std::string Escaped;
  while (!Value.empty()) {
    if (Value.consume_front("&apos;")) {
      Escaped += '\'';
      continue;
    }
    const char C = Value.front();
    if (C == '&' &&
        llvm::none_of(Known, [&](StringRef E) { return Value.starts_with(E); }))
      return std::nullopt;
    Escaped += C == '>' ? "&gt;" : C == '"' ? "&quot;" : StringRef(&C, 1);
    Value = Value.drop_front();
  }
  return Escaped;
}

Error Normalizer::readAttribute(std::vector<Attribute> &Attributes) {
  const StringRef Name = takeName();
  if (Name.empty() || !Rest.consume_front("="))
    return mistake("expected an attribute or '>'");
  Rest = Rest.ltrim();
  if (!Rest.starts_with("\"") && !Rest.starts_with("'"))
    return mistake("the value of '" + Name + "' needs quotes");
  const auto [Value, After] = Rest.drop_front().split(Rest.front());
  Rest = After;
  const std::optional<std::string> Escaped = escapeValue(Value);
  if (!Escaped)
    return mistake("the value of '" + Name + "' has an unknown entity");
  Attributes.push_back({Name, *Escaped});
  Rest = Rest.ltrim();
  return Error::success();
}

/// Version 3 has a bit for each thing that an OS device is.
static hwloc_obj_osdev_type_t osDeviceTypeOfMask(StringRef Text) {
  enum { Gpu = 4, Coprocessor = 8, Network = 16, OpenFabrics = 32 };
  unsigned Mask = 0;
  if (Text.getAsInteger(10, Mask))
    return HWLOC_OBJ_OSDEV_BLOCK;
  if (Mask & OpenFabrics)
    return HWLOC_OBJ_OSDEV_OPENFABRICS;
  if (Mask & Network)
    return HWLOC_OBJ_OSDEV_NETWORK;
  return Mask & (Gpu | Coprocessor) ? HWLOC_OBJ_OSDEV_GPU
                                    : HWLOC_OBJ_OSDEV_BLOCK;
}

Error Normalizer::adaptVersion(StringRef Element,
                               std::vector<Attribute> &Attributes) {
  const auto Find = [&](StringRef Name) {
    return llvm::find_if(Attributes,
                         [&](const Attribute &A) { return A.Name == Name; });
  };
  if (Open.size() > 1) {
    if (const auto Type = Find("osdev_type");
        Version == 3 && Type != Attributes.end())
      Type->Value = llvm::utostr(osDeviceTypeOfMask(Type->Value));
    return Error::success();
  }
  if (Element != "topology" || Version != 0)
    return mistake("expected one <topology>, not <" + Element + ">");
  const auto Given = Find("version");
  const StringRef Text =
      Given == Attributes.end() ? StringRef("1.0") : Given->Value;
  if (Text.split('.').first.getAsInteger(10, Version) || Version < 1 ||
      Version > 3)
    return mistake("hwloc XML must be of version 1, 2 or 3, not '" + Text +
                   "'");
  Attributes.clear();
  if (Version > 1)
    Attributes.push_back({"version", "2.0"});
  return Error::success();
}

Error Normalizer::readStartTag() {
  constexpr size_t MaxDepth = 64;
  const StringRef Element = takeName();
  if (Element.empty())
    return mistake("expected a name after '<'");
  Open.push_back(Element);
  if (Open.size() > MaxDepth)
    return mistake("elements are nested more than " + Twine(MaxDepth) +
                   " deep");
  std::vector<Attribute> Attributes;
  while (!Rest.starts_with(">") && !Rest.starts_with("/>"))
    if (Error Failed = readAttribute(Attributes))
      return Failed;
  if (Error Failed = adaptVersion(Element, Attributes))
    return Failed;

  const bool IsEmpty = Rest.consume_front("/");
  Rest = Rest.drop_front();
  if (isKept()) {
    Plain += "<" + Element.str();
    for (const Attribute &Each : Attributes)
      Plain += " " + Each.Name.str() + "=\"" + Each.Value + '"';
    Plain += IsEmpty ? "/>" : ">";
  }
  if (IsEmpty)
    Open.pop_back();
  return Error::success();
}

Error Normalizer::readEndTag() {
  const StringRef Element = takeName();
  if (Open.empty() || Open.back() != Element || !Rest.consume_front(">"))
    return mistake(Open.empty() ? "</" + Element + "> closes nothing"
                                : "expected </" + Open.back() + ">");
  if (isKept())
    Plain += "</" + Element.str() + ">";
  Open.pop_back();
  return Error::success();
}

Error Normalizer::readMarkup() {
  if (Rest.consume_front("<!--"))
    return skipPast("-->");
  if (Rest.consume_front("<?"))
    return skipPast("?>");
  if (Rest.starts_with("<!")) {
    if (!Rest.starts_with("<!DOCTYPE") || Rest.split('>').first.contains('['))
      return mistake("a topology may not declare entities");
    return skipPast(">");
  }
  if (Rest.consume_front("</"))
    return readEndTag();
  Rest = Rest.drop_front();
  return readStartTag();
}

Expected<std::string> Normalizer::run() {
  while (true) {
    const StringRef Content = Rest.take_until([](char C) { return C == '<'; });
    if (!Open.empty() &&
        (Open.back() == "indexes" || Open.back() == "u64values") && isKept())
      Plain += Content;
    Rest = Rest.drop_front(Content.size());
    if (Rest.empty())
      break;
    if (Error Failed = readMarkup())
      return Failed;
  }
  if (!Open.empty() || Version == 0)
    return mistake("expected <topology>");
  return std::move(Plain);
}

Expected<std::string> hwloc::normalizeXml(StringRef Xml) {
  Expected<std::string> Plain = Normalizer(Xml).run();
  if (Plain)
    return Plain;
  const std::string Mistake = toString(Plain.takeError());
  return failure("{0}", describeLookalikeInTag(Xml).value_or(Mistake));
}

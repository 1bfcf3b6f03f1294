//===- Xml.cpp - An XML document as a tree of elements --------------------===//

#include "Machine/Xml.h"

#include "Basic/Lookalikes.h"

#include <libxml/parser.h>

using namespace tb;

using Parser = std::unique_ptr<xmlParserCtxt, decltype(&xmlFreeParserCtxt)>;
using Document = std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)>;

static StringRef text(const xmlChar *String) {
  return String ? reinterpret_cast<const char *>(String) : "";
}

/// libxml2 bounds the depth.
static XmlElement convert(const xmlNode &Node) {
  XmlElement Element{text(Node.name).str(), xmlGetLineNo(&Node)};
  for (const xmlAttr *Each = Node.properties; Each; Each = Each->next)
    Element.Attributes.emplace(
        text(Each->name),
        text(Each->children ? Each->children->content : nullptr));
  for (const xmlNode *Child = Node.children; Child; Child = Child->next)
    if (Child->type == XML_ELEMENT_NODE)
      Element.Children.push_back(convert(*Child));
  return Element;
}

/// Only the first is kept, since the others follow from it.
static void noteMistake(void *Context, int Line, StringRef What) {
  auto &First = *static_cast<std::string *>(
      static_cast<xmlParserCtxt *>(Context)->_private);
  if (First.empty())
    First = formatv("line {0}: {1}", Line, What.split('\n').first);
}

std::optional<std::string> tb::describeLookalikeInTag(StringRef Text) {
  // Between tags and in comments they do no harm, so there they become blanks.
  std::string Tags;
  for (StringRef End; !Text.empty();) {
    if (Text.starts_with(End))
      End = !Text.starts_with("<")     ? ""
            : Text.starts_with("<!--") ? "-->"
                                       : ">";
    const StringRef Before = Text;
    const char32_t Character = takeCharacter(Text);
    Tags +=
        End == ">" || Character == '\n' ? Before.drop_back(Text.size()) : " ";
  }
  return describeFirstLookalike(Tags);
}

Expected<XmlElement> tb::parseXml(StringRef Text) {
  const Parser Reading(xmlNewParserCtxt(), xmlFreeParserCtxt);
  if (!Reading)
    return failure("there is no memory for an XML parser");
  std::string FirstMistake;
  Reading->_private = &FirstMistake;
  // The error is const in newer versions of the library.
  Reading->sax->serror = [](void *Context, auto *Found) {
    if (Found->level >= XML_ERR_ERROR)
      noteMistake(Context, Found->line, Found->message ? Found->message : "");
  };
  Reading->sax->internalSubset = [](void *Context, const xmlChar *,
                                    const xmlChar *, const xmlChar *) {
    noteMistake(Context, xmlSAX2GetLineNumber(Context),
                "a topology may not declare a document type or entities");
    xmlStopParser(static_cast<xmlParserCtxt *>(Context));
  };
  const Document Read(xmlCtxtReadMemory(Reading.get(), Text.data(),
                                        int(Text.size()), nullptr, "UTF-8",
                                        XML_PARSE_NONET | XML_PARSE_BIG_LINES),
                      xmlFreeDoc);
  if (!FirstMistake.empty())
    return failure("{0}", describeLookalikeInTag(Text).value_or(FirstMistake));
  const xmlNode *Root = xmlDocGetRootElement(Read.get());
  if (!Root)
    return failure("it is not well-formed XML");
  return convert(*Root);
}

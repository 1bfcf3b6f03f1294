//===- Xml.h - An XML document as a tree of elements ----------------------===//

#ifndef TB_MACHINE_XML_H
#define TB_MACHINE_XML_H

#include "Basic/LLVM.h"

#include <map>

namespace tb {

/// Text and comments are left out.
struct XmlElement {
  std::string Name;
  long Line = 0;
  std::map<std::string, std::string, std::less<>> Attributes;
  std::vector<XmlElement> Children;

  /// Empty if there is no such attribute.
  StringRef operator[](StringRef Key) const {
    const auto Found = Attributes.find(std::string_view(Key));
    return Found == Attributes.end() ? StringRef() : Found->second;
  }
};

/// Reads nothing but \p Text: a document type, and so any entity, is an error.
Expected<XmlElement> parseXml(StringRef Text);

/// A pasted quote or space in a tag, which explains a syntax error better than
/// a parser can.
std::optional<std::string> describeLookalikeInTag(StringRef Text);

} // namespace tb

#endif // TB_MACHINE_XML_H

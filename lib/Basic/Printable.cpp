//===- Printable.cpp - Makes any bytes safe to show -----------------------===//

#include "Basic/Printable.h"

#include "Basic/Lookalikes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

using namespace tb;

std::string tb::replaceUnprintable(StringRef Text,
                                   function_ref<std::string(StringRef)> Spell) {
  std::string Safe;
  while (!Text.empty()) {
    const StringRef Before = Text;
    takeCharacter(Text);
    const StringRef Character = Before.drop_back(Text.size());
    if (llvm::sys::unicode::columnWidthUTF8(Character) >= 0)
      Safe += Character;
    else
      Safe += Spell(Character);
  }
  return Safe;
}

std::string tb::printable(StringRef Text) {
  return replaceUnprintable(Text, [](StringRef Character) {
    std::string Spelled;
    for (const uint8_t Byte : Character.bytes())
      Spelled += Byte == '\t' ? " " : "\\x" + llvm::toHex(Byte);
    return Spelled;
  });
}

std::string tb::printableLines(StringRef Text, StringRef Break) {
  return llvm::join(llvm::map_range(llvm::split(Text, '\n'), printable), Break);
}

std::string tb::asUtf8(StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

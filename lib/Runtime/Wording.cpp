//===- Wording.cpp - Parts that the runtime's messages share --------------===//

#include "Runtime/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace tb;

std::string tb::formatRate(double BytesPerSecond) {
  return formatv("{0} GB/s", llvm::format("%.6g", BytesPerSecond / 1e9));
}

std::string tb::joinFindings(ArrayRef<std::string> Findings) {
  constexpr size_t Shown = 16;
  std::string Text = llvm::join(Findings.take_front(Shown), "\n");
  if (Findings.size() > Shown)
    Text += formatv("\nand {0} more", Findings.size() - Shown);
  return Text;
}

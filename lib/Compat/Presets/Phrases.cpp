//===- Phrases.cpp - Text that several presets print ----------------------===//

#include "Compat/Presets/Phrases.h"

#include "Compat/Environment.h"
#include "Compat/Messages.h"
#include "Compat/Rates.h"
#include "Compat/ResultTable.h"

using namespace tb;
using namespace tb::compat;

StringRef compat::memoryTypeName(MemoryKind Kind) {
  static constexpr std::pair<StringRef, StringRef> Names[] = {
      {"G", "default GPU"},  {"F", "fine-grained GPU"},
      {"U", "uncached GPU"}, {"M", "managed GPU"},
      {"B", "coherent CPU"}, {"D", "non-coherent CPU"},
      {"K", "uncached CPU"}, {"H", "unpinned CPU"}};
  for (const auto &[Letter, Name] : Names)
    if (Letter == info(Kind).Letter)
      return Name;
  return "default CPU";
}

std::string compat::ownerLabel(Memory Where) {
  return deviceLabel(info(Where.Kind).IsOnGpu ? "GPU" : "CPU", Where.Index);
}

void compat::printCpuAggregate(const Session &Run, const TestResult &Result) {
  Run.OS << formatv("Aggregate bandwidth (CPU Timed): {0} GB/s\n",
                    fixed(aggregateRateOf(Result), 8, 3));
}

void compat::printDetailsIfAsked(const Session &Run, const Test &Source,
                                 const TestResult &Result) {
  if (Run.Params.number("SHOW_DETAILS") == 0)
    return;
  printResultTable(Run, 1, Source, Result);
  Run.OS << '\n';
}

void compat::warnIfSet(const Session &Run, StringRef Variable,
                       StringRef Reason) {
  if (readText(Variable))
    printWarning(Run.OS,
                 (Variable + " has no effect, because " + Reason).str());
}

//===- ResultTable.h - The table of one test ------------------------------===//

#ifndef TB_COMPAT_RESULTTABLE_H
#define TB_COMPAT_RESULTTABLE_H

#include "Compat/Printer.h"

namespace tb::compat {

/// "Test N:" and a row for each executor and transfer. Tests count from 1.
void printResultTable(const Session &Run, size_t Number, const Test &Source,
                      const TestResult &Result);

/// Prints that table for every test, as for a file.
std::unique_ptr<Printer> makeTablePrinter(const Session &Run);

/// The test as one line in advanced mode, without a line feed.
std::string advancedLine(const Test &Source, bool WithRanks);

} // namespace tb::compat

#endif // TB_COMPAT_RESULTTABLE_H

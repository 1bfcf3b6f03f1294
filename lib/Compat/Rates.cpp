//===- Rates.cpp - The figures that TransferBench derives from times ------===//

#include "Compat/Rates.h"

#include "Compat/TextTable.h"

using namespace tb;
using namespace tb::compat;

std::vector<ExecutorRow> compat::executorsOf(const TestResult &Test) {
  std::vector<ExecutorRow> Rows;
  for (const ExecutorResult &Doer : Test.Executors) {
    Tally Rates;
    for (const size_t Index : Doer.Transfers)
      Rates.add(rateOf(Test.Transfers[Index]));
    Rows.push_back(
        {Doer, gigabytesPerSecond(Doer.Bytes, Doer.Seconds), Rates.sum()});
  }
  return Rows;
}

std::optional<double> compat::rateOf(const TransferResult &Transfer) {
  return gigabytesPerSecond(Transfer.Bytes, Transfer.Seconds);
}

uint64_t compat::bytesOf(const TestResult &Test) {
  uint64_t Bytes = 0;
  for (const TransferResult &Transfer : Test.Transfers)
    Bytes += Transfer.Bytes;
  return Bytes;
}

std::optional<double> compat::aggregateRateOf(const TestResult &Test) {
  return gigabytesPerSecond(bytesOf(Test), Test.Seconds);
}

std::optional<double>
compat::microsecondsPerLap(const TransferResult &Transfer) {
  if (!Transfer.Seconds || Transfer.Laps == 0)
    return std::nullopt;
  return Transfer.Seconds->Mean * 1e6 / double(Transfer.Laps);
}

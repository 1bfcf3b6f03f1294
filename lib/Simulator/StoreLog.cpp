//===- StoreLog.cpp - Which wave of a launch wrote where ------------------===//

#include "Simulator/StoreLog.h"

using namespace tb;
using namespace tb::sim;

void StoreLog::print(raw_ostream &OS) {
  for (auto &[By, Regions] : Stores)
    for (auto &[In, Written] : Regions)
      for (const Interval Part : Written.take())
        OS << formatv("simulator:   block {0} wave {1} on XCC {2} writes {3}\n",
                      By.Block, By.Wave, By.Xcc, In->describe(Part));
}

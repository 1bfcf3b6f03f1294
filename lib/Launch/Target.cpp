//===- Target.cpp - The machine that a program is compiled for ------------===//

#include "Launch/Target.h"

#include "Basic/Installation.h"
#include "Machine/Load.h"
#include "Machine/NicChoice.h"
#include "Runtime/Gpu/GpuBackend.h"

using namespace tb;

Expected<Machine> tb::loadTarget(const MachineChoice &Choice) {
  const std::string Models =
      Choice.ModelFolder.empty() ? sharedPath("machines") : Choice.ModelFolder;
  Expected<Machine> Target =
      Choice.Spec == "host" ? describeHost() : loadMachine(Choice.Spec, Models);
  if (!Target)
    return Target;
  if (Error Failure = borrowFigures(*Target, Models))
    return Failure;
  Target->Ranks = Choice.Ranks.value_or(Target->Ranks);
  if (!Choice.NicFilter.empty())
    if (Error Failure = filterNics(*Target, Choice.NicFilter))
      return Failure;
  if (Error Failure = overrideNearestNics(*Target, Choice.NearestNics))
    return Failure;
  return Target;
}

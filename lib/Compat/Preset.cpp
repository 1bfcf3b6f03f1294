//===- Preset.cpp - What tbbench knows of a preset ------------------------===//

#include "Compat/Preset.h"

using namespace tb;
using namespace tb::compat;

ArrayRef<Preset> compat::allPresets() {
  static const std::vector<Preset> Rows = [] {
    std::vector<Preset> All;
#define TB_PRESET(Function) All.push_back(Function());
#include "Compat/Presets/Presets.def"
    std::ranges::sort(All, {}, &Preset::Name);
    return All;
  }();
  return Rows;
}

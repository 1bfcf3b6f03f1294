# tb_prelude(Platform FILES...) pastes the files, in order, into the string
# literal that `#include "Lower/Kernels/PlatformPrelude.inc"` finds.
function(tb_prelude platform)
  set(output ${TB_GENERATED_DIR}/Lower/Kernels/${platform}Prelude.inc)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} "-DFILES=${ARGN}" -P Paste.cmake
    DEPENDS Paste.cmake ${ARGN}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM
    COMMENT "Pasting the ${platform} prelude")
  target_sources(tbKernels PRIVATE ${output})
endfunction()

tb_add_library(Kernels
  SOURCES IndexedPrinter.cpp KernelPrinter.cpp StepPrinter.cpp
  DEPENDS Plan)

# What goes before the kernels of each KernelPlatform.
set(types ../../Plan/Share.h Prelude/Types.h)
set(operands Prelude/Values.h Prelude/Operands.h)
set(gpu_loops Prelude/GpuBlock.h Prelude/GpuWave.h Prelude/GpuDealers.h
    Prelude/GpuMap.h Prelude/GpuPingPong.h)
tb_prelude(Cpu ${types} Prelude/Cpu.h ${operands} Prelude/CpuLoop.h)
tb_prelude(Gpu ${types} Prelude/Device.h Prelude/Amd.h Prelude/Nvidia.h
           ${operands} ${gpu_loops})
tb_prelude(Simulator ${types} ../../Simulator/KernelHooks.h
           Prelude/Simulator.h ${operands} ${gpu_loops})

# What follows it in modules with transposes, contractions or tables.
set(matrices Prelude/Sums.h Prelude/Patches.h)
set(gpu_indexed ${matrices} Prelude/Tiles.h Prelude/GpuTable.h
    Prelude/GpuIndexed.h)
tb_prelude(CpuIndexed ${matrices} Prelude/CpuTranspose.h
           Prelude/CpuContraction.h)
tb_prelude(GpuIndexed Prelude/DeviceMemories.h ${gpu_indexed})
tb_prelude(SimulatorIndexed Prelude/SimulatorMemories.h ${gpu_indexed})

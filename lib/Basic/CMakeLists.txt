tb_tablegen(Devices.td MemoryKinds.inc --gen-rows --class=MemoryKind)
tb_tablegen(Devices.td ExecutorKinds.inc --gen-rows --class=ExecutorKind)
tb_tablegen(ElementTypes.td ElementTypes.inc --gen-rows --class=ElementType)
tb_tablegen(GpuTargets.td GpuTargets.inc --gen-rows --class=GpuTarget)
tb_tablegen(Options.td Options.inc --gen-rows --class=Option)

# Headers see only the names, so a change to a row's values rebuilds one file.
tb_tablegen(Devices.td MemoryKindNames.inc --gen-enumerators --class=MemoryKind)
tb_tablegen(Devices.td ExecutorKindNames.inc --gen-enumerators --class=ExecutorKind)
tb_tablegen(ElementTypes.td ElementTypeNames.inc --gen-enumerators --class=ElementType)
tb_tablegen(Options.td OptionNames.inc --gen-enumerators --class=Option)

tb_tablegen(Diagnostics/All.td AllDiagnostics.inc --gen-diagnostics)
foreach(part Transfer Syntax Script Statement Sharing Layout Proof Kernel)
  tb_tablegen(Diagnostics/${part}.td ${part}Diagnostics.inc --gen-diagnostics)
endforeach()

tb_add_library(Basic
  SOURCES
    AllDiagnostics.cpp
    CommandLine.cpp
    Descriptor.cpp
    Devices.cpp
    Diagnostic.cpp
    DiagnosticJson.cpp
    DiagnosticPrinter.cpp
    DiagnosticSarif.cpp
    DiagnosticVerifier.cpp
    ElementType.cpp
    Embedding.cpp
    Encoding.cpp
    GpuTarget.cpp
    Help.cpp
    InputLimits.cpp
    Installation.cpp
    Journal.cpp
    JsonInput.cpp
    Lookalikes.cpp
    Options.cpp
    Output.cpp
    Position.cpp
    Printable.cpp
    Source.cpp
    Stack.cpp
    Text.cpp)

set_source_files_properties(Installation.cpp PROPERTIES
  COMPILE_DEFINITIONS TB_LIBDIR="${TB_LIBDIR}")

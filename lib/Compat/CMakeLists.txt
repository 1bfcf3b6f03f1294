tb_add_library(Compat
  SOURCES
    Arguments.cpp
    Bench.cpp
    Conductor.cpp
    Environment.cpp
    Fit.cpp
    Help.cpp
    LimitVariables.cpp
    Messages.cpp
    OptionVariables.cpp
    OptionsInForce.cpp
    Preset.cpp
    Printer.cpp
    Rates.cpp
    Relay.cpp
    ResultTable.cpp
    TextTable.cpp
    Variables.cpp
    Workload.cpp
  DEPENDS Driver Launch Report)
set_source_files_properties(Help.cpp PROPERTIES
  COMPILE_DEFINITIONS TB_VERSION="${PROJECT_VERSION}")

add_subdirectory(Presets)

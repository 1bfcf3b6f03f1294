tb_add_library(Driver
  SOURCES
    Compiler.cpp
    Emit.cpp
    Presets.cpp
    Targets.cpp
  DEPENDS Compile Lower Predict Sema)

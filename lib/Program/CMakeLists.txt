tb_add_library(Program
  SOURCES
    ElementSet.cpp
    Footprint.cpp
    Formula.cpp
    GpuOptions.cpp
    LayoutPicture.cpp
    LayoutPrinter.cpp
    Packing.cpp
    Program.cpp
    ProgramPrinter.cpp
    ProgramVerifier.cpp
    View.cpp
  DEPENDS Machine)

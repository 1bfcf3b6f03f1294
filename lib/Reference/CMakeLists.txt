tb_add_library(Reference
  SOURCES
    Arithmetic.cpp
    Checker.cpp
    Comparer.cpp
    Contraction.cpp
    Crew.cpp
    Interpreter.cpp
    Pattern.cpp
    Slice.cpp
  DEPENDS Program)
# A column is read as bits in one place and as numbers in another.
target_compile_options(tbReference PRIVATE -fno-strict-aliasing)

find_package(GTest REQUIRED CONFIG)

# A folder that needs a program built for its tests has its own CMakeLists.txt.
file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt Unit/*/CMakeLists.txt)
foreach(folder ${folders})
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(Unit/lit.site.cfg.py.in Unit/lit.site.cfg.py @ONLY)

# Runs the tests on what was last built. The text tests exclude Unit, which is a
# suite of its own, so lit finds it only by name.
find_program(TB_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
add_custom_target(check USES_TERMINAL
  COMMAND ${TB_LIT} -sv --show-unsupported ${CMAKE_CURRENT_BINARY_DIR}
          ${CMAKE_CURRENT_BINARY_DIR}/Unit)
